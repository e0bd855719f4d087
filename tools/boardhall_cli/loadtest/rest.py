"""REST with JSON, on a keep-alive client that costs far less than a general one."""

import asyncio
import functools
import ssl
import zlib
from collections import deque
from collections.abc import Callable
from datetime import datetime
from typing import Any, TypeVar, cast

import httptools
import orjson

from boardhall_cli.loadtest.link import (
    CallError,
    Fields,
    Link,
    PlainView,
    Subscription,
    Tokens,
    View,
    as_json,
    watch_request,
)
from boardhall_cli.loadtest.plan import Address
from boardhall_server.runtime.tls import allow_plain_authorities

_ROUTES = {
    "create_guest_session": "POST /v1/sessions:guest",
    "refresh_session": "POST /v1/sessions:refresh",
    "create_match": "POST /v1/matches",
    "join_match": "POST /v1/matches:join",
    "get_match": "GET /v1/matches/{}",
    "watch_match": "GET /v1/matches/{}:watch",
    "make_move": "POST /v1/matches/{}:move",
    "resign": "POST /v1/matches/{}:resign",
    "abort_match": "POST /v1/matches/{}:abort",
}
_GZIP_WINDOW = 16 + zlib.MAX_WBITS


@functools.cache
def _tls_context() -> ssl.SSLContext:
    return allow_plain_authorities(ssl.create_default_context())


Connected = TypeVar("Connected", bound=asyncio.Protocol)


async def connect(address: Address, protocol: Connected) -> Connected:
    await asyncio.get_running_loop().create_connection(
        lambda: protocol, address.host, address.port, ssl=_tls_context() if address.tls else None
    )
    return protocol


class _Http(asyncio.Protocol):
    """One HTTP connection. With a subscription, its answer is a stream of server-sent events."""

    def __init__(self, subscription: Subscription | None = None) -> None:
        self._subscription = subscription
        self._parser = httptools.HttpResponseParser(self)
        self._answers: deque[asyncio.Future[Any]] = deque()
        self._body = b""
        self._decode: Callable[[bytes], bytes] = bytes

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)

    def connection_lost(self, exc: Exception | None) -> None:
        self._fail(CallError.lost())

    def data_received(self, data: bytes) -> None:
        try:
            self._parser.feed_data(data)
        except httptools.HttpParserError:
            self._fail(CallError("BAD_ANSWER", "the answer is not that of Boardhall's HTTP port"))
            self.transport.abort()

    def ask(self, request: bytes) -> asyncio.Future[Any]:
        self._answers.append(answer := asyncio.get_running_loop().create_future())
        self.transport.write(request)
        return answer

    def on_message_begin(self) -> None:
        self._decode = bytes

    def on_header(self, name: bytes, value: bytes) -> None:
        if value == b"gzip" and name.lower() == b"content-encoding":
            self._decode = zlib.decompressobj(_GZIP_WINDOW).decompress

    def on_body(self, body: bytes) -> None:
        self._body += self._decode(body)
        if self._subscription is not None and self._parser.get_status_code() == 200:
            *lines, self._body = self._body.split(b"\n")
            for line in lines:
                if line.startswith(b"data:"):
                    message = orjson.loads(line[5:])
                    if "error" in message:
                        self._fail(CallError.from_json(message["error"]))
                    else:
                        self._subscription.receive_json(message)

    def on_message_complete(self) -> None:
        body, self._body = self._body, b""
        if (status := self._parser.get_status_code()) != 200:
            try:
                error = CallError.from_json(orjson.loads(body)["error"])
            except (ValueError, LookupError, TypeError):
                error = CallError(f"HTTP_{status}", f"HTTP status {status}, not from Boardhall")
            if self._subscription is not None:
                self._fail(error)
            elif not (answer := self._answers.popleft()).done():
                answer.set_exception(error)
        elif self._subscription is not None:
            self._fail(CallError.lost("the server ended the stream"))
        else:
            message = orjson.loads(body)
            if not (answer := self._answers.popleft()).done():
                answer.set_result(message)

    def _fail(self, error: CallError) -> None:
        if self._subscription is not None:
            self._subscription.fail(error)
        while self._answers:
            if not (answer := self._answers.popleft()).done():
                answer.set_exception(error)


class RestLink(Link):
    """A link that makes REST calls, and subscribes to server-sent events on a second connection."""

    def __init__(self, address: Address) -> None:
        super().__init__(address)
        self._token = ""
        self._calls: _Http | None = None
        self._events: _Http | None = None

    async def sign_in(self, method: str, fields: Fields) -> Tokens:
        self._token = ""
        session = await self._ask(method, fields)
        try:
            expire_time = datetime.fromisoformat(session["expireTime"]).timestamp()
            self._token = session["accessToken"]
            return Tokens(
                session["player"]["id"], self._token, session["refreshToken"], expire_time
            )
        except (ValueError, LookupError, TypeError):
            raise CallError("BAD_ANSWER", "the answer is not a Boardhall session") from None

    async def call(self, method: str, fields: Fields) -> View:
        return PlainView.from_json(await self._ask(method, fields))

    async def watch(self, match_id: str, *, compact: bool = False) -> Subscription:
        self._events = await connect(self.address, _Http(subscription := Subscription()))
        self._events.transport.write(self._request("watch_match", watch_request(match_id, compact)))
        return subscription

    def unwatch(self) -> None:
        if self._events is not None:
            self._events.transport.abort()
            self._events = None

    async def close(self) -> None:
        self.unwatch()
        if self._calls is not None:
            self._calls.transport.abort()
            self._calls = None

    async def _ask(self, method: str, fields: Fields) -> Any:
        if self._calls is None or self._calls.transport.is_closing():
            self._calls = await connect(self.address, _Http())
        return await self._calls.ask(self._request(method, fields))

    def _request(self, method: str, fields: Fields) -> bytes:
        plain = as_json(fields)
        route = _ROUTES[method]
        if "{}" in route:
            route = route.format(plain.pop("matchId"))
        if route.startswith("GET") and plain.get("compact"):
            route += "?compact=true"
        head = f"{route} HTTP/1.1\r\nHost: {self.address.authority}\r\nAccept-Encoding: gzip\r\n"
        if self._token:
            head += f"Authorization: Bearer {self._token}\r\n"
        if route.startswith("GET"):
            return f"{head}\r\n".encode()
        body = orjson.dumps(plain)
        head += f"Content-Type: application/json\r\nContent-Length: {len(body)}\r\n\r\n"
        return head.encode() + body
