"""Every job runs twice at once here."""

import asyncio
from collections import Counter
from contextvars import ContextVar
from random import Random
from types import SimpleNamespace

import pytest

from boardhall.v1 import tournament_pb2 as pb
from boardhall.v1 import tournament_service_pb2 as calls
from boardhall_server.app.inspection import Inspection
from boardhall_server.errors import ApiError, StoreUnavailableError
from boardhall_server.features.tournaments.model.tournament import (
    ARENA,
    CANCELLED,
    FINISHED,
    KNOCKOUT,
    OPEN,
    ROUND_ROBIN,
    RUNNING,
    SWISS,
)
from boardhall_server.storage.documents import Documents
from tests.server.features.tournaments.stepping import KEY
from tests.server.stepped import APP, before_next_call

NOW = {"start_time": {"seconds": 1}}
in_a_job = ContextVar("in_a_job", default=False)


def crash_at_random(hall, monkeypatch, random):
    """A job dies just before one of its commits, or just after it."""
    commit, crashes = Documents.commit, []

    async def crashing(*arguments):
        luck = random.random() if in_a_job.get() else 1
        done = luck > 0.15 and await commit(*arguments)
        if luck < 0.3:
            crashes.append(luck)
            raise StoreUnavailableError("crash")
        return done

    def marked(handler):
        async def run(*arguments):
            in_a_job.set(True)
            return await handler(*arguments)

        return run

    monkeypatch.setattr(Documents, "commit", crashing)
    hall.parts.job_handlers = {k: marked(each) for k, each in hall.parts.job_handlers.items()}
    return crashes


@pytest.mark.parametrize(
    ("kind", "settings", "match_count"),
    [
        (SWISS, {"rounds": 3}, 9),
        (ROUND_ROBIN, {}, 21),
        (KNOCKOUT, {"matches_per_pairing": 2, "third_place": True}, 21),
        (ARENA, {"duration": {"seconds": 600}}, None),
    ],
)
async def test_crashes_lose_and_double_nothing(hall, monkeypatch, kind, settings, match_count):
    await hall.create(kind, 7, **NOW, **settings)
    crashes = crash_at_random(hall, monkeypatch, Random(kind))
    for step in range(300):
        if kind == ARENA and step < 8:
            await hall.attend(*hall.players)
        await hall.settle(600 if kind == ARENA and step == 20 else 4)
        if (await hall.get()).status == FINISHED:
            break
        for match in await hall.all_matches():
            if match.is_active:
                await hall.resign(match.id, 1)
    assert (await hall.get()).status == FINISHED
    assert crashes
    pairings, matches = await hall.pairings(), {m.id: m for m in await hall.all_matches()}
    assert Counter(id_ for each in pairings for id_ in each.match_ids) == Counter([*matches])
    assert len(matches) == (match_count or len(pairings)) > 6
    points = Counter()
    for pairing in pairings:
        players = [player.id for player in pairing.players]
        wins = Counter(matches[id_].seats[0].player for id_ in pairing.match_ids)
        if wins and kind != ARENA:
            assert pairing.points == [wins[player] for player in players]
        assert kind != ARENA or (pairing.points[0] in (2, 4) and pairing.points[1] == 0)
        points.update(dict(zip(players, pairing.points, strict=True)))
    if kind != KNOCKOUT:
        assert {row.player.id: row.points for row in await hall.standings()} == dict(points)


async def test_it_starts_at_its_time_and_rounds_wait_for_the_break(hall):
    soon = hall.parts.store.now(hall.storage.keys.app_shards(APP)[0]) // 1000 + 3600
    await hall.create(SWISS, 4, start_time={"seconds": soon}, round_break={"seconds": 600})
    await hall.settle(3000)
    assert (await hall.get()).status == OPEN
    await hall.settle(600)
    for pairing in await hall.pairings():
        await hall.resign(pairing.current_match_id, 1)
    await hall.settle()
    await hall.settle(400)
    waiting = await hall.get()
    assert (waiting.round, waiting.unfinished_count, waiting.rounds) == (1, 0, 3)
    assert soon + 600 <= waiting.next_round_time.seconds < soon + 800
    await hall.settle(200)
    assert (await hall.get()).round == 2


@pytest.mark.parametrize(
    ("settings", "days", "reason"),
    [(NOW, 0, pb.TOURNAMENT_END_TOO_FEW_PLAYERS), ({}, 30, pb.TOURNAMENT_END_EXPIRED)],
)
async def test_one_that_cannot_start_is_cancelled(hall, settings, days, reason):
    await hall.create(SWISS, 1, **settings)
    await hall.settle(days * 86400)
    ended = await hall.get()
    assert (ended.status, ended.end_reason) == (CANCELLED, reason)


async def test_rounds_stop_waiting_for_an_organiser_who_has_been_banned(hall):
    host = await hall.replica.player()
    await hall.create(SWISS, 4, host, manual_rounds=True, **NOW)
    await hall.settle()
    for pairing in await hall.pairings():
        await hall.resign(pairing.current_match_id, 1)
    await hall.settle()
    await hall.parts.entering.remove_player(APP, host.player)
    await hall.settle(10)
    assert (await hall.get()).round == 2
    await hall.play_to_the_end()


