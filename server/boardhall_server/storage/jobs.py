"""Background jobs. Each shard has a sorted set of due times, and any replica may lease a due job.

A job runs at least once. It may run early, or twice, even at the same moment, so it must check
what is due and be idempotent.
"""

import asyncio
import contextlib
from collections import Counter
from collections.abc import Callable, Container, Coroutine, Iterator, Mapping
from functools import partial
from time import monotonic
from typing import Any, NamedTuple, TypeVar

from boardhall_server.errors import ApiError, StoreUnavailableError
from boardhall_server.runtime import metrics
from boardhall_server.runtime.logs import log
from boardhall_server.runtime.pacing import Meter, Pacer, counted_on, pause
from boardhall_server.runtime.spans import TRACING
from boardhall_server.runtime.tasks import Tasks
from boardhall_server.runtime.times import DAY, SECOND
from boardhall_server.storage.arrivals import Arrivals, current_queue
from boardhall_server.storage.clock import Clock
from boardhall_server.storage.documents import Write
from boardhall_server.storage.keys import AppShard, Shard
from boardhall_server.storage.redis.client import Redis
from boardhall_server.storage.redis.connection import Argument
from boardhall_server.storage.redis.script import Script
from boardhall_server.storage.unreadable import NEWER, UNREADABLE

Result = TypeVar("Result")


class SlowPart(NamedTuple):
    """The rest of a job, which may wait for long. It leaves room for other jobs of its kind.

    It is paced like a call, behind moves.
    """

    purpose: str
    """Each has its own budget of slow parts."""
    owner: str
    """Whose share of the replica it uses."""
    run: Callable[[], Coroutine[Any, Any, int | None]]
    begin_at_once: bool = False
    """Whether its first step runs without waiting for its turn."""


JobHandler = Callable[[AppShard, str], Coroutine[Any, Any, int | SlowPart | None]]
"""Does the named job, and returns when it is next due, or None if it is done."""

MOST_OF_A_KIND = 2000
MOST_SLOW_PARTS = 10_000
MOST_OF_AN_APP = 500
"""Of one kind that is not urgent, so that one app cannot use up that kind's budget."""
FAILURES_BEFORE_PARKING = 10

_LEASE = Script(__package__, "lease.lua")
_SETTLE = Script(__package__, "settle.lua", durable=False)
_POLL_SECONDS = 0.1
_BATCH = 32
_RENEWALS_A_CALL = 100
_LEASE_SPAN = 3 * SECOND
_WAIT_FOR_ROOM = 5 * SECOND
_WAIT_AFTER_FAILURE = 30 * SECOND
_WAIT_FOR_A_NEWER_REPLICA = 50
_WAIT_WHEN_PARKED = DAY


def schedule(app_shard: AppShard, kind: str, name: str, due: int) -> Write:
    """The write that makes a job due at a wall time. It replaces the job's old due time."""
    return ("ZADD", app_shard.shard.jobs, due, f"{kind}:{app_shard.app}:{name}")


def schedule_by(app_shard: AppShard, kind: str, name: str, due: int) -> Write:
    """Like `schedule`, but a job that is due sooner keeps its time."""
    return ("ZADD", app_shard.shard.jobs, "LT", due, f"{kind}:{app_shard.app}:{name}")


def unschedule(app_shard: AppShard, kind: str, name: str) -> Write:
    return ("ZREM", app_shard.shard.jobs, f"{kind}:{app_shard.app}:{name}")


class ParkedJob(NamedTuple):
    """A job that keeps failing."""

    name: str
    failures: int
    due: int


async def parked_jobs(redis: Redis, shard: Shard) -> list[ParkedJob]:
    pairs = await redis.call(shard, "HGETALL", shard.job_failures)
    counts = zip(pairs[::2], map(int, pairs[1::2]), strict=True)
    failing = {job: count for job, count in counts if count >= FAILURES_BEFORE_PARKING}
    times = await redis.call(shard, "ZMSCORE", shard.jobs, *failing) if failing else []
    return [
        ParkedJob(job.decode(), count, int(float(due)))
        for (job, count), due in zip(failing.items(), times, strict=True)
        if due is not None
    ]


