"""How a match gets from one decision to the next, whatever moved it on."""

from collections.abc import Callable
from typing import Any

from boardhall.v1.event_pb2 import OFFER_STATUS_LAPSED, OFFER_STATUS_OPEN, OfferStatus
from boardhall.v1.match_pb2 import MATCH_STATUS_ABORTED, MATCH_STATUS_ACTIVE, MATCH_STATUS_FINISHED
from boardhall_engines import EndReason, Outcome, Transition
from boardhall_engines.happenings import Passed, RoundStarted
from boardhall_server.features.matches.model import clocks
from boardhall_server.features.matches.model.draft import Draft, Notice, NoticeKind
from boardhall_server.features.matches.model.happenings import outcome_record, write_happening
from boardhall_server.features.matches.store.record_pb2 import OfferRecord


def passes_turn(draft: Draft, transition: Transition[Any]) -> bool:
    """A roll or a huff keeps the turn. One that goes round the table and comes back is new."""
    if transition.outcome is not None:
        return False
    if draft.engine.to_act(transition.state) != draft.record.to_act:
        return True
    return any(isinstance(happening, Passed | RoundStarted) for happening in transition.happenings)


def follow(draft: Draft, transition: Transition[Any], *, new_turn: bool) -> None:
    """Adopt what the engine did. With `new_turn`, the caller has stopped the old turn's clock."""
    draft.state = transition.state
    for happening in transition.happenings:
        write_happening(happening, draft.log(happening.seat))
    if transition.outcome is not None:
        finish(draft, transition.outcome)
        return
    if new_turn:
        draft.record.to_act = seat = draft.engine.to_act(transition.state)
        _withdraw_turn_notice(draft)
        draft.notices.append(Notice(NoticeKind.TURN_DUE, seat))
    make_routine_move(draft)


def make_routine_move(draft: Draft) -> None:
    """Roll for the seat to act, if it has asked for that. This does not count as its move."""
    record = draft.record
    if record.seats[record.to_act].auto_roll and (move := draft.engine.routine_move(draft.state)):
        transition = draft.engine.play(draft.state, move, draft.chance_in_play())
        if new_turn := passes_turn(draft, transition):
            clocks.stop(record, draft.now.game, completed=True)
        first_event = len(draft.events)
        follow(draft, transition, new_turn=new_turn)
        draft.events[first_event].automatic_move = move


def finish(draft: Draft, outcome: Outcome) -> None:
    """An outcome without standings aborts the match."""
    record = draft.record
    if record.status == MATCH_STATUS_ACTIVE:
        clocks.stop(record, draft.now.game, completed=False)
    lapse_offers(draft, lambda offer: True)
    record.status = MATCH_STATUS_FINISHED if outcome.standings else MATCH_STATUS_ABORTED
    record.outcome.CopyFrom(outcome_record(outcome))
    draft.log().finished.CopyFrom(record.outcome)
    record.end_time = record.update_time
    _withdraw_turn_notice(draft)
    draft.notices.append(Notice(NoticeKind.ENDED))


def call_off(draft: Draft, reason: EndReason) -> None:
    finish(draft, Outcome(reason, ()))


def log_offer(draft: Draft, offer: OfferRecord, status: OfferStatus, seat: int) -> None:
    """Any status but open closes the offer."""
    changed = draft.log(seat).offer_changed
    changed.offer.CopyFrom(offer)
    changed.status = status
    if status != OFFER_STATUS_OPEN:
        draft.record.offers.remove(changed.offer)


def lapse_offers(draft: Draft, lapses: Callable[[OfferRecord], bool]) -> None:
    for offer in [offer for offer in draft.record.offers if lapses(offer)]:
        log_offer(draft, offer, OFFER_STATUS_LAPSED, offer.seat)


def _withdraw_turn_notice(draft: Draft) -> None:
    if draft.notices and draft.notices[-1].kind is NoticeKind.TURN_DUE:
        draft.notices.pop()
