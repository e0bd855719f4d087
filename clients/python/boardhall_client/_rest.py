"""One attempt at a call over HTTP, with binary bodies. Routes come from the protos."""

import asyncio
import re
import ssl
from typing import TypeVar
from urllib.parse import quote

import httpx
from google.protobuf.json_format import MessageToDict
from google.protobuf.message import DecodeError, Message
from google.rpc.status_pb2 import Status

from boardhall_client._address import Address
from boardhall_client._errors import BadAnswerError, UnreachableError, from_status
from boardhall_client._routes import ROUTES

Answer = TypeVar("Answer", bound=Message)

_PROTOBUF = "application/x-protobuf"
_GATEWAY_FAILURES = (429, 502, 503, 504)


class Rest:
    def __init__(self, address: Address, timeout: float, app: str) -> None:
        self._url = address.url
        self._timeout = timeout
        self._http = httpx.AsyncClient(
            # For a plain URL, one that trusts nobody. Loading the authorities would take 20 ms.
            verify=address.tls or ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT),
            trust_env=address.may_use_proxy,
            timeout=None,
            headers={"Boardhall-App": app} if app else None,
        )

    async def call(self, request: Message, answer_type: type[Answer], token: str) -> Answer:
        try:
            async with asyncio.timeout(self._timeout):
                response = await self._http.send(self._build(request, token))
        except TimeoutError as error:
            raise UnreachableError(f"{self._url} gave no answer in {self._timeout:g} s") from error
        except httpx.HTTPError as error:
            cause = str(error) or "the connection was lost"
            raise UnreachableError(f"cannot reach {self._url}: {cause}") from error
        status = response.status_code
        if response.headers.get("content-type") != _PROTOBUF:
            kind = UnreachableError if status in _GATEWAY_FAILURES else BadAnswerError
            raise kind(f"{self._url} answered with HTTP status {status}, but not as Boardhall does")
        try:
            if status == 200:
                return answer_type.FromString(response.content)
            raise from_status(Status.FromString(response.content))
        except DecodeError as error:
            raise BadAnswerError(f"{self._url} sent an answer that cannot be read") from error

    async def close(self) -> None:
        await self._http.aclose()

    def _build(self, request: Message, token: str) -> httpx.Request:
        route = ROUTES[request.DESCRIPTOR.name]
        in_path = re.findall(r"\{(\w+)\}", route.path)
        url = self._url + route.path.format_map({name: _segment(request, name) for name in in_path})
        headers = {"Accept": _PROTOBUF} | ({"Authorization": f"Bearer {token}"} if token else {})
        if route.has_body:
            headers["Content-Type"] = _PROTOBUF
            body = request.SerializeToString()
            return self._http.build_request(route.verb, url, headers=headers, content=body)
        fields = MessageToDict(request, preserving_proto_field_name=True)
        query = {name: value for name, value in fields.items() if name not in in_path}
        return self._http.build_request(route.verb, url, headers=headers, params=query)


def _segment(request: Message, name: str) -> str:
    """Servers and proxies decode a path before they route it, so quoting alone is not enough."""
    value: str = getattr(request, name)
    if not value.strip(".") or "/" in value or ":" in value:
        raise ValueError(f"{name} must be an id, not {value!r}")
    return quote(value)
