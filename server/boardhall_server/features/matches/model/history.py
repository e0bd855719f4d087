"""A log played through the engine again, for takebacks, exports and checks. Never for a move."""

from collections.abc import Iterable
from datetime import timedelta
from typing import Any

from boardhall.v1.event_pb2 import Event
from boardhall_engines import Chance, EndReason, Game, SeededChance, Setup, Transition
from boardhall_engines.chance import stirred
from boardhall_engines.records.model import Ply
from boardhall_server.features.matches.model.draft import setup_of
from boardhall_server.features.matches.model.seating import EMPTY_POOL, draw_lots
from boardhall_server.features.matches.store.record_pb2 import EventRecord, MatchRecord
from boardhall_server.games.registry import GAMES


class History:
    """Only what seats and clocks did is read from the log. Dice and tiles come from the seed."""

    def __init__(
        self, engine: Game[Any, Any], setup: Setup, seed: bytes, fixed_seats: bool
    ) -> None:
        self._engine = engine
        self._setup = setup
        self._seed = seed
        self._fixed_seats = fixed_seats
        self._pool = EMPTY_POOL
        self.lot: list[int] = []
        self.start: Transition[Any] | None = None
        self.plies: list[Ply[Any]] = []

    @property
    def state(self) -> Any:
        if self.plies:
            return self.plies[-1].transition.state
        return self.start.state if self.start else None

    def read(self, event: EventRecord | Event) -> Transition[Any] | None:
        """What the engine does with the event, if it is one that drives the engine."""
        engine, kind = self._engine, event.WhichOneof("kind")
        claimed = isinstance(event, EventRecord) and event.claimed
        if kind == "started":
            chance = self._stir("")
            self.lot = draw_lots(self._setup.seat_count, self._fixed_seats, chance)
            self.start = engine.start(self._setup, chance)
            return self.start
        if self.start is None:
            if event.entropy:
                self._stir(event.entropy)
            return None
        seat = engine.to_act(self.state)
        if claimed:
            transition = engine.claim_draw(self.state, event.moved.text)
        elif move := event.automatic_move or event.moved.text:
            transition = engine.play(self.state, move, self._stir(event.entropy))
        elif event.seat_changed.reason:
            seat, reason = event.seat, EndReason(event.seat_changed.reason)
            transition = engine.forfeit(self.state, seat, reason, self._stir(""))
        else:
            if kind == "taken_back":
                del self.plies[-event.taken_back.move_count :]
            return None
        timed = isinstance(event, EventRecord) and event.moved.HasField("remaining")
        remaining: Any = event.moved.remaining
        self.plies.append(
            Ply(seat, transition, timedelta(milliseconds=remaining) if timed else None)
        )
        return transition

    def _stir(self, entropy: str) -> Chance:
        self._pool = stirred(self._pool, entropy.encode())
        return SeededChance(self._seed, self._pool)


def replay_record(record: MatchRecord, events: Iterable[EventRecord]) -> History:
    engine, origin = GAMES[record.terms.game].engine, record.origin
    history = History(engine, setup_of(record.terms), origin.seed, origin.fixed_seats)
    for event in events:
        history.read(event)
    return history
