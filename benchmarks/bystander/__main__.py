"""python -m benchmarks.bystander: a bystander's moves beside one greedy caller, for each RPC.

The replica has its default limits, and a core to itself. All that is measured runs on loopback.
"""

import argparse
import asyncio
import contextlib
import os
import re
import shlex
import statistics
import sys
import time
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from ipaddress import ip_address
from itertools import chain, count
from multiprocessing import get_context
from pathlib import Path
from typing import NamedTuple

import uvloop

from benchmarks.bystander.club import store_club
from benchmarks.bystander.crowd import store_crowd
from benchmarks.bystander.greedy import Stage, be_greedy
from benchmarks.bystander.routines import (
    BY_A_MODERATOR,
    BY_APP_KEY,
    BY_OPERATOR,
    IN_A_CLUB,
    IN_A_CROWD,
    LARGE_START,
    ON_A_LARGE_TOURNAMENT,
    ROUTINES,
    WITH_WEBHOOKS,
)
from benchmarks.moves.games import scripted_game
from benchmarks.rig import CHECKOUT, Rig, give_own_core, move, start_match, start_redis
from boardhall_server.settings import Settings
from tests.api import guest
from tests.server.features.apps.tenants import Operator, Tenant
from tests.server.features.tournaments.events import Event
from tests.servers import Server, free_port

_SECONDS_BETWEEN_MOVES = 0.005
_PAIRS = 10
# Past this, a row and its quiet second measure the host, so both are taken again, good or bad.
_MOST_STOLEN_MILLISECONDS = 30
_MOST_TRIES = 3
_MEMORY_FILES = ("status", "smaps_rollup")
_MOVES = scripted_game(1, 300).moves


class Row(NamedTuple):
    """The milliseconds that the bystander's moves took beside one RPC."""

    rpc: str
    times: list[float]
    mebibytes: float
    with_workers: float
    answers: dict[str, int]


def store_dear_matches(server: Server) -> str:
    """A full page of public matches. Returns the id of one that is very long."""
    player, public = guest(server), {"game": "chess", "visibility": "VISIBILITY_PUBLIC"}
    for _ in range(100):
        player.post("matches", **public)
    players = [guest(server), guest(server)]
    match = players[0].post("matches", **public, fixedSeats=True)
    players[1].post("matches:join", matchId=match["id"])
    for ply, text in enumerate(_MOVES):
        players[ply % 2].move(match, text)
    return str(match["id"])


def enter_large_tournament(server: Server, kind: str) -> Event:
    """It has 500 players, and an app of its own."""
    event = Event(Tenant(server), kind, "chess", firstMoveTimeout="86400s")
    for number in range(500):
        event.act("join", externalId=f"entrant {number}")
    return event


@cache
def start_large_tournament(server: Server) -> Event:
    (event := enter_large_tournament(server, "SWISS")).act("start")
    event.matches_of_round(1)
    return event


def set_stage(server: Server, rpc: str, number: int, long_match: str) -> Stage:
    player, tournament = guest(server), ""
    if rpc in ON_A_LARGE_TOURNAMENT:
        event = start_large_tournament(server)
        player, tournament = event.organiser.user(), event.id
    fields = {
        "tournamentId": tournament or None,
        "game": "chess",
        "matchId": long_match,
        "playerId": player.id,
        "pageSize": 100,
        "displayName": "Greedy",
        "refreshToken": player.session["refreshToken"],
        "idToken": "x" * 2000,
    }
    token = Tenant(server).token if rpc in BY_APP_KEY else player.token
    if rpc in IN_A_CLUB:
        key, fields["playerId"] = store_club(server)
        token = key.token
    if rpc in IN_A_CROWD:
        fields |= (crowd := store_crowd(server)).fields
        if rpc == "DeleteMessage":
            store_crowd.cache_clear()  # the other calls need the messages
        token = (crowd.key if rpc in BY_A_MODERATOR else crowd.newcomer(rpc)).token
    if rpc == LARGE_START:
        event = enter_large_tournament(server, "KNOCKOUT")  # the quickest to pair
        token, fields["tournamentId"] = event.organiser.token, event.id
    if rpc == WITH_WEBHOOKS:
        fields["receiverPort"] = port = free_port()
        token = Tenant(server, "--webhook-url", f"http://127.0.0.1:{port}").token
    if rpc in BY_OPERATOR:
        token, fields["appId"] = Operator(server).token, Tenant(server).app
    ports = server.options["http_port"], server.options["grpc_port"]
    return Stage(*ports, str(ip_address("127.0.1.1") + number), token, fields)