async def test_the_key_moves_the_start(hall):
    await hall.create(SWISS, 2)
    request = calls.UpdateTournamentRequest(tournament_id=hall.id, **NOW)
    await hall.parts.organising.update_tournament(request, KEY)
    await hall.settle()
    assert (await hall.get()).round == 1
    with pytest.raises(ApiError, match="has started"):
        await hall.parts.organising.update_tournament(request, KEY)


async def test_entries_that_change_while_a_round_is_being_paired_count_from_the_next(hall):
    await hall.create(SWISS, 4, **NOW)
    run, late, leaver = hall.parts.workers.run, await hall.replica.player(), hall.players[0]

    async def slow(*arguments):
        hall.parts.workers.run = run
        await hall.join(late)
        named = {"tournament_id": hall.id}
        with pytest.raises(ApiError, match="round 1 has been paired"):
            await hall.parts.entering.request_bye(calls.RequestByeRequest(**named, round=1), late)
        leaving = calls.WithdrawFromTournamentRequest(**named)
        await hall.parts.entering.withdraw_from_tournament(leaving, leaver)
        return await run(*arguments)

    hall.parts.workers.run = slow
    await hall.settle(copies=1)
    forfeit, _ = await hall.pairings()
    assert (forfeit.players[0].id, forfeit.points, forfeit.match_ids) == (leaver.player, [0, 1], [])
    await hall.play_to_the_end()
    assert [each.round for each in await hall.pairings(player_id=late.player)] == [2, 3]


async def test_a_match_that_ends_with_no_result_job_or_is_lost_holds_nothing_up(hall):
    await hall.create(SWISS, 4, rounds=1, **NOW)
    await hall.settle()
    ended, lost = [each.current_match_id for each in await hall.pairings()]
    await hall.resign(ended, 0)
    app_shard = hall.matches.app_shard(APP, lost)
    await hall.matches.delete(app_shard, await hall.matches.load(app_shard, lost))
    await hall.settle(20, kinds=("tournament", "board"))
    assert [each.points for each in await hall.pairings()] == [[0, 1], [0, 0]]
    assert (await hall.get()).status == FINISHED
    assert [match.id for match in await hall.all_matches()] == [ended]


async def test_a_result_is_counted_although_its_match_has_been_deleted(hall):
    await hall.create(SWISS, 2, **NOW)
    await hall.settle()
    [match] = await hall.all_matches()
    await hall.resign(match.id, 1)
    app_shard = hall.matches.app_shard(APP, match.id)
    await hall.matches.delete(app_shard, await hall.matches.load(app_shard, match.id))
    await hall.settle(20, kinds=("board",))
    await hall.settle()
    assert [row.points for row in await hall.standings()] == [1, 0]


async def test_an_arena_pairs_only_those_present_and_ends_on_time(hall):
    await hall.create(ARENA, 5, duration={"seconds": 600}, **NOW)
    await hall.attend(*hall.players[1:])
    await hall.settle()
    counted, unfinished = await hall.pairings()
    assert await hall.pairings(player_id=hall.players[0].player) == []
    await hall.resign(counted.current_match_id, 1)
    await hall.settle(600, kinds=("tournament",))
    ended = await hall.get()
    assert (ended.status, ended.winners) == (FINISHED, counted.players[:1])
    assert (await hall.pairings())[unfinished.board - 1].outcomes == [pb.PAIRING_OUTCOME_VOID] * 2
    assert sorted(match.is_active for match in await hall.all_matches()) == [False, True]
    await hall.settle()
    assert [row.points for row in await hall.standings()] == [2, 0, 0, 0, 0]


async def test_two_who_are_alone_in_an_arena_do_not_wait_for_ever_for_a_third(hall):
    await hall.create(ARENA, 3, **NOW)
    await hall.attend(*hall.players[1:])
    await hall.settle()
    await hall.resign((await hall.pairings())[0].current_match_id, 1)
    await hall.settle()
    for seconds, count in [(2, 1), (20, 2)]:
        await hall.attend(*hall.players[1:])
        await hall.settle(seconds)
        assert len(await hall.pairings()) == count


async def test_a_result_touches_no_more_rows_in_a_larger_arena(hall, monkeypatch):
    await hall.create(ARENA, 60, **NOW)
    await hall.attend(*hall.players)
    await hall.settle(copies=1)
    await hall.resign((await hall.pairings())[7].current_match_id, 1)
    commit, commits = Documents.commit, []
    monkeypatch.setattr(Documents, "commit", lambda *a: commits.append(a) or commit(*a))
    await hall.settle(kinds=("result",), copies=1)
    [(_, _, _, _, record, writes, *_)] = commits
    [rows] = [write[2::2] for write in writes if write[0] == "HSET"]
    assert len(rows) == 3
    assert len(record) + len(repr(writes)) < 2500


