"""One HTTP request and its answer, whichever protocol they carry."""

import asyncio
import contextlib
import io
import math
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator

from starlette.middleware.gzip import GZipMiddleware
from starlette.types import ASGIApp, Receive, Scope, Send

from boardhall_server.errors import ApiError, invalid_field
from boardhall_server.runtime.compression import takes_gzip
from boardhall_server.runtime.file_parts import FilePart
from boardhall_server.runtime.rpc import Access
from boardhall_server.transport import parsing
from boardhall_server.transport.authentication import Authenticator, Credentials, bearer_token
from boardhall_server.transport.connections import slow_consumer
from boardhall_server.transport.downloads import SECONDS_TO_TAKE_A_PAGE
from boardhall_server.transport.endpoints import SECONDS_TO_SEND_A_REQUEST, Endpoint
from boardhall_server.transport.http.connection import ABORT, ARRIVED, EXPECT_ACKS, SIGN_IN
from boardhall_server.transport.request_ids import HEADER, new_request_id
from boardhall_server.transport.streams import Stream

Headers = list[tuple[bytes, bytes]]

HTTP_STATUSES = {
    "INVALID_ARGUMENT": 400,
    "FAILED_PRECONDITION": 400,
    "UNAUTHENTICATED": 401,
    "PERMISSION_DENIED": 403,
    "NOT_FOUND": 404,
    "ABORTED": 409,
    "ALREADY_EXISTS": 409,
    "RESOURCE_EXHAUSTED": 429,
    "DATA_LOSS": 500,
    "INTERNAL": 500,
    "UNIMPLEMENTED": 501,
    "UNAVAILABLE": 503,
    "DEADLINE_EXCEEDED": 504,
}
_REQUEST_ID = HEADER.encode()
# Tokens travel in a header and never in a cookie, so any page may read the answers. An app's
# list of origins is enforced on the call itself, where the refusal can say why.
_ALWAYS: Headers = [
    (b"access-control-allow-origin", b"*"),
    (b"access-control-expose-headers", b"retry-after, " + _REQUEST_ID),
    (b"cache-control", b"no-store"),
    (b"x-content-type-options", b"nosniff"),
]
# One match is nearly always shorter, so the answer to a move does not pay for compression.
SHORTEST_TO_COMPRESS = 4096
# A longer answer is compressed in a thread, so that it does not hold up the event loop.
LONGEST_TO_COMPRESS_HERE = 32 * 1024


