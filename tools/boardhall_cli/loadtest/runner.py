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
from boardhall_cli.loadtest.pair import FAILURES, SECONDS_TO_ANSWER, Pair
from boardhall_cli.loadtest.plan import Address, LoadError, Plan, Transport
from boardhall_cli.loadtest.rest import RestLink
from boardhall_cli.loadtest.tally import Report, Tally, percentiles
from boardhall_cli.loadtest.websocket import JsonWebSocketLink, WebSocketLink

_SECONDS_TO_PREPARE = 300
_SECONDS_TO_LEAVE = 60
_SECONDS_BETWEEN_REPORTS = 0.5
_PAIRS_AT_ONCE = 25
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
    generator = _Generator(plan, on_progress)
    playing: list[asyncio.Task[None]] = []
    try:
        await generator.prepare()
        pace = Pace(plan.rate)
        playing = [asyncio.create_task(pair.play(pace)) for pair in generator.pairs]
        await generator.wait("warming up", plan.warmup, playing)
        at_start()
        pace.drop_backlog()
        tally = generator.restart_tally()
        began, cpu = time.perf_counter(), time.process_time()
        await generator.wait("measuring", plan.seconds, playing)
        seconds, cpu = time.perf_counter() - began, time.process_time() - cpu
        moves, reads, matches_created = len(tally.latencies), tally.reads, tally.matches_created
        behind = pace.behind()
        pace.stopped.set()
        at_end()
        # Wait for the calls under way. Otherwise a stall longer than the window would be hidden.
        await asyncio.wait(playing, timeout=SECONDS_TO_ANSWER + 1)
        generator.restart_tally()
    finally:
        for task in playing:
            task.cancel()
        await asyncio.gather(*playing, return_exceptions=True)
        await generator.leave()
    return Report(
        seconds=round(seconds, 3),
        moves=moves,
        moves_per_second=round(moves / seconds, 1),
        reads=reads,
        matches_created=matches_created,
        latency_ms=percentiles(tally.latencies),
        errors=dict(tally.errors.most_common()),
        moves_behind=behind,
        generator_cpu=round(cpu / seconds, 2),
        unfinished_matches=sum(pair.has_match for pair in generator.pairs),
    )


class _Generator:
    """All the pairs of a run, and the stages that they go through together."""

    def __init__(self, plan: Plan, on_progress: Callable[[Progress], object]) -> None:
        self._on_progress = on_progress
        self._tally = Tally()
        link, addresses = link_class(plan.transport), plan.addresses()
        self.pairs = [
            Pair(
                plan,
                [link(addresses[(number + seat) % len(addresses)]) for seat in range(2)],
                Random(f"{plan.seed}/{number}"),
                self._tally,
            )
            for number in range(plan.matches)
        ]

    def restart_tally(self) -> Tally:
        self._tally = Tally()
        for pair in self.pairs:
            pair.tally = self._tally
        return self._tally

    async def prepare(self) -> None:
        async def connect(pair: Pair) -> None:
            try:
                await pair.connect()
            except FAILURES as failure:
                raise LoadError(_why_not(pair.connecting_to, failure)) from None

        async def start(pair: Pair) -> None:
            try:
                await pair.start()
            except FAILURES as failure:
                raise LoadError(f"a match could not be started: {_cause(failure)}") from None

        try:
            async with asyncio.timeout(_SECONDS_TO_PREPARE):
                await self._for_each_pair("signing in", connect)
                await self._for_each_pair("seating", start)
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
        async def leave(pair: Pair) -> None:
            with contextlib.suppress(*FAILURES):
                await pair.leave()

        try:
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(_SECONDS_TO_LEAVE):
                    await self._for_each_pair("ending matches", leave)
        finally:
            await asyncio.gather(*(link.close() for pair in self.pairs for link in pair.links))

    async def _for_each_pair(self, stage: Stage, action: Callable[[Pair], Awaitable[None]]) -> None:
        waiting, done = iter(self.pairs), 0

        async def work() -> None:
            nonlocal done
            for pair in waiting:
                await action(pair)
                done += 1
                self._tell(stage, done / len(self.pairs))

        try:
            async with asyncio.TaskGroup() as group:
                for _ in range(_PAIRS_AT_ONCE):
                    group.create_task(work())
        except ExceptionGroup as failures:
            raise failures.exceptions[0] from None

    def _tell(self, stage: Stage, done: float) -> None:
        tally = self._tally
        self._on_progress(Progress(stage, done, len(tally.latencies), tally.errors.total()))


def link_class(transport: Transport) -> Callable[[Address], Link]:
    if transport.startswith("grpc"):
        # Loading gRPC starts threads, which the other transports do not need.
        from boardhall_cli.loadtest.grpc_links import GrpcLink, GrpcPlayLink

        return GrpcLink if transport == "grpc" else GrpcPlayLink
    if transport == "rest":
        return RestLink
    return WebSocketLink if transport == "websocket" else JsonWebSocketLink


def _why_not(address: Address, failure: Exception) -> str:
    if isinstance(failure, CallError) and not failure.reason.startswith(_NOT_FROM_BOARDHALL):
        return f"{address.authority} refused a guest: {failure}"
    cause = _cause(failure)
    if "CERTIFICATE_VERIFY_FAILED" in cause:
        return (
            f"the certificate of {address.authority} is not trusted ({cause}). "
            "Name its authority's file in SSL_CERT_FILE, "
            "or for gRPC in GRPC_DEFAULT_SSL_ROOTS_FILE_PATH"
        )
    return (
        f"no Boardhall server answers at {address.authority} ({cause}). Start one with "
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
