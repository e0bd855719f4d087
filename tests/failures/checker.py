"""Compares what the clients were told with what Redis and the archive hold."""

from collections import Counter
from typing import NamedTuple

from boardhall.v1.event_pb2 import Event
from boardhall.v1.match_pb2 import MATCH_STATUS_FINISHED
from boardhall.v1.outcome_pb2 import END_REASON_NO_SHOW, END_REASON_RESIGNATION, END_REASON_TIMEOUT
from boardhall_engines import RulesError
from boardhall_server.errors import ApiError
from boardhall_server.features.matches.model.history import replay
from boardhall_server.features.matches.store.log import decode_events
from boardhall_server.features.matches.store.matches import JOB as MATCH_JOB
from boardhall_server.features.matches.store.snapshot import read_snapshot
from boardhall_server.features.matches.views.events import event_views
from boardhall_server.features.ratings import model
from boardhall_server.games.registry import GAMES
from boardhall_server.storage.stamps import next_stamp
from tests.failures.archive_rules import check_archive, check_waits
from tests.failures.circuit import check_tournaments
from tests.failures.ledger import STARVED_SHARE, Move
from tests.failures.stored import APP

_STAMP = next_stamp()
_ON_TIME = (END_REASON_TIMEOUT, END_REASON_NO_SHOW)


class Violation(NamedTuple):
    rule: str
    """One of those in docs/failures.md."""
    subject: str
    detail: str


def check(ledger, stored):
    found = [Violation("stuck", "the crowd", why) for why in ledger.unserved]
    found += [Violation("stalled", "the crowd", when) for when in ledger.stalls]
    for match_id in stored.records.keys() - ledger.matches.keys():
        if not stored.records[match_id].origin.tournament_id:
            found.append(Violation("doubled", match_id, "no client was told of this match"))
    for match_id, told in ledger.matches.items():
        if match_id not in stored.records:
            found.append(Violation("lost", match_id, "the match is not stored"))
            continue
        record, log = stored.records[match_id], stored.logs[match_id]
        events = _decoded(log)
        problems = [
            *_check_moves(told, record, log),
            *_check_nothing_went_back(told, record, log),
            *_check_replay(record, log, events),
            *_check_streams(told, record, events),
            *_check_clocks(ledger, told, record, log),
            *_check_progress(record, stored),
            *check_waits(ledger, told, record),
        ]
        found += [Violation(rule, match_id, detail) for rule, detail in problems]
    found += map(Violation._make, check_archive(stored))
    found += map(Violation._make, check_tournaments(ledger, stored))
    return found + list(_check_ratings(stored))


def _decoded(log):
    return decode_events(event.SerializeToString() for event in log)


def _check_moves(told, record, log):
    """Clients retry until they have an answer, so the two sides must be exactly equal."""
    acknowledged = Counter(told.moves) + Counter(f"seat {seat} resigns" for seat in told.resigned)
    logged = Counter()
    for event in log:
        if event.HasField("moved") and not record.seats[event.seat].bot_level:
            logged[Move(event.moved.turn, event.seat, event.moved.text)] += 1
        elif event.seat_changed.reason == END_REASON_RESIGNATION:
            logged[f"seat {event.seat} resigns"] += 1
    for move in acknowledged - logged:
        yield "lost", f"acknowledged, but not in the log: {move}"
    for move in logged - acknowledged:
        yield "doubled", f"in the log more often than it was acknowledged: {move}"


def _check_nothing_went_back(told, record, log):
    for stream in told.streams:
        if stream.reset_to is not None:
            yield "undone", f"viewer {stream.viewer} was reset to version {stream.reset_to}"
    # Seats make only legal moves on their own turn, so nothing but a clock may refuse one.
    by_a_clock = set()
    if record.terms.initial or record.terms.per_move:
        by_a_clock = {"MATCH_NOT_ACTIVE", "NOT_YOUR_TURN", "STALE_TURN"}
    # A table of three or four plays on without a seat that has lost on time.
    if len(record.seats) > 2 and any(event.seat_changed.reason in _ON_TIME for event in log):
        by_a_clock.add("NOT_A_SEAT")
    for reason in told.refusals:
        if reason not in by_a_clock:
            yield "refused", reason


def _check_clocks(ledger, told, record, log):
    for began, ended, excuse in losses_on_time(ledger, told, record, log):
        if not excuse:
            yield "clock", f"a seat that answers at once lost on time, from {began} to {ended}"


