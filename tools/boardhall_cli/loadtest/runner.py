"""One run: sign in, warm up, measure, and end the matches."""

import asyncio
import contextlib
import os
import resource
import time
from collections.abc import Awaitable, Callable, Sequence
from random import Random
from typing import Literal, NamedTuple

from boardhall_cli.loadtest.link import CallError, Link
from boardhall_cli.loadtest.pace import Pace
from boardhall_cli.loadtest.plan import LoadError, Plan, Target, Transport
from boardhall_cli.loadtest.rest import RestLink
from boardhall_cli.loadtest.table import FAILURES, SECONDS_TO_ANSWER, Table
from boardhall_cli.loadtest.tally import Report, Tally, percentiles
from boardhall_cli.loadtest.websocket import JsonWebSocketLink, WebSocketLink

_SECONDS_TO_PREPARE = 300
_SECONDS_TO_LEAVE = 60
_SECONDS_BETWEEN_REPORTS = 0.5
_TABLES_AT_ONCE = 25
_NOT_FROM_BOARDHALL = ("CONNECTION_LOST", "BAD_ANSWER", "HTTP_")


Stage = Literal["signing in", "seating", "warming up", "measuring", "ending matches"]


class Progress(NamedTuple):
    """How far a run has come."""

    stage: Stage
    done: float
    """From 0 to 1, within the stage."""
    moves: int
    errors: int


async def run(
    plan: Plan,
    *,
    at_start: Callable[[], object] = lambda: None,
    at_end: Callable[[], object] = lambda: None,
    on_progress: Callable[[Progress], object] = lambda progress: None,
) -> Report:
    """Play as planned. Raises `LoadError` if the players cannot sign in or start a match.

    `at_start` and `at_end` are called at the edges of the measured window, in the same step of
    the event loop in which counting starts and stops. Even when cancelled, it ends its matches.
    """
    _allow_sockets(plan.matches)
    session = _Run(plan, on_progress)
    playing: list[asyncio.Task[None]] = []
    try:
        await session.prepare()
        pace = Pace(plan.rate)
        playing = [asyncio.create_task(table.play(pace)) for table in session.tables]
        await session.wait("warming up", plan.warmup, playing)
        at_start()
        pace.drop_backlog()
        tally = session.count_afresh()
        began, cpu = time.perf_counter(), time.process_time()
        await session.wait("measuring", plan.seconds, playing)
        seconds, cpu = time.perf_counter() - began, time.process_time() - cpu
        moves, reads, matches_created = len(tally.latencies), tally.reads, tally.matches_created
        behind = pace.behind()
        pace.stopped.set()
        at_end()
        # Wait for the calls under way. Otherwise a stall longer than the window would be hidden.
        await asyncio.wait(playing, timeout=SECONDS_TO_ANSWER + 1)
        session.count_afresh()
    finally:
        for task in playing:
            task.cancel()
        await asyncio.gather(*playing, return_exceptions=True)
        await session.leave()
    return Report(
        seconds=round(seconds, 3),
        moves=moves,
        moves_per_second=round(moves / seconds, 1),
        reads=reads,
        matches_created=matches_created,
        compact=any(table.saw_compact_update for table in session.tables),
        latency_ms=percentiles(tally.latencies),
        errors=dict(tally.errors.most_common()),
        moves_behind=behind,
        generator_cpu=round(cpu / seconds, 2),
        unfinished_matches=sum(table.has_match for table in session.tables),
    )


