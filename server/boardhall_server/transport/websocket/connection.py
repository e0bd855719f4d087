"""The WebSocket at /v1/play. uvicorn hands the socket over when a request asks to upgrade.

It is a plain asyncio protocol, not an ASGI application, so that an idle connection holds no task
and an event reaches each watcher without waking one.
"""

import asyncio
from http import HTTPStatus
from time import monotonic
from typing import Any, cast

from websockets.exceptions import PayloadTooBig
from websockets.frames import CloseCode, Frame, Opcode
from websockets.http11 import Request
from websockets.protocol import State
from websockets.server import ServerProtocol

from boardhall_server.errors import ApiError
from boardhall_server.runtime.rendering import Rendered
from boardhall_server.transport.authentication import Credentials
from boardhall_server.transport.connections import reconnect, slow_consumer
from boardhall_server.transport.endpoints import MAX_REQUEST_BYTES
from boardhall_server.transport.outbox import MOST_UNSENT_BYTES
from boardhall_server.transport.play import PlayHost, PlaySession, binary_response, json_response
from boardhall_server.transport.request_ids import HEADER, new_request_id
from boardhall_server.transport.websocket import frames
from boardhall_server.transport.websocket.round_trip import RoundTrip

PATH = "/v1/play"
_SECONDS_TO_CLOSE = 5
_OPEN = State.OPEN
# A move with its request id fits. So do a dozen of the smallest frames that ask for work.
_PIECE_BYTES = 256


