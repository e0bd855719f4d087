import time
from concurrent.futures import ThreadPoolExecutor

import jwt
import pytest

from boardhall_server.errors import ConfigurationError
from boardhall_server.features.accounts.tokens import AccessTokens
from boardhall_server.settings import Settings
from tests.api import Caller, guest, refused
from tests.server.features.apps.tenants import Tenant, last_words, reason_of, refresh

OLD_SECRET, NEW_SECRET = "o" * 32, "n" * 32


@pytest.fixture(scope="module")
def tenant(server):
    return Tenant(server)


def test_same_external_id_is_one_player_however_many_ask_at_once(tenant, other_server):
    tenant.await_on(other_server)

    def issue(key):
        return key.post("sessions:issue", externalId="crowd")["player"]["id"]

    with ThreadPoolExecutor(8) as threads:
        assert len(set(threads.map(issue, [tenant, tenant.via(other_server)] * 8))) == 1


def test_issue_renames_only_when_it_is_given_a_name(tenant):
    names = [
        tenant.user("named", name).session["player"]["displayName"] for name in ("A", "", " B ")
    ]
    assert names == ["A", "A", "B"]


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({}, "externalId"),
        ({"externalId": "x" * 513}, "externalId"),
        ({"externalId": "x", "displayName": "é" * 65}, "displayName"),
    ],
)
def test_issue_names_the_field_that_is_wrong(tenant, body, field):
    with refused("INVALID_FIELD", field):
        tenant.post("sessions:issue", **body)


def test_revoking_ends_one_session_on_every_replica(server, other_server, tenant):
    tenant.await_on(other_server)
    phone, laptop = tenant.user("two-devices"), tenant.user("two-devices")
    assert refresh(phone, other_server).session["refreshToken"] == phone.session["refreshToken"]
    for _ in range(2):
        Caller(server).post("sessions:revoke", refreshToken=phone.session["refreshToken"])
    assert reason_of(refresh, phone, other_server) == "TOKEN_INVALID"
    assert refresh(laptop).id == phone.id


def test_one_kind_of_token_never_serves_as_another(server, tenant):
    player = tenant.user()
    token = player.session["refreshToken"]
    assert reason_of(Caller(server, token).get, "matches") == "TOKEN_INVALID"
    for wrong in (player.token, tenant.token, token.replace(tenant.app, "default"), ""):
        with refused("TOKEN_INVALID"):
            Caller(server).post("sessions:refresh", refreshToken=wrong)


def test_forged_access_token_is_refused(server):
    claims = jwt.decode(guest(server).token, options={"verify_signature": False})
    for token in (jwt.encode(claims, None, "none"), jwt.encode(claims, OLD_SECRET), "bhk_guess"):
        assert reason_of(Caller(server, token).get, "matches") == "TOKEN_INVALID"


def test_secret_is_rotated_without_signing_anyone_out(start_server):
    first = start_server()
    second = start_server(token_secrets=f"{NEW_SECRET},generated")
    third = start_server(token_secrets=f"{OLD_SECRET},{NEW_SECRET}")
    player = guest(first)
    assert reason_of(player.via(second).get, "matches") == "OK"
    assert reason_of(refresh(player, second).via(third).get, "matches") == "OK"
    assert reason_of(player.via(third).get, "matches") == "TOKEN_INVALID"
    assert refresh(player, third).get("players/me")["id"] == player.id


def test_short_secret_is_refused():
    with pytest.raises(ConfigurationError, match="32 characters"):
        AccessTokens(Settings(token_secrets=f"{NEW_SECRET},short"), None)


def test_stream_ends_with_its_token_unless_it_is_given_a_newer_one(start_server):
    server = start_server(token_secrets=NEW_SECRET, heartbeat_seconds=3600)
    player = guest(server)
    claims = jwt.decode(player.token, options={"verify_signature": False})
    brief = Caller(server, jwt.encode(claims | {"exp": int(time.time()) + 5}, NEW_SECRET))
    with (
        brief.socket() as renewed,
        brief.socket() as left,
        brief.stream("players/me:watch") as news,
    ):
        renewed.call(authenticate={"token": player.token})
        assert last_words(news) == "TOKEN_EXPIRED"
        assert left.receive()["error"]["details"][0]["reason"] == "TOKEN_EXPIRED"
        assert "matches" in renewed.call(id=1, listMatches={})
    assert reason_of(brief.get, "matches") == "TOKEN_EXPIRED"
