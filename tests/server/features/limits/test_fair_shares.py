"""What one caller can do within the default limits, and what that leaves for others."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.api import Caller, guest, play, refused, start_match
from tests.server.features.apps.tenants import WIN_FOR_X, reason_of, separate_server
from tests.server.features.limits.test_limits import reason_in
from tests.servers import Server


@pytest.fixture(scope="module")
def replicas(tmp_path_factory, redis_url):
    folder = tmp_path_factory.mktemp("server")
    with (
        separate_server(folder, redis_url, rate_limits="on") as first,
        Server(folder, **first.store, rate_limits="on") as second,
    ):
        yield first, second


def at_once(sockets, count, **frame):
    """Send the frame this often on each socket, and only then read the answers."""
    for number in range(1, count + 1):
        for socket in sockets:
            socket.send(id=number, **frame)
    return Counter(reason_in(socket.receive()) for socket in sockets for _ in range(count))


def test_creates_at_the_same_moment_on_two_replicas_stop_at_exactly_the_limit(replicas):
    player = guest(replicas[0])
    with player.socket() as here, player.via(replicas[1]).socket() as there:
        seen = at_once([here, there], 140, createMatch={"game": "tictactoe"})
    assert seen == {"OK": 200, "TOO_MANY_MATCHES": 80}


def test_matches_that_end_at_once_still_count_as_new_ones(start_server):
    player = guest(start_server(rate_limits="on", match_limit="3/86400s"))
    first = player.post("matches", game="chess", ttl="0.1s", requestId="r")
    player.post("tickets", game="chess")
    match = player.post("matches", game="chess", seats=[{}, {"botLevel": 1}])
    player.act(match, "resign")
    with refused("RATE_LIMITED", "new matches"):
        player.post("matches", game="chess", ttl="0.1s")
    assert reason_of(player.post, "tickets", game="draughts") == "RATE_LIMITED"
    assert reason_of(player.act, match, "offer", kind="OFFER_KIND_REMATCH") == "RATE_LIMITED"
    assert player.post("matches", game="chess", ttl="0.1s", requestId="r")["id"] == first["id"]


def test_large_pages_use_up_a_callers_work_but_never_stop_their_moves(start_server):
    server = start_server(rate_limits="on", work_limit="600/86400s")
    match, players = start_match(server)
    for _ in range(4):
        with guest(server).socket() as socket:
            public = {"game": "chess", "visibility": "VISIBILITY_PUBLIC"}
            assert at_once([socket], 25, createMatch=public) == {"OK": 25}
    with players[0].socket() as socket:
        for _ in range(500):
            answer = socket.call(id=1, listMatches={"public": True, "pageSize": 100})
            if "error" in answer:
                break
    assert "milliseconds of CPU" in answer["error"]["message"]
    assert players[0].move(match, "a1")["turn"] == 1
    assert reason_of(players[1].get, "matches") == "OK"


def test_a_move_is_answered_before_a_backlog_of_reads(replicas):
    match, (first, _) = start_match(replicas[0])
    with first.socket() as socket:
        for number in range(1, 201):
            socket.send(id=number, listMatches={})
        socket.send(id=999, makeMove={"matchId": match["id"], "move": {"text": "a1"}})
        order = [socket.receive()["id"] for _ in range(201)]
    assert order.index(999) < 190


def test_an_apps_limit_does_not_stop_its_players_moves(start_server):
    server = start_server(rate_limits="on", app_limit="10/86400s")
    match, players = start_match(server)
    flooder = guest(server)
    assert [reason_of(flooder.get, "matches") for _ in range(10)][-1] == "RATE_LIMITED"
    assert play(match, players, WIN_FOR_X)["status"] == "MATCH_STATUS_FINISHED"


def test_large_replays_are_refused_early_and_leave_the_addresss_sessions_alone(start_server):
    server = start_server(rate_limits="on", address_limit="100/86400s")
    player, anyone = guest(server), Caller(server)

    def replay(_):
        return reason_of(anyone.post, "games/chess:replay", record="1. e4 *" + " " * 400_000)

    with ThreadPoolExecutor(20) as pool:
        seen = Counter(pool.map(replay, range(20)))
    assert seen["OK"] + seen["RATE_LIMITED"] == 20
    assert 1 <= seen["OK"] <= 8
    assert anyone.post("sessions:refresh", refreshToken=player.session["refreshToken"])
