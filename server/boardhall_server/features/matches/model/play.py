"""Moves, and the other ways in which seats and the app end a match."""

from collections.abc import Sequence
from typing import Any

from boardhall.v1.match_pb2 import (
    MATCH_STATUS_ACTIVE,
    OFFER_KIND_TAKEBACK,
    SEAT_STATUS_OUT,
    SEAT_STATUS_TAKEN,
)
from boardhall_engines import EndReason, Outcome, Standing, Transition
from boardhall_server.errors import ApiError, invalid_field
from boardhall_server.features.matches.model import clocks, flow
from boardhall_server.features.matches.model.draft import Draft, is_over, is_rated
from boardhall_server.features.matches.model.happenings import reason_number
from boardhall_server.features.matches.store.record_pb2 import EventRecord
from boardhall_server.games.moves import Referee


def require_turn(draft: Draft, seat: int, expected_turn: int | None) -> None:
    record = draft.record
    draft.require_active()
    if expected_turn is not None and expected_turn != record.turn:
        raise ApiError("STALE_TURN", f"the match is at turn {record.turn}, not {expected_turn}")
    if seat != record.to_act:
        raise ApiError("NOT_YOUR_TURN", f"it is seat {record.to_act}'s turn")


def move(draft: Draft, text: str, entropy: str, referee: Referee) -> None:
    """For the seat to act."""
    chance = draft.chance_in_play(entropy)
    event = _adopt_move(draft, referee(draft.state, text, chance))
    if chance is not None:
        event.entropy = entropy


def claim_draw(draft: Draft, text: str) -> None:
    """For the seat to act."""
    transition = draft.engine.claim_draw(draft.state, text)
    if transition.move:
        _adopt_move(draft, transition).claimed = True
    else:
        flow.follow(draft, transition, new_turn=False)
        draft.events[-1].claimed = True


def forfeit(draft: Draft, seat: int, reason: EndReason) -> None:
    record = draft.record
    transition = draft.engine.forfeit(draft.state, seat, reason, draft.chance_in_play())
    if new_turn := flow.passes_turn(draft, transition):
        clocks.stop(record, draft.now.game, completed=False)
    record.seats[seat].status = SEAT_STATUS_OUT
    if reason is EndReason.TIMEOUT:
        record.seats[seat].remaining = 0
    draft.log_seat(seat).seat_changed.reason = reason_number(reason)
    flow.follow(draft, transition, new_turn=new_turn)


def set_auto_roll(draft: Draft, index: int, auto_roll: bool) -> None:
    record = draft.record
    if is_over(record):
        draft.require_active()
    draft.count_change(index)
    if record.seats[index].auto_roll != auto_roll:
        record.seats[index].auto_roll = auto_roll
        draft.log_seat(index)
        if record.status == MATCH_STATUS_ACTIVE:
            flow.make_routine_move(draft)


def has_shown_chance_when_rated(draft: Draft) -> bool:
    """Whether walking away now would let a player pick the dice or tiles that get rated."""
    record = draft.record
    return is_rated(record) and draft.engine.info.has_chance and bool(record.start_time)


def abort(draft: Draft, seat: int | None) -> None:
    """`seat` is None for the app."""
    record = draft.record
    if is_over(record):
        draft.require_active()
    if seat is not None:
        if record.seats[seat].status != SEAT_STATUS_TAKEN:
            raise ApiError("NOT_A_SEAT", "only a seated player can abort the match")
        if record.origin.no_show_forfeits:
            raise ApiError("ABORT_NOT_ALLOWED", "only the app can call this match off")
        if all(seat.has_moved or seat.status == SEAT_STATUS_OUT for seat in record.seats):
            raise ApiError("ABORT_NOT_ALLOWED", "every seat has moved; resign instead")
        if has_shown_chance_when_rated(draft):
            raise ApiError("ABORT_NOT_ALLOWED", "the match is rated, and dice or tiles are seen")
    flow.call_off(draft, EndReason.ABORTED)


def adjudicate(draft: Draft, ranks: Sequence[int]) -> None:
    draft.require_active()
    if len(ranks) != len(draft.record.seats) or min(ranks) < 1:
        raise invalid_field("ranks", f"give {len(draft.record.seats)} ranks, each 1 or more")
    standings = [Standing(1 + sum(other < rank for other in ranks)) for rank in ranks]
    flow.finish(draft, Outcome(EndReason.ADJUDICATION, tuple(standings)))


def _adopt_move(draft: Draft, transition: Transition[Any]) -> EventRecord:
    record, now = draft.record, draft.now.game
    index = record.to_act
    seat = record.seats[index]
    if record.offers:
        flow.lapse_offers(draft, lambda o: o.seat != index or o.kind == OFFER_KIND_TAKEBACK)
    new_turn = flow.passes_turn(draft, transition)
    if new_turn or not seat.has_moved:
        clocks.stop(record, now, completed=True)
    seat.has_moved = True
    record.turn += 1
    record.last_move, record.last_mover = transition.move, index
    event = draft.log(index)
    moved = event.moved
    moved.text, moved.turn = transition.move, record.turn
    if seat.remaining:
        moved.remaining = clocks.remaining(record, index, now)
    flow.follow(draft, transition, new_turn=new_turn)
    return event
