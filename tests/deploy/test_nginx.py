"""deploy/nginx.conf in a real nginx. Only its ports and its certificate are changed."""

import json
import socket
import ssl
import subprocess

import grpc
import httpx
import pytest
from websockets.sync.client import connect

from boardhall.v1.match_service_pb2 import MakeMoveRequest, WatchMatchRequest
from boardhall.v1.match_service_pb2_grpc import MatchServiceStub
from boardhall.v1.session_service_pb2 import CreateGuestSessionRequest
from boardhall.v1.session_service_pb2_grpc import SessionServiceStub
from tests.api import Socket, grpc_reason, start_match
from tests.deploy.chart import ROOT
from tests.resources import program
from tests.server.features.apps.certificates import self_signed
from tests.server.features.apps.tenants import separate_server
from tests.server.transport import connect_calls
from tests.servers import eventually, free_port, pool_to

SIGN_INS = 12
GRPC_HOST = "grpc.example.com"
MAIN = """
daemon off; master_process off; pid nginx.pid; events {}
http {
    access_log off;
    client_body_temp_path body; proxy_temp_path proxy;
    fastcgi_temp_path fastcgi; uwsgi_temp_path uwsgi; scgi_temp_path scgi;
    include boardhall.conf;
}
"""


class Proxy:
    """Stands in for a `Server`, for callers that come through nginx."""

    def __init__(self, server, port, certificate):
        self.server, self.port, self._certificate = server, port, certificate
        # The certificate has the gRPC host's name. Any other name leads to the first `server`.
        self.tls = ssl.create_default_context(cafile=certificate)
        self.tls.check_hostname = False
        self.http = self.client("127.0.0.2")
        trust = {"ssl_context": self.tls, "assert_hostname": False}
        self.pool = pool_to(f"https://127.0.0.1:{port}", source_address=("127.0.0.2", 0), **trust)

    def client(self, address):
        transport = httpx.HTTPTransport(verify=self.tls, local_address=address)
        return httpx.Client(
            base_url=f"https://127.0.0.1:{self.port}", transport=transport, timeout=30
        )

    def channel(self):
        options = [("grpc.ssl_target_name_override", GRPC_HOST), ("grpc.enable_http_proxy", 0)]
        trust = grpc.ssl_channel_credentials(self._certificate.read_bytes())
        return grpc.secure_channel(f"127.0.0.1:{self.port}", trust, options)


@pytest.fixture(scope="module")
def proxy(tmp_path_factory, redis_url):
    folder, port = tmp_path_factory.mktemp("nginx"), free_port()
    certificate, _ = self_signed(folder, GRPC_HOST)
    options = {"rate_limits": "on", "sign_in_limit": f"{SIGN_INS}/99999s"}
    with separate_server(folder, redis_url, trusted_proxies="127.0.0.1", **options) as server:
        example = (ROOT / "deploy/nginx.conf").read_text()
        for given, ours in {
            "127.0.0.1:8080;": server.url.removeprefix("http://") + ";",
            "127.0.0.1:50051;": server.grpc_address + ";",
            "listen 443": f"listen 127.0.0.1:{port}",
            "/etc/ssl/boardhall": str(folder),
        }.items():
            assert given in example
            example = example.replace(given, ours)
        (folder / "boardhall.conf").write_text(example)
        (folder / "nginx.conf").write_text(MAIN)

        def is_listening():
            assert nginx.poll() is None
            with socket.socket() as probe:
                return probe.connect_ex(("127.0.0.1", port)) == 0

        command = [program("nginx"), "-p", folder, "-c", "nginx.conf", "-e", "stderr"]
        with subprocess.Popen(command) as nginx:
            try:
                eventually(is_listening)
                with (running := Proxy(server, port, certificate)).http, running.pool:
                    yield running
            finally:
                nginx.terminate()


