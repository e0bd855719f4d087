"""The server's errors, and the gRPC code of each reason for refusing a call."""

from google.protobuf.duration_pb2 import Duration
from google.rpc import code_pb2
from google.rpc.error_details_pb2 import ErrorInfo, RequestInfo, RetryInfo
from google.rpc.status_pb2 import Status

_REASONS_BY_CODE = {
    code_pb2.INVALID_ARGUMENT: [
        "AMBIGUOUS_MOVE",
        "ILLEGAL_MOVE",
        "INVALID_FIELD",
        "INVALID_POSITION",
        "MALFORMED_MOVE",
        "REQUEST_ID_REUSED",
        "TOO_LARGE",
    ],
    code_pb2.FAILED_PRECONDITION: [
        "ABORT_NOT_ALLOWED",
        "APP_NOT_DELETABLE",
        "ARCHIVE_NOT_CONFIGURED",
        "BYE_REFUSED",
        "CHAT_DISABLED",
        "CLAIM_REFUSED",
        "ENTRY_REFUSED",
        "IDENTITY_NOT_CONFIGURED",
        "MATCH_FULL",
        "MATCH_NOT_ACTIVE",
        "MATCH_NOT_ENDED",
        "MATCH_NOT_WAITING",
        "NOT_ENTERED",
        "NOT_YOUR_TURN",
        "OFFER_NOT_ALLOWED",
        "PLAYER_NOT_BANNED",
        "PLAYER_UNAVAILABLE",
        "QUEUE_COOLDOWN",
        "ROUND_UNDER_WAY",
        "TOO_FEW_PLAYERS",
        "TOO_MANY_APPS",
        "TOO_MANY_CHANGES",
        "TOO_MANY_CONTACTS",
        "TOO_MANY_MATCHES",
        "TOO_MANY_MESSAGES",
        "TOO_MANY_REPORTS",
        "TOO_MANY_SEASONS",
        "TOO_MANY_TICKETS",
        "TOO_MANY_TOURNAMENTS",
        "TOURNAMENT_FULL",
        "TOURNAMENT_OVER",
    ],
    code_pb2.ALREADY_EXISTS: ["EXTERNAL_ID_TAKEN", "IDENTITY_TAKEN", "SEASON_EXISTS"],
    code_pb2.ABORTED: ["STALE_TURN"],
    code_pb2.UNAUTHENTICATED: ["TOKEN_EXPIRED", "TOKEN_INVALID"],
    code_pb2.PERMISSION_DENIED: [
        "APP_KEY_REQUIRED",
        "GUESTS_DISABLED",
        "INVITE_REQUIRED",
        "NAME_LOCKED",
        "NOT_A_SEAT",
        "NOT_THE_ORGANISER",
        "OPERATOR_KEY_REQUIRED",
        "ORIGIN_NOT_ALLOWED",
        "PLAYER_BANNED",
        "PLAYER_MUTED",
        "PLAYER_REQUIRED",
        "SELF_DELETION_DISABLED",
        "RATED_GUESTS_DISABLED",
    ],
    code_pb2.NOT_FOUND: [
        "APP_NOT_FOUND",
        "DELIVERY_NOT_FOUND",
        "GAME_NOT_FOUND",
        "INVITE_NOT_FOUND",
        "MATCH_NOT_FOUND",
        "MESSAGE_NOT_FOUND",
        "OFFER_NOT_FOUND",
        "PLAYER_NOT_FOUND",
        "REPORT_NOT_FOUND",
        "ROUTE_NOT_FOUND",
        "SEASON_NOT_FOUND",
        "TICKET_NOT_FOUND",
        "TOURNAMENT_NOT_FOUND",
    ],
    code_pb2.RESOURCE_EXHAUSTED: ["RATE_LIMITED", "SLOW_CONSUMER", "STORE_FULL"],
    code_pb2.UNAVAILABLE: [
        "ARCHIVE_UNAVAILABLE",
        "IDENTITY_UNAVAILABLE",
        "OVERLOADED",
        "RECONNECT",
        "STORE_UNAVAILABLE",
    ],
    code_pb2.UNIMPLEMENTED: ["METHOD_NOT_ALLOWED", "NOT_SUPPORTED"],
    code_pb2.DEADLINE_EXCEEDED: ["DEADLINE_EXCEEDED"],
    code_pb2.DATA_LOSS: ["RECORD_DAMAGED"],
    code_pb2.INTERNAL: ["FORMAT_UNKNOWN", "INTERNAL"],
}
CODES = {reason: code for code, reasons in _REASONS_BY_CODE.items() for reason in reasons}


class ApiError(Exception):
    """A refused call, with a stable reason and a message for the caller.

    The caller sees the message, so it must not contain a secret.
    """

    def __init__(
        self, reason: str, message: str, *, field: str = "", retry_after: float = 0
    ) -> None:
        super().__init__(message)
        self.reason = reason
        self.code: int = CODES[reason]
        self.field = field
        self.retry_after = retry_after

    def __reduce__(self) -> tuple[object, ...]:
        """Lets the error be pickled, so that a worker process can raise it."""
        return ApiError, (self.reason, str(self)), self.__dict__

    @property
    def code_name(self) -> str:
        return str(code_pb2.Code.Name(self.code))

    def status(self, request_id: str = "") -> Status:
        status = Status(code=self.code, message=str(self))
        metadata = {"field": self.field} if self.field else {}
        status.details.add().Pack(
            ErrorInfo(reason=self.reason, domain="boardhall", metadata=metadata)
        )
        if self.retry_after:
            delay = Duration()
            delay.FromMilliseconds(max(1, round(self.retry_after * 1000)))
            status.details.add().Pack(RetryInfo(retry_delay=delay))
        if request_id:
            status.details.add().Pack(RequestInfo(request_id=request_id))
        return status


def drop_frames(error: BaseException) -> None:
    """Make a refusal forget where it was raised.

    Those frames hold the request. If one of them, or gRPC, holds the error too, only a full
    collection would free it, and a flood of large requests would use up the memory first.
    """
    error.__traceback__ = None
    if (earlier := error.__context__) is not None:
        error.__context__ = None
        drop_frames(earlier)


class StoreUnavailableError(ApiError):
    """Redis gave no reliable answer. A write may or may not have happened."""

    def __init__(self, cause: str) -> None:
        super().__init__(
            "STORE_UNAVAILABLE", "the store is unavailable; try again with the same request id"
        )
        self.cause = cause
        """The details, for the operator. They may name hosts, so callers never see them."""


class ArchiveUnavailableError(StoreUnavailableError):
    """The archive's database gave no answer. As with Redis, background work tries again later."""

    def __init__(self, cause: str) -> None:
        message = "the archive of ended matches is unavailable; try again shortly"
        ApiError.__init__(self, "ARCHIVE_UNAVAILABLE", message, retry_after=1)
        self.cause = cause


class ConfigurationError(Exception):
    """The server cannot run as configured. The message says what to change."""


def invalid_field(field: str, problem: str) -> ApiError:
    """The error for a bad value. Give `field` in its JSON spelling."""
    return ApiError("INVALID_FIELD", f"{field}: {problem}", field=field)


def overloaded(problem: str) -> ApiError:
    return ApiError("OVERLOADED", f"{problem}; try again shortly", retry_after=1)


def check_length(field: str, text: str, limit: int) -> None:
    if len(text) > limit:
        raise invalid_field(field, f"at most {limit} characters are allowed, not {len(text)}")
