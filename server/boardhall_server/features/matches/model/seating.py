"""From a new match to its first turn: taking seats, leaving them, and the lot."""

from collections.abc import Sequence
from typing import NamedTuple

from boardhall.v1.match_pb2 import (
    MATCH_STATUS_ACTIVE,
    MATCH_STATUS_WAITING,
    SEAT_STATUS_INVITED,
    SEAT_STATUS_OPEN,
    SEAT_STATUS_TAKEN,
)
from boardhall_engines import Chance, EndReason
from boardhall_engines.chance import shuffled
from boardhall_server.errors import ApiError
from boardhall_server.features.matches.model import clocks, flow
from boardhall_server.features.matches.model.draft import (
    Draft,
    Notice,
    NoticeKind,
    seat_of,
    setup_of,
)
from boardhall_server.features.matches.store.record_pb2 import (
    MatchRecord,
    Origin,
    SeatRecord,
    Terms,
)
from boardhall_server.runtime.times import DAY, Now

EMPTY_POOL = bytes(32)
_MOST_EVENTS_BEFORE_PLAY = 1000


class Occupant(NamedTuple):
    """A player or a bot, on the way to a seat."""

    player: str = ""
    display_name: str = ""
    external_id: str = ""
    bot_level: int = 0
    invited: bool = False
    entropy: str = ""


def bot(level: int) -> Occupant:
    return Occupant(display_name=f"Bot (level {level})", bot_level=level)


def create(terms: Terms, origin: Origin, occupants: Sequence[Occupant | None], now: Now) -> Draft:
    """There is an occupant, or None, for each seat. What `origin` leaves at 0 gets its default."""
    record = MatchRecord(
        terms=terms,
        origin=origin,
        status=MATCH_STATUS_WAITING,
        seats=[_open_seat(terms) for _ in occupants],
        pool=EMPTY_POOL,
        update_time=now.wall,
    )
    record.origin.create_time = now.wall
    record.origin.ttl = origin.ttl or (7 * DAY if terms.per_move else DAY)
    record.origin.first_move_timeout = origin.first_move_timeout or clocks.first_move_timeout(terms)
    draft = Draft(record, now)
    for index, occupant in enumerate(occupants):
        if occupant is not None:
            _seat(draft, index, occupant)
    start_if_ready(draft)
    return draft


def join(draft: Draft, occupant: Occupant) -> None:
    """Joining a match that one already sits in is no error."""
    record = draft.record
    index = seat_of(record, occupant.player)
    if index is not None and record.seats[index].status != SEAT_STATUS_INVITED:
        if record.status == MATCH_STATUS_WAITING:
            draft.count_change(index)  # and so remember the request, lest a retry undo a leave
        return
    if record.status != MATCH_STATUS_WAITING and not record.start_time:
        raise ApiError("MATCH_NOT_ACTIVE", "the match was called off")
    if index is None:
        statuses = [seat.status for seat in record.seats]
        if SEAT_STATUS_OPEN not in statuses:
            raise ApiError("MATCH_FULL", "every seat is taken")
        if record.version >= _MOST_EVENTS_BEFORE_PLAY:
            raise ApiError("TOO_MANY_CHANGES", "too many players have joined and left this match")
        index = statuses.index(SEAT_STATUS_OPEN)
    _seat(draft, index, occupant)
    start_if_ready(draft)


def leave(draft: Draft, index: int) -> None:
    """The last player to leave a match that a player created takes the match along."""
    record = draft.record
    if record.status != MATCH_STATUS_WAITING:
        raise ApiError("MATCH_NOT_WAITING", "only a waiting match can be left; resign or abort")
    if record.origin.no_show_forfeits:
        raise ApiError("ABORT_NOT_ALLOWED", "only the app can release you from this match")
    seated = [
        at
        for at, seat in enumerate(record.seats)
        if seat.player and seat.status == SEAT_STATUS_TAKEN
    ]
    if seated == [index] and record.origin.creator:
        flow.call_off(draft, EndReason.ABORTED)
    else:
        record.seats[index].CopyFrom(_open_seat(record.terms))
        draft.log_seat(index)


def is_full(record: MatchRecord) -> bool:
    return all(seat.status == SEAT_STATUS_TAKEN for seat in record.seats)


def draw_lots(seat_count: int, fixed_seats: bool, chance: Chance) -> list[int]:
    """For each seat, the seat that its occupant had before."""
    seats = list(range(seat_count))
    return seats if fixed_seats else shuffled(seats, chance)


def start_if_ready(draft: Draft) -> None:
    record = draft.record
    if not is_full(record) or draft.now.wall < record.origin.scheduled_time:
        return
    chance = draft.stir()
    order = draw_lots(len(record.seats), record.origin.fixed_seats, chance)
    seats = MatchRecord(seats=[record.seats[previous] for previous in order]).seats
    del record.seats[:]
    record.seats.extend(seats)
    record.status = MATCH_STATUS_ACTIVE
    draft.log().started.previous_seats.extend(order)
    record.start_time = record.update_time
    record.turn_began = draft.now.game
    draft.notices.append(Notice(NoticeKind.STARTED))
    flow.follow(draft, draft.engine.start(setup_of(record.terms), chance), new_turn=True)


def rematch_occupants(record: MatchRecord) -> list[Occupant]:
    """Everyone moves one seat down, so the second seat starts."""
    seats = [*record.seats[1:], record.seats[0]]
    return [Occupant(s.player, s.display_name, s.external_id, s.bot_level) for s in seats]


def _open_seat(terms: Terms) -> SeatRecord:
    return SeatRecord(status=SEAT_STATUS_OPEN, remaining=clocks.allowance(terms))


def _seat(draft: Draft, index: int, occupant: Occupant) -> None:
    seat = draft.record.seats[index]
    seat.status = SEAT_STATUS_INVITED if occupant.invited else SEAT_STATUS_TAKEN
    seat.player = occupant.player
    seat.display_name = occupant.display_name
    seat.external_id = occupant.external_id
    seat.bot_level = occupant.bot_level
    draft.log_seat(index).entropy = occupant.entropy
    if occupant.entropy:
        draft.stir(occupant.entropy)
    if occupant.invited:
        draft.notices.append(Notice(NoticeKind.INVITED, index))
