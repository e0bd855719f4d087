"""Fetches and caches the public keys of an OpenID Connect provider."""

import asyncio
import time
from typing import Any

import httpcore
import httpx
import jwt
import orjson

from boardhall_server.errors import ApiError
from boardhall_server.features.apps.issuers import TENANT, spelling
from boardhall_server.features.apps.urls import is_loopback, is_secure
from boardhall_server.runtime.guard import (
    NETWORK_ERRORS,
    GuardedNetwork,
    PrivateAddressError,
    context_for_apps,
)
from boardhall_server.runtime.logs import log

_SIGNATURES = jwt.PyJWS(options={"verify_signature": True, "enforce_minimum_key_length": True})
_FRESH_SECONDS = 300
_USABLE_SECONDS = 3600
_SECONDS_BETWEEN_FETCHES = 1
_SECONDS_TO_FETCH = 5
_MOST_BYTES = 256 * 1024
_MOST_KEYS = 32


class _FaultyProviderError(Exception):
    """What the provider serves cannot be used. Any caller may see the message."""


class Provider:
    """One issuer's public keys. Callers share a fetch, and there is at most one a second."""

    def __init__(self, url: str, name: str, network: GuardedNetwork | None) -> None:
        """`name` is what the provider must call itself. Without `network`, any address will do."""
        self._url = url
        self.name = name
        """After a fetch, in the provider's own spelling."""
        self._network = network
        self._keys: list[dict[str, Any]] = []
        self._fetched = self._tried = float("-inf")
        self._fetching: asyncio.Task[str] | None = None

    async def has_signed(self, token: str, header: dict[str, Any], tenant: str) -> bool:
        """Whether one of the provider's keys signed the token.

        Old keys may have been withdrawn, so they are trusted only while the provider is down.
        """
        now = time.monotonic()
        known = now - self._fetched < _USABLE_SECONDS and self._verifies(token, header, tenant)
        if known and now - self._tried < _FRESH_SECONDS:
            if self._tried > self._fetched:
                self._refresh()
            return True
        if not (cause := await asyncio.shield(self._refresh())):
            return self._verifies(token, header, tenant)
        if not known:
            problem = f"the keys of the app's identity provider cannot be fetched: {cause}"
            raise ApiError("IDENTITY_UNAVAILABLE", problem, retry_after=_SECONDS_BETWEEN_FETCHES)
        return True

    def _verifies(self, token: str, header: dict[str, Any], tenant: str) -> bool:
        algorithm = header["alg"]
        for key in self._keys:
            fits = key.get("alg", algorithm) == algorithm and key.get("use", "sig") == "sig"
            if fits and header.get("kid") in (None, key.get("kid")) and self._serves(key, tenant):
                try:
                    _SIGNATURES.decode(token, jwt.PyJWK(key, algorithm), [algorithm])
                except (jwt.PyJWTError, ValueError, TypeError):
                    continue
                return True
        return False

    def _serves(self, key: dict[str, Any], tenant: str) -> bool:
        """Microsoft lists keys for many tenants together. A key's `issuer` says whose it is."""
        owner, signer = str(key.get("issuer", self.name)), self.name
        return not tenant or owner.replace(TENANT, tenant) == signer.replace(TENANT, tenant)

    def _refresh(self) -> asyncio.Task[str]:
        if self._fetching is None or self._fetching.done():
            self._fetching = asyncio.create_task(self._try_to_fetch())
        return self._fetching

    async def _try_to_fetch(self) -> str:
        """Returns "", or else the cause of the failure, in words that any caller may see."""
        await asyncio.sleep(max(0, self._tried + _SECONDS_BETWEEN_FETCHES - time.monotonic()))
        try:
            async with asyncio.timeout(_SECONDS_TO_FETCH):
                self.name, self._keys = await self._fetch()
        except (
            _FaultyProviderError,
            httpx.HTTPError,
            httpx.InvalidURL,
            ValueError,
            *NETWORK_ERRORS,
        ) as error:
            log.warning("cannot fetch a provider's keys", issuer=self._url, cause=repr(error))
            if isinstance(error, PrivateAddressError):
                return "its address is private, and the server has --private-webhooks off"
            return str(error) if isinstance(error, _FaultyProviderError) else "no valid answer came"
        finally:
            self._tried = time.monotonic()
        self._fetched = self._tried
        return ""

    async def _fetch(self) -> tuple[str, list[dict[str, Any]]]:
        local = is_loopback(self._url)
        # With a transport of our own, httpx ignores proxy variables, as the check requires.
        transport = _GuardedTransport(self._network) if self._network else None
        async with httpx.AsyncClient(
            verify=context_for_apps(), trust_env=not local, transport=transport
        ) as client:
            discovery = self._url.removesuffix("/") + "/.well-known/openid-configuration"
            described = await _get_object(client, discovery, "discovery document")
            name = str(described.get("issuer"))
            if spelling(name) != spelling(self.name):
                raise _FaultyProviderError(f"it calls itself {name[:300]!r}, not {self.name!r}")
            url = str(described.get("jwks_uri"))
            if not is_secure(url) or (is_loopback(url) and not local):
                raise _FaultyProviderError("its jwks_uri is not an https URL of another machine")
            keys = (await _get_object(client, url, "key set")).get("keys")
        if not isinstance(keys, list):
            raise _FaultyProviderError("its key set has no list of keys")
        # Skip a key whose private half, `d`, is published: anyone can sign with it.
        return name, [key for key in keys if isinstance(key, dict) and "d" not in key][:_MOST_KEYS]


class _GuardedTransport(httpx.AsyncBaseTransport):
    """Makes httpx's GET requests through the private-address check."""

    def __init__(self, network: GuardedNetwork) -> None:
        self._pool = httpcore.AsyncConnectionPool(context_for_apps(), network_backend=network)

    async def handle_async_request(self, request: httpx.Request) -> httpx.Response:
        url = request.url
        target = httpcore.URL(
            scheme=url.raw_scheme, host=url.raw_host, port=url.port, target=url.raw_path
        )
        answer = await self._pool.handle_async_request(
            httpcore.Request("GET", target, headers=request.headers.raw)
        )
        return httpx.Response(answer.status, content=answer.aiter_stream())

    async def aclose(self) -> None:
        await self._pool.aclose()


async def _get_object(client: httpx.AsyncClient, url: str, what: str) -> dict[str, Any]:
    body = b""
    # Ask for no compression, so that the limit on bytes read also limits memory.
    async with client.stream("GET", url, headers={"accept-encoding": "identity"}) as response:
        if not response.is_success:
            redirect = "; redirects are not followed" if response.is_redirect else ""
            raise _FaultyProviderError(f"its {what} answered {response.status_code}{redirect}")
        async for chunk in response.aiter_raw():
            if len(body := body + chunk) > _MOST_BYTES:
                raise _FaultyProviderError(f"its {what} is larger than {_MOST_BYTES // 1024} KiB")
    if not isinstance(found := orjson.loads(body), dict):
        raise _FaultyProviderError(f"its {what} is not a JSON object")
    return found
