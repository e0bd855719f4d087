"""Background jobs. Each shard has a sorted set of due times, and any replica may lease a due job.

A job runs at least once. It may run twice, even at the same moment, so it must be idempotent.
"""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from time import monotonic

from boardhall_server.errors import StoreUnavailableError
from boardhall_server.runtime.logs import log
from boardhall_server.runtime.tasks import Tasks
from boardhall_server.storage.clock import Clock
from boardhall_server.storage.documents import Write
from boardhall_server.storage.keys import AppShard, Shard
from boardhall_server.storage.redis.client import Redis
from boardhall_server.storage.redis.script import Script

JobHandler = Callable[[AppShard, str], Awaitable[int | None]]
"""Does the named job, and returns when it is next due, or None if it is done."""

_LEASE = Script(__package__, "lease.lua", durable=False)
_SETTLE = Script(__package__, "settle.lua", durable=False)
_POLL_SECONDS = 0.1
_BATCH = 32
_MAX_RUNNING = 2000
_LEASE_MILLISECONDS = 3000
_RETRY_MILLISECONDS = 30_000


def schedule(app_shard: AppShard, kind: str, name: str, due: int) -> Write:
    """The write that makes a job due at a wall time. It replaces the job's old due time."""
    return ("ZADD", app_shard.shard.jobs, due, f"{kind}:{app_shard.app}:{name}")


def unschedule(app_shard: AppShard, kind: str, name: str) -> Write:
    return ("ZREM", app_shard.shard.jobs, f"{kind}:{app_shard.app}:{name}")


class _Lease:
    """A job that this replica is running. No other replica takes it before `until`."""

    def __init__(self, shard: Shard, job: bytes, until: bytes | str) -> None:
        self.shard = shard
        self.job = job
        self.until = until
        self.renewed = monotonic()
        self.changing = asyncio.Lock()


class Jobs:
    """Polls Redis for jobs that are due, leases them and runs their handlers."""

    def __init__(self, redis: Redis, clock: Clock, tasks: Tasks) -> None:
        self._redis = redis
        self._clock = clock
        self._tasks = tasks
        self._handlers: Mapping[str, JobHandler] = {}
        self._held: set[_Lease] = set()
        self._polling: dict[Shard, bool] = {}
        """The shards that are being polled, and whether each must be polled again at once."""
        self._started = False
        self.last_contact = float("-inf")
        """When Redis last answered a poll, by `time.monotonic`."""

    def start(self, handlers: Mapping[str, JobHandler]) -> None:
        """Begin to run jobs. `handlers` has one for each kind."""
        self._handlers = handlers
        self._started = True
        self._tasks.every(_POLL_SECONDS, self._poll_all)
        self._tasks.every(0.5, self._renew_all)

    def nudge(self, shard: Shard) -> None:
        """Look for due jobs now, without waiting for the next poll."""
        if self._started:
            if shard not in self._polling:
                self._tasks.spawn(self._poll(shard))
            self._polling[shard] = True

    async def _poll_all(self) -> None:
        for shard in self._redis.keys.shards:
            self.nudge(shard)

    async def _poll(self, shard: Shard) -> None:
        try:
            while self._polling[shard]:
                self._polling[shard] = False
                limit = max(0, min(_BATCH, _MAX_RUNNING - len(self._held)))
                until, due = await self._redis.run(
                    _LEASE, shard, (shard.jobs,), (limit, _LEASE_MILLISECONDS)
                )
                self.last_contact = monotonic()
                for job in due:
                    self._held.add(lease := _Lease(shard, job, until))
                    self._tasks.spawn(self._run(lease))
                self._polling[shard] |= len(due) == _BATCH
        finally:
            del self._polling[shard]

    async def _run(self, lease: _Lease) -> None:
        kind, app, name = lease.job.decode().split(":", 2)
        try:
            due = await self._handlers[kind](AppShard(lease.shard, app), name)
        except StoreUnavailableError:
            return  # the job runs again when its lease ends
        except Exception:
            log.exception("a job failed", kind=kind, app=app, name=name)
            due = self._clock.now(lease.shard).wall + _RETRY_MILLISECONDS
        finally:
            self._held.discard(lease)
        await self._settle(lease, "" if due is None else str(due))

    async def _renew_all(self) -> None:
        for lease in self._held:
            if monotonic() - lease.renewed > 1:
                lease.renewed = monotonic()
                self._tasks.spawn(self._renew(lease))

    async def _renew(self, lease: _Lease) -> None:
        if lease in self._held:
            await self._settle(
                lease, f"{self._clock.now(lease.shard).wall + _LEASE_MILLISECONDS}.5"
            )

    async def _settle(self, lease: _Lease, due: str) -> None:
        shard = lease.shard
        async with lease.changing:
            if await self._redis.run(_SETTLE, shard, (shard.jobs,), (lease.job, lease.until, due)):
                lease.until = due
