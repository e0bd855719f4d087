"""Clocks. They are told the time, which is game time, and never look at it themselves."""

from boardhall.v1.match_pb2 import MATCH_STATUS_ACTIVE
from boardhall_server.features.matches.store.record_pb2 import MatchRecord, Terms
from boardhall_server.runtime.times import DAY, SECOND

FIRST_MOVE_TIMEOUT = 30 * SECOND
IDLE_LIMIT = 14 * DAY


def allowance(terms: Terms) -> int:
    """A seat's time at the start; 0 if the match is untimed."""
    return terms.initial or terms.per_move


def first_move_timeout(terms: Terms) -> int:
    return FIRST_MOVE_TIMEOUT if terms.initial else terms.per_move


def is_running(record: MatchRecord, seat: int) -> bool:
    return (
        seat == record.to_act
        and record.status == MATCH_STATUS_ACTIVE
        and record.seats[seat].has_moved
    )


def delay_left(record: MatchRecord, now: int) -> int:
    return max(0, record.terms.delay - max(0, now - record.turn_began))


def remaining(record: MatchRecord, seat: int, now: int) -> int:
    at_turn_start = record.seats[seat].remaining
    if not at_turn_start or not is_running(record, seat):
        return at_turn_start
    charged = max(0, now - record.turn_began - record.terms.delay)
    return max(0, at_turn_start - charged)


def stop(record: MatchRecord, now: int, *, completed: bool) -> None:
    """End the turn of the seat to act. Only a turn that was completed earns the increment."""
    terms, index = record.terms, record.to_act
    if terms.initial and is_running(record, index):
        increment = terms.increment if completed else 0
        record.seats[index].remaining = remaining(record, index, now) + increment
    record.turn_began = now


def deadline(record: MatchRecord) -> int:
    """When the seat to act in an active match has taken too long."""
    seat, terms = record.seats[record.to_act], record.terms
    if not seat.has_moved:
        return record.turn_began + (record.origin.first_move_timeout or IDLE_LIMIT)
    return record.turn_began + (seat.remaining + terms.delay if allowance(terms) else IDLE_LIMIT)
