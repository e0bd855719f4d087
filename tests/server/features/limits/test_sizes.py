"""An oversized request is refused from its first bytes: these never send the rest."""

import http.client
import json
import struct

import grpc
import pytest
from websockets.exceptions import ConnectionClosedError

from boardhall.v1.rules_service_pb2 import EvaluateRequest, ReplayRequest
from boardhall.v1.rules_service_pb2_grpc import RulesServiceStub
from tests.api import Caller, grpc_channel, grpc_reason, guest, refused

KIB = 1024
LIMITS = [("/v1/sessions:guest", 64 * KIB), ("/v1/games/chess:replay", 4096 * KIB)]


def answer_to_start_of(server, path, header, sent=b""):
    connection = http.client.HTTPConnection("127.0.0.1", server.options["http_port"], timeout=20)
    try:
        connection.putrequest("POST", path)
        connection.putheader(*header)
        connection.endheaders(sent)
        response = connection.getresponse()
        return response.status, json.load(response)["error"]["details"][0]["reason"]
    finally:
        connection.close()


@pytest.mark.parametrize(("path", "limit"), LIMITS)
def test_declared_length_past_the_limit_is_refused_before_any_body(server, path, limit):
    assert answer_to_start_of(server, path, ("Content-Length", limit + 1)) == (413, "TOO_LARGE")
    assert server.http.post(path, content=b"{}".ljust(limit)).status_code != 413


@pytest.mark.parametrize(("path", "limit"), LIMITS)
def test_chunked_body_is_refused_as_it_passes_the_limit(server, path, limit):
    start = b"%x\r\n%b" % (2**30, b" " * (limit + 1))
    header = ("Transfer-Encoding", "chunked")
    assert answer_to_start_of(server, path, header, start) == (413, "TOO_LARGE")


def test_body_is_not_waited_for_from_a_caller_without_a_token(server):
    answer = answer_to_start_of(server, "/v1/matches", ("Content-Length", 100))
    assert answer == (401, "TOKEN_INVALID")


def test_websocket_frame_past_the_limit_is_refused_by_its_header(server):
    with guest(server).socket() as socket:
        socket.connection.socket.sendall(struct.pack("!BBQI", 0x81, 0xFF, 64 * KIB + 1, 0))
        with pytest.raises(ConnectionClosedError) as caught:
            socket.receive()
    assert caught.value.rcvd.code == 1009


def test_grpc_message_past_the_limit_is_refused(server):
    with grpc_channel(server) as channel:
        rules = RulesServiceStub(channel)
        with pytest.raises(grpc.RpcError) as caught:
            rules.Evaluate(EvaluateRequest(game="chess", position="x" * 64 * KIB))
        assert grpc_reason(caught.value) == "TOO_LARGE"
        with pytest.raises(grpc.RpcError) as caught:
            rules.Replay(ReplayRequest(game="chess", record="x" * 16384 * KIB))
        assert caught.value.code() == grpc.StatusCode.RESOURCE_EXHAUSTED


def test_counts_past_their_limits_are_refused_by_name(server):
    anyone = Caller(server)
    with refused("INVALID_FIELD", "displayName"):
        anyone.post("sessions:guest", displayName="n" * 65)
    record = "1. e4 " + "(1. d4 " * 201 + ")" * 201 + " *"
    [replayed] = anyone.post("games/chess:replay", record=record)["records"]
    assert "200" in replayed["error"]["message"]
