import pytest

from boardhall_server.errors import ApiError
from boardhall_server.features.matches.store.snapshot import read_snapshot
from tests.api import guest, refused, start_match
from tests.server.features.matches.model.sitting import Sitting

DAMAGE = {
    "RECORD_DAMAGED": lambda value: value[:12] + b"\xff" * 20,
    "FORMAT_UNKNOWN": lambda value: value.replace(b"tictactoe", b"gomokuxxx"),
}


@pytest.mark.parametrize("reason", DAMAGE)
def test_an_unreadable_match_stops_no_list_and_no_deletion(start_server, own_redis, reason):
    writer = start_server(redis_url=own_redis.url, shards=1)
    good, (player, opponent) = start_match(writer)
    bad = player.post("matches", game="tictactoe", visibility="VISIBILITY_PUBLIC")
    [key] = own_redis.command("KEYS", f"*:match:{bad['id']}")
    own_redis.command("SET", key, DAMAGE[reason](own_redis.command("GET", key)))
    server = start_server(**writer.store)
    player = player.via(server)

    with refused(reason):
        player.match(bad)
    assert [match["id"] for match in player.get("matches")["matches"]] == [good["id"]]
    assert guest(server).get("matches", public=True)["matches"] == []
    player.request("DELETE", "players/me")
    assert opponent.match(good)["seats"][0]["player"]["displayName"] == "Deleted player"
    assert bad["id"] in server.log()
    assert f'boardhall_records_skipped_total{{reason="{reason}"}}' in server.probe("/metrics").text


def test_a_record_that_is_cut_short_anywhere_is_refused():
    sitting = Sitting()
    sitting.move("e4")
    value = sitting.snapshot.value()
    for length in range(len(value)):
        with pytest.raises(ApiError) as caught:
            read_snapshot(value[:length])
        assert caught.value.reason in DAMAGE
