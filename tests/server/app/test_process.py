import contextlib
import os
import signal
import sys
from http.client import HTTPConnection
from pathlib import Path
from socket import create_connection

import grpc
import pytest
from websockets.exceptions import ConnectionClosed

from boardhall.v1.match_service_pb2 import WatchMatchRequest
from boardhall.v1.match_service_pb2_grpc import MatchServiceStub
from boardhall_server.settings import Settings
from tests.api import grpc_channel, grpc_reason, start_match
from tests.forks import run_boardhall
from tests.servers import FROM_SCRATCH, RedisServer, as_flags, eventually, free_port


def failure_to_start(tmp_path, **options):
    ports = {name: free_port() for name in ("http_port", "grpc_port", "metrics_port")}
    result = run_boardhall("serve", *as_flags(ports | options), cwd=tmp_path)
    assert result.returncode == 2
    assert "Traceback" not in result.stderr
    return result.stderr


def test_public_port_answers_probes_but_shows_no_metrics(server):
    for path in ("/healthz", "/readyz"):
        answer = server.http.get(path)
        assert (answer.text, answer.headers["cache-control"]) == ("ok\n", "no-store")
        assert server.http.head(path).status_code == 200
    assert server.http.get("/metrics").status_code == 404


def test_idle_connection_is_closed_after_the_keep_alive_time(start_server):
    server = start_server(keep_alive_seconds=1, lobby="off")
    with create_connection(("127.0.0.1", server.options["http_port"]), timeout=30) as client:
        client.sendall(b"GET /healthz HTTP/1.1\r\nHost: x\r\n\r\n")
        with client.makefile("rb") as until_closed:
            assert until_closed.read().endswith(b"\r\n\r\nok\n")


def test_sigterm_fails_readiness_keeps_serving_then_tells_streams_to_reconnect(start_server):
    server = start_server(command=FROM_SCRATCH, drain_seconds=2)
    match, (first, second) = start_match(server)
    with second.watch(match) as events, second.socket() as socket, grpc_channel(server) as channel:
        request = WatchMatchRequest(match_id=match["id"])
        stream = MatchServiceStub(channel).WatchMatch(request, metadata=second.metadata)
        next(stream)
        server.process.terminate()
        eventually(lambda: server.probe("/readyz").status_code == 503)
        assert [server.http.get(path).status_code for path in ("/readyz", "/healthz")] == [503, 200]
        assert first.move(match, "a1")["turn"] == 1
        assert list(events)[-1]["error"]["details"][0]["reason"] == "RECONNECT"
        assert socket.receive()["error"]["details"][0]["reason"] == "RECONNECT"
        with pytest.raises(ConnectionClosed, match="1012"):
            socket.receive()
        with pytest.raises(grpc.RpcError) as caught:
            list(stream)
        assert grpc_reason(caught.value) == "RECONNECT"
    assert server.process.wait(20) == 0


@pytest.mark.parametrize("port", ["http_port", "grpc_port", "metrics_port"])
def test_a_port_in_use_is_named(tmp_path, server, redis_url, port):
    message = failure_to_start(tmp_path, redis_url=redis_url, **{port: server.options[port]})
    assert "--" + port.replace("_", "-") in message


def test_another_shard_count_is_refused(tmp_path, server, redis_url):
    assert f"use --shards {Settings().shards}" in failure_to_start(
        tmp_path, redis_url=redis_url, shards=8
    )


def test_a_wrong_password_is_fatal_and_not_repeated(tmp_path):
    with RedisServer(tmp_path, requirepass="right") as redis:
        message = failure_to_start(tmp_path, redis_url=redis.url, redis_password="hunter2")
    assert "refused the sign-in" in message
    assert "hunter2" not in message


def test_a_bad_setting_names_its_flag(tmp_path):
    assert "--http-port" in failure_to_start(tmp_path, http_port=99999)


def test_a_redis_that_evicts_is_warned_of(start_server, own_redis):
    own_redis.command("CONFIG", "SET", "maxmemory-policy", "allkeys-lru")
    assert "noeviction" in start_server(redis_url=own_redis.url).log()


def test_a_frozen_worker_and_an_unfinished_call_neither_hold_up_the_exit_nor_log_an_error(
    start_server,
):
    short_grace = (
        "from boardhall_server.app import process; process._GRACE_SECONDS = 1;"
        "from boardhall_cli.commands.main import app; app()"
    )
    server = start_server(command=(sys.executable, "-c", short_grace))
    match, (player, _) = start_match(server)
    export = f"matches/{match['id']}:export"
    player.get(export)
    against_bot = player.post(
        "matches", game="tictactoe", fixedSeats=True, seats=[{"botLevel": 1}, {"open": True}]
    )
    eventually(lambda: player.match(against_bot)["turn"])
    workers = children_of(server.process.pid, "inside_worker")
    assert len(workers) == 2
    try:
        # A worker at the lowest priority on a busy machine gets next to no time. These get none.
        for worker in workers:
            os.kill(worker, signal.SIGSTOP)
        player.move(against_bot, player.match(against_bot)["legalMoves"][0])
        with contextlib.closing(HTTPConnection("127.0.0.1", server.options["http_port"])) as link:
            link.request("GET", f"/v1/{export}", headers=player.headers)
            assert player.match(match)
            assert server.stop() == 0
            with pytest.raises(ConnectionError):
                link.getresponse()
    finally:
        for worker in workers:
            with contextlib.suppress(ProcessLookupError):
                os.kill(worker, signal.SIGKILL)
    assert '"level": "error"' not in server.log()
    assert "Traceback" not in server.log()


def children_of(parent, running):
    found = []
    for folder in Path("/proc").glob("[0-9]*"):
        with contextlib.suppress(OSError):
            is_child = f"\nPPid:\t{parent}\n" in (folder / "status").read_text()
            if is_child and running in (folder / "cmdline").read_text():
                found.append(int(folder.name))
    return found
