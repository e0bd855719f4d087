import re

import pytest

from boardhall.v1.match_pb2 import MATCH_STATUS_ABORTED, MATCH_STATUS_WAITING
from boardhall_server.features.apps.changes import AppChanges, write_retention
from boardhall_server.features.apps.model import FOREVER, App, new_record
from boardhall_server.features.matches.model.match import Origin, Terms
from boardhall_server.features.matches.model.seating import Occupant
from boardhall_server.features.matches.store.identity import new_identity
from boardhall_server.features.matches.store.matches import JOB
from boardhall_server.runtime.times import DAY
from tests.api import guest, play, refused, start_match
from tests.server.features.apps.tenants import Tenant, reason_of
from tests.server.stepped import APP, stepped_replica
from tests.servers import eventually


def test_waiting_and_ended_matches_leave_no_keys_behind(start_server, own_redis):
    server = start_server(redis_url=own_redis.url)
    assert server.run("apps", "update", "default", "--retention", "1s").returncode == 0
    host, invited = guest(server), guest(server)
    public = {"visibility": "VISIBILITY_PUBLIC", "requestId": "r"}
    waiting = host.post(
        "matches", game="chess", ttl="1s", seats=[{"playerId": invited.id}], **public
    )
    timed, players = start_match(server, "chess", timeControl={"initial": "0.5s"}, **public)
    play(timed, players, "e4 e5")
    with host.watch(waiting) as stream:
        *updates, last = stream
    assert updates[-1]["match"]["outcome"]["reason"] == "END_REASON_EXPIRED"
    assert last["error"]["details"][0]["reason"] == "MATCH_NOT_FOUND"

    of_matches = re.compile(rb":(match|events|requests|index|jobs)\b")
    eventually(lambda: not any(map(of_matches.search, own_redis.command("KEYS", "*"))))
    with refused("MATCH_NOT_FOUND"):
        players[0].match(timed)


def test_a_shorter_retention_applies_to_matches_that_have_ended(server):
    tenant = Tenant(server)
    match = tenant.act(tenant.match_of(tenant.user(), tenant.user()), "abort")
    tenant.update("--retention", "1s")
    eventually(lambda: reason_of(tenant.match, match) == "MATCH_NOT_FOUND")


@pytest.mark.parametrize(
    ("stored_days", "chosen", "shown"),
    [
        (None, None, "forever"),
        (30, None, "forever"),
        (29, None, "29d"),
        (30, "30d", "30d"),
        (7, "forever", "forever"),
    ],
)
def test_matches_are_kept_for_ever_unless_an_operator_chose_otherwise(stored_days, chosen, shown):
    record = new_record("app", "App")
    if stored_days:
        record.retention = stored_days * DAY
    AppChanges(retention=chosen).apply(record)
    assert write_retention(record) == shown
    assert (App.of(record).retention == FOREVER) == (shown == "forever")


async def test_a_waiting_match_expires_on_its_creators_share_of_the_replica(redis_url):
    async with stepped_replica(redis_url) as replica:
        matches, ada = replica.services.matches, (await replica.player()).player
        identity = new_identity(replica.storage.deployment, APP)
        terms, origin = Terms("tictactoe", "standard", "{}", 2), Origin(creator=ada, ttl=-1000)
        await matches.create(identity, terms, origin, [Occupant(ada, "Ada"), None])

        async def status():
            app_shard = matches.app_shard(APP, identity.match_id)
            return (await matches.load(app_shard, identity.match_id)).match.status

        [job] = await replica.jobs(JOB)
        paced = await job()
        assert (paced.purpose, paced.owner, paced.begin_at_once) == ("expiry", ada, False)
        assert await status() == MATCH_STATUS_WAITING
        await paced.run()
        assert await status() == MATCH_STATUS_ABORTED
