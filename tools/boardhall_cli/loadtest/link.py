"""One player's connection, whatever its transport."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, Protocol

from google.rpc.error_details_pb2 import ErrorInfo, RetryInfo
from google.rpc.status_pb2 import Status

from boardhall.v1.match_pb2 import MatchStatus
from boardhall.v1.match_service_pb2 import WatchMatchResponse
from boardhall_cli.loadtest.plan import Address

Fields = dict[str, Any]
"""A request, by the field names of the protos."""


class CallError(Exception):
    """A call that the server refused, or that got no answer."""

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


class PlainView(NamedTuple):
    """A `View` that was read from JSON, or made from a match and the progress after it."""

    id: str
    invite_code: str
    status: int
    version: int
    turn: int
    position: str
    active_seats: Sequence[int]
    legal_moves: Sequence[str]

    @classmethod
    def from_json(cls, match: dict[str, Any]) -> "PlainView":
        """The answer to a compact move has only `id`, `status`, `version` and `turn`."""
        return cls(
            match["id"],
            match.get("inviteCode", ""),
            MatchStatus.Value(match["status"]),
            match["version"],
            match["turn"],
            match.get("position", ""),
            match.get("activeSeats", ()),
            match.get("legalMoves", ()),
        )


class _JsonNames(dict[str, str]):
    def __missing__(self, name: str) -> str:
        first, *others = name.split("_")
        self[name] = first + "".join(word.title() for word in others)
        return self[name]


JSON_NAMES = _JsonNames()


def as_json(fields: Fields) -> Fields:
    return {JSON_NAMES[name]: value for name, value in fields.items()}


def watch_request(match_id: str, compact: bool) -> Fields:
    return {"match_id": match_id, "compact": True} if compact else {"match_id": match_id}


class Tokens(NamedTuple):
    """A guest's session."""

    player_id: str
    access: str
    refresh: str
    expire_time: float


class Subscription:
    """What one player has learned from watching a match."""

    def __init__(self) -> None:
        self.moves: list[str] = []
        """The moves in the events that have come, in order."""
        self.compact_updates = 0
        """How many updates had `progress` in place of a whole match."""
        self._view: View | None = None
        self._error: CallError | None = None
        self._changed = asyncio.Event()

    def receive(self, update: WatchMatchResponse) -> None:
        self.moves += [event.moved.text for event in update.events if event.HasField("moved")]
        if update.HasField("match"):
            self._show(update.match)
        elif update.HasField("progress"):
            new = update.progress
            self._advance(new.version, new.turn, new.position, new.active_seats, new.legal_moves)

    def receive_json(self, update: dict[str, Any]) -> None:
        self.moves += [event["moved"]["text"] for event in update["events"] if "moved" in event]
        if match := update.get("match"):
            self._show(PlainView.from_json(match))
        elif new := update.get("progress"):
            self._advance(
                new["version"], new["turn"], new["position"], new["activeSeats"], new["legalMoves"]
            )

    def fail(self, error: CallError) -> None:
        self._error = error
        self._changed.set()

    def at(self, version: int) -> View | None:
        """The match, if this version or a later one has come."""
        return self._view if self._view is not None and self._view.version >= version else None

    async def reach(self, version: int) -> View:
        return await self.until(lambda view: view.version >= version)

    async def until(self, wanted: Callable[[View], bool]) -> View:
        while self._view is None or not wanted(self._view):
            if self._error is not None:
                raise self._error
            self._changed.clear()
            await self._changed.wait()
        return self._view

    def _show(self, view: View) -> None:
        self._view = view
        self._changed.set()

    def _advance(
        self, version: int, turn: int, position: str, seats: Sequence[int], moves: Sequence[str]
    ) -> None:
        if (old := self._view) is None:
            self.fail(CallError("BAD_ANSWER", "progress came before the first whole match"))
            return
        self.compact_updates += 1
        self._show(
            PlainView(old.id, old.invite_code, old.status, version, turn, position, seats, moves)
        )


class Link(ABC):
    """One player's connection to a replica.

    Its methods raise `CallError`, or `OSError` if no connection can be made.
    """

    def __init__(self, address: Address) -> None:
        self.address = address

    @abstractmethod
    async def sign_in(self, method: str, fields: Fields) -> Tokens:
        """Connect, call `create_guest_session` or `refresh_session`, and use that session."""

    @abstractmethod
    async def call(self, method: str, fields: Fields) -> View:
        """`method` is named as in `PlayRequest`."""

    @abstractmethod
    async def watch(self, match_id: str, *, compact: bool = False) -> Subscription:
        """A link watches one match at a time."""

    @abstractmethod
    def unwatch(self) -> None:
        """End the subscription, if there is one."""

    @abstractmethod
    async def close(self) -> None:
        """The link can sign in again afterwards."""
