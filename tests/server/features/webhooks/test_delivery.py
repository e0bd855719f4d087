import os
from collections import Counter
from datetime import UTC, datetime, timedelta

import pytest
from standardwebhooks.webhooks import WebhookVerificationError

from boardhall.v1.webhook_service_pb2 import WebhookEvent
from boardhall_server.features.apps.directory import AppDirectory
from boardhall_server.features.apps.model import FIRST_WEBHOOK_TYPES
from boardhall_server.features.webhooks.jobs import MOST_AT_ONCE, MOST_FOR_A_PLAYER
from boardhall_server.features.webhooks.model import LIFE
from boardhall_server.features.webhooks.store import DeliveryStore
from boardhall_server.settings import StoreSettings
from boardhall_server.storage.documents import write_past_limit
from boardhall_server.storage.storage import open_storage
from tests.api import play, refused
from tests.server.features.apps.tenants import (
    WIN_FOR_X,
    Tenant,
    apps,
    from_now,
    reason_of,
    separate_server,
)
from tests.server.features.webhooks.receiver import Receiver
from tests.servers import FROM_SCRATCH, eventually

WHOLE_MATCH = {"match.started": 1, "match.turn_due": 5, "match.finished": 1}
PENDING, FAILED = "DELIVERY_STATUS_PENDING", "DELIVERY_STATUS_FAILED"


@pytest.fixture(scope="module")
def hooked(tmp_path_factory, redis_url):
    """It makes three attempts, and waits long for each."""
    options = {
        "private_webhooks": "on",
        "webhook_retry_seconds": "0.1,0.1",
        "webhook_timeout_seconds": 60,
    }
    with separate_server(tmp_path_factory.mktemp("server"), redis_url, **options) as running:
        yield running


@pytest.fixture
def receiver():
    with Receiver() as running:
        yield running


def tenant_for(server, receiver, *types):
    flags = [word for name in types or FIRST_WEBHOOK_TYPES for word in ("--webhook-type", name)]
    return Tenant(server, "--webhook-url", receiver.url + "/hook?k=1", *flags)


def whole_match(tenant):
    players = [tenant.user(), tenant.user()]
    return play(tenant.match_of(*players), players, WIN_FOR_X)


def deliveries(tenant, **query):
    return tenant.get("deliveries", **{"pageSize": 100} | query)["deliveries"]


def drained(tenant):
    eventually(lambda: not deliveries(tenant), 60)


def test_a_first_webhook_and_rating_import_nothing_which_would_stall_moves(start_server, receiver):
    env = os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}
    server = start_server(command=FROM_SCRATCH, env=env, private_webhooks="on")
    tenant = tenant_for(server, receiver)
    players = [tenant.user(), tenant.user()]
    match = play(tenant.match_of(*players, rated=True), players, WIN_FOR_X)
    eventually(lambda: "ratingChange" in str(tenant.match(match)["outcome"]))
    drained(tenant)
    at_start, later = server.log().split('"serving"')
    assert "import time" in at_start
    assert len(receiver.accepted()) == 7
    assert [line for line in later.splitlines() if line.startswith("import time")] == []


def test_each_kind_of_event_arrives_signed_and_shows_what_a_spectator_sees(hooked, receiver):
    tenant = tenant_for(hooked, receiver)
    host, friend = tenant.user("host"), tenant.user("friend")
    seats = [{"open": True}, {"playerId": friend.id}]
    match = host.post("matches", game="dominoes", seats=seats, fixedSeats=True, metadata={"a": "é"})
    match = friend.post("matches:join", matchId=match["id"])
    host.act(match, "resign")
    drained(tenant)

    events = {a.event["type"]: a.verified(tenant.webhook_secret) for a in receiver.attempts}
    assert {name: (e["match"]["status"][13:], e.get("seat")) for name, e in events.items()} == {
        "match.invitation": ("WAITING", 1),
        "match.started": ("ACTIVE", None),
        "match.turn_due": ("ACTIVE", match["activeSeats"][0]),
        "match.finished": ("FINISHED", None),
    }
    shown = events["match.turn_due"]["match"]
    assert [seat["player"]["externalId"] for seat in shown["seats"]] == ["host", "friend"]
    assert shown["metadata"] == {"a": "é"}
    assert shown["state"]["dominoes"]["hand"] == shown["legalMoves"] == []
    assert shown["inviteCode"] == shown["fairness"]["seed"] == ""
    for attempt in receiver.attempts:
        assert (attempt.path, attempt.headers["webhook-id"]) == ("/hook?k=1", attempt.event["id"])


