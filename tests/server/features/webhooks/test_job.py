import asyncio
from collections import Counter
from itertools import pairwise

from boardhall_server.features.webhooks.jobs import MOST_AT_ONCE, DeliveryJob
from boardhall_server.settings import Settings


class Stalled:
    """Stands in for the deliveries: whatever gets a turn holds it until it is released."""

    def __init__(self, storage):
        self.holding = Counter()
        self.released = asyncio.Event()
        self.run = DeliveryJob(storage, None, self, None, Settings()).run

    async def load(self, app_shard, delivery_id):
        self.holding[app_shard.app] += 1
        await self.released.wait()


async def offer(storage, counts):
    """How many attempts each app gets to make, and when the postponed ones are due."""
    stalled = Stalled(storage)
    app_shards = [
        storage.keys.app_shard(app, "") for app, count in counts.items() for _ in range(count)
    ]
    runs = [asyncio.create_task(stalled.run(app_shard, "evt")) for app_shard in app_shards]
    await asyncio.sleep(0)
    stalled.released.set()
    return stalled.holding, [due for due in await asyncio.gather(*runs) if due]


async def test_backlog_is_postponed_to_different_times(storage):
    holding, due = await offer(storage, {"slow": 500})
    assert (holding["slow"], len(due)) == (MOST_AT_ONCE, 500 - MOST_AT_ONCE)
    assert all(earlier < later for earlier, later in pairwise(due))


async def test_many_slow_apps_leave_room_for_other_jobs_and_one_more_app(storage):
    holding, _ = await offer(storage, {f"slow-{n}": 50 for n in range(100)} | {"quick": 1})
    assert holding["quick"] == 1
    assert holding.total() < 1100
