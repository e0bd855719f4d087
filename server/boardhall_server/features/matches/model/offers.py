"""Draws, takebacks and rematches: what one seat proposes and the others must all accept."""

from boardhall.v1 import event_pb2
from boardhall.v1.match_pb2 import (
    MATCH_STATUS_FINISHED,
    OFFER_KIND_DRAW,
    OFFER_KIND_REMATCH,
    OFFER_KIND_TAKEBACK,
    OfferKind,
)
from boardhall_engines import EndReason, Transition
from boardhall_engines.errors import quoted
from boardhall_engines.outcome import drawn
from boardhall_server.errors import ApiError, invalid_field
from boardhall_server.features.matches.model import clocks, flow
from boardhall_server.features.matches.model.draft import Draft
from boardhall_server.features.matches.model.history import replay_record
from boardhall_server.features.matches.store.record_pb2 import OfferRecord
from boardhall_server.runtime.times import MINUTE

MAX_UNACCEPTED = 3
"""Of each kind, for each seat."""
MAX_TAKEBACKS = 50
# Accepting a rematch starts its clocks, so the proposer must still be there.
REMATCH_OFFER_LIFE = 2 * MINUTE


def propose(draft: Draft, seat: int, kind: OfferKind) -> None:
    """Proposing the draw or rematch that another seat has proposed accepts it."""
    record = draft.record
    _require_possible(draft, seat, kind)
    for offer in record.offers:
        if offer.kind == kind and offer.seat != seat and kind != OFFER_KIND_TAKEBACK:
            _answer(draft, offer, seat, accept=True)
            return
        if offer.kind == kind:
            raise _not_allowed("such an offer is already open")
    tally = record.seats[seat].offer_tallies[kind]
    if tally.count >= MAX_UNACCEPTED:
        raise _not_allowed(f"you have made this offer {MAX_UNACCEPTED} times in vain")
    if tally.count and tally.last_turn == record.turn:
        raise _not_allowed("you have made this offer already, and no move has been made since")
    tally.count += 1
    tally.last_turn = record.turn
    record.offer_count += 1
    offer = record.offers.add(id=record.offer_count, kind=kind, seat=seat)
    if kind == OFFER_KIND_REMATCH and record.terms.initial:
        offer.lapse_time = draft.now.wall + REMATCH_OFFER_LIFE
    flow.log_offer(draft, offer, event_pb2.OFFER_STATUS_OPEN, seat)
    for index in [index for index, other in enumerate(record.seats) if other.bot_level]:
        _answer(draft, offer, index, accept=kind != OFFER_KIND_DRAW)


def answer(draft: Draft, seat: int, offer_id: str, *, accept: bool) -> None:
    for offer in draft.record.offers:
        if str(offer.id) == offer_id:
            _answer(draft, offer, seat, accept=accept)
            return
    if not any(OFFER_KIND_REMATCH in each.offer_tallies for each in draft.record.seats):
        draft.require_active()
    raise ApiError("OFFER_NOT_FOUND", f"no offer {quoted(offer_id)} is open; it may have lapsed")


def lapse_by_time(draft: Draft) -> None:
    """Nobody said no, so the proposer may ask again."""
    for offer in draft.record.offers:
        draft.record.seats[offer.seat].offer_tallies[offer.kind].last_turn = -1
    flow.lapse_offers(draft, lambda offer: True)


def _require_possible(draft: Draft, seat: int, kind: OfferKind) -> None:
    record, info = draft.record, draft.engine.info
    if kind == OFFER_KIND_REMATCH:
        if record.status != MATCH_STATUS_FINISHED:
            raise _not_allowed("only a finished match can have a rematch")
        if record.rematch_agreed:
            raise _not_allowed("a rematch is already agreed")
    elif kind == OFFER_KIND_DRAW:
        draft.require_playing(seat)
        if not info.has_agreed_draws:
            raise _not_allowed(f"{info.id} has no draws by agreement")
    elif kind == OFFER_KIND_TAKEBACK:
        draft.require_playing(seat)
        if info.has_chance:
            raise _not_allowed(f"{info.id} has no takebacks, as dice or tiles have been seen")
        if record.takeback_count >= MAX_TAKEBACKS:
            raise _not_allowed(f"a match can have {MAX_TAKEBACKS} takebacks")
        if not record.seats[seat].has_moved or not _moves_to_undo(draft, seat):
            raise _not_allowed("you have no move to take back")
    else:
        raise invalid_field("kind", "give OFFER_KIND_DRAW, _TAKEBACK or _REMATCH")


def _answer(draft: Draft, offer: OfferRecord, seat: int, *, accept: bool) -> None:
    if seat == offer.seat:
        if accept:
            raise _not_allowed("you cannot accept your own offer")
        flow.log_offer(draft, offer, event_pb2.OFFER_STATUS_WITHDRAWN, seat)
    elif not accept:
        flow.log_offer(draft, offer, event_pb2.OFFER_STATUS_DECLINED, seat)
    elif seat not in offer.accepted_by:
        offer.accepted_by.append(seat)
        if len(offer.accepted_by) < len(draft.record.seats) - 1:
            flow.log_offer(draft, offer, event_pb2.OFFER_STATUS_OPEN, seat)
        else:
            kind, proposer = offer.kind, offer.seat
            flow.log_offer(draft, offer, event_pb2.OFFER_STATUS_ACCEPTED, seat)
            _carry_out(draft, kind, proposer)


def _carry_out(draft: Draft, kind: OfferKind, proposer: int) -> None:
    draft.record.seats[proposer].offer_tallies[kind].count -= 1
    if kind == OFFER_KIND_DRAW:
        flow.finish(draft, drawn(EndReason.AGREEMENT))
    elif kind == OFFER_KIND_REMATCH:
        draft.record.rematch_agreed = True
    else:
        _take_back(draft, proposer)


def _moves_to_undo(draft: Draft, seat: int) -> int:
    """The seat's last move that stands, and all after it."""
    movers: list[int] = []
    for event in draft.whole_log():
        if event.HasField("moved"):
            movers.append(event.seat)
        elif event.HasField("taken_back"):
            del movers[-event.taken_back.move_count :]
    return 1 + movers[::-1].index(seat) if seat in movers else 0


def _take_back(draft: Draft, seat: int) -> None:
    """Time that was used stays used."""
    record = draft.record
    count = _moves_to_undo(draft, seat)
    flow.lapse_offers(draft, lambda offer: True)
    clocks.stop(record, draft.now.game, completed=False)
    record.turn += 1
    record.takeback_count += 1
    taken_back = draft.log(seat).taken_back
    taken_back.move_count, taken_back.turn = count, record.turn
    history = replay_record(record, draft.whole_log())
    last = history.plies[-1] if history.plies else None
    record.last_move, record.last_mover = (last.transition.move, last.seat) if last else ("", 0)
    flow.follow(draft, Transition(history.state), new_turn=True)


def _not_allowed(why: str) -> ApiError:
    return ApiError("OFFER_NOT_ALLOWED", why)
