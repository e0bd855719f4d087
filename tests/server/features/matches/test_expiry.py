import re

from tests.api import guest, play, refused, start_match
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
