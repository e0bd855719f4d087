import json
import socket

import pytest

from boardhall.v1.match_pb2 import Match
from boardhall.v1.match_service_pb2 import MakeMoveRequest
from tests.api import Caller, refused, start_match


@pytest.fixture(scope="module")
def table(server):
    return start_match(server, "chess")


@pytest.mark.parametrize(
    ("body", "status", "reason", "saying"),
    [
        (b'{"move": {"text": "e4"', 400, "INVALID_FIELD", "not valid JSON"),
        (b"[" * 5000, 400, "INVALID_FIELD", "not valid JSON"),
        (b'{"move": {"text": "\xff"}}', 400, "INVALID_FIELD", "not valid JSON"),
        (b"[]", 400, "INVALID_FIELD", "body: it must be a JSON object"),
        (b"", 400, "INVALID_FIELD", "move: it is required"),
        ({"move": "e4"}, 400, "INVALID_FIELD", "move: it must be a JSON object"),
        ({"move": {"text": 4}}, 400, "INVALID_FIELD", "move.text: it must be a string"),
        ({"move": {"txt": "e4"}}, 400, "INVALID_FIELD", "move.txt: there is no such field"),
        ({"move": {"text": "e4"}, "expectedTurn": "x"}, 400, "INVALID_FIELD", "expectedTurn"),
        ({"move": {"text": "e4"}, "expectedTurn": 2**40}, 400, "INVALID_FIELD", "expectedTurn"),
        ({"move": {"text": "e4"}, "requestId": "r" * 129}, 400, "INVALID_FIELD", "requestId"),
        ({"move": {"text": "e4" + " " * 66_000}}, 413, "TOO_LARGE", "64 KiB"),
        ({"move": {"text": "e4"}, "expectedTurn": 3}, 409, "STALE_TURN", "turn 0"),
        ({"move": {"text": "e5"}}, 400, "ILLEGAL_MOVE", ""),
        ({"move": {"text": "0000"}}, 400, "MALFORMED_MOVE", ""),
        ({"move": {"tictactoe": {"square": "a1"}}}, 400, "MALFORMED_MOVE", "move.chess"),
        ({"move": {"chess": {}}}, 400, "MALFORMED_MOVE", ""),
    ],
)
def test_a_bad_move_gets_its_reason_and_changes_nothing(
    server, table, body, status, reason, saying
):
    match, (white, _) = table
    content = body if isinstance(body, bytes) else json.dumps(body)
    reply = server.http.post(
        f"/v1/matches/{match['id']}:move", content=content, headers=white.headers
    )
    error = reply.json()["error"]
    assert (reply.status_code, error["code"], error["details"][0]["reason"]) == (
        status,
        status,
        reason,
    )
    assert saying in error["message"]
    assert white.match(match)["version"] == match["version"]


def test_a_wrong_turn_comes_before_the_move_itself(table):
    match, (_, black) = table
    with refused("NOT_YOUR_TURN") as refusal:
        black.move(match, "nonsense")
    assert refusal.value.error["status"] == "FAILED_PRECONDITION"


def test_bad_tokens_are_refused(server, table):
    match, (white, _) = table
    for token in ("", "nonsense", white.token[:-4] + "AAAA", white.session["refreshToken"]):
        with refused("TOKEN_INVALID") as refusal:
            Caller(server, token).move(match, "e4")
        assert refusal.value.code == 401


def test_an_endless_body_is_refused_without_being_read(server):
    with socket.create_connection(("127.0.0.1", server.options["http_port"])) as client:
        client.sendall(
            b"POST /v1/sessions:guest HTTP/1.1\r\nHost: x\r\nTransfer-Encoding: chunked\r\n\r\n"
        )
        client.sendall(b"20000\r\n" + b" " * 0x20000 + b"\r\n")
        assert client.recv(4096).startswith(b"HTTP/1.1 413")


@pytest.mark.parametrize(
    ("port", "path"), [("http_port", "/v1/games"), ("metrics_port", "/readyz")]
)
def test_a_client_that_has_ended_its_side_still_gets_an_answer_that_is_ready(server, port, path):
    for _ in range(20):
        with socket.create_connection(("127.0.0.1", server.options[port]), timeout=20) as client:
            client.sendall(f"GET {path} HTTP/1.1\r\nHost: x\r\n\r\n".encode())
            client.shutdown(socket.SHUT_WR)
            assert client.recv(4096).startswith(b"HTTP/1.1 200")


def test_binary_bodies_work(server):
    match, (first, _) = start_match(server)
    reply = server.http.post(
        f"/v1/matches/{match['id']}:move",
        content=MakeMoveRequest(move={"tictactoe": {"square": "b2"}}).SerializeToString(),
        headers=first.headers | {"Content-Type": "application/x-protobuf"},
    )
    assert Match.FromString(reply.content).position == ".../.x./..."


def test_zero_values_are_written_out(table):
    match, (white, _) = table
    view = white.match(match)
    assert (view["yourSeat"], view["turn"], view["activeSeats"], view["offers"]) == (0, 0, [0], [])
    assert view["seats"][0]["index"] == 0


def test_unknown_routes_and_verbs_are_named(server):
    with refused("ROUTE_NOT_FOUND"):
        Caller(server).get("nothing")
    reply = server.http.get("/v1/sessions:guest")
    assert (reply.status_code, reply.headers["allow"]) == (405, "POST")


def test_a_page_on_another_origin_may_call(server):
    origin = {"Origin": "https://example.test"}
    preflight = server.http.options("/v1/matches", headers=origin)
    assert "authorization" in preflight.headers["access-control-allow-headers"]
    for reply in (preflight, server.http.get("/v1/matches", headers=origin)):
        assert reply.headers["access-control-allow-origin"] == "*"
