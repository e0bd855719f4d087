import pytest

from boardhall.v1 import tournament_service_pb2 as calls
from boardhall_server.errors import ApiError
from boardhall_server.features.tournaments.model.tournament import SWISS
from tests.server.features.archive.archives import SteppedArchive, every_page, sql, until_evicted
from tests.server.features.tournaments.events import Event, users
from tests.server.features.tournaments.stepping import KEY, open_hall
from tests.server.stepped import APP, before_next_call


@pytest.fixture
async def hall(redis_url, archive_url):
    """With a Swiss that has just finished."""
    options = {"archive_url": archive_url, "keep_ended_seconds": 1000, "shards": 1}
    async with open_hall(redis_url, **options) as opened:
        await SteppedArchive(opened.replica).opened()
        await opened.create(SWISS, 5, rounds=2, external_id="cup", start_time={"seconds": 1})
        await opened.play_to_the_end()
        yield opened


async def everything(hall):
    queries, player = hall.parts.queries, hall.players[0]
    lists = [
        await queries.list_tournaments(calls.ListTournamentsRequest(**filters), caller)
        for caller, filters in [(KEY, {}), (player, {}), (player, {"player_id": "me"})]
    ]
    events = [await hall.get(), *(each for page in lists for each in page.tournaments)]
    assert len(events) == 4
    for event in events:
        event.ClearField("server_time")
    second = calls.ListStandingsRequest(tournament_id=hall.id, page_size=2)
    second.page_token = (await queries.list_standings(second, KEY)).next_page_token
    page = await queries.list_standings(second, KEY)
    return events, [*await hall.pairings()], [*await hall.standings()], page


async def keys_left(hall):
    shard = hall.storage.keys.home
    keys = await hall.storage.redis.call(shard, "KEYS", f"{shard.prefix}{APP}:*")
    return [
        key
        for key in keys
        if b":tournament" in key or (hall.id.encode() in key and b":index:" not in key)
    ]


async def test_an_archived_tournament_leaves_redis_and_reads_the_same(hall):
    before = await everything(hall)
    assert await keys_left(hall)
    await hall.settle(1000)
    assert await keys_left(hall) == []
    assert await everything(hall) == before
    with pytest.raises(ApiError, match="another tournament has this externalId"):
        await hall.create(SWISS, 0, external_id="cup")


async def test_a_read_that_the_move_overtakes_is_made_again(hall, monkeypatch):
    before = [*await hall.standings()]
    rows = type((await hall.parts.store.load(APP, hall.id)).rows)
    before_next_call(monkeypatch, rows, "in_order", lambda: hall.settle(1000))
    assert [*await hall.standings()] == before


async def test_a_slow_reader_of_a_running_tournament_finds_its_rows_in_the_archive(hall):
    await hall.settle(1000)
    await hall.create(SWISS, 4, rounds=1, start_time={"seconds": 1})
    await hall.settle()
    player, store = hall.players[0].player, hall.parts.store

    async def rows_of(held):
        order = await held.rows.in_order(0, 4)
        ahead = await held.rows.count_before(order[-1][1])
        return order, ahead, await held.entrants([player]), await held.pairings([(1, 1)])

    async def slowly(held):
        assert not held.record.end_time
        await hall.play_to_the_end()
        await hall.settle(1000)
        assert await keys_left(hall) == []
        return await rows_of(held)

    found = await store.read(APP, hall.id, slowly)
    assert all(found)
    assert found == await rows_of(await store.load(APP, hall.id))


@pytest.mark.parametrize("is_archived", [False, True])
async def test_an_overruled_result_corrects_the_standings_in_either_tier(hall, is_archived):
    await hall.settle(1000 * is_archived)
    top, *_ = await hall.pairings(round=2)
    assert (await hall.get()).winners == top.players[:1]
    await hall.overrule(top.match_ids[0], ranks=[2, 1])
    await hall.settle()
    assert (await hall.pairings(round=2))[0].points == [0, 1]
    assert (await hall.get()).winners == [(await hall.standings())[0].player] == top.players[1:]
    assert bool(await keys_left(hall)) != is_archived


async def test_it_can_be_renamed_in_the_archive(hall):
    await hall.settle(1000)
    request = calls.UpdateTournamentRequest(tournament_id=hall.id, name="Plate")
    await hall.parts.organising.update_tournament(request, KEY)
    assert ((await hall.get()).name, await keys_left(hall)) == ("Plate", [])


async def test_it_is_deleted_with_its_app(hall, archive_url):
    await hall.settle(1000)
    await hall.replica.services.archive.store.delete_app(APP)
    for table in ("rows", "entries"):
        left = (
            f"SELECT count(*) FROM boardhall_tournament_{table} WHERE tournament_id = '{hall.id}'"
        )
        assert sql(archive_url, left) == "0"
    with pytest.raises(ApiError, match="no tournament"):
        await hall.get()


def test_archived_matches_are_found_by_their_tournament(tenant):
    players = users(tenant, "Ada Bo")
    events = [Event(tenant, "KNOCKOUT", "chess", players) for _ in range(2)]
    for event in events:
        event.act("start")
    decided = [event.decide_round(1) for event in events]
    until_evicted(tenant.server, tenant.app)
    for event, [match] in zip(events, decided, strict=True):
        for query in ({}, {"playerId": players[0].id}):
            found = every_page(tenant, "matches", "matches", tournamentId=event.id, **query)
            assert [each["id"] for each in found] == [match["id"]]
