"""The fields that play changes, as one viewer may see them. They are the same in both forms."""

from functools import lru_cache
from typing import NamedTuple

from boardhall.v1.game_pb2 import GameState, Move
from boardhall.v1.match_pb2 import MATCH_STATUS_ACTIVE, PlayedMove
from boardhall_server.features.matches.model import clocks
from boardhall_server.features.matches.model.deadlines import next_deadline
from boardhall_server.features.matches.model.match import LiveMatch
from boardhall_server.games.converter import HostedGame
from boardhall_server.games.registry import GAMES
from boardhall_server.runtime.rendering import Rendered
from boardhall_server.runtime.times import Now


class RunningClock(NamedTuple):
    """The one clock that runs, if any does."""

    seat: int
    delay: int | None
    """What is left of the turn's delay and of a round's pause, if there is either."""


class PlayView:
    """What a `MatchProgress` holds, but for the legal moves. Only the seat to act sees those."""

    __slots__ = (
        "active_seat", "deadline", "last_move", "position", "remaining", "running", "server_time",
        "state", "turn", "update_time", "version",
    )  # fmt: skip

    def __init__(self, hosted: HostedGame, match: LiveMatch, now: Now, viewer: int) -> None:
        """`viewer` is a seat or `SPECTATOR`. The app sees no more of the table than a spectator."""
        terms, seat = match.terms, match.to_act
        self.version = match.version
        self.turn = match.turn
        self.update_time = match.update_time
        self.server_time = now.wall
        self.deadline = next_deadline(match, now)
        self.active_seat = seat if match.status == MATCH_STATUS_ACTIVE else None
        self.position = ""
        self.state: GameState | None = None
        if match.state is not None:
            table = hosted.engine.view(match.state, viewer)
            self.position, self.state = hosted.engine.position(table), GameState()
            hosted.converter.write_state(table, self.state)
        self.last_move: Rendered[PlayedMove] | None = None
        if match.last_move:
            marks = match.last_marks
            if marks is None:
                marks = hosted.engine.marks(None, match.last_move, match.state)
            self.last_move = played_move(terms.game, match.last_mover, match.last_move, marks)
        self.remaining = list(match.remaining) if terms.initial or terms.per_move else []
        """Each seat's time. Empty in an untimed match."""
        self.running: RunningClock | None = None
        if self.remaining and clocks.is_running(match, seat):
            self.remaining[seat] = clocks.remaining(match, seat, now.game)
            delay = clocks.delay_left(match, now.game)
            self.running = RunningClock(seat, delay if delay or terms.delay else None)


@lru_cache(maxsize=4096)
def typed_move(game: str, text: str) -> Rendered[Move]:
    GAMES[game].converter.write_move(text, move := Move())
    return Rendered(move)


@lru_cache(maxsize=16384)
def notation(game: str, text: str, marks: int) -> str:
    return GAMES[game].engine.notation(text, marks)


@lru_cache(maxsize=16384)
def played_move(game: str, seat: int, text: str, marks: int) -> Rendered[PlayedMove]:
    played = PlayedMove(seat=seat, text=text, notation=notation(game, text, marks))
    GAMES[game].converter.write_move(text, played.move)
    return Rendered(played)