class Bystander:
    """Moves to a fixed timetable, so a stall delays every move that falls due during it."""

    def __init__(self, rig: Rig) -> None:
        self._rig = rig

    async def sit_down(self) -> None:
        self._links = await self._rig.sign_in(2 * _PAIRS)
        pairs = zip(self._links[::2], self._links[1::2], strict=True)
        self._matches = [await start_match(*pair, game="chess") for pair in pairs]
        self._plies = [0] * _PAIRS

    async def get_up(self) -> None:
        for link in self._links:
            await link.close()

    async def time_moves(self, seconds: float) -> list[float]:
        began, times = time.perf_counter(), []

        async def play(table: int) -> None:
            for number in range(table, int(seconds / _SECONDS_BETWEEN_MOVES), _PAIRS):
                due = began + number * _SECONDS_BETWEEN_MOVES
                if (early := due - time.perf_counter()) > 0:
                    await asyncio.sleep(early)
                    due = time.perf_counter()  # a timer's own error is not the server's
                ply = self._plies[table]
                self._plies[table] += 1
                await move(self._links[2 * table + ply % 2], self._matches[table].id, _MOVES[ply])
                times.append((time.perf_counter() - due) * 1000)

        await asyncio.gather(*map(play, range(_PAIRS)))
        return times


def take_peak_mebibytes(pid: int) -> list[float]:
    """The most memory of a process and of each of its children, since this was last called.

    The pages that they share, such as those of libraries, count only for the first.
    """
    peaks = [_take_peak(str(pid), with_shared=True)]
    # A worker that is idle can stop at any moment, and its threads with it.
    for task in Path(f"/proc/{pid}/task").iterdir():
        with contextlib.suppress(OSError):
            for child in (task / "children").read_text().split():
                with contextlib.suppress(OSError, KeyError):
                    peaks.append(_take_peak(child, with_shared=False))
    return peaks


def _take_peak(pid: str, *, with_shared: bool) -> float:
    text = "".join(Path(f"/proc/{pid}/{name}").read_text() for name in _MEMORY_FILES)
    sizes = {name: int(size) for name, size in re.findall(r"(\w+):\s+(\d+) kB", text)}
    Path(f"/proc/{pid}/clear_refs").write_text("5")
    return (sizes["VmHWM"] - (0 if with_shared else sizes["Shared_Clean"])) / 1024


def percentile_99(times: list[float]) -> float:
    return sorted(times)[int(len(times) * 0.99)]


async def measure(rig: Rig, rpcs: list[str], seconds: float) -> tuple[list[float], list[Row]]:
    """The quiet times come from a second before each RPC."""
    [server] = rig.servers
    long_match, bystander, numbers = store_dear_matches(server), Bystander(rig), count(1)

    async def measure_one(rpc: str) -> tuple[list[float], Row, int]:
        stage = set_stage(server, rpc, next(numbers), long_match)
        await bystander.sit_down()
        await until_idle(rig)
        stolen = stolen_milliseconds()
        before = await bystander.time_moves(1)
        take_peak_mebibytes(server.process.pid)
        greed = pool.submit(be_greedy, stage, rpc, ROUTINES[rpc], seconds)
        times = await bystander.time_moves(seconds)
        stolen = stolen_milliseconds() - stolen
        answers = dict(await asyncio.wrap_future(greed))
        peaks = take_peak_mebibytes(server.process.pid)
        await bystander.get_up()
        return before, Row(rpc, times, peaks[0], sum(peaks), answers), stolen

    quiet, rows = [], []
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        # The process starts now, as its imports would otherwise slow the first quiet moves.
        stage = set_stage(server, "", 0, "")
        pool.submit(be_greedy, stage, "ListGames", ROUTINES["ListGames"], 0).result()
        for rpc in rpcs:
            for _ in range(_MOST_TRIES):
                before, row, stolen = await measure_one(rpc)
                if stolen <= _MOST_STOLEN_MILLISECONDS:
                    break
                note = f"the host took {stolen} ms, and the p99 was {percentile_99(row.times):.1f}"
                print(f"{rpc}: {note}", file=sys.stderr)
            quiet += before
            rows.append(row)
    return quiet, rows


