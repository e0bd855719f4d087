from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.api import RefusedError, guest, play, play_out, refused, start_match

# White has more than 50 moves here.
OPEN_BOARD = "7k/6pp/8/8/2Q1Q3/8/1R3R2/K7 w - - 0 1"


def race(calls):
    def attempt(call):
        try:
            return call()
        except RefusedError as refusal:
            return refusal.reason

    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(attempt, calls))


def versions(messages, until):
    seen = []
    for message in messages:
        seen += [event["version"] for event in message["events"]]
        if seen and seen[-1] >= until:
            return seen, message["resumeToken"]
    raise AssertionError("the stream ended")


def test_players_alternate_between_replicas(server, other_server):
    match, players = start_match(server, "chess")
    for ply, text in enumerate(["f3", "e5", "g4", "Qh4#"]):
        match = players[ply % 2].via([server, other_server][ply // 2]).move(match, text)
    assert match["outcome"]["reason"] == "END_REASON_CHECKMATE"


@pytest.mark.parametrize(
    ("guard", "reason"), [({}, "NOT_YOUR_TURN"), ({"expectedTurn": 0}, "STALE_TURN")]
)
def test_of_50_racing_moves_exactly_one_lands(server, other_server, guard, reason):
    match, (white, _) = start_match(server, "chess", position=OPEN_BOARD)
    quiet = [move for move in white.match(match)["legalMoves"] if move[3] != "8"][:50]
    assert len(quiet) == 50
    results = race(
        [
            lambda text=text, at=at: white.via([server, other_server][at % 2]).move(
                match, text, **guard
            )
            for at, text in enumerate(quiet)
        ]
    )
    [landed] = [result for result in results if result != reason]
    moves = [event["moved"]["text"] for event in white.events(match) if "moved" in event]
    assert moves == [landed["lastMove"]["text"]]


def test_50_copies_of_one_request_all_succeed_and_play_once(server, other_server):
    match, (first, _) = start_match(server)
    results = race(
        [
            lambda at=at: first.via([server, other_server][at % 2]).move(
                match, "b2", requestId="one", expectedTurn=0, entropy=str(at)
            )
            for at in range(50)
        ]
    )
    assert [result["turn"] for result in results] == [1] * 50
    assert sum("moved" in event for event in first.events(match)) == 1


def test_50_copies_of_one_create_make_one_match(server, other_server):
    player = guest(server)
    callers = [player, player.via(other_server)] * 25
    results = race([lambda c=c: c.post("matches", game="chess", requestId="one") for c in callers])
    assert {result["id"] for result in results} == {
        m["id"] for m in player.get("matches")["matches"]
    }
    assert len({result["fairness"]["seedHash"] for result in results}) == 1
    with refused("REQUEST_ID_REUSED"):
        player.post("matches", game="draughts", requestId="one")


def test_of_many_who_race_for_the_last_seat_one_gets_it(server, other_server):
    code = guest(server).post("matches", game="chess")["inviteCode"]
    callers = [guest(each) for each in [server, other_server] * 5]
    results = race([lambda c=c: c.post("matches:join", inviteCode=code) for c in callers])
    assert results.count("MATCH_FULL") == 9


def test_calls_on_one_match_through_one_replica_take_turns_rather_than_conflict(start_server):
    server = start_server()
    match, (player, _) = start_match(server)
    with player.socket() as socket:
        for number in range(1, 61):
            socket.send(id=number, updateSeat={"matchId": match["id"], "autoRoll": number % 2 > 0})
        assert [socket.receive()["match"]["version"] for _ in range(60)] == list(range(4, 64))
    assert "boardhall_commit_conflicts_total 0.0" in server.probe("/metrics").text


def test_a_repeat_comes_before_every_other_check_and_belongs_to_its_caller(server, other_server):
    match, (first, second) = start_match(server)
    first.move(match, "a1", requestId="r", expectedTurn=0)
    with refused("REQUEST_ID_REUSED"):
        first.via(other_server).move(match, "b2", requestId="r", expectedTurn=0)
    second.move(match, "b2", requestId="r")
    with refused("REQUEST_ID_REUSED"):
        first.move(match, "c3", requestId="r")
    second.act(match, "resign")
    again = first.via(other_server).move(match, "a1", requestId="r", expectedTurn=0)
    assert (again["status"], again["turn"]) == ("MATCH_STATUS_FINISHED", 2)
    with refused("MATCH_NOT_ACTIVE"):
        second.move(match, "nonsense", expectedTurn=0)


def test_a_refusal_is_never_given_from_a_stale_cache(server, other_server):
    match, (first, second) = start_match(server)
    first.move(match, "a1")
    second.via(other_server).move(match, "b2")
    assert first.move(match, "c3", expectedTurn=2)["turn"] == 3


def test_a_watcher_sees_each_event_once_in_order_across_a_reconnect(server, other_server):
    match, players = start_match(server, "dominoes")
    watcher = players[0].via(other_server)
    with watcher.watch(match, afterVersion=0) as stream:
        match = play_out(match, players, most_moves=10)
        seen, token = versions(stream, match["version"])
    match = play_out(match, players, most_moves=10)
    with ThreadPoolExecutor(1) as pool:
        rest = pool.submit(play_out, match, players)
        with watcher.watch(match, headers={"Last-Event-ID": token}) as stream:
            seen += versions(stream, rest.result()["version"])[0]
    assert seen == list(range(1, rest.result()["version"] + 1))


def test_a_stream_gives_missed_events_then_the_match_then_live_changes(server, other_server):
    match, players = start_match(server)
    play(match, players, "a1 b2")
    with players[0].via(other_server).watch(match, afterVersion=match["version"]) as stream:
        missed, current = next(stream), next(stream)
        assert [event["moved"]["text"] for event in missed["events"]] == ["a1", "b2"]
        assert "match" not in missed
        assert (current["events"], len(current["match"]["legalMoves"])) == ([], 7)
        play(match, players, "c3")
        live = next(stream)
        assert live["events"][0]["version"] == live["match"]["version"] == match["version"] + 3


def test_a_watcher_keeps_its_own_view_through_the_lot(server, other_server):
    for _ in range(6):
        creator = guest(server)
        match = creator.post("matches", game="dominoes")
        with creator.via(other_server).watch(match) as stream:
            next(stream)
            guest(server).post("matches:join", inviteCode=match["inviteCode"])
            started = next(stream)["match"]
        own = creator.match(match)
        assert (started["yourSeat"], started["state"]) == (own["yourSeat"], own["state"])


@pytest.mark.parametrize("token", ["2-12345", "99-12345"])
def test_a_resume_token_from_a_history_that_was_lost_gets_a_reset(server, token):
    match, players = start_match(server)
    with players[0].watch(match, resumeToken=token) as stream:
        first = next(stream)
    assert (first["reset"], first["events"], first["match"]["id"]) == (True, [], match["id"])
