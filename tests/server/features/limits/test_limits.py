import contextlib
import itertools
import time

import pytest
from websockets.sync.client import connect

from tests.api import Caller, Socket, guest, play, refused, start_match
from tests.server.features.apps.tenants import WIN_FOR_X, Tenant, reason_of, separate_server
from tests.servers import Server, eventually

# Buckets that do not refill while a test runs.
LIMITS = {
    "rate_limits": "on",
    "trusted_proxies": "127.0.0.1",
    "player_limit": "60/86400s",
    "app_limit": "150/86400s",
    "app_key_limit": "40/86400s",
    "address_limit": "30/86400s",
    "sign_in_limit": "6/86400s",
    "invite_limit": "4/86400s",
    "player_connections": 3,
}
_ADDRESSES = (f"198.51.100.{number}" for number in itertools.count(1))


@pytest.fixture(scope="module")
def replicas(tmp_path_factory, redis_url):
    folder = tmp_path_factory.mktemp("server")
    with separate_server(folder, redis_url, **LIMITS) as first:
        store = {"redis_url": redis_url, "key_prefix": first.options["key_prefix"]}
        with Server(folder, **store, **LIMITS) as second:
            yield first, second


def behind_proxy(callers):
    """All of them at one new address."""
    address = next(_ADDRESSES)
    for caller in callers:
        caller.headers["X-Forwarded-For"] = address
    return callers


def reasons(count, call, *arguments, **named):
    return [reason_of(call, *arguments, **named) for _ in range(count)]


def test_flooder_is_told_when_to_retry_while_others_play_on_the_default_limits(start_server):
    server = start_server(rate_limits="on")
    flooder = guest(server)
    with flooder.socket() as socket:
        for _ in range(500):
            for number in range(1, 201):
                socket.send(id=number, getMatch={"matchId": "none"})
            errors = [socket.receive()["error"] for _ in range(200)]
            if limited := [e for e in errors if e["details"][0]["reason"] == "RATE_LIMITED"]:
                break
        assert "1200 in 4 s" in limited[0]["message"]
        assert 0 < float(limited[0]["details"][1]["retryDelay"].removesuffix("s")) < 4
        for number in range(1, 201):
            socket.send(id=number, getMatch={"matchId": "none"})
        assert play(*start_match(server), WIN_FOR_X)["status"] == "MATCH_STATUS_FINISHED"
        assert len([socket.receive() for _ in range(200)]) == 200
    eventually(lambda: reason_of(flooder.get, "matches") == "OK")


def test_players_limit_holds_across_replicas_and_spares_the_app(replicas):
    tenant = Tenant(replicas[0])
    flooder, other = tenant.user(), tenant.user()
    assert reasons(200, flooder.get, "players/me") == ["OK"] * 60 + ["RATE_LIMITED"] * 140
    response = replicas[0].http.get("/v1/players/me", headers=flooder.headers)
    assert response.status_code == 429
    assert 1000 < int(response.headers["retry-after"]) <= 1441
    assert reason_of(other.get, "players/me") == "OK"

    # Too few calls, and too slow, for the second replica to refuse on its own count.
    tenant.await_on(replicas[1])
    for _ in range(40):
        if reason_of(flooder.via(replicas[1]).get, "players/me") == "RATE_LIMITED":
            return
        time.sleep(0.5)
    pytest.fail("the second replica never heard of the flood")


def test_apps_limit_covers_all_its_players_but_not_its_key_or_another_app(replicas):
    tenant, rival = Tenant(replicas[0]), Tenant(replicas[0])
    players = [tenant.user() for _ in range(4)]
    seen = [reason for player in players for reason in reasons(50, player.get, "matches")]
    assert seen == ["OK"] * 150 + ["RATE_LIMITED"] * 50
    assert reason_of(rival.user().get, "matches") == "OK"
    assert tenant.post(f"players/{players[0].id}:ban")["banned"] is True
    reasons(40, tenant.get, "matches")
    with refused("RATE_LIMITED", "this app's key"):
        tenant.get("matches")


def test_a_key_gets_no_more_calls_that_go_first_than_a_player(start_server):
    tenant = Tenant(start_server(rate_limits="on", player_limit="3/86400s"))
    actions = ("abort", "move", "resign", "claimDraw", "abort")
    seen = [reason_of(tenant.post, f"matches/none:{action}") for action in actions]
    assert seen == ["MATCH_NOT_FOUND"] * 3 + ["RATE_LIMITED"] * 2
    assert reason_of(tenant.get, "matches") == "OK"


def test_sign_ins_are_counted_exactly_for_each_address(replicas):
    callers = behind_proxy([Caller(replica) for replica in replicas])
    seen = [reason_of(caller.post, "sessions:guest") for caller in callers * 4]
    assert seen == ["OK"] * 6 + ["RATE_LIMITED"] * 2
    assert reason_of(callers[0].post, "sessions:exchange") == "RATE_LIMITED"
    assert reason_of(behind_proxy(callers)[0].post, "sessions:guest") == "OK"