def test_rest_events_and_the_websocket_pass_without_delay(proxy):
    assert proxy.http.get("/readyz").text == "ok\n"
    match, (first, second) = start_match(proxy)
    url = f"wss://127.0.0.1:{proxy.port}/v1/play"
    with second.watch(match) as events, connect(url, ssl=proxy.tls, proxy=None) as connection:
        assert next(events)["match"]["turn"] == 0
        socket = Socket(connection)
        assert "authenticated" in socket.call(authenticate={"token": first.token})
        socket.call(id=1, makeMove={"matchId": match["id"], "move": {"text": "b2"}})
        assert any(update["match"]["turn"] == 1 for update in events)


@pytest.mark.parametrize(("unary", "streaming"), [("json", "connect+json"), ("grpc-web",) * 2])
def test_connect_and_grpc_web_pass_on_the_http_host(proxy, unary, streaming):
    match, (first, second) = start_match(proxy)
    named = {"matchId": match["id"]}
    with connect_calls.opened(second, "WatchMatch", streaming, named) as updates:
        assert next(iter(updates)).match.turn == 0
        move = named | {"move": {"text": "b2"}}
        assert connect_calls.call(first, "MakeMove", unary, move).reason == "OK"
        assert any(update.match.turn == 1 for update in updates)
    assert connect_calls.call(first, "MakeMove", unary, move).reason == "NOT_YOUR_TURN"


def test_long_cookie_passes(proxy):
    cookie = {"cookie": "a=" + "b" * 9000}
    assert proxy.http.get("/v1/games", headers=cookie).status_code == 200
    url = f"wss://127.0.0.1:{proxy.port}/v1/play"
    with connect(url, ssl=proxy.tls, proxy=None, additional_headers=cookie) as connection:
        assert connection.response.status_code == 101


def test_grpc_calls_and_streams_pass(proxy):
    match, (first, second) = start_match(proxy)
    with proxy.channel() as channel:
        matches = MatchServiceStub(channel)
        request = WatchMatchRequest(match_id=match["id"])
        updates = matches.WatchMatch(request, metadata=second.metadata, timeout=30)
        assert next(updates).match.turn == 0
        move = MakeMoveRequest(match_id=match["id"], move={"text": "b2"})
        matches.MakeMove(move, metadata=first.metadata, timeout=30)
        assert any(update.match.turn == 1 for update in updates)
        with pytest.raises(grpc.RpcError) as refusal:
            matches.MakeMove(move, metadata=first.metadata, timeout=30)
        assert grpc_reason(refusal.value) == "NOT_YOUR_TURN"


def test_file_past_the_default_limit_of_nginx_reaches_the_server(proxy):
    body = json.dumps({"record": "1. e4 *"}) + " " * 2**21
    assert proxy.http.post("/v1/games/chess:replay", content=body).status_code == 200


def test_each_caller_has_its_own_limit_and_cannot_forge_an_address(proxy):
    def statuses(address, count):
        with proxy.client(address) as http:
            forged = [{"x-forwarded-for": f"198.51.100.{number}"} for number in range(count)]
            return [http.post("/v1/sessions:guest", headers=each).status_code for each in forged]

    assert statuses("127.0.0.3", SIGN_INS + 1) == [200] * SIGN_INS + [429]
    assert statuses("127.0.0.4", 1) == [200]


def test_grpc_caller_cannot_forge_an_address(proxy):
    """It calls from nginx's own address, which is trusted: only nginx can stop the forgery."""
    with proxy.channel() as channel:

        def sign_in(number):
            forged = [("x-forwarded-for", f"198.51.100.{number}")]
            stub = SessionServiceStub(channel)
            stub.CreateGuestSession(CreateGuestSessionRequest(), metadata=forged, timeout=30)

        for number in range(SIGN_INS):
            sign_in(number)
        with pytest.raises(grpc.RpcError) as refusal:
            sign_in(SIGN_INS)
    assert grpc_reason(refusal.value) == "RATE_LIMITED"
