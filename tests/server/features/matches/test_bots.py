import asyncio

import redis
from google.protobuf.timestamp_pb2 import Timestamp

from boardhall_server.features.matches.bots import Bots
from tests.api import guest
from tests.servers import eventually


def noting_bots():
    """Bots with one worker, and a list of the game and seconds of each search."""
    bots, searches = Bots(1, most_seconds=1), []

    async def search(_think, game, _state, _level, seconds):
        searches.append((game, round(seconds, 2)))
        await asyncio.sleep(0)

    bots.workers.run = search
    return bots, searches


async def test_the_bot_shortest_of_time_goes_first_and_a_backlog_shortens_thinking():
    bots, searches = noting_bots()
    clocks = {"first": 9000, "idle": 8000, "slow": 7000, "hurried": 3}
    await asyncio.gather(*(bots.choose("ada", name, b"", 3, left) for name, left in clocks.items()))
    assert searches == [("first", 1), ("hurried", 0.1), ("slow", 0.5), ("idle", 1)]


async def test_one_players_many_bots_neither_delay_nor_weaken_anothers():
    bots, searches = noting_bots()
    crowd = [bots.choose("greedy", "timed", b"", 3, 60) for _ in range(12)]
    await asyncio.gather(*crowd, bots.choose("other", "untimed", b"", 3, 10**6))
    assert searches[2] == ("untimed", 0.5)


def test_commits_during_a_bots_turn_start_no_further_search(start_server, own_redis):
    player = guest(start_server(redis_url=own_redis.url, shards=1))
    match = player.post("matches", game="chess", seats=[{}, {"botLevel": 1}], fixedSeats=True)
    [jobs] = own_redis.command("KEYS", "*:jobs")
    with redis.Redis.from_url(own_redis.url) as client, client.monitor() as monitor:
        player.move(match, "e4")
        for auto_roll in [True, False] * 5:
            player.act(match, "updateSeat", autoRoll=auto_roll)
        eventually(lambda: player.match(match)["turn"] == 2)
        own_redis.command("ECHO", "end")
        commands = list(iter(lambda: monitor.next_command()["command"], "ECHO end"))
    started = Timestamp()
    started.FromJsonString(match["startTime"])
    made_due = f"ZADD {jobs.decode()} {started.ToMilliseconds()} "
    assert sum(command.startswith(made_due) for command in commands) == 1
