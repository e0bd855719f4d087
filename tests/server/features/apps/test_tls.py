import json
import ssl

import grpc
import httpx
import pytest
from websockets.sync.client import connect

from boardhall.v1.rules_service_pb2 import ListGamesRequest
from boardhall.v1.rules_service_pb2_grpc import RulesServiceStub
from tests.api import grpc_channel
from tests.server.features.apps.certificates import self_signed


def test_both_public_ports_speak_tls_and_nothing_else(start_server, tmp_path):
    certificate, key = self_signed(tmp_path)
    server = start_server(tls_cert=certificate, tls_key=key)
    trust = ssl.create_default_context(cafile=certificate)

    with httpx.Client(verify=trust, trust_env=False, timeout=30) as client:
        url = server.url.replace("http:", "https:") + "/v1/sessions:guest"
        session = client.post(url, json={}).json()
    with connect(server.websocket_url.replace("ws:", "wss:"), ssl=trust, proxy=None) as socket:
        socket.send(json.dumps({"authenticate": {"token": session["accessToken"]}}))
        assert json.loads(socket.recv(20))["authenticated"]["playerId"] == session["player"]["id"]
    credentials = grpc.ssl_channel_credentials(certificate.read_bytes())
    with grpc.secure_channel(
        server.grpc_address, credentials, [("grpc.enable_http_proxy", 0)]
    ) as channel:
        assert len(RulesServiceStub(channel).ListGames(ListGamesRequest(), timeout=30).games) == 5

    with pytest.raises(httpx.TransportError):
        server.http.get("/v1/games")
    with grpc_channel(server) as channel, pytest.raises(grpc.RpcError) as caught:
        RulesServiceStub(channel).ListGames(ListGamesRequest(), timeout=30)
    assert caught.value.code() == grpc.StatusCode.UNAVAILABLE
