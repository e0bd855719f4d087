"""Checks ID tokens from an app's OpenID Connect provider."""

import asyncio
import ssl
import time
from functools import cache
from typing import Any, NamedTuple

import httpx
import jwt
import orjson

from boardhall_server.errors import ApiError
from boardhall_server.features.apps.changes import is_loopback, is_secure
from boardhall_server.features.apps.record_pb2 import AppRecord
from boardhall_server.features.players.model import MAX_NAME_LENGTH
from boardhall_server.runtime.logs import log
from boardhall_server.runtime.tls import allow_plain_authorities

# Only public-key algorithms are allowed. With a shared-secret algorithm, anyone could use the
# provider's published key to sign a token.
_ALGORITHMS = (
    "RS256", "RS384", "RS512", "PS256", "PS384", "PS512", "ES256", "ES384", "ES512", "EdDSA",
)  # fmt: skip
_SIGNATURES = jwt.PyJWS(options={"verify_signature": True, "enforce_minimum_key_length": True})
_LONGEST_SUBJECT = 255
_CLOCK_SKEW_SECONDS = 60
_FRESH_SECONDS = 300
_USABLE_SECONDS = 3600
_SECONDS_BETWEEN_FETCHES = 1
_SECONDS_TO_FETCH = 5
_MOST_BYTES = 256 * 1024
_MOST_KEYS = 32

Claims = dict[str, Any]


class Identity(NamedTuple):
    """The user that a verified ID token names."""

    external_id: str
    """ISSUER#SUBJECT. The prefix keeps it apart from other issuers' ids and the app's own."""
    name: str


class IdTokens:
    """Verifies ID tokens, and caches the public keys of each provider."""

    def __init__(self) -> None:
        self._providers: dict[str, _Provider] = {}

    async def verify(self, app: AppRecord, token: str) -> Identity:
        if not app.issuer:
            raise ApiError("IDENTITY_NOT_CONFIGURED", "this app has no OpenID Connect provider")
        try:
            header = jwt.get_unverified_header(token)
            if header.get("alg") not in _ALGORITHMS:
                raise _invalid("it is not signed with a public-key algorithm")
            # Check the claims first, so that a token with bad claims never causes a fetch of keys.
            claims = _checked_claims(app, token)
        except jwt.InvalidTokenError as error:
            raise _invalid(_why(error)) from None
        if app.issuer not in self._providers:
            self._providers[app.issuer] = _Provider(app.issuer)
        if not await self._providers[app.issuer].has_signed(token, header):
            raise _invalid("it is not signed by a key of the app's provider")
        name = claims.get("name")
        name = name.encode(errors="replace").decode() if isinstance(name, str) else ""
        return Identity(f"{app.issuer}#{claims['sub']}", name[:MAX_NAME_LENGTH].strip())


