"""The two tokens of a session: a signed access token, and a random refresh token."""

import time
from functools import lru_cache
from secrets import token_urlsafe

import jwt

from boardhall_server.errors import ApiError, ConfigurationError
from boardhall_server.runtime.rpc import Caller
from boardhall_server.settings import Settings
from boardhall_server.storage.deployment import Deployment

_ALGORITHM = "HS256"
_ISSUER = "boardhall"
_GENERATED = "generated"
_SHORTEST_SECRET = 32
_LONGEST_TOKEN = 512


def new_refresh_token(app: str) -> str:
    return f"{app}.{token_urlsafe(32)}"


def app_of_refresh_token(token: str) -> str:
    return token.partition(".")[0]


class AccessTokens:
    """Issues short-lived access tokens, and checks them without asking Redis."""

    def __init__(self, settings: Settings, deployment: Deployment) -> None:
        self._deployment = deployment
        self._life = settings.access_token_seconds
        listed = [secret.strip() for secret in settings.token_secrets.split(",")]
        self._listed = [secret for secret in listed if secret] or [_GENERATED]
        if any(len(each) < _SHORTEST_SECRET and each != _GENERATED for each in self._listed):
            raise ConfigurationError(f"each of --token-secrets needs {_SHORTEST_SECRET} characters")
        self._decoded = lru_cache(maxsize=32768)(self._decode)

    def issue(self, app: str, player_id: str) -> tuple[str, int]:
        """Returns the token and its expiry time, in seconds since 1970."""
        expires = int(time.time()) + 1 + self._life
        claims = {"iss": _ISSUER, "aud": app, "sub": player_id, "exp": expires}
        return jwt.encode(claims, self._secrets()[0], _ALGORITHM), expires

    def verify(self, token: str) -> Caller:
        caller = self._decoded(token)
        if time.time() >= caller.expire_time:
            raise ApiError("TOKEN_EXPIRED", "the access token has expired; refresh the session")
        return caller

    def _secrets(self) -> list[bytes]:
        return [
            self._deployment.token_secret if secret == _GENERATED else secret.encode()
            for secret in self._listed
        ]

    def _decode(self, token: str) -> Caller:
        """Does not check expiry, so that the result can be cached. `verify` checks it."""
        for secret in self._secrets() if len(token) <= _LONGEST_TOKEN else ():
            try:
                claims = jwt.decode(
                    token,
                    secret,
                    [_ALGORITHM],
                    issuer=_ISSUER,
                    options={
                        "require": ["aud", "sub", "exp"],
                        "verify_aud": False,
                        "verify_exp": False,
                    },
                )
            except jwt.InvalidTokenError:
                continue
            return Caller(claims["aud"], claims["sub"], claims["exp"])
        raise ApiError("TOKEN_INVALID", "the token is not one that this server issued")
