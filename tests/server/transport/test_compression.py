import contextlib
import json
from random import Random

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.extensions.permessage_deflate import (
    ClientPerMessageDeflateFactory,
    PerMessageDeflate,
)
from websockets.frames import Frame, Opcode
from websockets.streams import StreamReader
from websockets.sync.client import connect

from boardhall.v1.play_service_pb2 import PlayRequest, PlayResponse
from boardhall_server.transport.websocket.frames import BINARY, FrameWriter
from tests.api import Socket, guest, play_out, start_match


@contextlib.contextmanager
def deflating(caller, **offer):
    """A signed-in socket, and for each message that it gets: (compressed, size on the wire)."""
    extensions = [ClientPerMessageDeflateFactory(**offer)]
    with connect(caller.server.websocket_url, extensions=extensions, proxy=None) as connection:
        [extension], seen = connection.protocol.extensions, []
        decode = extension.decode

        def note(frame, **limits):
            if frame.opcode is not Opcode.PING:
                seen.append((frame.rsv1, len(frame.data)))
            return decode(frame, **limits)

        extension.decode = note
        socket = Socket(connection)
        socket.call(authenticate={"token": caller.token})
        yield socket, seen


def test_a_large_json_frame_is_compressed_for_each_callers_own_id(server):
    match, (white, _) = start_match(server, "chess")
    with deflating(white) as (socket, seen):
        for call_id in (1, 123456):
            socket.call(id=call_id, watchMatch={"matchId": match["id"]})
        white.move(match, "e4")
        first, second = socket.receive(), socket.receive()
    assert (first["id"], second["id"]) == (1, 123456)
    assert first["matchUpdate"] == second["matchUpdate"]
    assert [compressed for compressed, _ in seen[:5]] == [False, True, True, True, True]
    assert seen[4][1] < len(json.dumps(second)) / 3


def test_a_frame_far_longer_than_the_window_arrives_whole(server):
    player = guest(server)
    created = [player.post("matches", game="chess", metadata={"n": "é" * 900}) for _ in range(40)]
    with deflating(player) as (socket, seen):
        listed = socket.call(id=1, listMatches={"pageSize": 100})["matches"]["matches"]
    assert seen[1][0]
    assert {m["id"]: m["metadata"] for m in listed} == {m["id"]: m["metadata"] for m in created}


def test_a_client_with_a_small_window_gets_no_compression(server):
    match, (white, _) = start_match(server, "chess")
    with deflating(white, server_max_window_bits=9) as (socket, seen):
        assert socket.call(id=1, getMatch={"matchId": match["id"]})["match"]["id"] == match["id"]
        assert not seen[1][0]


@pytest.mark.parametrize("alone", [False, True])
def test_a_frame_refers_to_the_one_before_it_unless_the_client_forbids_that(server, alone):
    match, (white, _) = start_match(server, "chess")
    request = PlayRequest(id=1, list_legal_moves={"match_id": match["id"]}).SerializeToString()
    with deflating(white, server_no_context_takeover=alone) as (socket, seen):
        answers = []
        for _ in range(2):
            socket.connection.send(request)
            answers.append(socket.connection.recv(20))
            assert "unsubscribed" in socket.call(id=2, unsubscribe={})
    assert answers[0] == answers[1]
    assert len(PlayResponse.FromString(answers[1]).legal_moves.moves) == 20
    assert [compressed for compressed, _ in seen[:5]] == [False, True, False, True, False]
    assert seen[3][1] == seen[1][1] if alone else seen[3][1] < seen[1][1] / 5


def test_any_mixture_of_messages_inflates_to_what_was_sent():
    random, inflater = Random(0), PerMessageDeflate(False, False, 15, 15)
    writer = FrameWriter([PerMessageDeflate(True, False, 15, 15)])
    pieces = [random.randbytes(random.randrange(1, 300)) for _ in range(20)]
    for _ in range(500):
        message = b"".join(random.choices(pieces, k=random.choice([0, 1, 3, 25, 30, 600])))
        reader = StreamReader()
        reader.feed_data(writer.frame(BINARY, message))
        with pytest.raises(StopIteration) as parsed:
            next(Frame.parse(reader.read_exact, mask=False, extensions=[inflater]))
        assert parsed.value.value.data == message


def test_hidden_tiles_are_never_compressed_until_the_match_ends(server):
    match, players = start_match(server, "dominoes", visibility="VISIBILITY_PUBLIC")
    match = play_out(match, players, most_moves=20)
    named, path = {"matchId": match["id"]}, f"/v1/matches/{match['id']}"

    def compressed(caller):
        """For each way to read the match, whether its answer was compressed."""
        with deflating(caller) as (socket, seen):
            socket.call(id=1, getMatch=named)
            socket.call(id=2, listEvents=named)
            socket.call(id=3, watchMatch=named | {"afterVersion": 0})
            socket.receive()
        replies = [
            server.http.get(path + rest, headers=caller.headers | {"Accept-Encoding": "gzip"})
            for rest in ("/events", "/frames", ":export")
        ]
        return {is_compressed for is_compressed, _ in seen[1:5]} | {
            "content-encoding" in reply.headers for reply in replies
        }

    assert (compressed(players[0]), compressed(guest(server))) == ({False}, {True})
    with deflating(players[0]) as (socket, seen):
        socket.call(id=1, listMatches={})
        assert not seen[1][0]
    players[1].act(match, "resign")
    assert compressed(players[0]) == {True}


def test_the_size_limit_applies_to_a_frame_after_it_is_inflated(server):
    with deflating(guest(server)) as (socket, _):
        socket.send(id=1, getMatch={"matchId": "x" * 10_000_000})
        with pytest.raises(ConnectionClosed) as closed:
            socket.receive()
    assert closed.value.rcvd.code == 1009


@pytest.mark.parametrize("accept", ["application/json", "application/x-protobuf"])
def test_only_large_rest_answers_are_compressed_and_only_if_asked(server, accept):
    player = guest(server)
    matches = [player.post("matches", game="chess") for _ in range(20)]

    def get(path, encoding):
        headers = player.headers | {"Accept": accept, "Accept-Encoding": encoding}
        return server.http.get(path, headers=headers)

    small = get(f"/v1/matches/{matches[0]['id']}", "gzip")
    large, refusing = get("/v1/matches", "gzip"), get("/v1/matches", "identity")
    encodings = [reply.headers.get("content-encoding") for reply in (small, large, refusing)]
    assert encodings == [None, "gzip", None]
    assert int(large.headers["content-length"]) < len(large.content) / 2
    assert all(match["id"].encode() in large.content for match in matches)
    assert large.headers["access-control-allow-origin"] == "*"


@pytest.mark.parametrize("path", ["/v1/matches", "/openapi.json"])
@pytest.mark.parametrize(
    ("accepted", "used"),
    [("gzip;q=0", None), ("gzip ; q=0.000, br", None), ("br;q=0, gzip;q=0.01", "gzip")],
)
def test_a_weight_of_nought_refuses_gzip(server, path, accepted, used):
    player = guest(server)
    for _ in range(20):
        player.post("matches", game="chess")
    reply = server.http.get(path, headers=player.headers | {"Accept-Encoding": accepted})
    assert reply.headers.get("content-encoding") == used


def test_the_sites_files_are_compressed(server):
    reply = server.http.get("/openapi.json", headers={"Accept-Encoding": "gzip"})
    assert (reply.headers["content-encoding"], reply.json()["openapi"][0]) == ("gzip", "3")