async def test_a_full_store_only_delays_the_next_round(hall):
    await hall.create(SWISS, 2, **NOW)
    hall.storage.headroom._share = 0
    await hall.settle()
    assert ((await hall.get()).status, await hall.pairings()) == (RUNNING, [])
    hall.storage.headroom._share = 10**9
    await hall.settle(5)
    assert len(await hall.all_matches()) == 1


@pytest.mark.parametrize(
    ("by_player", "rated", "goes_on"),
    [(False, True, False), (True, False, False), (True, True, True)],
)
async def test_cancelling_aborts_matches_but_not_rated_ones_for_a_player(
    hall, by_player, rated, goes_on
):
    organiser = await hall.replica.player() if by_player else KEY
    await hall.create(KNOCKOUT, 2, organiser, rated=rated, **NOW)
    await hall.settle()
    request = calls.CancelTournamentRequest(tournament_id=hall.id)
    await hall.parts.organising.cancel_tournament(request, organiser)
    await hall.settle()
    assert [match.is_active for match in await hall.all_matches()] == [goes_on]
    assert [each.outcomes for each in await hall.pairings()] == [[pb.PAIRING_OUTCOME_VOID] * 2]


async def test_a_match_that_is_made_as_its_tournament_is_cancelled_is_aborted(hall, monkeypatch):
    await hall.create(SWISS, 2, **NOW)
    players = hall.replica.services.players
    find_many = players.find_many

    async def cancel_first(*arguments):
        monkeypatch.setattr(players, "find_many", find_many)
        request = calls.CancelTournamentRequest(tournament_id=hall.id)
        await hall.parts.organising.cancel_tournament(request, KEY)
        await hall.settle(kinds=("tournament",))
        return await find_many(*arguments)

    await hall.settle(kinds=("tournament",))
    monkeypatch.setattr(players, "find_many", cancel_first)
    await hall.settle(copies=1)
    assert [match.is_over for match in await hall.all_matches()] == [True]


@pytest.mark.parametrize("kind", [ARENA, SWISS])
async def test_a_match_that_an_outage_kept_from_its_pairing_ends_with_the_tournament(
    hall, monkeypatch, kind
):
    async def outage():
        raise StoreUnavailableError("gone")

    await hall.create(kind, 2, **NOW)
    await hall.attend(*hall.players)
    await hall.settle(kinds=("tournament",))
    before_next_call(monkeypatch, hall.parts.store, "change", outage)
    await hall.run_due_jobs(kinds=("board",), copies=1)
    assert [match.is_active for match in await hall.all_matches()] == [True]
    if kind == SWISS:
        request = calls.CancelTournamentRequest(tournament_id=hall.id)
        await hall.parts.organising.cancel_tournament(request, KEY)
    await hall.settle(7200, kinds=("tournament",))
    assert (await hall.get()).status == (FINISHED if kind == ARENA else CANCELLED)
    await hall.settle()
    assert [match.is_over for match in await hall.all_matches()] == [True]


@pytest.mark.parametrize("in_a_row", [False, True])
async def test_a_damaged_tournament_stops_no_list_and_the_doctor_removes_it(hall, in_a_row):
    await hall.create(SWISS, 2)
    app_shard, call = hall.parts.store.app_shard(APP, hall.id), hall.storage.redis.call
    if in_a_row:
        await call(
            app_shard.shard,
            "HSET",
            app_shard.tournament_rows(hall.id),
            hall.players[0].player,
            b"\xff",
        )
    else:
        await call(app_shard.shard, "SET", app_shard.tournament(hall.id), b"\x01" * 20)
    listed = await hall.parts.queries.list_tournaments(
        calls.ListTournamentsRequest(), hall.players[0]
    )
    assert listed.tournaments == []
    inspection = Inspection(hall.storage)
    [found] = await inspection.find()
    assert (found.id, found.is_safe_to_remove) == (f"tournament:{APP}:{hall.id}", not in_a_row)
    await inspection.remove([found])
    with pytest.raises(ApiError, match="no tournament"):
        await hall.get()


async def test_a_callers_exports_go_one_at_a_time_and_hold_up_nobody_else(hall):
    await hall.create(ROUND_ROBIN, 4)
    await hall.start_round()
    begun, may_end = asyncio.Queue(), asyncio.Event()

    async def run(function, *arguments):
        begun.put_nowait(asyncio.current_task().get_name())
        await may_end.wait()
        return function(*arguments)

    *_, exporting = hall.parts.services(SimpleNamespace(run=run), None)
    request = calls.ExportTournamentRequest(tournament_id=hall.id, format="trf")
    one, other, *_ = hall.players
    async with asyncio.timeout(20), asyncio.TaskGroup() as group:
        for name, caller in {"first": one, "second": one, "other": other}.items():
            group.create_task(exporting.export_tournament(request, caller), name=name)
        at_once = {await begun.get(), await begun.get()}
        may_end.set()
    assert (at_once, await begun.get()) == ({"first", "other"}, "second")
