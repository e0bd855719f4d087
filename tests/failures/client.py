"""A patient client: one WebSocket to any replica, calls sent again, and streams resumed."""

import asyncio
import contextlib
from collections import Counter
from itertools import count

from google.rpc.error_details_pb2 import ErrorInfo
from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

from boardhall.v1.match_service_pb2 import WatchMatchRequest
from boardhall.v1.play_service_pb2 import Authenticate, PlayRequest, PlayResponse

_PASSING = ("STORE_UNAVAILABLE", "OVERLOADED", "RECONNECT", "RATE_LIMITED", "SLOW_CONSUMER")
_SILENT_SECONDS = 4
_SECONDS_BEFORE_RETRY = 0.4


class RefusedError(Exception):
    """The server's last word on a call. The argument is its reason."""


class Client:
    def __init__(self, player, urls, random, retries: Counter):
        self.id = player.id
        self._token = player.token
        self._urls = urls
        self._random = random
        self._retries = retries
        self._call_ids = count(1)
        self._inboxes = {}
        self._unanswered = set()
        self._socket = None
        self._connected = asyncio.Event()
        self._silent_seconds = 0

    async def stay_connected(self):
        options = {"proxy": None, "compression": None, "ping_interval": None, "close_timeout": 0}
        while True:
            url = self._random.choice(self._urls)
            with contextlib.suppress(OSError, WebSocketException):
                async with connect(url, open_timeout=2, **options) as socket:
                    await self._listen(socket)
            await asyncio.sleep(0.1)

    async def call(self, **call):
        """The match that the call returns. Every attempt has the same request id."""
        while True:
            async with self._exchange(call) as inbox:
                if self._is_result(frame := await inbox.get()):
                    return frame.match
            await self._back_off()

    async def watch(self, match_id, has_ended):
        """Every update from the first event on, until `has_ended` confirms an outcome."""
        request = WatchMatchRequest(match_id=match_id, after_version=0)
        while True:
            async with self._exchange({"watch_match": request}) as inbox:
                while self._is_result(frame := await inbox.get()):
                    update = frame.match_update
                    request.resume_token = update.resume_token or request.resume_token
                    yield update
                    if update.match.HasField("outcome") and await has_ended(update.match):
                        await self._send(PlayRequest(id=frame.id, unsubscribe={}))
                        return
            await self._back_off()

    async def _listen(self, socket):
        self._socket, self._silent_seconds = socket, 0
        watchdog = asyncio.create_task(self._leave_if_silent(socket))
        try:
            await self._send(PlayRequest(id=-1, authenticate=Authenticate(token=self._token)))
            self._connected.set()
            async for data in socket:
                frame = PlayResponse.FromString(data)
                self._silent_seconds = 0
                self._unanswered.discard(frame.id)
                if frame.id in self._inboxes:
                    self._inboxes[frame.id].put_nowait(frame)
        finally:
            watchdog.cancel()
            self._connected.clear()
            for inbox in self._inboxes.values():
                inbox.put_nowait(None)

    async def _leave_if_silent(self, socket):
        """A paused replica keeps what it was sent, and acts on it after the retry has succeeded."""
        while self._silent_seconds < _SILENT_SECONDS:
            await asyncio.sleep(1)
            self._silent_seconds = self._silent_seconds + 1 if self._unanswered else 0
        socket.transport.abort()

    @contextlib.asynccontextmanager
    async def _exchange(self, call):
        while not self._connected.is_set():
            await self._connected.wait()
        call_id = next(self._call_ids)
        self._inboxes[call_id] = inbox = asyncio.Queue()
        self._unanswered.add(call_id)
        try:
            await self._send(PlayRequest(id=call_id, **call))
            yield inbox
        finally:
            del self._inboxes[call_id]
            self._unanswered.discard(call_id)

    async def _send(self, request):
        with contextlib.suppress(WebSocketException):  # `_listen` tells whoever is waiting
            await self._socket.send(request.SerializeToString())

    def _is_result(self, frame):
        if frame is None:
            self._retries["connection lost"] += 1
            return False
        if not frame.HasField("error"):
            return True
        frame.error.details[0].Unpack(info := ErrorInfo())
        if info.reason not in _PASSING:
            raise RefusedError(info.reason)
        self._retries[info.reason] += 1
        return False

    async def _back_off(self):
        await asyncio.sleep(self._random.uniform(0, 2 * _SECONDS_BEFORE_RETRY))
