"""Opens and closes all parts of the storage together."""

import contextlib
from collections.abc import AsyncIterator, Container, Mapping

from boardhall_server.runtime.pacing import Pacer
from boardhall_server.runtime.tasks import Tasks
from boardhall_server.settings import StoreSettings
from boardhall_server.storage.arrivals import Arrivals
from boardhall_server.storage.clock import Clock
from boardhall_server.storage.deployment import Deployment
from boardhall_server.storage.headroom import Headroom
from boardhall_server.storage.jobs import JobHandler, Jobs
from boardhall_server.storage.keys import Keys
from boardhall_server.storage.presence import Presence
from boardhall_server.storage.redis.client import Redis
from boardhall_server.storage.redis.embedded import embedded_redis
from boardhall_server.storage.redis.pubsub import PubSub
from boardhall_server.storage.redis.url import RedisUrl, parse_url
from boardhall_server.storage.stalls import Stalls


class Storage:
    """Holds one process's Redis client, and the clock, jobs and other parts that use it."""

    def __init__(self, url: RedisUrl, settings: StoreSettings) -> None:
        self.tasks = Tasks()
        self.pacer = Pacer()
        self.keys = Keys(settings.key_prefix, settings.shards)
        self.redis = Redis(url, self.keys, settings.fixed_copy_count)
        self.deployment = Deployment(self.redis)
        self.clock = Clock(self.redis, self.tasks)
        self.pubsub = PubSub(self.redis, self.tasks)
        self.presence = Presence(self.redis)
        self.headroom = Headroom(self.redis, self.presence, self.tasks)
        self.arrivals = Arrivals(self.redis, self.clock, self.presence.own_id)
        self.jobs = Jobs(self.redis, self.clock, self.tasks, self.pacer, self.arrivals)
        self.stalls = Stalls(self.redis, self.clock, self.presence.own_id)

    def start(self, job_handlers: Mapping[str, JobHandler], urgent: Container[str] = ()) -> None:
        """Start a replica's background work. Call `deployment.load` first."""
        self.clock.start()
        self.arrivals.start(self.tasks)
        self.stalls.start(self.tasks)
        self.jobs.start(job_handlers, urgent)
        self.pubsub.start()
        self.tasks.every(1, self.presence.call_roll)
        self.tasks.every(5, self.deployment.load)


@contextlib.asynccontextmanager
async def open_storage(settings: StoreSettings, *, share: bool = False) -> AsyncIterator[Storage]:
    """This sends Redis nothing yet. `share` lets a command use a replica's embedded server."""
    async with contextlib.AsyncExitStack() as stack:
        if settings.redis_url:
            url = parse_url(settings.redis_url, settings.redis_password)
        else:
            url = await stack.enter_async_context(embedded_redis(settings.data_dir, share=share))
        storage = Storage(url, settings)
        stack.push_async_callback(storage.redis.aclose)
        stack.push_async_callback(storage.pubsub.aclose)
        stack.push_async_callback(storage.tasks.close)
        storage.tasks.every(0.5, storage.redis.follow)
        yield storage
