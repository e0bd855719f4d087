import asyncio
from types import SimpleNamespace

from boardhall_server.features.matches.service.erasure import PlayersMatches
from boardhall_server.runtime.pacing import Meter, counted_on


async def test_each_callers_changes_to_players_matches_are_made_one_at_a_time():
    begun, last_begun, let_go = [], asyncio.Event(), asyncio.Event()

    async def change(_app_shard, match_id, _decide):
        begun.append(match_id)
        if match_id == "b":
            last_begun.set()
        await let_go.wait()

    changes, tasks = PlayersMatches(None, SimpleNamespace(change=change)), []
    for owner, match_id in [("greedy", "a"), ("greedy", "b"), ("other", "c")]:
        with counted_on(Meter(owner)):
            work = changes.change_one(SimpleNamespace(app="club"), match_id, print)
            tasks.append(asyncio.create_task(work))
    await asyncio.sleep(0)
    assert begun == ["a", "c"]
    # The first is stuck, and gives up its turn.
    await asyncio.wait_for(last_begun.wait(), 20)
    let_go.set()
    await asyncio.gather(*tasks)
    assert begun == ["a", "c", "b"]
