"""What a unary gRPC move needs to be timed as fairly as one that is read from a socket.

gRPC queues each method's calls where Python cannot see them, and hands over one in every four or
five passes of the event loop. It also lets a caller cancel a call that has begun.
"""

import asyncio
import contextlib
import secrets
from collections import deque
from collections.abc import Awaitable, Callable
from math import inf
from time import monotonic
from typing import Any

import grpc

from boardhall_server.runtime.tasks import Tasks
from boardhall_server.storage.arrivals import LONGEST_WAIT_SECONDS, Arrivals, current_queue

MOST_QUEUED = 10_000
"""More than any one caller may send at once. Past it gRPC cancels calls, whoever sent them."""

# Unless the replica is behind, calls that are handed over more slowly than this are not queueing.
_CALLS_IN_A_ROW, _SECONDS_IN_A_ROW = 8, 0.5
_SECONDS_BETWEEN_PROBES = 0.05


class Prober:
    """Sends empty calls through the server's own queues, by a port on loopback."""

    def __init__(self) -> None:
        self.token = secrets.token_urlsafe()
        """A call that has it is a probe, and is answered with nothing."""
        self.tasks = Tasks()
        self._channel: grpc.aio.Channel | None = None

    def add_port(self, server: grpc.aio.Server) -> None:
        """Call this after the other ports are open, or the system could choose one of them."""
        address = f"127.0.0.1:{server.add_insecure_port('127.0.0.1:0')}"
        self._channel = grpc.aio.insecure_channel(address, [("grpc.enable_http_proxy", 0)])

    async def probe(self, path: str) -> None:
        """Returns when the calls that are now in this method's queue have been handed over."""
        if self._channel is None:
            return  # the server never started
        call: grpc.aio.UnaryUnaryMultiCallable[bytes, bytes] = self._channel.unary_unary(path)
        metadata = (("authorization", f"Bearer {self.token}"),)
        with contextlib.suppress(grpc.aio.AioRpcError):
            await call(b"", metadata=metadata, timeout=LONGEST_WAIT_SECONDS)

    async def close(self) -> None:
        await self.tasks.close()
        if self._channel is not None:
            await self._channel.close()


class QueueGauge:
    """Finds out how long one method's calls queue, and tells `Arrivals`."""

    def __init__(self, path: str, arrivals: Arrivals, prober: Prober) -> None:
        self._path = path
        self._arrivals = arrivals
        self._prober = prober
        self._queue = arrivals.add_queue()
        self._handed_over: deque[float] = deque(maxlen=_CALLS_IN_A_ROW)
        self._is_probing = False
        self._probes: list[float] = []
        """When each probe that is under way was due."""

    def note_call(self) -> None:
        """Call this from the task of each call that gRPC hands over."""
        current_queue.set(self._queue)
        times = self._handed_over
        times.append(now := monotonic())
        is_busy = len(times) == _CALLS_IN_A_ROW and now - times[0] < _SECONDS_IN_A_ROW
        if is_busy or self._arrivals.turnstile.waiting_since() < now:
            self.probe_until_empty()

    def probe_until_empty(self) -> None:
        """This goes on in one of the prober's tasks."""
        if not self._is_probing:
            self._is_probing = True
            self._prober.tasks.spawn(self._probe_while_they_queue())

    async def _probe_while_they_queue(self) -> None:
        while self._is_probing:
            self._prober.tasks.spawn(self._probe())
            await asyncio.sleep(_SECONDS_BETWEEN_PROBES)
            self._is_probing = bool(self._probes)
        self._handed_over.clear()

    async def _probe(self) -> None:
        """A call that is handed over before the probe arrived before it.

        A frozen replica sends none, so the first ones after a freeze are dated from its start.
        """
        self._probes.append(due := self._arrivals.unread_since())
        self._queue.since = min(self._probes)
        try:
            await self._prober.probe(self._path)
        finally:
            self._probes.remove(due)
            self._queue.since = min(self._probes, default=inf)


def to_the_end(handler: Callable[..., Awaitable[Any]]) -> Callable[..., Awaitable[Any]]:
    """Make the move even if its call is cancelled.

    Its wait is given back, so a player could otherwise send several, think, and cancel all but one.
    """

    async def handle(*arguments: Any) -> Any:
        moving = asyncio.ensure_future(handler(*arguments))
        try:
            await asyncio.wait([moving])
        except asyncio.CancelledError:
            await asyncio.gather(moving, return_exceptions=True)
            raise
        return moving.result()

    return handle
