import json
from pathlib import Path

import pytest

from tests.api import Caller, play_out
from tests.server.storage.sample import SHARDS, holds, restore, what_is_shown

SAMPLES = Path(__file__).parent / "samples"


@pytest.mark.parametrize("name", sorted(path.name for path in SAMPLES.iterdir()))
def test_what_an_earlier_release_stored_opens_and_plays_on(start_server, own_redis, name):
    sample = json.loads((SAMPLES / name).read_text())
    restore(sample["commands"], own_redis)
    server = start_server(redis_url=own_redis.url, key_prefix="boardhall:", shards=SHARDS)
    sessions = [
        Caller(server).post("sessions:refresh", refreshToken=token)
        for token in sample["refresh tokens"]
    ]
    players = [Caller(server, session["accessToken"], session) for session in sessions]
    shown = what_is_shown(players[0], Caller(server, sample["key"]), sample["match ids"])
    assert holds(shown, sample["shown"]), shown
    assert players[0].get(f"tickets/{sample['ticket id']}")["game"] == "chess"

    *others, finished = [players[0].get(f"matches/{each}") for each in sample["match ids"]]
    assert players[0].move(finished, "a1", requestId="remembered")["turn"] == finished["turn"]
    for match in others:
        expected_turn = match["turn"] + ("outcome" not in match)
        match = play_out(match, players, most_moves=1)
        frames = players[0].get(f"matches/{match['id']}/frames")["frames"]
        assert match["turn"] == expected_turn
        assert frames[-1]["position"] == players[0].match(match)["position"]
