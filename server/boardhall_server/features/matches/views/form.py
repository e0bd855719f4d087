"""What the two forms of a view, protobuf and JSON, have in common.

A form writes *parts*. A part is some fields of a message, as bytes. Parts of one message can be
joined, and `message` finishes them. So what many viewers share is written once.
"""

from abc import ABC, abstractmethod

from boardhall.v1.event_pb2 import Event as EventView
from boardhall.v1.match_pb2 import Match, Seat
from boardhall_server.features.matches.model.events import Event, Moved
from boardhall_server.features.matches.model.match import LiveMatch
from boardhall_server.features.matches.views.play import PlayView


class Form(ABC):
    """Writes the parts of a view. It decides nothing about who may see what."""

    @abstractmethod
    def steady_match(self, view: Match) -> bytes:
        """Part of a `Match`: all but its seats and what play changes."""

    @abstractmethod
    def steady_seat(self, view: Seat) -> bytes:
        """Part of a `Seat`: all but its clock."""

    @abstractmethod
    def match(self, play: PlayView, steady_seats: list[bytes]) -> bytes:
        """Part of a `Match`: its seats, and what play changes but for the legal moves."""

    @abstractmethod
    def progress(self, play: PlayView) -> bytes:
        """Part of a `MatchProgress`: all but the legal moves."""

    @abstractmethod
    def legal_moves(self, moves: list[str], *, whole: bool) -> bytes:
        """Part of a `Match` or, without `whole`, of a `MatchProgress`."""

    @abstractmethod
    def message(self, parts: bytes) -> bytes:
        """A whole message."""

    @abstractmethod
    def moved(self, game: str, version: int, event: Event, moved: Moved) -> bytes:
        """A whole `Event`. This kind is by far the most common, so it has its own writer."""

    @abstractmethod
    def event(self, view: EventView) -> bytes:
        """A whole `Event` of any kind."""

    @abstractmethod
    def log(self, events: list[bytes], resume_token: str) -> bytes:
        """Part of a `WatchMatchResponse`."""

    @abstractmethod
    def update(self, log: bytes, parts: bytes, *, whole: bool, reset: bool) -> bytes:
        """A whole `WatchMatchResponse`. `parts` are those of its match or its progress."""

    @abstractmethod
    def brief(self, match: LiveMatch) -> bytes:
        """A whole `Match` with only its id, status, version and turn."""
