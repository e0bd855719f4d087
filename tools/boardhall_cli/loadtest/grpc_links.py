"""gRPC, as unary calls or as one `Play` stream."""

import asyncio
from collections.abc import AsyncIterator
from typing import Any

import grpc
from google.protobuf.message_factory import GetMessageClass
from google.rpc.status_pb2 import Status

from boardhall.v1 import match_service_pb2, session_service_pb2
from boardhall_cli.loadtest.frames import FrameLink
from boardhall_cli.loadtest.link import (
    CallError,
    Fields,
    Link,
    Subscription,
    Tokens,
    View,
    watch_request,
)
from boardhall_cli.loadtest.plan import Address

_METHODS = {
    method.name.lower(): method
    for module in (match_service_pb2, session_service_pb2)
    for service in module.DESCRIPTOR.services_by_name.values()
    for method in service.methods
}
# Without a pool of its own, every channel to one address would share one connection.
_OPTIONS = [("grpc.use_local_subchannel_pool", 1), ("grpc.enable_http_proxy", 0)]


def _translated(error: grpc.aio.AioRpcError) -> CallError:
    for name, value in error.trailing_metadata() or ():
        if name == "grpc-status-details-bin" and isinstance(value, bytes):
            return CallError.from_status(Status.FromString(value))
    if error.code() is grpc.StatusCode.UNAVAILABLE:
        return CallError.lost(error.details())
    return CallError(error.code().name, error.details() or "")


class GrpcLink(Link):
    """A link that makes unary gRPC calls, and subscribes with `WatchMatch`."""

    def __init__(self, address: Address) -> None:
        super().__init__(address)
        self._channel: grpc.aio.Channel | None = None
        self._stubs: dict[str, tuple[Any, Any]] = {}
        self._metadata: tuple[tuple[str, str], ...] = ()
        self._watching: asyncio.Task[None] | None = None

    @property
    def channel(self) -> grpc.aio.Channel:
        if self._channel is None:
            address = self.address.authority
            self._channel = (
                grpc.aio.secure_channel(address, grpc.ssl_channel_credentials(), _OPTIONS)
                if self.address.tls
                else grpc.aio.insecure_channel(address, _OPTIONS)
            )
        return self._channel

    async def sign_in(self, method: str, fields: Fields) -> Tokens:
        self._metadata = ()
        session: Any = await self.call(method, fields)
        self._metadata = (("authorization", f"Bearer {session.access_token}"),)
        return Tokens(
            session.player.id,
            session.access_token,
            session.refresh_token,
            session.expire_time.seconds,
        )

    async def call(self, method: str, fields: Fields) -> View:
        try:
            view: View = await self._start(method, fields)
        except grpc.aio.AioRpcError as error:
            raise _translated(error) from None
        return view

    async def watch(self, match_id: str, *, compact: bool = False) -> Subscription:
        request = watch_request(match_id, compact)
        self._watching = asyncio.create_task(self._follow(request, subscription := Subscription()))
        return subscription

    def unwatch(self) -> None:
        if self._watching is not None:
            self._watching.cancel()
            self._watching = None

    async def close(self) -> None:
        self.unwatch()
        channel, self._channel, self._stubs = self._channel, None, {}
        if channel is not None:
            await channel.close()

    def _start(self, name: str, fields: Fields) -> Any:
        if name not in self._stubs:
            method = _METHODS[name.replace("_", "")]
            request = GetMessageClass(method.input_type)
            make = (
                self.channel.unary_stream if method.server_streaming else self.channel.unary_unary
            )
            path = f"/{method.containing_service.full_name}/{method.name}"
            response = GetMessageClass(method.output_type)
            self._stubs[name] = request, make(path, request.SerializeToString, response.FromString)
        request, stub = self._stubs[name]
        return stub(request(**fields), metadata=self._metadata)

    async def _follow(self, request: Fields, subscription: Subscription) -> None:
        try:
            async for update in self._start("watch_match", request):
                subscription.receive(update)
            subscription.fail(CallError.lost("the server ended the stream"))
        except grpc.aio.AioRpcError as error:
            subscription.fail(_translated(error))


class GrpcPlayLink(FrameLink):
    """A link that sends frames on one gRPC `Play` stream."""

    def __init__(self, address: Address) -> None:
        super().__init__(address)
        self._unary = GrpcLink(address)
        self._unsent: asyncio.Queue[bytes] = asyncio.Queue()
        self._reading: asyncio.Task[None] | None = None

    async def sign_in(self, method: str, fields: Fields) -> Tokens:
        tokens = await self._unary.sign_in(method, fields)
        self._unsent = asyncio.Queue()
        self._reading = asyncio.create_task(self._read())
        await self.authenticate(tokens.access)
        return tokens

    def write(self, frame: bytes) -> None:
        self._unsent.put_nowait(frame)

    async def close(self) -> None:
        self.fail(CallError.lost())
        if self._reading is not None:
            self._reading.cancel()
            self._reading = None
        await self._unary.close()

    async def _read(self) -> None:
        play: Any = self._unary.channel.stream_stream("/boardhall.v1.PlayService/Play")
        try:
            async for frame in play(_drain(self._unsent)):
                self.receive(frame)
            self.fail(CallError.lost("the server ended the stream"))
        except grpc.aio.AioRpcError as error:
            self.fail(_translated(error))


async def _drain(frames: asyncio.Queue[bytes]) -> AsyncIterator[bytes]:
    while True:
        yield await frames.get()
