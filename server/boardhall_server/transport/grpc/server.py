"""gRPC, with health and reflection. Handlers parse requests themselves, to give our own errors."""

import asyncio
import contextlib
import sys
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import lru_cache
from time import monotonic
from typing import Any, NoReturn
from urllib.parse import unquote

import grpc
from google.protobuf.message import Message
from grpc_health.v1 import health, health_pb2, health_pb2_grpc

from boardhall.v1 import play_service_pb2
from boardhall_server.errors import ApiError, ConfigurationError, drop_frames, invalid_field
from boardhall_server.runtime.rendering import Rendered
from boardhall_server.runtime.rpc import Priority, Unread
from boardhall_server.runtime.tasks import Tasks
from boardhall_server.settings import Settings
from boardhall_server.storage.arrivals import Arrivals
from boardhall_server.transport import parsing
from boardhall_server.transport.admission import MOST_RUNNING, Lane
from boardhall_server.transport.authentication import Credentials, bearer_token
from boardhall_server.transport.connections import slow_consumer
from boardhall_server.transport.downloads import SECONDS_TO_TAKE_A_PAGE, Download, Downloads
from boardhall_server.transport.endpoints import (
    MAX_HEAD_BYTES,
    MAX_REPLAY_BYTES,
    MAX_REQUEST_BYTES,
    SECONDS_TO_ACKNOWLEDGE,
    SECONDS_TO_SEND_A_REQUEST,
    Endpoint,
)
from boardhall_server.transport.grpc.moves import MOST_QUEUED, Prober, QueueGauge, to_the_end
from boardhall_server.transport.grpc.reflection import add_reflection
from boardhall_server.transport.grpc.wake_ups import drop_spare_wake_ups
from boardhall_server.transport.outbox import Outbox
from boardhall_server.transport.play import PlayHost, PlaySession, binary_response
from boardhall_server.transport.request_ids import HEADER, new_request_id
from boardhall_server.transport.streams import Stream

Context = grpc.aio.ServicerContext[bytes, bytes]

_PLAY = play_service_pb2.DESCRIPTOR.services_by_name["PlayService"].full_name
_CODES = {code.value[0]: code for code in grpc.StatusCode}


