"""The rounds in which the contenders take turns."""

import asyncio
import contextlib
import os
import signal
import sys
from collections.abc import AsyncIterator, Iterable, Sequence
from typing import NamedTuple

from benchmarks.moves.cases import CHECKOUT, COLYSEUS, Entry, Row
from benchmarks.moves.contenders import Running, start_boardhall, start_colyseus
from benchmarks.moves.games import Game
from benchmarks.rig import Cost

# Node compiles code as it runs, so it needs a longer warm-up to reach its full speed.
_COLYSEUS_WARM_UPS = 20

Samples = dict[Entry, list[Cost]]
"""The cost of a move in each round."""


class Schedule(NamedTuple):
    """What every contender plays."""

    warm_up: list[Game]
    rounds: list[list[Game]]


async def measure_cpu(
    rows: Iterable[Row],
    contenders: Sequence[str],
    commands: dict[str, Sequence[str]],
    schedule: Schedule,
    profiler: Sequence[str] = (),
) -> Samples:
    """Measure one transport after another, so that what is compared runs close together."""
    groups: dict[str, list[Entry]] = {}
    for row in rows:
        group = groups.setdefault(row.case.transport, [])
        entries = [row.entry(name) for name in (*row.targets, CHECKOUT) if name in contenders]
        group += [entry for entry in entries if entry not in group]
    samples: Samples = {}
    for group in groups.values():
        samples |= await _take_turns(group, commands, schedule, profiler)
    return samples


async def _take_turns(
    entries: list[Entry],
    commands: dict[str, Sequence[str]],
    schedule: Schedule,
    profiler: Sequence[str],
) -> Samples:
    async with contextlib.AsyncExitStack() as stack:
        running: dict[Entry, Running] = {}
        for entry in entries:
            if entry.contender == COLYSEUS:
                start, warm_up = start_colyseus(), schedule.warm_up * _COLYSEUS_WARM_UPS
            else:
                start = start_boardhall(commands[entry.contender], entry.case)
                warm_up = schedule.warm_up
            server = running[entry] = await stack.enter_async_context(start)
            _tell(f"warming up {entry.title} (pid {server.server_pid}, Redis {server.redis_pid})")
            await server.cost_of_a_move(warm_up)
        for entry in entries:
            if profiler and entry.contender == CHECKOUT:
                await stack.enter_async_context(_attached(profiler, running[entry].server_pid))
        samples: Samples = {entry: [] for entry in entries}
        for number, games in enumerate(schedule.rounds):
            # Every second round runs backwards, so that no contender is always first.
            for entry in entries[::-1] if number % 2 else entries:
                samples[entry].append(cost := await running[entry].cost_of_a_move(games))
                _tell(f"round {number + 1}, {entry.title}: {cost.total:.0f} µs")
        return samples


@contextlib.asynccontextmanager
async def _attached(profiler: Sequence[str], pid: int) -> AsyncIterator[None]:
    """Run the profiler, and stop it as Ctrl-C would."""
    words = [word.replace("{pid}", str(pid)) for word in profiler]
    process = await asyncio.create_subprocess_exec(*words, stdout=sys.stderr)
    # Let it run on any core, so that it does not have to wait for the server's.
    with contextlib.suppress(ProcessLookupError):
        os.sched_setaffinity(process.pid, range(os.cpu_count() or 1))
    try:
        yield
    finally:
        with contextlib.suppress(ProcessLookupError):
            process.send_signal(signal.SIGINT)
        await process.wait()


def _tell(progress: str) -> None:
    print(progress, file=sys.stderr)
