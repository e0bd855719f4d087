import copy
from types import SimpleNamespace

import pytest

from boardhall.v1.outcome_pb2 import END_REASON_RESIGNATION, END_REASON_TIMEOUT
from boardhall_server.features.matches.store.record_pb2 import EventRecord, MatchRecord
from boardhall_server.storage.stamps import next_stamp
from tests.failures.checker import _check_nothing_went_back, state_after
from tests.failures.ledger import Attempt
from tests.failures.rounds import KEEP_ENDED_SECONDS, REPLICA_OPTIONS, Plan, play_round
from tests.failures.sabotage import flawed
from tests.servers import RedisServer, Server
from tests.topologies import executable


@pytest.mark.parametrize(
    ("flaw", "rules"),
    [
        ("acknowledges-without-writing", {"lost"}),
        ("logs-twice", {"doubled", "replay"}),
        ("drops-jobs", {"stuck", "rating"}),
        ("marks-without-rating", {"rating"}),
    ],
)
def test_a_broken_commit_is_caught(start_server, own_redis, flaw, rules):
    replica = start_server(**flawed(flaw), redis_url=own_redis.url, **REPLICA_OPTIONS)
    # Four tables begin with a rated, a timed, a plain and a bot's match.
    assert rules <= play_round([replica], Plan(moves=60, tables=4, patience=4)).rules_broken()


def archive_in(folder):
    url = f"sqlite:///{folder}/archive.sqlite"
    return {"archive_url": url, "keep_ended_seconds": KEEP_ENDED_SECONDS}


@pytest.mark.parametrize(
    ("flaw", "rules"),
    [("never-archives", {"unarchived"}), ("archives-a-short-log", {"replay", "stream"})],
)
def test_a_broken_archiver_is_caught(start_server, own_redis, tmp_path, flaw, rules):
    options = REPLICA_OPTIONS | archive_in(tmp_path)
    replica = start_server(**flawed(flaw), redis_url=own_redis.url, **options)
    patience = 4 if flaw == "never-archives" else Plan.patience
    assert rules <= play_round([replica], Plan(10, tables=2, patience=patience)).rules_broken()


@pytest.fixture(scope="module")
def sound_round(tmp_path_factory):
    folder = tmp_path_factory.mktemp("round")
    with (
        RedisServer(folder, executable()) as redis,
        Server(folder, redis_url=redis.url, **REPLICA_OPTIONS, **archive_in(folder)) as replica,
    ):
        return play_round([replica], Plan(moves=60, tables=3))


@pytest.fixture
def result(sound_round):
    return copy.deepcopy(sound_round)


def longest(result):
    """A match's id, and what its clients were told."""
    return max(result.ledger.matches.items(), key=lambda item: len(item[1].moves))


def test_a_sound_round_breaks_no_rule(result):
    assert result.violations() == []
    assert result.ledger.move_count >= 60
    assert result.stored.archived.stamps.keys() == result.ledger.matches.keys()


@pytest.mark.parametrize(
    "spoil",
    [
        pytest.param(lambda events: events.pop(3), id="gap"),
        pytest.param(lambda events: events.insert(3, events[3]), id="repeat"),
        pytest.param(lambda events: events.pop(), id="no end"),
        pytest.param(lambda events: events.append(events.pop() + b'"\x01x'), id="other event"),
    ],
)
def test_a_stream_that_is_not_the_log_is_caught(result, spoil):
    spoil(longest(result)[1].streams[0].events)
    assert result.rules_broken() == {"stream"}


def test_a_reset_is_caught(result):
    longest(result)[1].streams[0].reset_to = 0
    assert result.rules_broken() == {"undone"}


def test_a_move_that_nobody_was_told_of_is_caught(result):
    longest(result)[1].moves.pop()
    assert result.rules_broken() == {"doubled"}