class _Run:
    def __init__(self, plan: Plan, on_progress: Callable[[Progress], object]) -> None:
        self._on_progress = on_progress
        self._tally = Tally()
        link, targets = link_class(plan.transport), plan.targets()
        self.tables = [
            Table(
                plan,
                [link(targets[(number + seat) % len(targets)]) for seat in range(2)],
                Random(f"{plan.seed}/{number}"),
                self._tally,
            )
            for number in range(plan.matches)
        ]

    def count_afresh(self) -> Tally:
        self._tally = Tally()
        for table in self.tables:
            table.tally = self._tally
        return self._tally

    async def prepare(self) -> None:
        async def connect(table: Table) -> None:
            try:
                await table.connect()
            except FAILURES as failure:
                raise LoadError(_why_not(table.connecting_to, failure)) from None

        async def start(table: Table) -> None:
            try:
                await table.start()
            except FAILURES as failure:
                raise LoadError(f"a match could not be started: {_cause(failure)}") from None

        try:
            async with asyncio.timeout(_SECONDS_TO_PREPARE):
                await self._at_each_table("signing in", connect)
                await self._at_each_table("seating", start)
        except TimeoutError:
            raise LoadError(
                f"the guests were not seated after {_SECONDS_TO_PREPARE} s, and "
                f"{self._tally.errors['RATE_LIMITED']} calls were rate limited: "
                "use fewer matches, or a server with --rate-limits off"
            ) from None

    async def wait(
        self, stage: Stage, seconds: float, playing: Sequence[asyncio.Task[None]]
    ) -> None:
        end = time.perf_counter() + seconds
        while (left := end - time.perf_counter()) > 0.001:
            self._tell(stage, 1 - left / seconds)
            await asyncio.sleep(min(left, _SECONDS_BETWEEN_REPORTS))
            for task in playing:
                if task.done():
                    task.result()

    async def leave(self) -> None:
        async def leave(table: Table) -> None:
            with contextlib.suppress(*FAILURES):
                await table.leave()

        try:
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(_SECONDS_TO_LEAVE):
                    await self._at_each_table("ending matches", leave)
        finally:
            await asyncio.gather(*(link.close() for table in self.tables for link in table.links))

    async def _at_each_table(
        self, stage: Stage, action: Callable[[Table], Awaitable[None]]
    ) -> None:
        waiting, done = iter(self.tables), 0

        async def work() -> None:
            nonlocal done
            for table in waiting:
                await action(table)
                done += 1
                self._tell(stage, done / len(self.tables))

        try:
            async with asyncio.TaskGroup() as group:
                for _ in range(_TABLES_AT_ONCE):
                    group.create_task(work())
        except ExceptionGroup as failures:
            raise failures.exceptions[0] from None

    def _tell(self, stage: Stage, done: float) -> None:
        tally = self._tally
        self._on_progress(Progress(stage, done, len(tally.latencies), tally.errors.total()))


def link_class(transport: Transport) -> Callable[[Target], Link]:
    if transport.startswith("grpc"):
        # Loading gRPC starts threads, which the other transports do not need.
        from boardhall_cli.loadtest.grpc_links import GrpcLink, GrpcPlayLink

        return GrpcLink if transport == "grpc" else GrpcPlayLink
    if transport == "rest":
        return RestLink
    return WebSocketLink if transport == "websocket" else JsonWebSocketLink


def _why_not(target: Target, failure: Exception) -> str:
    if isinstance(failure, CallError) and not failure.reason.startswith(_NOT_FROM_BOARDHALL):
        return f"{target.authority} refused a guest: {failure}"
    cause = _cause(failure)
    if "CERTIFICATE_VERIFY_FAILED" in cause:
        return (
            f"the certificate of {target.authority} is not trusted ({cause}). Name its authority's "
            "file in SSL_CERT_FILE, or for gRPC in GRPC_DEFAULT_SSL_ROOTS_FILE_PATH"
        )
    return (
        f"no Boardhall server answers at {target.authority} ({cause}). Start one with "
        "`boardhall serve`, or give --url: the gRPC port for gRPC, and otherwise the HTTP port"
    )


def _cause(failure: Exception) -> str:
    if isinstance(failure, ConnectionError) and failure.errno:
        return os.strerror(failure.errno)
    return str(failure) or "it timed out"


def _allow_sockets(matches: int) -> None:
    wanted = 4 * matches + 256
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft != resource.RLIM_INFINITY and soft < wanted:
        if hard != resource.RLIM_INFINITY and hard < wanted:
            raise LoadError(f"matches: {matches} need {wanted} open files, and the limit is {hard}")
        resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