def test_invite_codes_are_counted_exactly_for_each_address_whoever_tries_them(replicas):
    tenant = Tenant(replicas[0])
    tenant.await_on(replicas[1])
    guessers = behind_proxy([tenant.user().via(replica) for replica in replicas])
    seen = [reason_of(each.post, "matches:join", inviteCode="0123456789") for each in guessers * 3]
    assert seen == ["INVITE_NOT_FOUND"] * 4 + ["RATE_LIMITED"] * 2


def test_rules_are_limited_by_address_and_a_large_request_counts_for_more(replicas):
    [light], [heavy] = (behind_proxy([Caller(replicas[0])]) for _ in range(2))
    assert reasons(31, light.get, "games") == ["OK"] * 30 + ["RATE_LIMITED"]
    heavy.post("games/chess:replay", record="1. e4 *" + " " * 100_000)
    assert reason_of(heavy.get, "games") == "RATE_LIMITED"


def test_forwarded_address_from_anyone_else_is_ignored(start_server):
    server = start_server(rate_limits="on", sign_in_limit="2/86400s")
    seen = [reason_of(behind_proxy([Caller(server)])[0].post, "sessions:guest") for _ in range(3)]
    assert seen == ["OK", "OK", "RATE_LIMITED"]


def test_connections_are_counted_across_transports_and_replicas(replicas):
    tenant = Tenant(replicas[0])
    tenant.await_on(replicas[1])
    player = tenant.user()
    remote = player.via(replicas[1])

    def stays_open(caller):
        with Caller(caller.server).socket() as socket:
            socket.send(authenticate={"token": caller.token})
            with contextlib.suppress(TimeoutError):
                while "RATE_LIMITED" not in socket.connection.recv(1):
                    pass
                return False
            return True

    with player.socket() as oldest, player.stream("players/me:watch"):
        with player.socket():
            with refused("RATE_LIMITED", "3 connections"), player.stream("players/me:watch"):
                pass
            eventually(lambda: not stays_open(remote))
        eventually(lambda: stays_open(remote))
        assert "matches" in oldest.call(id=1, listMatches={})


def test_limits_can_be_switched_off(start_server):
    server = start_server(**LIMITS | {"rate_limits": "off"})
    players = [guest(server) for _ in range(10)]
    assert set(reasons(70, players[0].get, "players/me")) == {"OK"}
    with contextlib.ExitStack() as stack:
        sockets = [stack.enter_context(players[0].socket()) for _ in range(5)]
        assert all("matches" in socket.call(id=1, listMatches={}) for socket in sockets)


def reason_in(frame):
    return frame["error"]["details"][0]["reason"] if "error" in frame else "OK"


def test_every_play_frame_counts_once_whether_or_not_it_reaches_a_service(replicas):
    player = Tenant(replicas[0]).user()
    frames = [
        ({"authenticate": {"token": player.token}}, "OK"),
        ({"authenticate": {"token": "x"}}, "TOKEN_INVALID"),
        ({"getMatch": {"match": "x"}}, "INVALID_FIELD"),
        ({"getMatch": {"matchId": "x"}}, "MATCH_NOT_FOUND"),
        ({"unsubscribe": {}}, "OK"),
        ({}, "INVALID_FIELD"),
    ]
    with player.socket() as socket:
        seen = [reason_in(socket.call(id=1, **frame)) for frame, _ in frames * 12]
    assert seen == ([reason for _, reason in frames] * 12)[:59] + ["RATE_LIMITED"] * 13
    with Caller(replicas[0]).socket() as socket:
        assert reason_in(socket.call(authenticate={"token": player.token})) == "RATE_LIMITED"


def test_one_ping_a_second_is_free_and_a_flood_of_them_is_limited(replicas):
    player = Tenant(replicas[0]).user()
    with player.socket() as socket:
        assert socket.call(id=1, ping={}) == {"id": 1, "heartbeat": {}}
        assert reasons(60, player.get, "players/me") == ["OK"] * 59 + ["RATE_LIMITED"]
        eventually(lambda: "heartbeat" in socket.call(id=2, ping={}))
        started = time.monotonic()
        seen = [reason_in(socket.call(id=3, ping={})) for _ in range(50)]
        assert seen.count("OK") <= time.monotonic() - started + 1
        assert set(seen) - {"OK"} == {"RATE_LIMITED"}


def test_limited_player_can_still_end_a_subscription(replicas):
    player = Tenant(replicas[0]).user()
    with player.socket() as socket:
        assert reason_in(socket.call(id=1, watchPlayer={})) == "OK"
        assert reasons(60, player.get, "players/me")[-1] == "RATE_LIMITED"
        assert "unsubscribed" in socket.call(id=1, unsubscribe={})


def test_refused_tokens_count_against_their_address_on_every_transport(replicas):
    stranger, player = behind_proxy([Caller(replicas[0], "x"), Tenant(replicas[0]).user()])

    def on_a_socket():
        headers = {"X-Forwarded-For": stranger.headers["X-Forwarded-For"]}
        with connect(replicas[0].websocket_url, proxy=None, additional_headers=headers) as opened:
            return reason_in(Socket(opened).call(authenticate={"token": "x"}))

    seen = [each for _ in range(16) for each in (reason_of(stranger.get, "matches"), on_a_socket())]
    assert seen == ["TOKEN_INVALID"] * 30 + ["RATE_LIMITED"] * 2
    assert reason_of(player.get, "players/me") == "OK"
