"""The interface behind which every game stands."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Final, Generic, TypeVar

from boardhall_engines.chance import Chance
from boardhall_engines.errors import ClaimRefusedError, InvalidSetupError, quoted
from boardhall_engines.happenings import Happening
from boardhall_engines.outcome import EndReason, Outcome, win_for
from boardhall_engines.steps import Node

State = TypeVar("State")
View = TypeVar("View")

SPECTATOR: Final = -1
"""A viewer who sees only what is public."""
REFEREE: Final = -2
"""A viewer who sees everything. Never used for a match that is still being played."""

Options = Mapping[str, bool | int | str]
"""By the field names of the game's options message. A choice is a word: `highest_tile`."""


@dataclass(frozen=True)
class Variant:
    """One set of a game's rules that a match can choose."""

    id: str
    name: str
    sides: tuple[str, ...]
    """What each seat is called, for as many seats as the variant allows."""
    defaults: Options
    """Every option that the variant has."""


@dataclass(frozen=True)
class GameInfo:
    """What a server and its clients need to know about a game before it is played."""

    id: str
    name: str
    variants: tuple[Variant, ...]
    """The first is the default."""
    min_seats: int = 2
    max_seats: int = 2
    has_chance: bool = False
    """Dice or tiles decide part of the play, so nothing can be taken back."""
    has_secrets: bool = False
    """Viewers see different things."""
    has_agreed_draws: bool = True

    def variant(self, variant_id: str) -> Variant:
        for variant in self.variants:
            if variant_id in ("", variant.id):
                return variant
        known = ", ".join(variant.id for variant in self.variants)
        raise InvalidSetupError(f"variant: {self.id} has no {quoted(variant_id)}; it has {known}")


@dataclass(frozen=True)
class Setup:
    """All that is settled before play. Made by `Game.setup`, so complete and checked."""

    variant: str
    options: Options
    seat_count: int
    position: str = ""
    """Empty for the usual start."""


class Transition(Generic[State]):
    """A new state, with what led to it and the end of the match if it came."""

    def __init__(
        self,
        state: State,
        move: str = "",
        happenings: tuple[Happening, ...] = (),
        outcome: Outcome | None = None,
    ) -> None:
        self.state = state
        self.move = move
        """The move that was played, exactly as `legal_moves` lists it."""
        self.happenings = happenings
        self.outcome = outcome


class Game(ABC, Generic[State, View]):
    """The rules of one game: pure, deterministic, and over states that never change.

    A move is its text. A state carries its own variant and options, and always rests where a
    seat has something to decide: the engine rolls, deals, draws and passes on the way there.
    Given no `Chance`, it stops where chance is due instead.
    """

    def __init__(self, info: GameInfo) -> None:
        self.info = info

    def setup(
        self,
        variant: str = "",
        options: Options | None = None,
        seat_count: int = 0,
        position: str = "",
    ) -> Setup:
        """Fill in defaults and check names. `start` checks the values and the position."""
        info = self.info
        chosen = info.variant(variant)
        for name in options or {}:
            if name not in chosen.defaults:
                raise InvalidSetupError(f"options: {chosen.id} {info.id} has no option {name}")
        seats = seat_count or info.min_seats
        if not info.min_seats <= seats <= info.max_seats:
            fixed = info.min_seats == info.max_seats
            allowed = str(info.min_seats) if fixed else f"{info.min_seats} to {info.max_seats}"
            raise InvalidSetupError(f"seatCount: {info.id} takes {allowed} seats, not {seats}")
        return Setup(chosen.id, {**chosen.defaults, **(options or {})}, seats, position.strip())

    def seats_in(self, position: str) -> int:
        """How many seats a position is for, or 0 if its text does not say."""
        return 0

    @abstractmethod
    def start(self, setup: Setup, chance: Chance | None) -> Transition[State]:
        """Raises `InvalidSetupError` or `InvalidPositionError`, with or without chance."""

    @abstractmethod
    def to_act(self, state: State) -> int:
        """The seat that must decide next. It means nothing once the match is over."""

    @abstractmethod
    def legal_moves(self, state: State) -> list[str]:
        """One canonical move for each distinct result; none once the rules have ended play."""

    @abstractmethod
    def steps(self, state: State) -> list[Node]:
        """Every route to every legal move."""

    @abstractmethod
    def play(self, state: State, text: str, chance: Chance | None) -> Transition[State]:
        """Read a move in any accepted form, check it and make it for the seat to act.

        Raises `MalformedMoveError`, `IllegalMoveError` or `AmbiguousMoveError`.
        """

    def claim_draw(self, state: State, text: str) -> Transition[State]:
        """End the match on the claim of the seat to act, after the move `text` if there is one."""
        raise ClaimRefusedError(f"{self.info.id} has no draws that must be claimed")

    def forfeit(
        self, state: State, seat: int, reason: EndReason, chance: Chance | None
    ) -> Transition[State]:
        """Take a seat out of the match, on its turn or not. With more seats, play may go on."""
        return Transition(state, outcome=win_for(1 - seat, reason))

    def resumed(self, state: State) -> State:
        """The state from which a log goes on. An earlier release may have played past an end."""
        return state

    def routine_move(self, state: State) -> str:
        """The move to make for a seat that has asked not to be consulted (`roll`), if any."""
        return ""

    def claiming_moves(self, state: State) -> list[str]:
        """The legal moves with which `claim_draw` would draw."""
        return []

    def forfeit_reason(self, state: State, seat: int) -> EndReason | None:
        """Why a seat is out. Only a game that goes on after a forfeit needs to know."""
        return None

    def marks(self, before: State | None, move: str, after: State) -> int:
        """What `notation` needs beside a move's text, as a number. It is stored, and is public.

        `before` is None where it is no longer known.
        """
        return 0

    def notation(self, move: str, marks: int) -> str:
        """A move as players write it."""
        return move

    def dice(self, state: State) -> tuple[int, ...]:
        """The dice that lie on the table, still to be played."""
        return ()

    def stages(self, before: State, transition: Transition[State]) -> list[State]:
        """For a review: the state after the move or forfeit alone, then after each happening."""
        return [transition.state] * (1 + len(transition.happenings))

    @abstractmethod
    def view(self, state: State, viewer: int) -> View:
        """What a seat, `SPECTATOR` or `REFEREE` may see, built from those parts alone."""

    @abstractmethod
    def position(self, view: View) -> str:
        """The view in the game's position notation."""

    @abstractmethod
    def encode(self, state: State) -> bytes:
        """The stored form. Its first byte is a format version, and it is the same everywhere."""

    @abstractmethod
    def decode(self, data: bytes) -> State:
        """Read what `encode` wrote. Raises `ValueError` for a format version it does not know."""
