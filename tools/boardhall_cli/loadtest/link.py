"""One player's connection, whatever its transport."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol

from google.rpc.error_details_pb2 import ErrorInfo, RetryInfo
from google.rpc.status_pb2 import Status

from boardhall.v1.match_pb2 import MatchStatus
from boardhall_cli.loadtest.plan import Target

Fields = dict[str, Any]
"""A request, by the field names of the protos."""


class CallError(Exception):
    def __init__(self, reason: str, message: str, retry_after: float = 0) -> None:
        super().__init__(message)
        self.reason = reason
        self.retry_after = retry_after

    @classmethod
    def lost(cls, cause: object = "the server closed the connection") -> "CallError":
        return cls("CONNECTION_LOST", str(cause))

    @classmethod
    def from_status(cls, status: Status) -> "CallError":
        info, retry = ErrorInfo(reason="UNKNOWN"), RetryInfo()
        for detail in status.details:
            if not detail.Unpack(info):
                detail.Unpack(retry)
        return cls(info.reason, status.message, retry.retry_delay.ToMilliseconds() / 1000)

    @classmethod
    def from_json(cls, status: dict[str, Any]) -> "CallError":
        details = {name: value for each in status["details"] for name, value in each.items()}
        delay = float(details.get("retryDelay", "0s").removesuffix("s"))
        return cls(details.get("reason", "UNKNOWN"), status["message"], delay)


class View(Protocol):
    """The part of a `Match` that a random player needs."""

    @property
    def id(self) -> str: ...
    @property
    def invite_code(self) -> str: ...
    @property
    def status(self) -> int: ...
    @property
    def version(self) -> int: ...
    @property
    def turn(self) -> int: ...
    @property
    def position(self) -> str: ...
    @property
    def active_seats(self) -> Sequence[int]: ...
    @property
    def legal_moves(self) -> Sequence[str]: ...


class JsonView:
    def __init__(self, match: dict[str, Any]) -> None:
        self.id = match["id"]
        self.invite_code = match["inviteCode"]
        self.status = MatchStatus.Value(match["status"])
        self.version = match["version"]
        self.turn = match["turn"]
        self.position = match["position"]
        self.active_seats = match["activeSeats"]
        self.legal_moves = match["legalMoves"]


class _JsonNames(dict[str, str]):
    def __missing__(self, name: str) -> str:
        first, *others = name.split("_")
        self[name] = first + "".join(word.title() for word in others)
        return self[name]


JSON_NAMES = _JsonNames()


def as_json(fields: Fields) -> Fields:
    return {JSON_NAMES[name]: value for name, value in fields.items()}


class Tokens(NamedTuple):
    player_id: str
    access: str
    refresh: str
    expire_time: float


class Feed:
    """The latest that one subscription has brought."""

    def __init__(self) -> None:
        self._view: View | None = None
        self._error: CallError | None = None
        self._changed = asyncio.Event()

    def show(self, view: View) -> None:
        self._view = view
        self._changed.set()

    def fail(self, error: CallError) -> None:
        self._error = error
        self._changed.set()

    def at(self, version: int) -> View | None:
        """The match, if this version or a later one has come."""
        return self._view if self._view is not None and self._view.version >= version else None

    async def reach(self, version: int) -> View:
        while (view := self.at(version)) is None:
            if self._error is not None:
                raise self._error
            self._changed.clear()
            await self._changed.wait()
        return view


class Link(ABC):
    """Its methods raise `CallError`, or `OSError` if no connection can be made."""

    def __init__(self, target: Target) -> None:
        self.target = target

    @abstractmethod
    async def sign_in(self, method: str, fields: Fields) -> Tokens:
        """Connect, call `create_guest_session` or `refresh_session`, and use that session."""

    @abstractmethod
    async def call(self, method: str, fields: Fields) -> View:
        """`method` is named as in `PlayRequest`."""

    @abstractmethod
    async def watch(self, match_id: str) -> Feed:
        """A link watches one match at a time."""

    @abstractmethod
    def unwatch(self) -> None: ...

    @abstractmethod
    async def close(self) -> None:
        """The link can sign in again afterwards."""
