import asyncio
import time
from collections import Counter
from itertools import pairwise
from types import SimpleNamespace

from boardhall_server.features.apps.record_pb2 import AppRecord
from boardhall_server.features.webhooks.jobs import MOST_AT_ONCE, DeliveryJob
from boardhall_server.features.webhooks.record_pb2 import DeliveryRecord
from boardhall_server.settings import Settings


class Stalled:
    """Stands in for the apps, the deliveries and the sender. An attempt lasts until its release."""

    def __init__(self, storage):
        self.holding = Counter()
        self.released = asyncio.Event()
        self.run = DeliveryJob(storage, self, self, self, Settings()).run

    def find(self, app):
        return SimpleNamespace(id=app, record=AppRecord(id=app, webhook_url="http://slow.example"))

    async def load(self, app_shard, delivery_id):
        return SimpleNamespace(
            record=DeliveryRecord(body=b"{}", create_time=int(time.time() * 1000))
        )

    async def send(self, app, delivery_id, body):
        self.holding[app.id] += 1
        await self.released.wait()

    async def delete(self, *_):
        return True


async def offer(storage, counts):
    """How many attempts each app gets to make, and when the postponed ones are due."""
    stalled = Stalled(storage)
    app_shards = [
        storage.keys.app_shard(app, "") for app, count in counts.items() for _ in range(count)
    ]
    runs = [asyncio.create_task(stalled.run(each, f"evt{n}")) for n, each in enumerate(app_shards)]
    await asyncio.sleep(0)
    stalled.released.set()
    return stalled.holding, [due for due in await asyncio.gather(*runs) if due]


async def test_backlog_is_postponed_to_different_times(storage):
    holding, due = await offer(storage, {"slow": 500})
    assert (holding["slow"], len(due)) == (MOST_AT_ONCE, 500 - MOST_AT_ONCE)
    assert all(earlier < later for earlier, later in pairwise(due))


async def test_many_slow_apps_leave_room_for_one_more_app(storage):
    holding, _ = await offer(storage, {f"slow-{n}": 50 for n in range(100)} | {"quick": 1})
    assert holding["quick"] == 1
    assert holding.total() < 1100