class PlaySocket(asyncio.Protocol):
    """One WebSocket that carries a Play session.

    It answers in the form, text or binary, of the client's latest frame. Before the first one it
    cannot know which form the client reads, so it reports an error only in its close frame.
    """

    def __init__(self, play: PlayHost, *, server_state: Any, **_from_uvicorn: object) -> None:
        self._play = play
        self._all_connections = server_state.connections
        self._protocol = ServerProtocol(extensions=frames.EXTENSIONS, max_size=MAX_REQUEST_BYTES)
        self._session: PlaySession | None = None
        self._is_json: bool | None = None
        self._fragments: list[bytes] = []
        self._writer = frames.FrameWriter()
        self._round_trip = RoundTrip()
        self._overflowed = False

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._transport.set_write_buffer_limits(MOST_UNSENT_BYTES)
        self._all_connections.add(self)

    def connection_lost(self, exc: Exception | None) -> None:
        self._all_connections.discard(self)
        self._play.intake.forget(self)
        self._protocol.receive_eof()
        # These hold cycles, and the collector looks at old objects only seldom.
        self._protocol.parser.close()
        self._protocol.parser_exc = self._protocol.handshake_exc = None
        if self._session is not None:
            self._session.close()
            self._session = None

    def eof_received(self) -> bool:
        # TLS cannot stay half open.
        if self._transport.can_write_eof() and self._play.intake.put_off_eof(self):
            return True
        self._transport.close()
        return False

    def data_received(self, data: bytes) -> None:
        if self._session is None:
            self.parse(data)
        else:
            self._play.intake.receive(self, self._session.owner, data)

    def piece_size(self) -> int:
        return _PIECE_BYTES

    def hold_reading(self, is_held: bool) -> None:
        if not self._transport.is_closing():
            (self._transport.pause_reading if is_held else self._transport.resume_reading)()

    def turn_away(self) -> None:
        self._transport.abort()

    def parse(self, data: bytes) -> None:
        self._protocol.receive_data(data)
        for event in self._protocol.events_received():
            if isinstance(event, Frame):
                self._receive(event)
            elif isinstance(event, Request):
                self._open(event)
        self._take_output()

    def pause_writing(self) -> None:
        if self._session is not None and not self._overflowed:
            self._overflowed = True
            asyncio.get_running_loop().call_soon(self._session.close, slow_consumer())

    def shutdown(self) -> None:
        """Called by uvicorn."""
        if self._session is not None:
            self._session.close(reconnect("this server is stopping"))

    def write(self, call_id: int, result: Rendered[Any]) -> None:
        if self._protocol.state is not _OPEN or self._is_json is None:
            return
        if self._is_json:
            kind, message = frames.TEXT, json_response(call_id, result)
        else:
            kind, message = frames.BINARY, binary_response(call_id, result)
        self._transport.write(self._writer.frame(kind, message, result.is_secret))

    def probe(self) -> None:
        """A ping passes through proxies, so it finds a dead client where TCP cannot."""
        now = monotonic()
        if self._session is not None and self._round_trip.has_gone_silent(now):
            self._session.close(reconnect("a ping was not answered"))
        elif not self._round_trip.awaits_pong:
            self._ping(now)

    def hang_up(self, error: ApiError | None) -> None:
        self._close(_close_code(error), error.reason if error else "")

    def _close(self, code: CloseCode, reason: str) -> None:
        if self._protocol.state is _OPEN:
            self._protocol.send_close(code, reason)
            self._take_output()
            asyncio.get_running_loop().call_later(_SECONDS_TO_CLOSE, self._transport.abort)

    def _open(self, request: Request) -> None:
        if request.path == PATH:
            response = self._protocol.accept(request)
        else:
            response = self._protocol.reject(HTTPStatus.NOT_FOUND, f"The WebSocket is at {PATH}\n")
        response.headers[HEADER] = connection_id = new_request_id()
        self._protocol.send_response(response)
        if self._protocol.state is _OPEN:
            self._writer = frames.FrameWriter(self._protocol.extensions)
            peer = self._transport.get_extra_info("peername")
            headers = request.headers
            credentials = Credentials(
                token="",
                peer=peer[0] if peer else "",
                forwarded_for=",".join(headers.get_all("X-Forwarded-For")),
                origin=",".join(headers.get_all("Origin")),
                app=",".join(headers.get_all("Boardhall-App")),
                traceparent=",".join(headers.get_all("Traceparent")),
                request_id=connection_id,
                host=",".join(headers.get_all("Host")),
            )
            self._session = PlaySession(self._play, self, credentials, "websocket")

    def _receive(self, frame: Frame) -> None:
        if self._session is None:
            return
        if frame.opcode > Opcode.BINARY:
            if frame.opcode is Opcode.PONG:
                self._session.round_trip = self._round_trip.answered(monotonic())
            return
        if (now := monotonic()) > self._round_trip.next_ping:
            # The ping goes out before the answer, so its pong comes before the client's next call.
            self._ping(now)
        if frame.opcode is not Opcode.CONT:
            self._is_json = frame.opcode is Opcode.TEXT
        if frame.data:
            self._fragments.append(bytes(frame.data))
        if frame.fin:
            data, self._fragments = b"".join(self._fragments), []
            if self._is_json and not _is_utf8(data):
                self._close(CloseCode.INVALID_DATA, "a text frame must be UTF-8")
                self._session.close()
            else:
                self._session.receive(data, is_json=bool(self._is_json))

    def _ping(self, now: float) -> None:
        if self._protocol.state is _OPEN:
            self._round_trip.pinged(now)
            self._protocol.send_ping(b"")
            self._take_output()

    def _take_output(self) -> None:
        """Send what `websockets` writes by itself: the handshake, pongs and the close."""
        for data in self._protocol.data_to_send():
            if data:
                self._transport.write(data)
            else:
                self._end_stream()

    def _end_stream(self) -> None:
        if self._transport.is_closing():
            return
        if isinstance(self._protocol.parser_exc, PayloadTooBig) and self._transport.can_write_eof():
            # Closing with part of the frame unread would send a reset, and lose our close frame.
            self._transport.write_eof()
        else:
            self._transport.close()
        asyncio.get_running_loop().call_later(_SECONDS_TO_CLOSE, self._transport.abort)


def _is_utf8(data: bytes) -> bool:
    try:
        data.decode()
    except UnicodeDecodeError:
        return False
    return True


def _close_code(error: ApiError | None) -> CloseCode:
    if error is None:
        return CloseCode.NORMAL_CLOSURE
    if error.reason == "OVERLOADED":
        return CloseCode.TRY_AGAIN_LATER
    return CloseCode.SERVICE_RESTART if error.reason == "RECONNECT" else CloseCode.POLICY_VIOLATION
