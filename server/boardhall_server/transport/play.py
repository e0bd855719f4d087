"""PlayService: many calls and subscriptions on one connection, over gRPC or a WebSocket."""

import asyncio
from time import monotonic
from typing import Any, Protocol, cast

from google.protobuf.message_factory import GetMessageClass

from boardhall.v1.play_service_pb2 import (
    Authenticated,
    Heartbeat,
    PlayRequest,
    PlayResponse,
    Unsubscribed,
)
from boardhall_server.errors import ApiError, invalid_field, overloaded
from boardhall_server.runtime.rendering import Rendered
from boardhall_server.runtime.rpc import Caller, Unsubscribe, round_trip
from boardhall_server.runtime.tasks import Tasks
from boardhall_server.runtime.wire import tag, varint
from boardhall_server.transport import parsing
from boardhall_server.transport.authentication import Credentials, require_app
from boardhall_server.transport.connections import Connections
from boardhall_server.transport.dispatcher import Dispatcher
from boardhall_server.transport.endpoints import MAX_REQUEST_BYTES, Endpoint
from boardhall_server.transport.intake import Intake
from boardhall_server.transport.newcomers import Newcomers
from boardhall_server.transport.request_ids import request_id

MAX_CALLS_IN_FLIGHT = 256
MAX_SUBSCRIPTIONS = 256
_SECONDS_TO_AUTHENTICATE = 10
_SECONDS_BETWEEN_FREE_PINGS = 1
_RESULT_FIELDS = {
    GetMessageClass(cast(Any, field.message_type)): (tag(field), field.json_name.encode())
    for field in PlayResponse.DESCRIPTOR.fields
    if field.message_type
}
_ID = tag(PlayResponse.DESCRIPTOR.fields_by_name["id"])
_HEARTBEAT = Rendered(Heartbeat())
_UNSUBSCRIBED = Rendered(Unsubscribed())


def binary_response(call_id: int, result: Rendered[Any]) -> bytes:
    """A serialised PlayResponse. It is joined from bytes, so a shared result is serialised once."""
    body = result.binary()
    id_value = varint(call_id if call_id >= 0 else call_id + 2**64)
    return b"".join((_ID, id_value, _RESULT_FIELDS[result.kind][0], varint(len(body)), body))


def json_response(call_id: int, result: Rendered[Any]) -> bytes:
    """The same PlayResponse as JSON."""
    return b'{"id":%d,"%b":%b}' % (call_id, _RESULT_FIELDS[result.kind][1], result.json())


class Wire(Protocol):
    """The transport under a Play session."""

    def write(self, call_id: int, result: Rendered[Any]) -> None: ...

    def probe(self) -> None:
        """Check that the client is still there."""

    def hang_up(self, error: ApiError | None) -> None:
        """Close once what has been written is sent."""


class PlayHost:
    """What all of a replica's Play connections share."""

    def __init__(self, dispatcher: Dispatcher, connections: Connections, calls: Tasks) -> None:
        self.dispatcher = dispatcher
        self.connections = connections
        self.calls = calls
        self.newcomers = Newcomers()
        self.intake = Intake(dispatcher.pacer, calls)
        by_request = {each.request_type.DESCRIPTOR: each for each in dispatcher.endpoints}
        self.endpoints = {
            field.name: by_request[field.message_type]
            for field in PlayRequest.DESCRIPTOR.fields
            if field.message_type in by_request
        }