def test_app_is_sent_only_its_own_chosen_types_and_no_bots_turn(hooked, receiver):
    tenant, silent = tenant_for(hooked, receiver, "match.turn_due"), Tenant(hooked)
    whole_match(silent)
    assert deliveries(silent) == []
    player = tenant.user()
    match = player.post("matches", game="tictactoe", seats=[{"botLevel": 1}], fixedSeats=True)
    eventually(lambda: player.match(match)["activeSeats"] == [1])
    player.act(match, "resign")
    drained(tenant)
    assert [(e["type"], e["seat"]) for e in receiver.accepted().values()] == [("match.turn_due", 1)]


def test_only_a_match_with_a_later_start_is_reported_as_scheduled(hooked, receiver):
    tenant = tenant_for(hooked, receiver, "match.scheduled")
    players = [tenant.user(), tenant.user()]
    tenant.match_of(*players)
    fixture = tenant.match_of(*players, startTime=from_now(hours=1))
    drained(tenant)
    [event] = [attempt.verified(tenant.webhook_secret) for attempt in receiver.attempts]
    assert (event["type"], event["match"]["id"]) == ("match.scheduled", fixture["id"])
    assert event["match"]["startTime"] == fixture["startTime"]


def test_offer_is_reported_to_the_seat_that_must_answer_it(hooked, receiver):
    tenant = tenant_for(hooked, receiver, "match.offer")
    players = [tenant.user(), tenant.user()]
    match = play(tenant.match_of(*players), players, "a1 b1")
    players[1].post(f"matches/{match['id']}:offer", kind="OFFER_KIND_TAKEBACK")
    for player in players:  # the second offer of a draw accepts the first
        player.post(f"matches/{match['id']}:offer", kind="OFFER_KIND_DRAW")
    alone = players[0].post("matches", game="tictactoe", seats=[{"botLevel": 1}])
    players[0].post(f"matches/{alone['id']}:offer", kind="OFFER_KIND_DRAW")
    drained(tenant)
    told = [
        (e["offer"]["kind"], e["offer"]["seat"], e["seat"]) for e in receiver.accepted().values()
    ]
    assert sorted(told) == [("OFFER_KIND_DRAW", 0, 1), ("OFFER_KIND_TAKEBACK", 1, 0)]


async def test_event_about_no_match_is_sent_from_any_shard_and_can_be_retried(
    hooked, receiver, redis_url
):
    receiver.status = 500
    tenant = tenant_for(hooked, receiver, "match.offer")
    settings = StoreSettings(redis_url=redis_url, key_prefix=hooked.options["key_prefix"])
    async with open_storage(settings) as storage:
        await (directory := AppDirectory(storage, default_app=True)).sync()
        announce = DeliveryStore(storage, directory).announce
        for app_shard in storage.keys.app_shards(tenant.app)[-2:]:
            await storage.clock.beat(app_shard.shard)
            assert announce(app_shard, WebhookEvent(type="match.scheduled")) == ()
            writes = announce(app_shard, WebhookEvent(type="match.offer"))
            await write_past_limit(storage.redis, app_shard.shard, writes)
        with pytest.raises(ValueError, match="WEBHOOK_TYPES"):
            announce(app_shard, WebhookEvent(type="match.misspelt"))
    eventually(lambda: len(deliveries(tenant, status=FAILED)) == 2)
    receiver.status = 200
    for failed in deliveries(tenant):
        assert tenant.post(f"deliveries/{failed['id']}:retry")["matchId"] == ""
    drained(tenant)
    assert [set(event) for event in receiver.accepted().values()] == [{"id", "type", "time"}] * 2
    assert reason_of(tenant.post, f"deliveries/evt_9999_{'a' * 16}:retry") == "DELIVERY_NOT_FOUND"


