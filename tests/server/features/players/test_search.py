from types import SimpleNamespace

import pytest

from boardhall.v1.player_service_pb2 import ListPlayersRequest
from boardhall_server.features.players.record_pb2 import PlayerRecord
from boardhall_server.features.players.search import PlayerSearch
from boardhall_server.storage.deployment import new_id
from boardhall_server.storage.stamps import Stored, next_stamp
from tests.api import Caller
from tests.server.features.apps.tenants import Tenant, in_this_process, reason_of
from tests.server.features.archive.archives import every_page
from tests.server.stepped import APP, stepped_replica
from tests.servers import eventually


def test_players_are_found_by_external_id_name_and_ban(server):
    tenant = Tenant(server)
    players = {name: tenant.user(f"id {name}", name) for name in ("José", "jo", "Jon", "Zoë", "丁")}

    def names(**query):
        found = every_page(tenant, "players", "players", pageSize=2, **query)
        return [each["displayName"] for each in found]

    for name, rating in (("jo", 1700), ("Zoë", 1900)):
        tenant.post(f"players/{players[name].id}:setRating", game="chess", rating=rating)
    ratings = [[r["rating"] for r in each["ratings"]] for each in tenant.get("players")["players"]]
    assert ratings == [[1700], [], [], [1900], []]
    assert names(externalId="nobody") == []
    assert names() == ["jo", "Jon", "José", "Zoë", "丁"]
    assert (names(name="JO"), names(name="jose"), names(name="丁")) == (
        names()[:3],
        ["José"],
        ["丁"],
    )
    found = tenant.get("players", externalId="id Zoë")["players"]
    assert found == [tenant.get(f"players/{players['Zoë'].id}")]

    tenant.post(f"players/{players['Jon'].id}:ban")
    players["jo"].request("PATCH", "players/me", json={"displayName": "Al"})
    players["丁"].request("DELETE", "players/me")
    assert (names(banned=True), names(banned=False)) == (["Jon"], ["Al", "José", "Zoë"])
    assert names(name="j") == ["Jon", "José"]
    assert names(externalId="id Zoë", banned=True) == names(externalId="id Zoë", name="x") == []
    for query in ({"pageToken": "x"}, {"externalId": ""}, {"name": "x" * 65}):
        assert reason_of(tenant.get, "players", **query) == "INVALID_FIELD"


@pytest.fixture
async def replica(redis_url):
    async with stepped_replica(redis_url, shards=2) as stepped:
        yield stepped


async def write_as_the_release(replica, **fields):
    player = PlayerRecord(**{"id": new_id(), "create_time": 1} | fields)
    app_shard = replica.storage.keys.app_shard(APP, player.id)
    value = Stored(next_stamp(), player).value()
    await replica.storage.redis.call(app_shard.shard, "SET", app_shard.player(player.id), value)


async def listed(replica, **query):
    search = PlayerSearch(replica.storage, replica.services.players)
    return [each.display_name for each in (await search.page(APP, ListPlayersRequest(**query)))[0]]


async def test_sweep_indexes_what_the_release_has_stored_and_forgets_what_it_deleted(replica):
    renamed, deleted, banned = [(await replica.player(n)).player for n in ("Old", "Gone", "Cheat")]
    await write_as_the_release(replica, display_name="Ada")
    await write_as_the_release(replica, id=renamed, display_name="New")
    await write_as_the_release(replica, id=deleted, delete_time=2)
    await write_as_the_release(replica, id=banned, display_name="Cheat", banned=True)
    assert await listed(replica, banned=False) == []
    await replica.services.indexing.sweep()
    assert await listed(replica) == ["Ada", "Cheat", "New"]
    assert await listed(replica, banned=True) == ["Cheat"]
    sets = [
        (each.shard, each.player_index(is_banned))
        for each in replica.storage.keys.app_shards(APP)
        for is_banned in (False, True)
    ]
    assert len(await replica.storage.redis.members(sets)) == 3


async def test_page_reads_only_its_own_players(replica):
    for number in range(60):
        await replica.player(f"Name {number:02}")
    redis, replies = replica.storage.redis, []
    call_each = redis.call_each

    async def counting(calls):
        replies.append(await call_each(calls))
        return replies[-1]

    storage = SimpleNamespace(keys=redis.keys, redis=SimpleNamespace(call_each=counting))
    search = PlayerSearch(storage, replica.services.players)
    page, _ = await search.page(APP, ListPlayersRequest(name="name", page_size=3))
    assert [each.display_name for each in page] == ["Name 00", "Name 01", "Name 02"]
    assert sum(map(len, replies[0])) <= 2 * (3 + 1)


async def test_sweep_runs_at_the_first_start_and_beside_a_replica_of_the_release(
    replica, start_server
):
    def names():
        return [each["displayName"] for each in key.get("players")["players"]]

    keys = replica.storage.keys
    await write_as_the_release(replica, display_name="Before")
    server = start_server(shards=2, key_prefix=keys.home.prefix.partition("{")[0])
    key = Caller(server, in_this_process(server, "apps", "rotate-key", APP)["key"])
    eventually(lambda: reason_of(names) == "OK" and names() == ["Before"])
    await write_as_the_release(replica, display_name="During")
    await replica.storage.presence.call_roll()
    eventually(lambda: names() == ["Before", "During"])