class _Lease:
    """A job that this replica is running. No other replica takes it before `until`."""

    __slots__ = ("job", "renewed", "until")

    def __init__(self, job: bytes, until: bytes | str) -> None:
        self.job = job
        self.until = until
        self.renewed = monotonic()


class _ShardLeases:
    def __init__(self) -> None:
        self.held: set[_Lease] = set()
        self.renewing: asyncio.Task[None] | None = None


class Jobs:
    """Polls Redis for jobs that are due, leases them and runs their handlers.

    Each kind has its own budget of running jobs, so a backlog of one kind delays no other.
    """

    def __init__(
        self, redis: Redis, clock: Clock, tasks: Tasks, pacer: Pacer, arrivals: Arrivals
    ) -> None:
        self._pacer = pacer
        self._urgent_pacer = Pacer()
        """It lets moves in between its steps, but waits neither for their end nor for calls."""
        self._urgent_kinds: Container[str] = ()
        self._arrivals = arrivals
        self._redis = redis
        self._clock = clock
        self._tasks = tasks
        self._handlers: Mapping[str, JobHandler] = {}
        self._leases = {shard: _ShardLeases() for shard in redis.keys.shards}
        self._running: Counter[str] = Counter()
        self._counts: Counter[str] = Counter()
        """What is running on each budget: an app's jobs of a kind, or a purpose's slow parts."""
        self._polling: dict[Shard, bool] = {}
        """The shards that are being polled, and whether each must be polled again at once."""
        self._started = False
        self.poll_count = 0
        """How many polls Redis has answered."""

    def start(self, handlers: Mapping[str, JobHandler], urgent: Container[str] = ()) -> None:
        """Begin to run jobs. A job of a kind that has no handler is left for other replicas.

        Jobs are paced like calls, behind moves. The `urgent` kinds have a share of their own.
        """
        self._handlers = handlers
        self._urgent_kinds = urgent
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
        # A call may have started this task, but the jobs did not wait in that call's queue.
        current_queue.set(None)
        if TRACING.is_on:
            TRACING.detach()
        try:
            while self._polling[shard]:
                self._polling[shard] = False
                # A replica that is behind leaves jobs that fell due meanwhile. Most are flags whose
                # moves it has not got to yet, and looking at each would cost as much as the move.
                behind = round(self._arrivals.seconds_behind() * SECOND)
                arguments: list[Argument] = [_LEASE_SPAN, _BATCH, behind]
                for kind in self._handlers:
                    arguments += kind, max(0, min(_BATCH, MOST_OF_A_KIND - self._running[kind]))
                keys = (shard.jobs, shard.job_backlog)
                until, taken, seen = await self._redis.run(_LEASE, shard, keys, arguments)
                self.poll_count += 1
                if leases := [_Lease(job, until) for job in taken]:
                    self._leases[shard].held.update(leases)
                    # Every shard can have a full batch at once, and even to begin them takes long.
                    beginning = self._begin(shard, leases)
                    await self._urgent_pacer.run(beginning, Meter("polls"), begin_at_once=True)
                self._polling[shard] |= seen >= _BATCH
        finally:
            del self._polling[shard]

    async def _begin(self, shard: Shard, leases: list[_Lease]) -> None:
        for lease in leases:
            kind, app, name = lease.job.decode().split(":", 2)
            self._running[kind] += 1
            self._tasks.spawn(self._run(lease, kind, AppShard(shard, app), name))
            await pause()

    async def _run(self, lease: _Lease, kind: str, app_shard: AppShard, name: str) -> None:
        shard, leases = app_shard.shard, self._leases[app_shard.shard]
        succeeded = False
        try:
            due = await self._handle(kind, app_shard, name)
            succeeded = True
        except StoreUnavailableError:
            return  # the job runs again when its lease ends
        except Exception as error:
            reason = error.reason if isinstance(error, ApiError) else ""
            if reason == "OVERLOADED":
                due = self._later(app_shard)
            else:
                _log_failure(lease.job.decode(), error, reason)
                due = await self._note_failure(shard, kind, lease.job, needs_newer=reason == NEWER)
        finally:
            leases.held.discard(lease)
        if leases.renewing:
            # A renewal that is under way may change the lease.
            await asyncio.wait([leases.renewing])
        await self._settle(shard, [lease], "" if due is None else str(due), succeeded=succeeded)

    async def _handle(self, kind: str, app_shard: AppShard, name: str) -> int | None:
        run, owner = partial(self._handlers[kind], app_shard, name), f"{kind} jobs {app_shard.app}"
        try:
            if kind in self._urgent_kinds:
                result = await _paced(self._urgent_pacer, run, owner)
            elif self._counts[owner] < MOST_OF_AN_APP:
                with self._counted(owner):
                    result = await _paced(self._pacer, run, owner)
            else:
                result = self._later(app_shard)
        finally:
            self._running[kind] -= 1
        if not isinstance(result, SlowPart):
            return result
        if self._counts[result.purpose] >= MOST_SLOW_PARTS:
            return self._later(app_shard)
        with self._counted(result.purpose):
            owner = f"{result.purpose} {result.owner}"
            return await _paced(self._pacer, result.run, owner, begin_at_once=result.begin_at_once)

    @contextlib.contextmanager
    def _counted(self, budget: str) -> Iterator[None]:
        self._counts[budget] += 1
        try:
            yield
        finally:
            self._counts[budget] -= 1

    def _later(self, app_shard: AppShard) -> int:
        """When to try a job again that there is no room for."""
        return self._clock.now(app_shard.shard).wall + _WAIT_FOR_ROOM

    async def _note_failure(self, shard: Shard, kind: str, job: bytes, *, needs_newer: bool) -> int:
        """When to try again. A job that keeps failing is parked: it is tried once a day."""
        key = shard.job_failures
        count, _ = await self._redis.call_each(
            [(shard, ("HINCRBY", key, job, 1)), (shard, ("PEXPIRE", key, 2 * _WAIT_WHEN_PARKED))]
        )
        if needs_newer:
            # During an upgrade the next replica to take it may succeed, so the waits start short.
            wait: int = min(_WAIT_WHEN_PARKED, _WAIT_FOR_A_NEWER_REPLICA << min(count, 32))
        else:
            wait = _WAIT_AFTER_FAILURE if count < FAILURES_BEFORE_PARKING else _WAIT_WHEN_PARKED
        if wait == _WAIT_WHEN_PARKED:
            metrics.JOBS_PARKED.labels(kind).inc()
        return self._clock.now(shard).wall + wait

    async def _renew_all(self) -> None:
        for shard, leases in self._leases.items():
            if leases.held and leases.renewing is None:
                leases.renewing = self._tasks.spawn(self._renew(shard, leases))

    async def _renew(self, shard: Shard, leases: _ShardLeases) -> None:
        now, until = monotonic(), f"{self._clock.now(shard).wall + _LEASE_SPAN}.5"
        old = [lease for lease in leases.held if now - lease.renewed > 1]
        try:
            for first in range(0, len(old), _RENEWALS_A_CALL):
                await self._settle(shard, old[first : first + _RENEWALS_A_CALL], until)
        finally:
            leases.renewing = None

    async def _settle(
        self, shard: Shard, leases: list[_Lease], due: str, *, succeeded: bool = False
    ) -> None:
        arguments = [each for lease in leases for each in (lease.job, lease.until, due)]
        keys = (shard.jobs, shard.job_failures) if succeeded else (shard.jobs,)
        held = await self._redis.run(_SETTLE, shard, keys, arguments)
        for lease, is_held in zip(leases, held, strict=True):
            lease.renewed = monotonic()
            if is_held:
                lease.until = due


async def _paced(
    pacer: Pacer,
    run: Callable[[], Coroutine[Any, Any, Result]],
    owner: str,
    *,
    begin_at_once: bool = False,
) -> Result:
    with counted_on(meter := Meter(owner)), contextlib.closing(run()) as work:
        return await pacer.run(work, meter, begin_at_once=begin_at_once)


def _log_failure(job: str, error: Exception, reason: str) -> None:
    if reason in UNREADABLE:
        metrics.RECORDS_SKIPPED.labels(reason).inc()
        log.warning("a job cannot read a record", job=job, cause=str(error))
    else:
        kind, app, name = job.split(":", 2)
        log.error("a job failed", kind=kind, app=app, name=name, exc_info=error)