class PlaySession:
    """One client's Play connection, with its sign-in, its calls and its subscriptions."""

    def __init__(
        self, play: PlayHost, wire: Wire, credentials: Credentials, transport_name: str
    ) -> None:
        self.credentials = credentials
        self.transport_name = transport_name
        self.wire = wire
        self.subscriptions: dict[int, _Subscription] = {}
        self.owner = play.dispatcher.authenticator.sender(credentials)
        """Whose share of the intake it uses: its address's, until it has signed in."""
        self.round_trip: int | None = None
        """In milliseconds, once the wire has measured it."""
        self._play = play
        self._caller: Caller | None = None
        self._in_flight = 0
        self._next_free_ping = 0.0
        self._closing = False
        self._close_error: ApiError | None = None
        self._sign_in_timer = asyncio.get_running_loop().call_later(
            _SECONDS_TO_AUTHENTICATE, self.close, _authenticate_first()
        )
        play.newcomers.add(self, credentials.peer)
        if credentials.token:
            try:
                self._sign_in(credentials.token, credentials.app)
            except ApiError as error:
                self.close(self._counted(error))

    @property
    def is_signed_in(self) -> bool:
        return self._caller is not None

    def receive(self, data: bytes, *, is_json: bool) -> None:
        if self._closing:
            return
        call_id = 0
        try:
            if len(data) > MAX_REQUEST_BYTES:
                raise parsing.too_large(MAX_REQUEST_BYTES)
            if is_json:
                plain = parsing.read_json(data)
                call_id = _id_in(plain)
                request = parsing.from_plain(PlayRequest, plain)
            else:
                request = parsing.from_binary(PlayRequest, data)
            self._handle(call_id := request.id, request, is_json)
        except ApiError as error:
            if self._caller is None or call_id == 0:
                self.close(self._counted(error))
            else:
                self.refuse(call_id, self.report(call_id, self._counted(error)))

    def refuse(self, call_id: int, error: ApiError) -> None:
        status = error.status(request_id(self.credentials.request_id, call_id))
        self.wire.write(call_id, Rendered(status))

    def report(self, call_id: int, error: ApiError) -> ApiError:
        """Log an error that did not come through the dispatcher."""
        reports = self._play.dispatcher.reports
        reports.refused(error, self.credentials, self.transport_name, None, call_id)
        return error

    def heartbeat(self) -> None:
        self.wire.write(0, _HEARTBEAT)
        self.wire.probe()

    def turn_away(self) -> None:
        self.close(overloaded("too many connections have not signed in"))

    def close(self, error: ApiError | None = None) -> None:
        """End the session, after answering the calls that are under way."""
        if self._closing:
            return
        self._closing, self._close_error = True, error
        if error is not None:
            self.report(0, error)
        self._sign_in_timer.cancel()
        self._play.newcomers.discard(self)
        self._play.connections.discard(self)
        for subscription in list(self.subscriptions.values()):
            subscription.end()
        self._hang_up_if_idle()

    def _handle(self, call_id: int, request: PlayRequest, is_json: bool) -> None:
        name = request.WhichOneof("call")
        if name == "authenticate":
            given = request.authenticate
            self.wire.write(call_id, Rendered(self._sign_in(given.token, given.app)))
        elif self._caller is None:
            raise _authenticate_first()
        elif name is None:
            raise invalid_field("call", "the frame names no call that this server knows")
        elif name == "unsubscribe":
            if subscription := self.subscriptions.get(call_id):
                subscription.end()
            else:
                self._play.dispatcher.authenticator.count(self._caller, self.credentials)
            self.wire.write(call_id, _UNSUBSCRIBED)
        elif name == "ping":
            self._answer_ping(call_id)
        elif self._in_flight >= MAX_CALLS_IN_FLIGHT:
            problem = f"a connection can have {MAX_CALLS_IN_FLIGHT} calls under way"
            raise ApiError("RATE_LIMITED", problem, retry_after=0.1)
        else:
            endpoint = self._play.endpoints[name]
            subscription = self._subscribe(call_id) if endpoint.streams else None
            self._in_flight += 1
            self._play.calls.spawn(
                self._call(call_id, endpoint, request, name, subscription, is_json)
            )

    def _answer_ping(self, call_id: int) -> None:
        """Every player whose clock runs sends these, which would use up a large app's limit."""
        if (now := monotonic()) >= self._next_free_ping:
            self._next_free_ping = now + _SECONDS_BETWEEN_FREE_PINGS
        else:
            self._play.dispatcher.authenticator.count(self._caller, self.credentials)
        self.wire.write(call_id, _HEARTBEAT)

    def _counted(self, error: ApiError) -> ApiError:
        """Count a refused frame against the rate limit, and return the error to answer it with."""
        try:
            self._play.dispatcher.authenticator.count(self._caller, self.credentials)
        except ApiError as limited:
            return limited
        return error

    def _sign_in(self, token: str, app: str) -> Authenticated:
        credentials = self.credentials._replace(token=token, app=app or self.credentials.app)
        caller = self._play.dispatcher.authenticator.identify(credentials)
        require_app(caller)
        earlier = self._caller
        if earlier and (earlier.app, earlier.player) != (caller.app, caller.player):
            raise ApiError("TOKEN_INVALID", "a connection cannot pass to another caller")
        self._play.dispatcher.authenticator.count(caller, credentials)
        self.credentials = credentials
        if earlier is None:
            self._play.connections.add(self)
            self._play.newcomers.discard(self)
            self._sign_in_timer.cancel()
        self._caller, self.owner = caller, self._play.dispatcher.authenticator.sender(credentials)
        answer = Authenticated(player_id=caller.player, connection_id=credentials.request_id)
        if caller.expire_time:
            answer.expire_time.seconds = caller.expire_time
        return answer

    def _subscribe(self, call_id: int) -> "_Subscription":
        if call_id in self.subscriptions:
            raise invalid_field("id", f"subscription {call_id} is still open")
        if len(self.subscriptions) >= MAX_SUBSCRIPTIONS:
            problem = f"a connection can have {MAX_SUBSCRIPTIONS} subscriptions"
            raise ApiError("RATE_LIMITED", problem, retry_after=5)
        self.subscriptions[call_id] = subscription = _Subscription(self, call_id)
        return subscription

    async def _call(
        self,
        call_id: int,
        endpoint: Endpoint,
        frame: PlayRequest,
        name: str,
        sink: "_Subscription | None",
        is_json: bool,
    ) -> None:
        round_trip.set(self.round_trip)
        try:
            result = await self._play.dispatcher.call(
                endpoint,
                getattr(frame, name),
                self.credentials,
                self.transport_name,
                sink,
                as_json=is_json,
                frame=frame,
            )
        except ApiError as error:
            if sink is None:
                self.refuse(call_id, error)
            else:
                sink.close(error)
        else:
            if sink is None:
                self.wire.write(call_id, result)
            else:
                sink.opened(result)
        finally:
            self._in_flight -= 1
            self._hang_up_if_idle()

    def _hang_up_if_idle(self) -> None:
        if self._closing and not self._in_flight:
            # The error's traceback holds this session, so keeping it would make a cycle.
            error, self._close_error = self._close_error, None
            if error is not None:
                self.refuse(0, error)
            self.wire.hang_up(error)