def test_every_event_survives_a_bad_receiver_and_a_killed_replica(start_server, receiver):
    options = {"private_webhooks": "on", "webhook_retry_seconds": ",".join(["0.3"] * 1000)}
    doomed = start_server(**options, webhook_timeout_seconds=1)
    tenant = tenant_for(doomed, receiver)
    secret = tenant.webhook_secret

    def await_failures(count, saying):
        eventually(lambda: [saying in d["lastError"] for d in deliveries(tenant)] == [True] * count)

    receiver.stop()
    matches = [whole_match(tenant)]
    await_failures(7, "no connection")
    receiver.status = 500
    receiver.start()
    matches.append(whole_match(tenant))
    await_failures(14, "answered 500")
    receiver.awake.clear()
    matches.append(whole_match(tenant))
    await_failures(21, "did not answer within 1 s")
    count = len(receiver.attempts)
    eventually(lambda: len(receiver.attempts) > count)
    doomed.kill()

    tenant = tenant.via(start_server(**options))
    assert min(each["attemptCount"] for each in deliveries(tenant)) >= 1
    receiver.status = 200
    receiver.awake.set()
    drained(tenant)
    events = receiver.accepted().values()
    for match in matches:
        assert Counter(e["type"] for e in events if e["match"]["id"] == match["id"]) == WHOLE_MATCH
    assert len({(each.headers["webhook-id"], each.body) for each in receiver.attempts}) == 21
    assert all(each.verified(secret) for each in receiver.attempts)


def test_failed_deliveries_are_listed_in_pages_and_can_be_sent_again(hooked, receiver):
    receiver.status = 503
    tenant = tenant_for(hooked, receiver)
    match = whole_match(tenant)
    eventually(lambda: len(deliveries(tenant, status=FAILED)) == 7)
    failed = deliveries(tenant)
    assert deliveries(tenant, status=PENDING) == []
    assert {(d["matchId"], d["attemptCount"], d["lastError"]) for d in failed} == {
        (match["id"], 3, "the receiver answered 503")
    }
    assert failed[0]["type"] == "match.finished"
    paged, token = [], ""
    for _ in failed:
        page = tenant.get("deliveries", pageSize=1, pageToken=token)
        paged, token = paged + page["deliveries"], page["nextPageToken"]
    assert (paged, token) == (failed, "")

    retry = f"deliveries/{failed[0]['id']}:retry"
    assert tenant.post(retry)["status"] == PENDING
    eventually(lambda: deliveries(tenant, status=FAILED)[0]["attemptCount"] == 4)
    receiver.status = 200
    tenant.post(retry)
    eventually(lambda: deliveries(tenant) == failed[1:])
    assert list(receiver.accepted()) == [failed[0]["id"]]
    assert reason_of(tenant.post, retry) == "DELIVERY_NOT_FOUND"
    assert reason_of(tenant.post, "deliveries/{x}:retry") == "DELIVERY_NOT_FOUND"
    with refused("INVALID_FIELD", "pageToken"):
        deliveries(tenant, pageToken="!")


async def test_failed_delivery_is_dropped_at_the_end_of_its_life(hooked, receiver, redis_url):
    receiver.status = 500
    tenant = tenant_for(hooked, receiver, "match.finished")
    whole_match(tenant)
    [failed] = eventually(lambda: deliveries(tenant, status=FAILED))
    settings = StoreSettings(redis_url=redis_url, key_prefix=hooked.options["key_prefix"])
    async with open_storage(settings) as storage:
        kept = DeliveryStore(storage, None)
        app_shard = kept.app_shard(tenant.app, failed["id"])
        stored = await kept.load(app_shard, failed["id"])
        stored.record.create_time -= LIFE
        assert await kept.save(app_shard, failed["id"], stored, stored.record)
    drained(tenant)
    assert reason_of(tenant.post, f"deliveries/{failed['id']}:retry") == "DELIVERY_NOT_FOUND"
    assert len(receiver.attempts) == 3


def test_redirect_is_a_failure_and_is_not_followed(hooked, receiver):
    receiver.status = 307
    tenant = tenant_for(hooked, receiver, "match.finished")
    whole_match(tenant)
    [failed] = eventually(lambda: deliveries(tenant, status=FAILED))
    assert "redirects are not followed" in failed["lastError"]
    assert {each.path for each in receiver.attempts} == {"/hook?k=1"}


