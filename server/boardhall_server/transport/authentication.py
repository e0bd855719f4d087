"""Who is calling, and whether they may. Every transport passes through here."""

from typing import NamedTuple

from google.protobuf.message import Message

from boardhall.v1 import session_service_pb2 as sessions
from boardhall.v1.match_service_pb2 import JoinMatchRequest
from boardhall_engines.errors import quoted
from boardhall_server.errors import ApiError
from boardhall_server.features.accounts.tokens import AccessTokens, app_of_refresh_token
from boardhall_server.features.apps.directory import AppDirectory
from boardhall_server.features.apps.model import DEFAULT_APP, KEY_PREFIX, OPERATOR_KEY_PREFIX, App
from boardhall_server.features.limits.addresses import Addresses
from boardhall_server.features.limits.policy import Limits
from boardhall_server.features.players.revocations import Revocations
from boardhall_server.runtime.rpc import Access, Caller, Priority, Unread
from boardhall_server.transport.endpoints import Endpoint

_NOBODY = Caller()
_SIGN_INS = (sessions.CreateGuestSessionRequest, sessions.ExchangeSessionRequest)
_SESSION_CALLS = (sessions.RefreshSessionRequest, sessions.RevokeSessionRequest)
_BYTES_WORTH_A_CALL = 2048


class Credentials(NamedTuple):
    """What came with a call to say who made it. None of it has been checked yet."""

    token: str
    peer: str
    """The address at the other end of the connection."""
    forwarded_for: str = ""
    origin: str = ""
    app: str = ""
    """The `Boardhall-App` header: the app that an operator acts for."""
    traceparent: str = ""
    request_id: str = ""
    """The server's own id for the call, or for the Play connection."""
    host: str = ""


def bearer_token(authorization: str) -> str:
    scheme, _, token = authorization.strip().partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""


class Authenticator:
    """Turns credentials into a `Caller`, and applies access rules and rate limits."""

    def __init__(
        self,
        apps: AppDirectory,
        tokens: AccessTokens,
        revocations: Revocations,
        addresses: Addresses,
        limits: Limits | None,
    ) -> None:
        self._apps = apps
        self._revocations = revocations
        self.limits = limits
        self._tokens = tokens
        self._addresses = addresses

    def identify(self, credentials: Credentials) -> Caller:
        """Check the token. This needs no call to Redis, so open connections repeat it often."""
        token = credentials.token
        if not token:
            raise ApiError("TOKEN_INVALID", "send an access token as 'Authorization: Bearer TOKEN'")
        if token.startswith(OPERATOR_KEY_PREFIX):
            return self._apps.verify_operator(token, credentials.app)
        if token.startswith(KEY_PREFIX):
            caller = self._apps.verify_key(token)
        else:
            caller = self._tokens.verify(token)
            self._revocations.check(caller.player)
        app = self._apps.find(caller.app)
        if app is None:
            raise ApiError("TOKEN_INVALID", "the token's app no longer exists")
        if credentials.app and credentials.app != app.id:
            raise ApiError("OPERATOR_KEY_REQUIRED", "only an operator key can name another app")
        # The console sends a key from the server's own origin.
        if app.origins and (caller.player or not _is_own_origin(credentials)):
            _check_origin(app, credentials.origin)
        return caller

    def count(self, caller: Caller | None, credentials: Credentials) -> None:
        """Count one call against its caller or, if there is none, against its address."""
        if self.limits and caller:
            self.limits.take(caller, Priority.HIGH)
        elif self.limits:
            self.limits.anonymous.take(self._address(credentials))

    def owner(self, endpoint: Endpoint, caller: Caller, credentials: Credentials) -> str:
        """Whose share of the replica a call uses: a player's, an app key's or an address's.

        An address has one share for each service, so its replays cannot delay its sign-ins.
        """
        if caller is _NOBODY:
            return f"{endpoint.service} {self._address(credentials)}"
        return caller.player or caller.key_owner

    def sender(self, credentials: Credentials) -> str:
        """Whose share of the reading some input uses. Without a valid token, its address's."""
        return self.whose(credentials)[1]

    def whose(self, credentials: Credentials) -> tuple[Caller, str]:
        """The caller, or nobody, and the `sender`."""
        try:
            caller = self.identify(credentials)
        except ApiError:
            return _NOBODY, self._address(credentials)
        return caller, caller.player or caller.key_owner

    def authorize(self, endpoint: Endpoint, credentials: Credentials) -> Caller:
        """Check that the caller may make this call. This runs before the request is read."""
        if endpoint.access is Access.ANYONE:
            if self.limits:
                self.limits.anonymous.take(self.owner(endpoint, _NOBODY, credentials))
            return _NOBODY
        if endpoint.access is Access.OPERATOR:
            credentials = credentials._replace(app="")
        try:
            caller = self.identify(credentials)
        except ApiError:
            self.count(None, credentials)
            raise
        if self.limits:
            self.limits.take(caller, endpoint.priority)
        if endpoint.access is not Access.SIGNED_IN or not caller.app:
            _require_access(endpoint.access, caller)
        return caller

    async def admit(
        self,
        endpoint: Endpoint,
        request: Message | Unread,
        caller: Caller,
        credentials: Credentials,
    ) -> None:
        """Apply the limits that depend on the request."""
        if isinstance(request, _SESSION_CALLS):
            app = self._apps.find(app_of_refresh_token(request.refresh_token))
            _check_origin(app, credentials.origin)
        elif isinstance(request, _SIGN_INS):
            _check_origin(self._apps.find(request.app or DEFAULT_APP), credentials.origin)
        if self.limits is None:
            return
        if caller is _NOBODY:
            size = request.size if isinstance(request, Unread) else request.ByteSize()
            if extra := size // _BYTES_WORTH_A_CALL:
                self.limits.anonymous.charge(self.owner(endpoint, caller, credentials), extra)
        if isinstance(request, (*_SIGN_INS, sessions.LinkSessionRequest)):
            await self.limits.sign_ins.take_exactly(self._address(credentials))
        elif isinstance(request, JoinMatchRequest) and request.invite_code:
            await self.limits.invites.take_exactly(self._address(credentials))

    def _address(self, credentials: Credentials) -> str:
        return self._addresses.client(credentials.peer, credentials.forwarded_for)


def require_app(caller: Caller) -> None:
    if not caller.app:
        problem = "an operator key must name an app, in a Boardhall-App header"
        raise ApiError("APP_KEY_REQUIRED", problem)


def _require_access(access: Access, caller: Caller) -> None:
    if access is Access.OPERATOR:
        if not caller.is_operator:
            problem = "only an operator key can make this call; see `boardhall admin create-key`"
            raise ApiError("OPERATOR_KEY_REQUIRED", problem)
    elif access is Access.PLAYER:
        if not caller.player:
            raise ApiError("PLAYER_REQUIRED", "only a player can make this call, not an app key")
    elif caller.player:
        raise ApiError("APP_KEY_REQUIRED", "only an app key can make this call")
    elif access is not Access.ANY_KEY:
        require_app(caller)


def _is_own_origin(credentials: Credentials) -> bool:
    return credentials.origin.partition("://")[2] == credentials.host != ""


def _check_origin(app: App | None, origin: str) -> None:
    """A call with no origin passes: only browsers send one, and others could forge it anyway."""
    if app and app.origins and origin and origin.lower() not in app.origins:
        raise ApiError("ORIGIN_NOT_ALLOWED", f"the app does not allow the origin {quoted(origin)}")
