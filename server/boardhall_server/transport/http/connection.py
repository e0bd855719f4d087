"""uvicorn's HTTP protocol, with joined writes, limits on a head, and declined upgrades."""

import asyncio
import re
import socket
import sys
from collections.abc import Callable
from typing import Any, cast

import httptools
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from boardhall_server.transport.authentication import Credentials, bearer_token
from boardhall_server.transport.endpoints import MAX_HEAD_BYTES, SECONDS_TO_ACKNOWLEDGE
from boardhall_server.transport.http.coalescing import Coalescing, Flusher
from boardhall_server.transport.intake import Intake
from boardhall_server.transport.newcomers import Newcomers

ARRIVED = "arrived"
"""Set in `scope["state"]` when the whole request is here, so reading it needs no timeout."""
SIGN_IN = "sign in"
"""In `scope["state"]`: a function that takes the player whose token was accepted, while needed."""
ABORT = "abort"
"""In `scope["state"]`: a function that breaks the connection off."""
EXPECT_ACKS = "expect acks"
"""In `scope["state"]`: a function after which the connection ends if its peer falls silent."""
_SECONDS_AFTER_EOF = 0.25
_PIECE_BYTES = 1024
_LONGEST_PIECE_OF_A_BODY = 64 * 1024
_MOST_PIPELINED = 32
_LONGEST_USUAL_HEAD = 4096
_HANDSHAKE_HEADERS = (
    b"boardhall-app",
    b"connection",
    b"host",
    b"origin",
    b"traceparent",
    b"upgrade",
    b"x-forwarded-for",
)
_TOKEN = re.compile(rb"\nauthorization:([^\r]*)", re.IGNORECASE)
_FORWARDED_FOR = re.compile(rb"\nx-forwarded-for:([^\r]*)", re.IGNORECASE)