class Exchange:
    """Reads one request from ASGI, and sends its answer whole or in parts."""

    def __init__(
        self, scope: Scope, receive: Receive, send: Send, authenticator: Authenticator
    ) -> None:
        self._authenticator = authenticator
        self.scope = scope
        self.request_id = new_request_id()
        self.extra_headers: Headers = [(_REQUEST_ID, self.request_id.encode())]
        self._receive = receive
        self._send = send
        self.headers: dict[bytes, bytes] = dict(scope["headers"])

    def credentials(self) -> Credentials:
        headers, client, forwarded_for = self.headers, self.scope["client"], ""
        if b"x-forwarded-for" in headers:
            lines = [value for name, value in self.scope["headers"] if name == b"x-forwarded-for"]
            forwarded_for = b",".join(lines).decode("latin-1")
        return Credentials(
            bearer_token(headers.get(b"authorization", b"").decode("latin-1")),
            client[0] if client else "",
            forwarded_for,
            headers.get(b"origin", b"").decode("latin-1"),
            headers.get(b"boardhall-app", b"").decode("latin-1"),
            headers.get(b"traceparent", b"").decode("latin-1"),
            self.request_id,
            headers.get(b"host", b"").decode("latin-1"),
        )

    def note_admission(self, endpoint: Endpoint) -> None:
        """Tell the connection who has signed in on it, unless it knows."""
        if endpoint.access is not Access.ANYONE and (sign_in := self.scope["state"].get(SIGN_IN)):
            sign_in(self._authenticator.identify(self.credentials()).player)

    def add_error_headers(self, error: ApiError) -> None:
        if error.retry_after:
            self.extra_headers.append((b"retry-after", b"%d" % math.ceil(error.retry_after)))
        if error.code_name == "UNAUTHENTICATED":
            self.extra_headers.append((b"www-authenticate", b"Bearer"))

    async def send_pages(
        self,
        first: FilePart,
        rest: AsyncIterator[FilePart],
        send: Callable[[FilePart], Awaitable[None]],
    ) -> None:
        """Stops early if the caller has gone."""
        gone = asyncio.create_task(self._disconnection())
        page: FilePart | None = first
        try:
            while page is not None and not gone.done():
                async with asyncio.timeout(SECONDS_TO_TAKE_A_PAGE):
                    await send(page)
                page = await anext(rest, None)
        except TimeoutError:
            raise slow_consumer() from None
        finally:
            gone.cancel()

    @contextlib.contextmanager
    def while_connected(self, stream: Stream) -> Iterator[None]:
        """Closes the stream if its client goes away, or falls silent."""
        self.scope["state"][EXPECT_ACKS]()
        listening = asyncio.create_task(self._close_on_disconnect(stream))
        try:
            yield
        finally:
            listening.cancel()

    async def begin_body(self, headers: Headers) -> None:
        """Begin an answer that is sent in parts. nginx is told not to hold them back."""
        headers = [*_ALWAYS, *self.extra_headers, *headers, (b"x-accel-buffering", b"no")]
        await self._send({"type": "http.response.start", "status": 200, "headers": headers})

    async def send_part(self, part: bytes) -> None:
        await self._send({"type": "http.response.body", "body": part, "more_body": True})

    async def end_body(self, part: bytes = b"") -> None:
        await self._send({"type": "http.response.body", "body": part})

    async def abort(self) -> None:
        self.scope["state"][ABORT]()
        await self._disconnection()

    async def _close_on_disconnect(self, stream: Stream) -> None:
        await self._disconnection()
        stream.close()

    async def _disconnection(self) -> None:
        while (await self._receive())["type"] != "http.disconnect":
            pass

    async def body(self, limit: int, *, slack: int = 0) -> bytes:
        """`slack` is room for the framing around a request of `limit` bytes."""
        if int(self.headers.get(b"content-length", b"0")) > limit + slack:
            raise parsing.too_large(limit)
        try:
            if ARRIVED in self.scope["state"]:
                return await self._read_body(limit, slack)
            async with asyncio.timeout(SECONDS_TO_SEND_A_REQUEST):
                return await self._read_body(limit, slack)
        except (TimeoutError, EOFError):
            raise invalid_field("body", "it did not arrive whole") from None

    async def _read_body(self, limit: int, slack: int) -> bytes:
        # Joining the parts at the end would copy megabytes in one step.
        body = io.BytesIO()
        while (part := await self._receive())["type"] == "http.request":
            body.write(part["body"])
            if body.tell() > limit + slack:
                raise parsing.too_large(limit)
            if not part["more_body"]:
                return body.getvalue()
        raise EOFError

    async def respond(
        self, status: int, media_type: bytes, body: bytes, *, may_compress: bool = False
    ) -> None:
        headers = [(b"content-type", media_type), (b"content-length", b"%d" % len(body))]
        headers += _ALWAYS + self.extra_headers

        async def respond(scope: Scope, receive: Receive, send: Send) -> None:
            await send({"type": "http.response.start", "status": status, "headers": headers})
            await send({"type": "http.response.body", "body": body})

        is_large = len(body) >= SHORTEST_TO_COMPRESS
        app: ASGIApp = respond
        if is_large and may_compress and takes_gzip(self.headers.get(b"accept-encoding", b"")):
            app = _compressing(respond)
        await app(self.scope, self._receive, self._send)


def _compressing(app: ASGIApp) -> ASGIApp:
    return GZipMiddleware(app, compresslevel=1, thread_minimum_size=LONGEST_TO_COMPRESS_HERE)