@pytest.mark.parametrize("resumed_by", ["a retry", "the operator"])
def test_receiver_that_is_gone_is_sent_nothing_more_and_nothing_is_lost(
    hooked, receiver, resumed_by
):
    receiver.status = 410
    tenant = tenant_for(hooked, receiver, "match.started")
    players = [tenant.user(), tenant.user()]
    for count in (1, 2):
        tenant.match_of(*players)
        eventually(lambda count=count: len(deliveries(tenant, status=FAILED)) == count)
    kept = deliveries(tenant)
    assert [(d["attemptCount"], "paused" in d["lastError"]) for d in kept] == [(0, True), (1, True)]
    assert len(receiver.attempts) == 1

    receiver.status = 200
    if resumed_by == "a retry":
        tenant.post(f"deliveries/{kept[0]['id']}:retry")
        eventually(lambda: deliveries(tenant) == kept[1:])
    else:
        assert tenant.update()["webhookPaused"] is True
        assert tenant.update("--webhook-url", receiver.url + "/hook?k=1")["webhookPaused"] is False
    eventually(lambda: tenant.match_of(*players) and set(receiver.accepted()) - {kept[0]["id"]})


def test_retry_after_puts_off_every_webhook_to_that_receiver(hooked, receiver):
    receiver.status, receiver.headers = 429, {"retry-after": "3600"}
    tenant = tenant_for(hooked, receiver, "match.started")
    players = [tenant.user(), tenant.user()]
    tenant.match_of(*players)
    [first] = eventually(lambda: [d for d in deliveries(tenant) if d["attemptCount"]])
    wait = datetime.fromisoformat(first["nextAttemptTime"]) - datetime.now(UTC)
    assert timedelta(minutes=58) < wait <= timedelta(minutes=61)
    tenant.match_of(*players)
    with Receiver() as other:  # by the time that this has a webhook, the second has been due
        whole_match(tenant_for(hooked, other, "match.finished"))
        eventually(other.accepted)
    assert len(receiver.attempts) == 1

    receiver.status = 200
    tenant.post(f"deliveries/{first['id']}:retry")
    eventually(receiver.accepted)
    later = tenant.match_of(*players)
    eventually(lambda: later["id"] in [e["match"]["id"] for e in receiver.accepted().values()])


def test_stalled_receiver_holds_up_no_move_and_no_other_app(hooked, receiver):
    with Receiver() as stalled:
        stalled.awake.clear()
        slow, quick = tenant_for(hooked, stalled), tenant_for(hooked, receiver)
        for _ in range(10):
            whole_match(slow)
        eventually(lambda: len(stalled.attempts) >= MOST_AT_ONCE)
        whole_match(quick)
        eventually(lambda: len(receiver.accepted()) == 7)
        assert len(stalled.attempts) == MOST_AT_ONCE
        stalled.awake.set()
        drained(slow)
        assert len(stalled.accepted()) == 70


@pytest.mark.parametrize("kind", ["match.turn_due", "match.turn_due_absent"])
def test_players_who_outrun_the_receiver_delay_only_their_own_webhooks(hooked, receiver, kind):
    tenant = tenant_for(hooked, receiver, kind, "match.finished")
    receiver.awake.clear()
    hasty = [tenant.user(), tenant.user()]
    for _ in range(12):
        play(tenant.match_of(*hasty), hasty, "a1 b1 a2 b2")
    eventually(lambda: len(receiver.attempts) >= 2 * MOST_FOR_A_PLAYER)
    other = whole_match(tenant)

    def sent():
        return Counter(each.event["match"]["id"] == other["id"] for each in list(receiver.attempts))

    eventually(lambda: sent()[True] >= 5)
    assert sent()[False] == 2 * MOST_FOR_A_PLAYER
    receiver.awake.set()
    drained(tenant)
    assert sent()[False] >= 12 * 4


def test_both_secrets_sign_until_the_overlap_ends(hooked, receiver):
    tenant = tenant_for(hooked, receiver, "match.finished")

    def rotate_and_deliver(overlap):
        rotated = apps(hooked, "rotate-webhook-secret", tenant.app, "--overlap", overlap)
        whole_match(tenant)
        drained(tenant)
        return rotated["webhookSecret"], receiver.attempts[-1]

    second, attempt = rotate_and_deliver("1h")
    assert attempt.verified(second) == attempt.verified(tenant.webhook_secret)
    third, attempt = rotate_and_deliver("0")
    assert attempt.verified(third)["type"] == "match.finished"
    with pytest.raises(WebhookVerificationError):
        attempt.verified(second)
