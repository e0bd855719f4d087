import time

import pytest

from tests.api import guest, once_available, play, refused, start_match
from tests.server.stored_clock import pass_time
from tests.servers import eventually


def key_of(redis, match):
    [key] = redis.command("KEYS", f"*:match:{match['id']}")
    return key


def test_a_clock_ends_a_match_that_nobody_is_watching(server):
    match, players = start_match(server, "chess", timeControl={"initial": "0.3s"})
    play(match, players, "e4 e5")
    ended = eventually(lambda: players[1].match(match).get("outcome"))
    assert (ended["reason"], ended["results"][0]["result"]) == ("END_REASON_TIMEOUT", "RESULT_LOSS")
    with refused("MATCH_NOT_ACTIVE"):
        players[0].move(match, "Nf3")


def test_a_late_move_is_refused_before_the_server_has_noticed(start_server, own_redis):
    server = start_server(redis_url=own_redis.url, shards=1)
    match, players = start_match(server, "chess", timeControl={"initial": "1s"})
    play(match, players, "e4 e5")
    own_redis.command("DEL", *own_redis.command("KEYS", "*:jobs"))
    eventually(lambda: players[0].match(match)["seats"][0]["clock"]["remaining"] == "0s")
    assert players[0].match(match)["status"] == "MATCH_STATUS_ACTIVE"
    with refused("MATCH_NOT_ACTIVE"):
        players[0].move(match, "Nf3")
    assert players[0].match(match)["outcome"]["reason"] == "END_REASON_TIMEOUT"


@pytest.mark.parametrize("outage", ["killed", "paused", "full"])
def test_an_outage_is_reported_costs_no_time_and_heals(start_server, own_redis, outage):
    server = start_server(redis_url=own_redis.url)
    begin, end = {
        "killed": (own_redis.kill, own_redis.start),
        "paused": (own_redis.pause, own_redis.resume),
        "full": (
            lambda: own_redis.command("CONFIG", "SET", "maxmemory", 1),
            lambda: own_redis.command("CONFIG", "SET", "maxmemory", 0),
        ),
    }[outage]
    match, players = start_match(server, "chess", timeControl={"initial": "4s"})
    with players[1].watch(match) as stream:
        play(match, players, "e4 e5")
        begin()
        began = time.monotonic()
        while time.monotonic() < began + 5:
            asked = time.monotonic()
            with refused("STORE_UNAVAILABLE") as refusal:
                players[0].move(match, "Nf3", requestId="r")
            assert (refusal.value.code, time.monotonic() - asked < 3) == (503, True)
            time.sleep(0.2)
        assert server.probe("/healthz").status_code == 200
        if outage == "full":
            assert players[0].match(match)["turn"] == 2
        else:
            assert server.probe("/readyz").status_code == 503
        end()
        moved = once_available(lambda: players[0].move(match, "Nf3", requestId="r"))
        assert (moved["turn"], moved["status"]) == (3, "MATCH_STATUS_ACTIVE")
        once_available(lambda: players[1].act(match, "resign"))
        seen = []
        while not seen or "finished" not in seen[-1]:
            seen += next(stream)["events"]
    assert seen == players[1].events(match)[match["version"] :]
    eventually(lambda: server.probe("/readyz").status_code == 200)


def test_nobody_loses_on_time_while_every_replica_is_down(start_server):
    server = start_server()
    match, players = start_match(server, "chess", timeControl={"initial": "60s"})
    play(match, players, "e4 e5")
    server.kill()
    pass_time(server, 60)
    server.start()
    assert players[0].move(match, "Nf3")["status"] == "MATCH_STATUS_ACTIVE"


def test_a_server_that_starts_before_redis_serves_once_it_comes(start_server, own_redis):
    own_redis.kill()
    server = start_server(redis_url=own_redis.url)
    with refused("STORE_UNAVAILABLE"):
        guest(server)
    own_redis.start()
    assert once_available(lambda: guest(server)).id


def test_a_bots_turn_and_a_seats_presence_outlive_and_die_with_a_replica(start_server):
    doomed = start_server()
    player = guest(doomed)
    match = player.post("matches", game="chess", seats=[{}, {"botLevel": 3}], fixedSeats=True)
    with player.socket() as socket:
        socket.call(id=1, watchMatch={"matchId": match["id"]})
        player.move(match, "e4")
        doomed.kill()
    player = player.via(start_server(bot_seconds=0.1))
    eventually(lambda: player.match(match)["turn"] == 2)
    eventually(lambda: not player.match(match)["seats"][0]["present"])


def test_a_watcher_is_reset_when_the_store_goes_back_and_finds_a_lost_message(
    start_server, own_redis
):
    server = start_server(redis_url=own_redis.url, heartbeat_seconds=0.3)
    match, players = start_match(server, visibility="VISIBILITY_PUBLIC")
    keys = [key_of(own_redis, match), key_of(own_redis, match).replace(b":match:", b":events:")]

    def copy(sources, targets):
        script = "for i = 1, 2 do redis.call('COPY', KEYS[i], KEYS[i + 2], 'REPLACE') end"
        own_redis.command("EVAL", script, 4, *sources, *targets)

    copy(keys, ["start", "start log"])
    with guest(server).watch(match) as stream:
        next(stream)
        play(match, players, "a1")
        assert next(stream)["match"]["turn"] == 1
        copy(keys, ["moved", "moved log"])
        copy(["start", "start log"], keys)
        back = next(stream)
        assert (back["reset"], back["match"]["turn"]) == (True, 0)
        copy(["moved", "moved log"], keys)
        unannounced = next(stream)
        assert (unannounced["reset"], unannounced["events"][0]["moved"]["text"]) == (False, "a1")


def test_a_record_of_an_unknown_format_is_refused_and_kept(start_server, own_redis):
    server = start_server(redis_url=own_redis.url)
    match, players = start_match(server)
    own_redis.command("SETRANGE", key := key_of(own_redis, match), 0, b"\x09")
    stored = own_redis.command("GET", key)
    with refused("FORMAT_UNKNOWN", "format 9"):
        players[0].move(match, "a1")
    assert own_redis.command("GET", key) == stored


def test_play_survives_a_flushed_script_cache(start_server, own_redis):
    server = start_server(redis_url=own_redis.url)
    match, players = start_match(server)
    own_redis.command("SCRIPT", "FLUSH")
    assert play(match, players, "a1 b2")["turn"] == 2
