"""Makes one attempt at a webhook: a POST that is signed as Standard Webhooks specifies."""

import asyncio
import contextlib
import socket
import ssl
from collections import defaultdict
from collections.abc import AsyncIterator
from datetime import UTC, datetime
from math import inf
from time import monotonic
from typing import NamedTuple
from urllib.parse import urlsplit

import httpcore
import httpx
from standardwebhooks.webhooks import Webhook

from boardhall_server.features.apps.model import unexpired
from boardhall_server.features.apps.record_pb2 import AppRecord
from boardhall_server.features.webhooks.model import read_retry_after
from boardhall_server.runtime import metrics
from boardhall_server.runtime.guard import (
    NETWORK_ERRORS,
    GuardedNetwork,
    PrivateAddressError,
    Resolve,
    context_for_apps,
)
from boardhall_server.runtime.spans import TRACING
from boardhall_server.settings import Settings

_MOST_ANSWER_BYTES = 64 * 1024
_IDLE_SECONDS = 4


class Failure(NamedTuple):
    """An attempt after which the webhook had not arrived."""

    cause: str
    """In words that the app may see."""
    status: int = 0
    retry_after: float = 0
    """How many seconds the receiver has asked to be left alone for."""


class _Idle(NamedTuple):
    """A pool that no attempt is using."""

    pool: httpcore.AsyncConnectionPool
    since: float


class Sender:
    """Signs webhooks and posts them to the apps' receivers."""

    def __init__(
        self, settings: Settings, resolve: Resolve, network: httpcore.AsyncNetworkBackend
    ) -> None:
        self._timeout = settings.webhook_timeout_seconds
        allow_private = settings.private_webhooks == "on"
        self._network = GuardedNetwork(resolve, network, allow_private=allow_private)
        self._idle: defaultdict[str, list[_Idle]] = defaultdict(list)
        """By app, with the one that was used last at the end."""

    async def send(self, app: AppRecord, delivery_id: str, body: bytes) -> Failure | None:
        status, headers = 0, httpx.Headers()
        url, signed = _url(app), _headers(app, delivery_id, body)
        try:
            async with (
                self._own_pool(app.id) as pool,
                asyncio.timeout(self._timeout),
                pool.stream("POST", url, headers=signed, content=body) as response,
            ):
                status, headers, size = response.status, httpx.Headers(response.headers), 0
                # The body is not needed, but it must be read before the connection can be reused.
                async for chunk in response.aiter_stream():
                    if (size := size + len(chunk)) > _MOST_ANSWER_BYTES:
                        break
        except NETWORK_ERRORS as error:
            if not status:
                return Failure(self._explain(error))
        if 200 <= status < 300:
            return None
        redirect = "; redirects are not followed" if 300 <= status < 400 else ""
        wait = read_retry_after(headers.get("retry-after", ""), datetime.now(UTC))
        return Failure(f"the receiver answered {status}{redirect}", status, wait)

    async def close_unused(self) -> None:
        """A pool closes an expired connection by itself only when it is next used."""
        await self._close_idle_since(monotonic() - _IDLE_SECONDS)

    async def close(self) -> None:
        await self._close_idle_since(inf)

    async def _close_idle_since(self, time: float) -> None:
        for app_id, idle in list(self._idle.items()):
            while idle and idle[0].since < time:
                await idle.pop(0).pool.aclose()
            if not self._idle[app_id]:
                del self._idle[app_id]

    @contextlib.asynccontextmanager
    async def _own_pool(self, app_id: str) -> AsyncIterator[httpcore.AsyncConnectionPool]:
        """Attempts do not share one, as each request would check every connection in it."""
        if idle := self._idle.get(app_id):
            pool = idle.pop().pool
        else:
            pool = httpcore.AsyncConnectionPool(
                context_for_apps(), keepalive_expiry=_IDLE_SECONDS, network_backend=self._network
            )
        try:
            yield pool
        except BaseException:
            await pool.aclose()  # an interrupted request can leave its connection busy for ever
            raise
        self._idle[app_id].append(_Idle(pool, monotonic()))

    def _explain(self, error: Exception) -> str:
        if isinstance(error, PrivateAddressError):
            return "the receiver's address is private, and the server has --private-webhooks off"
        if isinstance(error, socket.gaierror):
            return "the receiver's name does not resolve"
        if isinstance(error, TimeoutError):
            return f"the receiver did not answer within {self._timeout:g} s"
        if isinstance(cause := next(iter(error.args), None), ssl.SSLCertVerificationError):
            return f"the receiver's certificate is refused: {cause.verify_message}"
        if isinstance(error, httpcore.ConnectError | httpcore.ConnectTimeout):
            return "no connection could be made to the receiver"
        return "the connection ended without a valid answer"


def _url(app: AppRecord) -> httpcore.URL:
    """Built from parts, because httpcore drops what follows a semicolon in a path given as text."""
    parts = urlsplit(app.webhook_url)
    target = (parts.path or "/") + (f"?{parts.query}" if parts.query else "")
    return httpcore.URL(
        scheme=parts.scheme, host=parts.hostname or "", port=parts.port, target=target
    )


def _headers(app: AppRecord, delivery_id: str, body: bytes) -> list[tuple[str, str]]:
    now = datetime.now(UTC)
    secrets = unexpired(app.webhook_secrets)
    traceparent = TRACING.traceparent()
    return [
        ("host", urlsplit(app.webhook_url).netloc),
        ("content-type", "application/json"),
        ("user-agent", f"Boardhall/{metrics.VERSION}"),
        ("webhook-id", delivery_id),
        ("webhook-timestamp", str(int(now.timestamp()))),
        (
            "webhook-signature",
            " ".join(Webhook(secret.value).sign(delivery_id, now, body) for secret in secrets),
        ),
        *([("traceparent", traceparent)] if traceparent else []),
    ]