def losses_on_time(ledger, told, record, log):
    """For players who answer at once: when the turn began and ended, and what else held them up."""
    players = [seat.player for seat in record.seats]
    allowance = record.terms.per_move or record.origin.first_move_timeout
    for index, event in enumerate(log if told.prompt else ()):
        if not (event.seat_changed.reason in _ON_TIME or _is_called_off(record, event)):
            continue
        others = (
            e.time for e in reversed(log[:index]) if e.HasField("moved") and e.seat != event.seat
        )
        began, ended = next(others, record.start_time), event.time
        # A seat also waits for the others to join, and for their replicas to confirm their moves.
        cut_off = any(began <= at <= ended for each in players for at in ledger.cut_off[each])
        busy = ledger.starved_between(began, ended) >= STARVED_SHARE * allowance
        yield began, ended, "player cut off" if cut_off else "machine busy" if busy else ""


def _is_called_off(record, event):
    return event.finished.reason == END_REASON_NO_SHOW and record.status != MATCH_STATUS_FINISHED


def _check_replay(record, log, events):
    if len(log) != record.version:
        yield "replay", f"{len(log)} events for version {record.version}"
    turns = [event.moved.turn for event in log if event.HasField("moved")]
    if turns != list(range(1, record.turn + 1)):
        yield "replay", f"the log's turns do not count up to {record.turn}"
    try:
        if _state_after(record, events) != record.state:
            yield "replay", "the log leads to another state than the stored one"
    except RulesError as error:
        yield "replay", f"the engine refuses the log: {error}"
    except ApiError as error:
        yield "replay", f"the server cannot read the record: {error}"


def state_after(record, log):
    """The encoded state that these events lead to."""
    return _state_after(record, _decoded(log))


def _state_after(record, events):
    state = replay(read_snapshot(_STAMP + record.SerializeToString()).match, events).state
    return b"" if state is None else GAMES[record.terms.game].engine.encode(state)


def _agrees(seen, logged):
    """The last release neither logs nor sends a move's notation or a round's last table."""
    for kind, fields in (("moved", ["notation"]), ("round_ended", ["position", "state"])):
        parts = [getattr(event, kind) for event in (seen, logged) if event.HasField(kind)]
        for field in fields:
            if not all(part.HasField(field) for part in parts):
                for part in parts:
                    part.ClearField(field)
    return seen == logged


def _check_streams(told, record, log):
    for stream in told.streams:
        who = f"viewer {stream.viewer}"
        seen = [Event.FromString(event) for event in stream.events]
        expected = event_views(record.terms.game, log, 0, stream.viewer)
        skipped = stream.reset_to or 0
        for version, event in enumerate(seen, skipped + 1):
            if event.version != version:
                yield "stream", f"{who} got version {event.version} in place of {version}"
                break
            if not any(_agrees(event, logged) for logged in expected[version - 1 : version]):
                yield "stream", f"{who} got an event {version} that is not the log's"
                break
        if record.end_time and not (stream.saw_the_end and skipped + len(seen) >= len(log)):
            yield "stream", f"{who} got {len(seen)} of {len(log)} events, or no outcome"


def _check_progress(record, stored):
    if not record.end_time:
        yield "stuck", f"it stands at turn {record.turn}"
    match_id = record.origin.id
    if match_id in stored.stamps and f"{MATCH_JOB}:{APP}:{match_id}" not in stored.jobs:
        yield "stuck", "it has no job, so no deadline of its own would ever come"


def _check_ratings(stored):
    """A rating must be a newcomer's plus the changes that its player's matches show."""
    counts, changes = Counter(), Counter()
    for match_id, record in stored.records.items():
        rated = record.terms.rated and record.status == MATCH_STATUS_FINISHED
        rated = rated and not record.unplayed
        for seat, standing in zip(record.seats, record.outcome.standings, strict=False):
            if standing.HasField("rating_change") != rated:
                yield Violation("rating", match_id, "not rated" if rated else "rated unasked")
            if rated:
                entry = f"{record.terms.game}:{record.terms.variant}", seat.player
                counts[entry] += 1
                changes[entry] += standing.rating_change
    for entry in counts.keys() | stored.ratings.keys():
        rating = stored.ratings.get(entry, model.newcomer())
        due = counts[entry], model.shown(model.newcomer()) + changes[entry]
        if (held := (rating.match_count, model.shown(rating))) != due:
            yield Violation("rating", " ".join(entry), f"(matches, rating) is {held}, not {due}")
