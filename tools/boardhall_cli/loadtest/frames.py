"""The frames of PlayService, for the WebSocket and for gRPC."""

import asyncio
from abc import abstractmethod
from typing import Any

import orjson

from boardhall.v1.play_service_pb2 import PlayRequest, PlayResponse
from boardhall_cli.loadtest.link import (
    JSON_NAMES,
    CallError,
    Fields,
    Link,
    PlainView,
    Subscription,
    View,
    as_json,
    watch_request,
)
from boardhall_cli.loadtest.plan import Address


class FrameLink(Link):
    """A link that carries calls and a subscription as binary frames on one stream."""

    def __init__(self, address: Address) -> None:
        super().__init__(address)
        self._last_id = 0
        self._answers: dict[int, asyncio.Future[Any]] = {}
        self._watch_id = 0
        self._subscription = Subscription()
        self._failure: CallError | None = CallError.lost()

    @abstractmethod
    def write(self, frame: bytes) -> None: ...

    def encode(self, call_id: int, method: str, fields: Fields) -> bytes:
        call: Fields = {method: fields}
        return PlayRequest(id=call_id, **call).SerializeToString()

    def receive(self, frame: bytes) -> None:
        response = PlayResponse.FromString(frame)
        kind = response.WhichOneof("result")
        if kind == "match_update":
            if response.id == self._watch_id:
                self._subscription.receive(response.match_update)
        elif kind == "error":
            self._refuse(response.id, CallError.from_status(response.error))
        else:
            self._deliver(response.id, response.match if kind == "match" else None)

    async def authenticate(self, token: str) -> None:
        """Call this first on each new connection."""
        self._failure = None
        await self.call("authenticate", {"token": token})

    def fail(self, error: CallError) -> None:
        if self._failure is None:
            self._failure = error
            for call_id in [*self._answers, self._watch_id]:
                self._refuse(call_id, error)

    async def call(self, method: str, fields: Fields) -> View:
        answer: asyncio.Future[View] = asyncio.get_running_loop().create_future()
        self._answers[self._send(method, fields)] = answer
        return await answer

    async def watch(self, match_id: str, *, compact: bool = False) -> Subscription:
        self._watch_id = self._send("watch_match", watch_request(match_id, compact))
        self._subscription = Subscription()
        return self._subscription

    def unwatch(self) -> None:
        if self._watch_id and self._failure is None:
            self.write(self.encode(self._watch_id, "unsubscribe", {}))
        self._watch_id = 0

    def _send(self, method: str, fields: Fields) -> int:
        if self._failure is not None:
            raise self._failure
        self._last_id += 1
        self.write(self.encode(self._last_id, method, fields))
        return self._last_id

    def _deliver(self, call_id: int, view: View | None) -> None:
        if (answer := self._answers.pop(call_id, None)) and not answer.done():
            answer.set_result(view)

    def _refuse(self, call_id: int, error: CallError) -> None:
        if call_id == 0:
            self.fail(error)
        elif call_id == self._watch_id:
            self._subscription.fail(error)
        elif (answer := self._answers.pop(call_id, None)) and not answer.done():
            answer.set_exception(error)


class JsonFrameLink(FrameLink):
    """A link whose frames are JSON."""

    def encode(self, call_id: int, method: str, fields: Fields) -> bytes:
        return orjson.dumps({"id": call_id, JSON_NAMES[method]: as_json(fields)})

    def receive(self, frame: bytes) -> None:
        response = orjson.loads(frame)
        if "error" in response:
            self._refuse(response["id"], CallError.from_json(response["error"]))
        elif "matchUpdate" in response:
            if response["id"] == self._watch_id:
                self._subscription.receive_json(response["matchUpdate"])
        else:
            match = response.get("match")
            self._deliver(response["id"], PlainView.from_json(match) if match else None)
