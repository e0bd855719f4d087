import contextlib
from random import Random

import pytest
from google.protobuf.json_format import MessageToDict

from boardhall.v1.match_service_pb2 import WatchMatchRequest
from boardhall.v1.match_service_pb2_grpc import MatchServiceStub
from boardhall.v1.play_service_pb2 import PlayRequest, PlayResponse
from boardhall.v1.play_service_pb2_grpc import PlayServiceStub
from boardhall_server.games.registry import GAMES
from tests.api import grpc_channel, guest, pick, refused, start_match
from tests.server.features.matches.progress import apply_progress

BLITZ = {"initial": "300s", "increment": "2s"}


def plain(message):
    return MessageToDict(message, always_print_fields_with_no_presence=True)


@contextlib.contextmanager
def over_events(caller, match):
    with caller.watch(match, compact=True) as updates:
        yield updates


@contextlib.contextmanager
def over_json_socket(caller, match):
    with caller.socket() as socket:
        socket.send(id=1, watchMatch={"matchId": match["id"], "compact": True})
        yield (frame["matchUpdate"] for frame in iter(socket.receive, None) if frame["id"])


@contextlib.contextmanager
def over_binary_socket(caller, match):
    with caller.socket() as socket:
        watch = PlayRequest(id=1, watch_match={"match_id": match["id"], "compact": True})
        socket.connection.send(watch.SerializeToString())
        frames = map(PlayResponse.FromString, iter(lambda: socket.connection.recv(20), None))
        yield (plain(frame.match_update) for frame in frames if frame.id)


@contextlib.contextmanager
def over_grpc(caller, match):
    with grpc_channel(caller.server) as channel:
        request = WatchMatchRequest(match_id=match["id"], compact=True)
        updates = MatchServiceStub(channel).WatchMatch(request, metadata=caller.metadata)
        yield (plain(update) for update in updates if not update.heartbeat)


@contextlib.contextmanager
def over_grpc_play(caller, match):
    with grpc_channel(caller.server) as channel:
        watch = PlayRequest(id=1, watch_match={"match_id": match["id"], "compact": True})
        frames = PlayServiceStub(channel).Play(iter([watch]), metadata=caller.metadata)
        yield (plain(frame.match_update) for frame in frames if frame.id)


def settled(match):
    """Without what depends on the moment at which the view was made."""
    seats = [
        {**seat, "clock": None} if seat["clock"]["running"] else seat for seat in match["seats"]
    ]
    return {**match, "serverTime": None, "seats": seats}


@pytest.mark.parametrize(
    "watch", [over_events, over_json_socket, over_binary_socket, over_grpc, over_grpc_play]
)
@pytest.mark.parametrize("game", GAMES)
def test_moves_through_any_replica_arrive_as_progress(server, other_server, game, watch):
    match, players = start_match(server, game, timeControl=BLITZ)
    random = Random(0)
    with watch(players[0], match) as updates:
        held = next(updates)["match"]
        for replica in (server, other_server, other_server, server):
            mover = players[held["activeSeats"][0]].via(replica)
            plays_on = [move for move in mover.match(match)["legalMoves"] if move != "drop"]
            mover.move(match, pick(plays_on, random))
            update = next(updates)
            assert "match" not in update
            assert update["events"][0]["version"] == held["version"] + 1
            held = apply_progress(held, update["progress"])
            assert settled(held) == settled(players[0].match(match))


def test_any_change_but_play_sends_a_whole_match(server):
    match, (white, black) = start_match(server, "chess")
    with white.watch(match, compact=True) as updates:

        def form():
            [name] = next(updates).keys() & {"match", "progress"}
            return name

        assert form() == "match"
        white.move(match, "f3")
        assert form() == "progress"
        white.act(match, "offer", kind="OFFER_KIND_DRAW")
        assert form() == "match"
        black.move(match, "e5")  # which makes the offer lapse
        assert form() == "match"
        with black.watch(match):
            assert form() == "match"
            white.move(match, "g4")
            assert form() == "progress"
            black.move(match, "Qh4#")
            assert form() == "match"


def test_a_stream_that_did_not_ask_gets_no_progress_beside_one_that_did(server):
    match, (first, _) = start_match(server, visibility="VISIBILITY_PUBLIC")
    with guest(server).watch(match) as whole, guest(server).watch(match, compact=True) as compact:
        assert "progress" not in next(whole) | next(compact)
        first.move(match, "a1")
        assert next(whole).keys() ^ next(compact).keys() == {"match", "progress"}


def test_a_resumed_compact_stream_gets_the_missed_events_and_then_a_whole_match(server):
    match, (first, _) = start_match(server)
    first.move(match, "a1")
    with first.watch(match, compact=True, afterVersion=match["version"]) as updates:
        assert next(updates)["events"][0]["moved"]["text"] == "a1"
        assert next(updates)["match"]["turn"] == 1


def test_a_compact_answer_has_only_id_status_version_and_turn(server):
    match, (first, _) = start_match(server)
    answer = first.move(match, "a1", compact=True)
    version = match["version"] + 1
    assert answer == {"id": match["id"], "status": match["status"], "version": version, "turn": 1}


@pytest.mark.parametrize("compact", [True, False])
def test_a_retry_may_ask_for_the_other_form_of_answer(server, compact):
    match, (first, _) = start_match(server)
    first.move(match, "a1", requestId="r", compact=compact)
    again = first.move(match, "a1", requestId="r", compact=not compact)
    assert (again["turn"], "position" in again) == (1, compact)
    with refused("REQUEST_ID_REUSED"):
        first.move(match, "b2", requestId="r", compact=compact)
