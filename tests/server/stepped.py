"""A replica inside the test's process, on real Redis, whose jobs run only when the test says."""

import asyncio
import contextlib
import uuid

from boardhall_server.app.wiring import Services
from boardhall_server.features.apps.directory import AppDirectory
from boardhall_server.features.archive.reader import ArchiveReader
from boardhall_server.features.matches.store.matches import MatchStore
from boardhall_server.features.matches.streams.channel import OpenChannels
from boardhall_server.runtime.rpc import Caller
from boardhall_server.settings import Settings, StoreSettings
from boardhall_server.storage.keys import AppShard
from boardhall_server.storage.storage import open_storage

APP = "default"


class SteppedReplica:
    def __init__(self, storage, settings):
        self.storage = storage
        self.services = Services(storage, settings)

    async def player(self, name=""):
        return Caller(APP, (await self.services.players.add_guest(APP, name)).id)

    async def jobs(self, kind):
        """Each scheduled job of this kind, as a function that runs it."""
        jobs = []
        for shard in self.storage.keys.shards:
            for job in await self.storage.redis.call(shard, "ZRANGE", shard.jobs, 0, -1):
                its_kind, app, name = job.decode().split(":", 2)
                if its_kind == kind:
                    app_shard = AppShard(shard, app)
                    jobs.append(
                        lambda app_shard=app_shard, name=name: self.services.job_handlers[kind](
                            app_shard, name
                        )
                    )
        return jobs

    async def run_each_twice_at_once(self, kind):
        jobs = await self.jobs(kind)
        await asyncio.gather(*(job() for job in jobs * 2))
        return jobs


@contextlib.asynccontextmanager
async def stepped_replica(redis_url, **options):
    settings = Settings(redis_url=redis_url, **{"key_prefix": f"{uuid.uuid4().hex[:8]}:"} | options)
    async with open_storage(settings) as storage:
        await storage.deployment.load()
        replica = SteppedReplica(storage, settings)
        try:
            await replica.services.apps.sync()
            yield replica
        finally:
            replica.services.stop_workers()
            await replica.services.close()


@contextlib.asynccontextmanager
async def bare_match_store(redis_url):
    """The storage and the matches that `server` uses, with no services or hooks around them."""
    async with open_storage(StoreSettings(redis_url=redis_url)) as storage:
        apps = AppDirectory(storage, default_app=True)
        matches = MatchStore(storage, apps, OpenChannels(), ArchiveReader(storage, apps, None, 0))
        yield storage, matches


def before_next_call(monkeypatch, owner, method, interruption):
    """Something else happens, or the replica dies, just before it would take this step."""
    original = getattr(owner, method)

    async def interrupted(*arguments):
        monkeypatch.setattr(owner, method, original)
        await interruption()
        return await original(*arguments)

    monkeypatch.setattr(owner, method, interrupted)