class GrpcServer:
    """The gRPC port."""

    def __init__(
        self, play: PlayHost, downloads: Downloads, arrivals: Arrivals, settings: Settings
    ) -> None:
        self._arrivals = arrivals
        self._tasks = Tasks()
        self._prober = Prober()
        self._gauges: list[QueueGauge] = []
        self._downloads = downloads
        self._play = play
        self._settings = settings
        # gRPC has one size limit for all methods, so any frame that is asked for can be megabytes.
        # An address gets a few first frames at a time. `Newcomers` bounds the streams that wait.
        self._first_frames = Lane("new streams", MOST_RUNNING, None, sys.maxsize)
        ping_interval = round(min(max(1, settings.heartbeat_seconds) * 1000, 2**30))
        self._server = grpc.aio.server(
            options=[
                # With port reuse, a stray second server would share the port unnoticed.
                ("grpc.so_reuseport", 0),
                # A little over our own limit, whose refusal can name the cause.
                ("grpc.max_receive_message_length", MAX_REPLAY_BYTES + MAX_REQUEST_BYTES),
                # From 8 KiB, the default refuses calls at random.
                ("grpc.max_metadata_size", MAX_HEAD_BYTES),
                ("grpc.absolute_max_metadata_size", MAX_HEAD_BYTES),
                ("grpc.server.max_pending_requests", MOST_QUEUED),
                ("grpc.server.max_pending_requests_hard_limit", MOST_QUEUED),
                # Probing widens each stream's window, and a request that nobody has asked for yet
                # would then be received whole.
                ("grpc.http2.bdp_probe", 0),
                # Our own limit ends streams first, with a reason that a client can act on.
                ("grpc.max_connection_age_ms", min(settings.max_connection_seconds * 1000, 2**30)),
                ("grpc.keepalive_time_ms", ping_interval),
                ("grpc.keepalive_timeout_ms", SECONDS_TO_ACKNOWLEDGE * 1000),
                ("grpc.http2.ping_timeout_ms", SECONDS_TO_ACKNOWLEDGE * 1000),
                ("grpc.keepalive_permit_without_calls", 1),
                ("grpc.http2.min_ping_interval_without_data_ms", 5000),
            ]
        )
        handlers: dict[str, dict[str, Any]] = {
            _PLAY: {"Play": grpc.stream_stream_rpc_method_handler(self._serve_play)}
        }
        self._server.add_registered_method_handlers(_PLAY, handlers[_PLAY])
        for endpoint in play.dispatcher.endpoints:
            method = {endpoint.name: self._handler(endpoint)}
            handlers.setdefault(endpoint.service, {}).update(method)
            # A registered method has a queue of its own. Each queue takes memory and a share of
            # the loop that the pacer cannot limit, so the calls that can wait share one.
            if endpoint.priority <= Priority.HIGH:
                self._server.add_registered_method_handlers(endpoint.service, method)
        self._server.add_generic_rpc_handlers(
            [grpc.method_handlers_generic_handler(*service) for service in handlers.items()]
        )
        self._services = list(handlers)
        self._health = health.aio.HealthServicer()  # type: ignore[attr-defined]
        health_pb2_grpc.add_HealthServicer_to_server(self._health, self._server)
        add_reflection(self._server, [*handlers, health.SERVICE_NAME])

    async def start(self) -> int:
        """Returns the port."""
        settings = self._settings
        host = f"[{settings.host}]" if ":" in settings.host else settings.host
        address = f"{host}:{settings.grpc_port}"
        try:
            if settings.tls_cert and settings.tls_key:
                pair = (settings.tls_key.read_bytes(), settings.tls_cert.read_bytes())
                port = self._server.add_secure_port(address, grpc.ssl_server_credentials([pair]))
            else:
                port = self._server.add_insecure_port(address)
        except RuntimeError as error:
            raise ConfigurationError(f"cannot listen on {address}: change --grpc-port") from error
        self._prober.add_port(self._server)
        await self._server.start()
        drop_spare_wake_ups(self._tasks)
        return port

    async def set_ready(self, ready: bool) -> None:
        statuses = health_pb2.HealthCheckResponse
        for service in ["", *self._services]:
            await self._health.set(service, statuses.SERVING if ready else statuses.NOT_SERVING)

    async def stop(self, grace_seconds: float) -> None:
        # Stopping cancels the calls that are still queued, and a move's retry would be dated anew.
        end = monotonic() + grace_seconds
        for gauge in self._gauges:
            gauge.probe_until_empty()
        await self._prober.tasks.finish(grace_seconds / 2)
        await self._server.stop(end - monotonic())
        await self._tasks.close()
        await self._prober.close()

    def _handler(self, endpoint: Endpoint) -> Any:
        """Takes the request as a stream of one, which is the same on the wire.

        gRPC would otherwise receive it before the call is admitted, so any number of calls could
        each hold 4 MiB.
        """
        dispatcher, connections = self._play.dispatcher, self._play.connections
        gauge = None
        if endpoint.priority is Priority.MOVE:
            endpoint = replace(endpoint, handler=to_the_end(endpoint.handler))
            gauge = QueueGauge(f"/{endpoint.service}/{endpoint.name}", self._arrivals, self._prober)
            self._gauges.append(gauge)

        async def serve_call(_requests: object, context: Context) -> bytes:
            credentials = _begin(context)
            if gauge:
                if credentials.token == self._prober.token:
                    return b""
                gauge.note_call()
            try:
                response: Rendered[Any] = await dispatcher.call(
                    endpoint, _reader(endpoint, context), credentials, "grpc"
                )
            except ApiError as error:
                await _abort(context, error, credentials)
            return response.binary()

        async def serve_stream(_requests: object, context: Context) -> None:
            stream = Stream(endpoint, credentials := _begin(context), "grpc")
            try:
                async with stream.opened(dispatcher, connections, _reader(endpoint, context)):
                    await context.send_initial_metadata(_naming(credentials))
                    async for rendered in stream:
                        await context.write(rendered.binary())
            except ApiError as error:
                await _abort(context, error, credentials)

        async def serve_download(_requests: object, context: Context) -> None:
            credentials = _begin(context)
            download = Download(endpoint, _reader(endpoint, context), credentials, "grpc")
            try:
                async with contextlib.aclosing(self._downloads.pages(download)) as pages:
                    async for page in pages:
                        async with asyncio.timeout(SECONDS_TO_TAKE_A_PAGE):
                            await context.write(page.message.binary())
            except TimeoutError:
                await _abort(context, slow_consumer(), credentials)
            except ApiError as error:
                await _abort(context, error, credentials)

        if endpoint.is_download:
            return grpc.stream_stream_rpc_method_handler(serve_download)
        if endpoint.streams:
            return grpc.stream_stream_rpc_method_handler(serve_stream)
        return grpc.stream_unary_rpc_method_handler(serve_call)

    async def _serve_play(self, _frames: object, context: Context) -> None:
        wire = _GrpcWire(len)
        session = PlaySession(self._play, wire, credentials := _begin(context), "grpc_play")

        async def read_first_frame() -> object:
            lane, owner = self._first_frames, session.owner
            if place := lane.enter(owner):
                await lane.wait(owner, place)
            try:
                return await context.read()
            finally:
                lane.leave(owner)

        async def read_frames() -> None:
            data = await (context.read() if session.is_signed_in else read_first_frame())
            while isinstance(data, bytes):
                session.receive(data, is_json=False)
                # A first frame that did not sign in has closed the session.
                data = await context.read() if session.is_signed_in else None
            # A client that has stopped sending may still be listening to its subscriptions.
            if not session.subscriptions:
                session.close()

        reading = asyncio.create_task(read_frames())
        try:
            await context.send_initial_metadata(_naming(credentials))
            async for frame in wire:
                await context.write(frame)
        except ApiError as error:
            await _abort(context, error, credentials)
        finally:
            reading.cancel()
            session.close()