class HttpConnection(HttpToolsProtocol):
    """One HTTP connection. An answer's head and body leave in one write."""

    def __init__(
        self,
        flusher: Flusher,
        newcomers: Newcomers,
        intake: Intake,
        sender: Callable[[Credentials], str],
        **from_uvicorn: Any,
    ) -> None:
        super().__init__(**from_uvicorn)
        self._flusher = flusher
        self._newcomers = newcomers
        self._intake = intake
        self._sender = sender
        self._peer = ""
        self._caller: str | None = None
        """Who is sending this request. A proxy's connection can carry another's next."""
        self._body_bytes_left = 0
        self._head_deadline: asyncio.TimerHandle | None = None
        self._head_bytes = 0

    def connection_made(self, transport: Any) -> None:
        super().connection_made(cast(asyncio.Transport, Coalescing(transport, self._flusher)))
        self.app_state = {
            SIGN_IN: self._sign_in,
            ABORT: self.turn_away,
            EXPECT_ACKS: self._expect_acks,
        }
        self._peer = self.client[0] if self.client else ""
        self._newcomers.add(self, self._peer)
        self._await_head()

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_awaiting_head()
        self._newcomers.discard(self)
        self._intake.forget(self)
        super().connection_lost(exc)
        self._break_cycles()

    def turn_away(self) -> None:
        self.transport.abort()

    def handle_websocket_upgrade(self) -> None:
        self._newcomers.discard(self)
        self._intake.forget(self)
        # `websockets` parses the head again, with lower limits. So it gets only what it needs.
        self.url = self.url.partition(b"?")[0]
        self.headers[:] = [
            (name, value)
            for name, value in self.headers
            if name in _HANDSHAKE_HEADERS or name.startswith(b"sec-websocket-")
        ]
        super().handle_websocket_upgrade()

    def data_received(self, data: bytes) -> None:
        begins_request = self._caller is None
        if self._caller is None:
            self._caller = self._sender(_credentials_in(data, self._peer))
        self._intake.receive(self, self._caller, data, begins_request)

    def piece_size(self) -> int:
        """A body of a known length is only copied, so it can go in larger pieces."""
        return max(_PIECE_BYTES, min(self._body_bytes_left, _LONGEST_PIECE_OF_A_BODY))

    def hold_reading(self, is_held: bool) -> None:
        if self.transport.is_closing():
            return
        if is_held:
            self.transport.pause_reading()
        elif not self.flow.read_paused:
            self.transport.resume_reading()

    def parse(self, data: bytes) -> None:
        if self.transport.is_closing():
            return
        scope = self.scope
        self._feed(data)
        if self.scope and "method" not in self.scope:
            # The piece in which a head begins can hold the end of another request.
            self._head_bytes = self._head_bytes + len(data) if self.scope is scope else 0
            if self._head_bytes > MAX_HEAD_BYTES:
                self.send_400_response("The request's head is larger than 64 KiB.")
        if len(self.pipeline) > _MOST_PIPELINED:
            # No refusal can be sent: it would be taken for the answer to an earlier request.
            self.turn_away()
        is_upgraded = self not in self.connections
        if is_upgraded:
            self._stop_awaiting_head()
            self._break_cycles()
        elif self.cycle and not self.cycle.response_complete:
            self._stop_awaiting_head()
        else:
            self._await_head()

    def eof_received(self) -> bool:  # type: ignore[override]
        """A client that has only stopped sending, as `nc` does, gets a moment for its answer."""
        if self.scheme == "http" and self._intake.put_off_eof(self):
            return True
        awaits_answer = bool(self.cycle and not self.cycle.response_started)
        if awaits_answer and self.scheme == "http":
            self.cycle.keep_alive = False
            self.loop.call_later(_SECONDS_AFTER_EOF, self.transport.close)
            return True
        self.transport.close()
        return False

    def on_headers_complete(self) -> None:
        if not self.parser.should_upgrade() or self._should_upgrade():
            super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        if not self._body_bytes_left:
            self._body_bytes_left = int(dict(self.headers).get(b"content-length", 0))
        self._body_bytes_left = max(0, self._body_bytes_left - len(body))
        super().on_body(body)

    def on_message_complete(self) -> None:
        if self.parser.should_upgrade():
            return
        self.scope["state"][ARRIVED] = True
        self._caller = None
        super().on_message_complete()

    def _feed(self, data: bytes) -> None:
        self._unset_keepalive_if_required()
        while data:
            try:
                self.parser.feed_data(data)
                return
            except httptools.HttpParserError:
                self.send_400_response("This is not an HTTP/1.1 request.")
                return
            except httptools.HttpParserUpgrade as upgrade:
                if self._should_upgrade():
                    self.handle_websocket_upgrade()
                    return
                if self.parser.get_method() == b"CONNECT":
                    self.send_400_response("This is not a proxy.")
                    return
                data = self._decline_upgrade() + data[upgrade.args[0] :]

    def _decline_upgrade(self) -> bytes:
        """Start a new parser, and return this request's head without its offer, such as `h2c`.

        The parser takes all that follows such a head for the other protocol, even the body.
        """
        version = self.parser.get_http_version().encode()
        lines = [b"%b %b HTTP/%b" % (self.parser.get_method(), self.url, version)]
        lines += [b"%b: %b" % header for header in self.headers if header[0] != b"upgrade"]
        self.parser = httptools.HttpRequestParser(self)
        self.parser.set_dangerous_leniencies(lenient_data_after_close=True)
        return b"\r\n".join(lines) + b"\r\n\r\n"

    def _sign_in(self, player: str) -> None:
        if self._newcomers.sign_in(self, player):
            self.app_state.pop(SIGN_IN, None)

    def _expect_acks(self) -> None:
        """Only for streams, as this also ends a download whose reader pauses for that long."""
        if sys.platform == "linux" and not self.transport.is_closing():
            self.transport.get_extra_info("socket").setsockopt(
                socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, SECONDS_TO_ACKNOWLEDGE * 1000
            )

    def _break_cycles(self) -> None:
        """So that this is freed at once. The collector looks at old objects only seldom."""
        self.parser = self.cycle = self.scope = None  # type: ignore[assignment]
        self.app_state = {}

    def _await_head(self) -> None:
        """Limit the wait for a head. uvicorn's timer starts only after an answer, and any byte
        stops it.
        """
        if self._head_deadline is None:
            self._head_deadline = self.loop.call_later(
                self.timeout_keep_alive, self.transport.close
            )

    def _stop_awaiting_head(self) -> None:
        if self._head_deadline is not None:
            self._head_deadline.cancel()
            self._head_deadline = None


def _credentials_in(data: bytes, peer: str) -> Credentials:
    """Those of the request that begins here, without parsing it."""
    end = data.find(b"\r\n\r\n", 0, _LONGEST_USUAL_HEAD)
    found = _TOKEN.search(data, 0, _LONGEST_USUAL_HEAD if end < 0 else end)
    token = bearer_token(found[1].decode("latin-1")) if found else ""
    # Only the last address is sure to be a proxy's word, so the whole head must be here.
    forwarded_for = b",".join(_FORWARDED_FOR.findall(data, 0, max(0, end)))
    return Credentials(token, peer, forwarded_for.decode("latin-1"))
