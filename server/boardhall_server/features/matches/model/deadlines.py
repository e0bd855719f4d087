"""What happens to a match because time has passed."""

from boardhall.v1.match_pb2 import MATCH_STATUS_ACTIVE, MATCH_STATUS_WAITING
from boardhall_engines import EndReason
from boardhall_server.features.matches.model import clocks, flow, offers, play, seating
from boardhall_server.features.matches.model.draft import Draft
from boardhall_server.features.matches.store.record_pb2 import MatchRecord
from boardhall_server.runtime.times import Now


def next_deadline(record: MatchRecord, now: Now) -> int | None:
    """As a wall time. An outage pushes back a seat's deadline."""
    if record.status == MATCH_STATUS_ACTIVE:
        return clocks.deadline(record) + now.paused
    if record.status != MATCH_STATUS_WAITING:
        return next((offer.lapse_time for offer in record.offers if offer.lapse_time), None)
    origin = record.origin
    if seating.is_full(record):
        return origin.scheduled_time
    return max(origin.create_time, origin.scheduled_time) + origin.ttl


def enforce(draft: Draft) -> None:
    """For a match that is overdue."""
    record = draft.record
    if record.status == MATCH_STATUS_WAITING:
        if seating.is_full(record):
            seating.start_if_ready(draft)
        else:
            flow.call_off(draft, EndReason.EXPIRED)
    elif record.status != MATCH_STATUS_ACTIVE:
        offers.lapse_by_time(draft)
    elif record.seats[record.to_act].has_moved:
        timed = clocks.allowance(record.terms)
        play.forfeit(draft, record.to_act, EndReason.TIMEOUT if timed else EndReason.ABANDONED)
    elif record.origin.no_show_forfeits or play.has_shown_chance_when_rated(draft):
        play.forfeit(draft, record.to_act, EndReason.NO_SHOW)
    else:
        flow.call_off(draft, EndReason.NO_SHOW)