def stolen_milliseconds() -> int:
    """For how long a virtual machine's host has kept its cores from running, in all."""
    return int(Path("/proc/stat").read_text().split()[8]) * 1000 // os.sysconf("SC_CLK_TCK")


async def until_idle(rig: Rig) -> None:
    """Wait until the replica and Redis have done what the last caller left, for at most 20 s."""
    for _ in range(100):
        before = rig.reading()
        await asyncio.sleep(0.2)
        if rig.cost_since(before, 1).total < 30_000:
            return


def report(quiet: list[float], rows: list[Row]) -> None:
    usual = percentile_99(quiet)
    print(f"Quiet: median {statistics.median(quiet):.1f} ms, p99 {usual:.1f} ms\n")
    print("| RPC | median ms | p99 ms | ÷ quiet p99 | MiB | with workers | the caller's answers |")
    print("|---|---|---|---|---|---|---|")
    for rpc, times, mebibytes, with_workers, answers in rows:
        p99 = percentile_99(times)
        figures = [f"{figure:.1f}" for figure in (statistics.median(times), p99, p99 / usual)]
        cells = [rpc, *figures, f"{mebibytes:.0f}", f"{with_workers:.0f}", str(answers)]
        print(f"| {' | '.join(cells)} |")


def run_round(command: list[str], rpcs: list[str], seconds: float) -> tuple[list[float], list[Row]]:
    """With a new replica and a new Redis."""
    options = {"rate_limits": "on", "workers": Settings().workers, "private_webhooks": "on"}
    with start_redis() as redis, contextlib.ExitStack() as stack:
        options |= {"redis_url": redis.url, "archive_url": f"sqlite:///{redis.folder}/archive.db"}
        # The next round's replica must start as this one does, with every core.
        stack.callback(os.sched_setaffinity, 0, os.sched_getaffinity(0))
        server = stack.enter_context(Server(redis.folder, command, **options))
        give_own_core(server.process.pid, away_from=[redis.process.pid])
        return uvloop.run(measure(Rig(redis, [server]), rpcs, seconds))


def combined(rows: Sequence[Row]) -> Row:
    """One RPC's rows from several rounds."""
    rpcs, times, mebibytes, with_workers, answers = zip(*rows, strict=True)
    total = dict(sum(map(Counter, answers), Counter()))
    return Row(rpcs[0], [*chain(*times)], max(mebibytes), max(with_workers), total)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.bystander", description=__doc__)
    parser.add_argument(
        "--rpcs", nargs="+", choices=ROUTINES, default=list(ROUTINES), metavar="RPC"
    )
    parser.add_argument("--seconds", type=float, default=4, help="for each RPC, at most 14")
    parser.add_argument("--command", type=shlex.split, default=CHECKOUT, help="runs `boardhall`")
    parser.add_argument("--rounds", type=int, default=1, help="their moves are counted together")
    flags = parser.parse_args()
    rounds = [run_round(flags.command, flags.rpcs, flags.seconds) for _ in range(flags.rounds)]
    quiet, rows = zip(*rounds, strict=True)
    report([*chain(*quiet)], [combined(each) for each in zip(*rows, strict=True)])


if __name__ == "__main__":
    main()