class _Subscription:
    __slots__ = ("_call_id", "_ended", "_session", "_unsubscribe")

    def __init__(self, session: PlaySession, call_id: int) -> None:
        self._session = session
        self._call_id = call_id
        self._unsubscribe: Unsubscribe | None = None
        self._ended = False

    def opened(self, unsubscribe: Unsubscribe) -> None:
        if self._ended:
            unsubscribe()
        else:
            self._unsubscribe = unsubscribe

    def send(self, message: Rendered[Any]) -> None:
        if not self._ended:
            self._session.wire.write(self._call_id, message)

    def close(self, error: ApiError | None = None) -> None:
        if error is None:
            self.send(_UNSUBSCRIBED)
        elif not self._ended:
            if self._unsubscribe is not None:
                self._session.report(self._call_id, error)
            self._session.refuse(self._call_id, error)
        self.end()

    def end(self) -> None:
        if not self._ended:
            self._ended = True
            del self._session.subscriptions[self._call_id]
            if self._unsubscribe is not None:
                # The service may be in the middle of a loop over its subscribers.
                asyncio.get_running_loop().call_soon(self._unsubscribe)


def _authenticate_first() -> ApiError:
    return ApiError("TOKEN_INVALID", "the first frame must be authenticate, with a token")


def _id_in(plain: object) -> int:
    """Read a JSON frame's id by itself, so that a frame with a bad field is refused under it."""
    call_id = plain.get("id") if isinstance(plain, dict) else None
    return call_id if type(call_id) is int and abs(call_id) < 2**31 else 0
