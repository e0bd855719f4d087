"""python -m benchmarks.overload: what a replica commits when it is offered three times its peak.

Each player thinks for a fixed time, so the number of matches sets the load. The clock leaves less
time to spare than a move then waits in the server. All that is measured runs on loopback.
"""

import argparse
import asyncio
import gc
import random
import shlex
import statistics
import time
from collections import Counter
from dataclasses import dataclass, field
from typing import Any

import uvloop

from benchmarks.moves.games import scripted_game
from benchmarks.rig import CHECKOUT, Rig, for_each, give_own_core, move, start_match, start_rig
from boardhall_cli.loadtest.grpc_links import GrpcLink
from boardhall_cli.loadtest.link import CallError, Fields, Link
from boardhall_cli.loadtest.plan import Address

_THINKING_SECONDS = 0.4
_SHORT_CLOCK = {"initial": {"nanos": 100_000_000}, "delay": {"seconds": 1}}
_MATCHES_AT_PEAK = 200
_MATCHES_A_PAIR = 4
_SECONDS_TO_SETTLE = 1.5
_MOVES = scripted_game(1, 300).moves

Table = tuple[Link, Link, Any]


@dataclass
class Tally:
    """What happened between two times, after the load had settled."""

    began: float
    end: float
    latencies: list[float] = field(default_factory=list)
    refusals: Counter[str] = field(default_factory=Counter)
    lost_although_sent_in_time: int = 0

    @property
    def rate(self) -> float:
        return len(self.latencies) / (self.end - self.began)


async def seat(rig: Rig, count: int, on_grpc: bool, clock: Fields) -> list[Table]:
    players, links = 2 * -(-count // _MATCHES_A_PAIR), list[Link]()
    if on_grpc:
        links += [GrpcLink(Address.parse(rig.servers[0].grpc_address)) for _ in range(players)]
        await for_each(links, lambda link: link.sign_in("create_guest_session", {}))
    else:
        links += await rig.sign_in(players)
    pairs, tables = list(zip(links[::2], links[1::2], strict=True)), []

    async def start(number: int) -> None:
        pair = pairs[number % len(pairs)]
        tables.append((*pair, await start_match(*pair, game="chess", time_control=clock)))

    await for_each(range(count), start)
    return tables


async def play(table: Table, head_start: float, thinking: float, tally: Tally) -> None:
    *links, match = table
    await asyncio.sleep(head_start)
    for ply, text in enumerate(_MOVES):
        if (sent := time.time()) > tally.end:
            return
        clock = match.seats[ply % 2].clock
        allowed = clock.remaining.ToMilliseconds() + clock.delay.ToMilliseconds()
        deadline = (match.server_time.ToMilliseconds() + allowed) / 1000
        try:
            match = await move(links[ply % 2], match.id, text)
        except CallError as refusal:
            tally.refusals[refusal.reason] += 1
            tally.lost_although_sent_in_time += sent < deadline
            return
        if tally.began <= time.time() < tally.end:
            tally.latencies.append(time.time() - sent)
        await asyncio.sleep(thinking)
    tally.end = min(tally.end, time.time())  # the load falls from here on


async def load(tables: list[Table], thinking: float, seconds: float) -> Tally:
    began = time.time() + _SECONDS_TO_SETTLE
    tally = Tally(began, began + seconds)
    await asyncio.gather(
        *(play(table, n / len(tables), thinking, tally) for n, table in enumerate(tables))
    )
    for table in tables:
        await asyncio.gather(table[0].close(), table[1].close())
    return tally


async def measure_round(rig: Rig, seconds: float, on_grpc: int) -> tuple[float, int, Tally]:
    """The peak, how many matches then ask for three times as much, and what they got."""
    tables = await seat(rig, _MATCHES_AT_PEAK, False, {"initial": {"seconds": 3600}})
    peak = (await load(tables, 0, seconds / 2)).rate
    count = round(3 * peak * _THINKING_SECONDS)
    tables = await seat(rig, count - on_grpc, False, _SHORT_CLOCK)
    tables += await seat(rig, on_grpc, True, _SHORT_CLOCK)
    random.Random(1).shuffle(tables)
    return peak, count, await load(tables, _THINKING_SECONDS, seconds)


def report(rounds: list[tuple[float, int, Tally]]) -> None:
    print("| peak | matches | committed | of the peak | median ms | refused | sent in time |")
    print("|---|---|---|---|---|---|---|")
    for peak, count, tally in rounds:
        latency = statistics.median(tally.latencies) * 1000
        cells = [f"{peak:.0f}", count, f"{tally.rate:.0f}", f"{tally.rate / peak:.0%}"]
        cells += [f"{latency:.0f}", dict(tally.refusals), tally.lost_although_sent_in_time]
        print(f"| {' | '.join(map(str, cells))} |")
    share = sum(tally.rate for *_, tally in rounds) / sum(peak for peak, *_ in rounds)
    print(f"\nAll rounds together: {share:.0%} of the peak")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.overload", description=__doc__)
    parser.add_argument("--seconds", type=float, default=8, help="of overload in a round")
    parser.add_argument("--rounds", type=int, default=3, help="each has a new replica")
    parser.add_argument("--on-grpc", type=int, default=0, help="matches played by unary calls")
    parser.add_argument("--command", type=shlex.split, default=CHECKOUT, help="runs `boardhall`")
    flags = parser.parse_args()
    rounds = []
    for _ in range(flags.rounds):
        # The players share a core with Redis. Its rewrite, or a collection here, would freeze them
        # for longer than their clocks allow.
        gc.collect()
        gc.disable()
        with start_rig(command=flags.command, auto_aof_rewrite_percentage=0) as rig:
            give_own_core(rig.servers[0].process.pid, away_from=[rig.redis.process.pid])
            rounds.append(uvloop.run(measure_round(rig, flags.seconds, flags.on_grpc)))
    report(rounds)


if __name__ == "__main__":
    main()
