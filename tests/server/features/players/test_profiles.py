import asyncio

import pytest

from boardhall_server.features.players.store import PlayerStore
from boardhall_server.settings import StoreSettings
from boardhall_server.storage.storage import open_storage
from tests.api import guest, play, refused
from tests.server.features.apps.tenants import (
    WIN_FOR_X,
    Tenant,
    everything_in,
    from_now,
    last_words,
    reason_of,
    refresh,
)
from tests.servers import eventually


@pytest.fixture(scope="module")
def tenant(server, other_server):
    created = Tenant(server)
    created.await_on(other_server)
    return created


def names(match):
    return [seat.get("player", {}).get("displayName") for seat in match["seats"]]


def test_only_the_player_and_the_key_see_an_external_id(tenant):
    player = tenant.user("private-id")
    seen = [each.get(f"players/{player.id}") for each in (player, tenant, tenant.user())]
    assert [profile["externalId"] for profile in seen] == ["private-id", "private-id", ""]
    assert reason_of(tenant.get, "players/me") == "PLAYER_REQUIRED"


def test_name_is_any_text_of_up_to_64_characters(server):
    player, name = guest(server), '<b>"{棋}\\' + "🎲" * 56
    assert player.request("PATCH", "players/me", json={"displayName": name})["displayName"] == name
    for wrong in (name + "x", " "):
        with refused("INVALID_FIELD", "displayName"):
            player.request("PATCH", "players/me", json={"displayName": wrong})
    assert player.get("players/me")["displayName"] == name


def test_ban_shuts_every_door_on_every_replica_until_it_is_lifted(tenant, other_server):
    player = tenant.user("cheat")
    remote = player.via(other_server)
    ticket = player.post("tickets", game="chess")
    with remote.stream("players/me:watch") as news, remote.socket() as socket:
        assert tenant.post(f"players/{player.id}:ban")["banned"] is True
        assert reason_of(player.get, "matches") == "PLAYER_BANNED"
        assert last_words(news) == "PLAYER_BANNED"
        assert socket.receive()["error"]["details"][0]["reason"] == "PLAYER_BANNED"
    assert reason_of(remote.get, "matches") == "PLAYER_BANNED"
    assert reason_of(refresh, player) == reason_of(tenant.user, "cheat") == "PLAYER_BANNED"

    assert tenant.post(f"players/{player.id}:unban")["banned"] is False
    eventually(lambda: reason_of(remote.get, "matches") == "OK")
    assert refresh(player).get(f"tickets/{ticket['id']}")["status"] == "TICKET_STATUS_WITHDRAWN"


def test_deleted_player_leaves_no_name_or_id_in_redis(start_server, own_redis):
    tenant = Tenant(start_server(redis_url=own_redis.url))
    gone, other = players = [tenant.user("secret-id", "Secret Name"), tenant.user(name="Bo")]
    finished = play(tenant.match_of(*players, rated=True), players, WIN_FOR_X)
    gone.act(finished, "offer", kind="OFFER_KIND_REMATCH")
    active = play(tenant.match_of(*players, rated=True), players, "a1 b1")
    hosted = gone.post("matches", game="chess")
    invited, lapsed = (
        other.post("matches", game="chess", seats=[{}, {"playerId": gone.id}]) for _ in range(2)
    )
    other.act(lapsed, "abort")
    eventually(lambda: tenant.get("leaderboards/tictactoe")["totalSize"] == 2)
    gone.post("tickets", game="chess")
    assert "Secret Name" in everything_in(own_redis)

    gone.request("DELETE", "players/me")
    eventually(lambda: not any(s in everything_in(own_redis) for s in ("Secret Name", "secret-id")))
    assert names(tenant.match(finished)) == ["Deleted player", "Bo"]
    assert tenant.match(finished)["offers"] == []
    assert "Deleted player" in other.get(f"matches/{finished['id']}:export")["record"]
    assert tenant.match(active)["outcome"]["results"][1]["result"] == "RESULT_WIN"
    assert tenant.match(hosted)["status"] == "MATCH_STATUS_ABORTED"
    assert names(tenant.match(invited)) == ["Bo", None]
    eventually(lambda: other.get("players/me")["ratings"][0]["matchCount"] == 2)
    eventually(lambda: tenant.get("leaderboards/tictactoe")["totalSize"] == 1)
    assert tenant.get("leaderboards/tictactoe")["entries"][0]["player"]["id"] == other.id
    assert other.post("tickets", game="chess")["status"] == "TICKET_STATUS_WAITING"


def test_user_who_returns_after_deletion_is_a_new_player(tenant, other_server):
    player = tenant.user("returning")
    tenant.match_of(player, tenant.user())
    tenant.request("DELETE", f"players/{player.id}")
    assert reason_of(tenant.get, f"players/{player.id}") == "PLAYER_NOT_FOUND"
    assert reason_of(tenant.request, "DELETE", f"players/{player.id}") == "PLAYER_NOT_FOUND"
    again = tenant.user("returning")
    assert again.id != player.id
    assert again.get("matches")["matches"] == []
    assert reason_of(player.get, "matches") == reason_of(refresh, player) == "TOKEN_INVALID"
    eventually(lambda: reason_of(player.via(other_server).get, "matches") == "TOKEN_INVALID")


def test_deleted_player_loses_a_fixture_and_a_larger_table_plays_on(tenant):
    gone, *others = (tenant.user(name="Name") for _ in range(3))
    soon = {"startTime": from_now(seconds=2), "firstMoveTimeout": "0.2s"}
    fixture = tenant.match_of(gone, others[0], **soon, noShow="NO_SHOW_FORFEIT")
    table = tenant.match_of(gone, *others, game="dominoes")
    tenant.request("DELETE", f"players/{gone.id}")
    eventually(lambda: {names(tenant.match(m))[0] for m in (fixture, table)} == {"Deleted player"})
    assert tenant.match(table)["status"] == "MATCH_STATUS_ACTIVE"
    assert tenant.match(table)["seats"][0]["status"] == "SEAT_STATUS_OUT"
    outcome = eventually(lambda: tenant.match(fixture).get("outcome"))
    assert outcome["results"][0]["result"] == "RESULT_LOSS"


async def test_deletion_is_finished_though_its_replica_died_after_the_first_write(
    tenant, redis_url
):
    player = tenant.user(name="Name")
    match = tenant.match_of(player, tenant.user())
    async with open_storage(StoreSettings(redis_url=redis_url)) as storage:
        await PlayerStore(storage).delete(tenant.app, player.id)
    eventually(lambda: names(tenant.match(match))[0] == "Deleted player")
    eventually(lambda: reason_of(player.get, "matches") == "TOKEN_INVALID")


async def test_last_pass_a_day_later_removes_what_was_left_of_the_record(tenant, redis_url):
    player = tenant.user()
    async with open_storage(StoreSettings(redis_url=redis_url)) as storage:
        players = PlayerStore(storage)
        await players.change(tenant.app, player.id, lambda p: setattr(p, "delete_time", 1))
        async with asyncio.timeout(20):
            while await players.load(tenant.app, player.id):  # noqa: ASYNC110
                await asyncio.sleep(0.05)
    assert tenant.user(player.session["player"]["externalId"]).id != player.id