def test_a_match_that_was_created_twice_is_caught(result):
    del result.ledger.matches[longest(result)[0]]
    assert result.rules_broken() == {"doubled"}


def test_a_match_that_is_gone_is_caught(result):
    del result.stored.records[longest(result)[0]]
    assert "lost" in result.rules_broken()


def test_a_refused_retry_is_caught(result):
    untimed = next(id_ for id_, record in result.stored.records.items() if record.terms.rated)
    result.stored.records[untimed].terms.ClearField("initial")
    result.ledger.matches[untimed].refusals.append("NOT_YOUR_TURN")
    assert result.rules_broken() == {"refused"}


@pytest.mark.parametrize(
    ("seats", "reason", "is_caught"),
    [
        (4, END_REASON_TIMEOUT, False),
        (4, END_REASON_RESIGNATION, True),
        (2, END_REASON_TIMEOUT, True),
    ],
)
def test_only_a_seat_that_lost_on_time_at_a_larger_table_may_be_told_it_is_out(
    seats, reason, is_caught
):
    told = SimpleNamespace(streams=[], refusals=["NOT_A_SEAT"])
    record = MatchRecord(terms={"per_move": 6000}, seats=[{}] * seats)
    log = [EventRecord(seat_changed={"reason": reason})]
    assert (
        list(_check_nothing_went_back(told, record, log)) == [("refused", "NOT_A_SEAT")] * is_caught
    )


def test_a_state_that_the_log_does_not_lead_to_is_caught(result):
    match_id, _ = longest(result)
    record, log = result.stored.records[match_id], result.stored.logs[match_id]
    first_move = next(index for index, event in enumerate(log) if event.HasField("moved"))
    record.state = state_after(record, log[: first_move + 1])
    [violation] = result.violations()
    assert (violation.rule, "another state" in violation.detail) == ("replay", True)


def test_a_damaged_state_is_caught(result):
    result.stored.records[longest(result)[0]].state += b"\0"
    assert result.rules_broken() == {"replay"}


def test_a_rating_that_was_applied_twice_is_caught(result):
    next(iter(result.stored.ratings.values())).match_count += 1
    assert result.rules_broken() == {"rating"}


def test_a_match_that_never_ended_is_caught(result):
    result.stored.records[longest(result)[0]].ClearField("end_time")
    assert "stuck" in result.rules_broken()


@pytest.mark.parametrize("flaw", ["earlier commit", "no queue"])
def test_a_match_that_redis_cannot_let_go_is_caught(result, flaw):
    stored, (match_id, _) = result.stored, longest(result)
    stored.stamps[match_id] = stamp = stored.archived.stamps[match_id]
    stored.jobs.add(f"match:default:{match_id}")
    stored.queued.add(match_id)
    assert result.violations() == []
    if flaw == "earlier commit":
        stored.stamps[match_id] = next_stamp(stamp)
    else:
        stored.queued.remove(match_id)
    [violation] = result.violations()
    assert (violation.rule, flaw in violation.detail) == ("unarchived", True)


@pytest.mark.parametrize("step", [-1, 1])
@pytest.mark.parametrize("table", ["entries", "tallied"])
def test_a_match_that_the_archive_does_not_count_once_is_caught(result, table, step):
    archived, (match_id, _) = result.stored.archived, longest(result)
    own = archived.lists.of_player(result.stored.records[match_id].seats[0].player)
    getattr(archived, table)[(own, match_id) if table == "entries" else own] += step
    assert result.rules_broken() == {"miscounted"}


@pytest.mark.parametrize(("after_the_end", "rules"), [(-1, {"waited"}), (1, set())])
def test_only_a_match_that_has_ended_may_need_the_archive(result, after_the_end, rules):
    match_id, told = longest(result)
    sent = result.stored.records[match_id].end_time + after_the_end
    told.without_archive.append(Attempt(sent, sent, "ARCHIVE_UNAVAILABLE"))
    assert result.rules_broken() == rules