class _Provider:
    """One issuer's public keys. Callers share a fetch, and there is at most one a second."""

    def __init__(self, issuer: str) -> None:
        self._issuer = issuer
        self._keys: list[dict[str, Any]] = []
        self._fetched = self._tried = float("-inf")
        self._fetching: asyncio.Task[bool] | None = None

    async def has_signed(self, token: str, header: dict[str, Any]) -> bool:
        """Whether one of the provider's keys signed the token.

        Old keys may have been withdrawn, so they are trusted only while the provider is down.
        """
        now = time.monotonic()
        known = now - self._fetched < _USABLE_SECONDS and self._verifies(token, header)
        if known and now - self._tried < _FRESH_SECONDS:
            if self._tried > self._fetched:
                self._refresh()
            return True
        if await asyncio.shield(self._refresh()):
            return self._verifies(token, header)
        if not known:
            problem = "the keys of the app's identity provider cannot be fetched"
            raise ApiError("IDENTITY_UNAVAILABLE", problem, retry_after=_SECONDS_BETWEEN_FETCHES)
        return True

    def _verifies(self, token: str, header: dict[str, Any]) -> bool:
        algorithm = header["alg"]
        for key in self._keys:
            fits = key.get("alg", algorithm) == algorithm and key.get("use", "sig") == "sig"
            if fits and header.get("kid") in (None, key.get("kid")):
                try:
                    _SIGNATURES.decode(token, jwt.PyJWK(key, algorithm), [algorithm])
                except (jwt.PyJWTError, ValueError, TypeError):
                    continue
                return True
        return False

    def _refresh(self) -> asyncio.Task[bool]:
        if self._fetching is None or self._fetching.done():
            self._fetching = asyncio.create_task(self._try_to_fetch())
        return self._fetching

    async def _try_to_fetch(self) -> bool:
        await asyncio.sleep(max(0, self._tried + _SECONDS_BETWEEN_FETCHES - time.monotonic()))
        try:
            async with asyncio.timeout(_SECONDS_TO_FETCH):
                self._keys = await self._fetch()
        except (httpx.HTTPError, httpx.InvalidURL, OSError, ValueError) as error:
            log.warning("cannot fetch a provider's keys", issuer=self._issuer, cause=repr(error))
            return False
        finally:
            self._tried = time.monotonic()
        self._fetched = self._tried
        return True

    async def _fetch(self) -> list[dict[str, Any]]:
        local = is_loopback(self._issuer)
        async with httpx.AsyncClient(verify=_tls_context(), trust_env=not local) as client:
            discovery = self._issuer.removesuffix("/") + "/.well-known/openid-configuration"
            described = await _get_object(client, discovery)
            if described.get("issuer") != self._issuer:
                raise ValueError(f"it calls itself {str(described.get('issuer'))[:200]}")
            url = str(described.get("jwks_uri"))
            if not is_secure(url) or (is_loopback(url) and not local):
                raise ValueError("its jwks_uri is not an https URL of another machine")
            keys = (await _get_object(client, url)).get("keys")
        if not isinstance(keys, list):
            raise ValueError("its key set has no list of keys")
        # Skip a key whose private half, `d`, is published: anyone can sign with it.
        return [key for key in keys if isinstance(key, dict) and "d" not in key][:_MOST_KEYS]


@cache
def _tls_context() -> ssl.SSLContext:
    return allow_plain_authorities(httpx.create_ssl_context())


async def _get_object(client: httpx.AsyncClient, url: str) -> dict[str, Any]:
    body = b""
    # Ask for no compression, so that the limit on bytes read also limits memory.
    async with client.stream("GET", url, headers={"accept-encoding": "identity"}) as response:
        response.raise_for_status()
        async for chunk in response.aiter_raw():
            if len(body := body + chunk) > _MOST_BYTES:
                raise ValueError(f"{url} is larger than {_MOST_BYTES // 1024} KiB")
    if not isinstance(found := orjson.loads(body), dict):
        raise ValueError(f"{url} is not a JSON object")
    return found


def _checked_claims(app: AppRecord, token: str) -> Claims:
    """The token's claims, after every check except that of the signature."""
    audiences = list(app.audiences)
    claims = jwt.decode(
        token,
        issuer=app.issuer,
        audience=audiences,
        options={
            "verify_signature": False,
            "verify_iss": True,
            "verify_aud": True,
            "require": ["iss", "aud", "sub", "exp"],
        },
    )
    now, expires, starts = time.time(), claims["exp"], claims.get("nbf", 0)
    if not all(type(each) in (int, float) for each in (expires, starts)):
        raise _invalid("its exp and nbf must be numbers")
    if not now < expires:
        raise ApiError("TOKEN_EXPIRED", "the ID token has expired")
    if starts > now + _CLOCK_SKEW_SECONDS:
        raise _invalid("it is not valid yet")
    shared = isinstance(claims["aud"], list) and not set(claims["aud"]) <= set(audiences)
    if shared and claims.get("azp") not in audiences:
        raise _invalid("it has other audiences too, and was not issued to the app (azp)")
    subject = claims["sub"]
    if not (isinstance(subject, str) and subject.isprintable()):
        raise _invalid("its sub is not text")
    if not 0 < len(subject) <= _LONGEST_SUBJECT:
        raise _invalid(f"its sub must have 1 to {_LONGEST_SUBJECT} characters")
    return claims


def _why(error: jwt.InvalidTokenError) -> str:
    if isinstance(error, jwt.InvalidIssuerError):
        return "its issuer is not the app's provider"
    if isinstance(error, jwt.InvalidAudienceError):
        return "its audience is not one of the app's"
    if isinstance(error, jwt.MissingRequiredClaimError):
        return f"it has no {error.claim}"
    return "it is not a well-formed JWT"


def _invalid(why: str) -> ApiError:
    return ApiError("TOKEN_INVALID", f"the ID token is refused: {why}")
