"""Moves the clock that Redis keeps, so that a test need not wait for game time to pass.

Game time is the wall time less a paused total. A test cannot move Redis's wall time forward, so it
moves back the times that are compared with it.
"""

import asyncio

from boardhall_server.settings import StoreSettings
from boardhall_server.storage.storage import open_storage


def pass_time(server, seconds):
    """A replica that is running learns of it at its next beat.

    If none is running, the time passes with no beat, as it does in an outage.
    """
    back = -round(seconds * 1000)
    fields = ["paused"] if server.process.poll() is None else ["paused", "beat"]

    async def move():
        async with open_storage(StoreSettings(**server.store)) as storage:
            call = storage.redis.call
            for shard in storage.keys.shards:
                for field in fields:
                    if await call(shard, "HEXISTS", shard.clock, field):
                        await call(shard, "HINCRBY", shard.clock, field, back)
                for job in await call(shard, "ZRANGE", shard.jobs, 0, -1):
                    await call(shard, "ZADD", shard.jobs, "XX", "INCR", back, job)

    asyncio.run(move())