class _GrpcWire(Outbox[bytes]):
    def write(self, call_id: int, result: Rendered[Any]) -> None:
        self.send(binary_response(call_id, result))

    def probe(self) -> None:
        """gRPC sends its own pings."""

    def hang_up(self, error: ApiError | None) -> None:
        self.close(error)


def _reader(endpoint: Endpoint, context: Context) -> Callable[[], Awaitable[Message | Unread]]:
    async def read() -> Message | Unread:
        try:
            async with asyncio.timeout(SECONDS_TO_SEND_A_REQUEST):
                data = await context.read()
        except TimeoutError:
            data = None
        if not isinstance(data, bytes):
            raise invalid_field("request", "it did not arrive whole")
        if len(data) > endpoint.max_bytes:
            raise parsing.too_large(endpoint.max_bytes)
        return parsing.from_body(endpoint, data, is_json=False, wants_json=False)

    return read


def _begin(context: Context) -> Credentials:
    """The request id goes in the trailers, as headers would cost a unary call one more write."""
    token, origin, app, traceparent, forwarded = "", "", "", "", []
    for name, value in context.invocation_metadata() or ():
        if name == "authorization":
            token = bearer_token(str(value))
        elif name == "x-forwarded-for":
            forwarded.append(str(value))
        elif name == "origin":
            origin = str(value)
        elif name == "boardhall-app":
            app = str(value)
        elif name == "traceparent":
            traceparent = str(value)
    peer, request_id = _address_of(context.peer()), new_request_id()
    context.set_trailing_metadata(((HEADER, request_id),))
    return Credentials(token, peer, ",".join(forwarded), origin, app, traceparent, request_id)


def _naming(credentials: Credentials) -> tuple[tuple[str, str]]:
    return ((HEADER, credentials.request_id),)


@lru_cache(maxsize=4096)
def _address_of(peer: str) -> str:
    """A peer is ipv4:ADDRESS:PORT or ipv6:[ADDRESS]:PORT, with the brackets escaped."""
    return unquote(peer[5:].rpartition(":")[0]).strip("[]")


async def _abort(context: Context, error: ApiError, credentials: Credentials) -> NoReturn:
    status = error.status(credentials.request_id).SerializeToString()
    details = (("grpc-status-details-bin", status), *_naming(credentials))
    drop_frames(error)
    await context.abort(_CODES[error.code], str(error), details)
