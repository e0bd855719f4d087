"""One Connect or gRPC-Web request, and its answer."""

import asyncio
import base64
from typing import Any
from urllib.parse import unquote_to_bytes

import orjson
from google.protobuf.message import Message

from boardhall_server.errors import ApiError, invalid_field
from boardhall_server.runtime.compression import takes_gzip
from boardhall_server.runtime.rendering import Rendered
from boardhall_server.runtime.rpc import Unread
from boardhall_server.transport import parsing
from boardhall_server.transport.connect import framing
from boardhall_server.transport.connect.dialects import Form, connect_error
from boardhall_server.transport.downloads import SECONDS_TO_TAKE_A_PAGE
from boardhall_server.transport.endpoints import Endpoint
from boardhall_server.transport.http.exchange import (
    HTTP_STATUSES,
    SHORTEST_TO_COMPRESS,
    Exchange,
    Headers,
)


class Call:
    """Reads a request in its `Form`, and writes the answer in the same one."""

    def __init__(self, exchange: Exchange, form: Form, query: dict[bytes, bytes] | None) -> None:
        """`query` holds the request if it came by GET. Its values are not yet unescaped."""
        self.exchange = exchange
        self.form = form
        self._dialect = form.dialect
        self._query = query
        self._is_streaming = False
        self._compresses_stream = False

    def timeout(self) -> float | None:
        value = self.exchange.headers.get(self._dialect.timeout_header)
        return None if value is None else self._dialect.seconds(value)

    async def read_request(self, endpoint: Endpoint) -> Message | Unread:
        """The dispatcher calls this after it has checked the token."""
        self.exchange.note_admission(endpoint)
        limit, is_json = endpoint.max_bytes, self.form.is_json
        self._check_version()
        is_gzip = self._is_gzip()
        data = await self._content(limit)
        if self._dialect.ending:
            is_compressed, data = framing.open_envelope(data)
            if is_compressed and not is_gzip:
                header = self._dialect.encoding_header.decode()
                raise invalid_field("body", f"it is compressed, but {header} does not say how")
            is_gzip = is_compressed
        if is_gzip and data:
            data = await framing.inflated(data, limit)
        if len(data) > limit:
            raise parsing.too_large(limit)
        return parsing.from_body(endpoint, data, is_json=is_json, wants_json=is_json)

    async def answer(self, result: Rendered[Any]) -> None:
        body = self._bytes_of(result)
        if ending := self._dialect.ending:
            body = self._encoded(framing.envelope(0, body) + ending(None, self.exchange.request_id))
        await self.exchange.respond(
            200, self.form.media_type, body, may_compress=not result.is_secret
        )

    async def begin_stream(self) -> None:
        accepted = self.exchange.headers.get(self._dialect.accept_header, b"")
        self._compresses_stream = takes_gzip(accepted)
        headers: Headers = [(b"content-type", self.form.media_type)]
        if self._compresses_stream:
            headers.append((self._dialect.encoding_header, b"gzip"))
        await self.exchange.begin_body(headers)
        self._is_streaming = True

    async def send(self, message: Rendered[Any]) -> None:
        await message.prepare(as_json=self.form.is_json)
        flags, data = 0, self._bytes_of(message)
        if self._compresses_stream and len(data) >= SHORTEST_TO_COMPRESS and not message.is_secret:
            flags, data = framing.COMPRESSED, await framing.compressed(data)
        await self.exchange.send_part(self._encoded(framing.envelope(flags, data)))

    async def end_stream(self, error: ApiError | None = None) -> None:
        assert self._dialect.ending
        ending = self._dialect.ending(error, self.exchange.request_id)
        try:
            async with asyncio.timeout(SECONDS_TO_TAKE_A_PAGE):
                await self.exchange.end_body(self._encoded(ending))
        except TimeoutError:
            await self.exchange.abort()

    async def refuse(self, error: ApiError, http_status: int = 0) -> None:
        """Only a unary Connect call shows its error in the HTTP status."""
        if self._is_streaming:
            await self.end_stream(error)
        elif ending := self._dialect.ending:
            body = self._encoded(ending(error, self.exchange.request_id))
            await self.exchange.respond(200, self.form.media_type, body)
        else:
            await refuse_in_json(self.exchange, error, http_status)

    def _check_version(self) -> None:
        if self.exchange.headers.get(b"connect-protocol-version", b"1") != b"1":
            raise invalid_field("Connect-Protocol-Version", "it must be 1")
        if self._query and self._query.get(b"connect", b"v1") != b"v1":
            raise invalid_field("connect", "it must be v1")

    def _is_gzip(self) -> bool:
        if self._query is None:
            coding = self.exchange.headers.get(self._dialect.encoding_header, b"")
        else:
            coding = self._query.get(b"compression", b"")
        if coding.lower() not in (b"", b"identity", b"gzip"):
            self.exchange.extra_headers.append((self._dialect.accept_header, b"gzip"))
            raise ApiError("NOT_SUPPORTED", "the supported encodings are gzip and identity")
        return coding.lower() == b"gzip"

    async def _content(self, limit: int) -> bytes:
        if self._query is None:
            is_base64 = self.form.is_base64
            data = await self.exchange.body(
                limit, slack=limit // 2 if is_base64 else framing.PREFIX.size
            )
        elif b"message" in self._query:
            is_base64 = self._query.get(b"base64") == b"1"
            data = unquote_to_bytes(self._query[b"message"].replace(b"+", b" "))
        else:
            raise invalid_field("message", "it is required in the query")
        return await framing.from_base64(data) if is_base64 else data

    def _bytes_of(self, message: Rendered[Any]) -> bytes:
        return message.json() if self.form.is_json else message.binary()

    def _encoded(self, frames: bytes) -> bytes:
        return base64.b64encode(frames) if self.form.is_base64 else frames


async def refuse_in_json(exchange: Exchange, error: ApiError, http_status: int = 0) -> None:
    exchange.add_error_headers(error)
    status = http_status or HTTP_STATUSES[error.code_name]
    body = orjson.dumps(connect_error(error, exchange.request_id))
    await exchange.respond(status, b"application/json", body)
