"""How long a bystander's moves take beside one greedy caller: python -m benchmarks.bystander

The replica has its default limits. The greedy caller makes one kind of call on many connections at
once, and waits only when it is told to. It starts all that it measures, on loopback.
"""

import argparse
import asyncio
import contextlib
import json
import os
import re
import shlex
import statistics
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from itertools import count
from multiprocessing import get_context
from typing import Any, NamedTuple

import uvloop

from benchmarks.moves.games import scripted_game
from benchmarks.rig import CHECKOUT, Rig, move, resident_bytes, start_match, start_redis
from tests.api import Caller, guest
from tests.servers import Server

_SECONDS_BETWEEN_MOVES = 0.01
_REPLAYED_GAME = "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 Nf6 5. O-O Be7 *\n\n"


class Call(NamedTuple):
    """A REST call that the greedy caller repeats."""

    verb: str
    path: str
    body: dict[str, Any] | None = None
    at_once: int = 500


def greedy_calls(server: Server) -> dict[str, Call]:
    """Stores what makes the calls dear: a page of public matches, one of them very long."""
    player, public = guest(server), {"game": "chess", "visibility": "VISIBILITY_PUBLIC"}
    for _ in range(100):
        player.post("matches", **public)
    players = [guest(server), guest(server)]
    match = players[0].post("matches", **public, fixedSeats=True)
    players[1].post("matches:join", matchId=match["id"])
    for ply, text in enumerate(scripted_game(0, 300).moves):
        players[ply % 2].move(match, text)
    long = f"matches/{match['id']}"
    record = {"record": _REPLAYED_GAME * 19_000}
    return {
        "list": Call("GET", "matches?public=true&pageSize=100"),
        "frames": Call("GET", f"{long}/frames?pageSize=1"),
        "events": Call("GET", f"{long}/events"),
        "export": Call("GET", f"{long}:export"),
        "create": Call("POST", "matches", {"game": "chess", "ttl": "0.1s"}),
        "refused-move": Call("POST", f"{long}:move", {"move": {"text": "e4"}}),
        "replay": Call("POST", "games/chess:replay", record, at_once=20),
    }


def be_greedy(port: int, token: str, call: Call, seconds: float) -> Counter[int]:
    """Runs in its own process. Returns how often each HTTP status was the answer."""
    os.nice(19)  # it stands for another machine, so it must not take the bystander's CPU
    body, statuses = json.dumps(call.body).encode() if call.body else b"", Counter[int]()
    head = f"{call.verb} /v1/{call.path} HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer {token}\r\n"
    request = f"{head}Content-Length: {len(body)}\r\n\r\n".encode() + body

    async def repeat() -> None:
        reader, writer = await asyncio.open_connection("127.0.0.1", port)
        with contextlib.closing(writer):
            while True:
                writer.write(request)
                head = await reader.readuntil(b"\r\n\r\n")
                numbers = dict(re.findall(rb"([\w-]+): (\d+)\r", head))
                await reader.readexactly(int(numbers[b"content-length"]))
                statuses[int(head.split()[1])] += 1
                await asyncio.sleep(int(numbers.get(b"retry-after", 0)))

    async def run() -> None:
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await asyncio.gather(*(repeat() for _ in range(call.at_once)))

    uvloop.run(run())
    return statuses


async def move_times(rig: Rig, seconds: float) -> tuple[list[float], int]:
    """The milliseconds that each move took, and the most memory that the replica had."""
    links, moves = await rig.sign_in(2), scripted_game(1, 300).moves
    matches = [await start_match(*links, game="chess") for _ in range(int(seconds / 2) + 1)]
    times, memory, end = [], 0, time.monotonic() + seconds
    for number in count():
        if time.monotonic() > end:
            break
        match, ply = matches[number // len(moves)], number % len(moves)
        began = time.perf_counter()
        await move(links[ply % 2], match.id, moves[ply])
        times.append((time.perf_counter() - began) * 1000)
        memory = max(memory, resident_bytes(rig.servers[0].process.pid))
        await asyncio.sleep(_SECONDS_BETWEEN_MOVES)
    for link in links:
        await link.close()
    return times, memory


def percentile_99(times: list[float]) -> float:
    return sorted(times)[int(len(times) * 0.99)]


async def measure(rig: Rig, names: list[str] | None, seconds: float) -> None:
    [server] = rig.servers
    calls = greedy_calls(server)
    print("| call | moves | median ms | p99 ms | ÷ quiet p99 | MiB | the caller's answers |")
    print("|---|---|---|---|---|---|---|")
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        pool.submit(percentile_99, [0]).result()
        for name in names or calls:
            quiet, _ = await move_times(rig, seconds / 2)
            caller: Caller = guest(server)
            port = server.options["http_port"]
            greed = pool.submit(be_greedy, port, caller.token, calls[name], seconds)
            times, memory = await move_times(rig, seconds)
            answers, p99 = dict(await asyncio.wrap_future(greed)), percentile_99(times)
            figures = [statistics.median(times), p99, p99 / percentile_99(quiet), memory / 2**20]
            cells = [name, len(times), *(f"{figure:.1f}" for figure in figures), answers]
            print(f"| {' | '.join(map(str, cells))} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.bystander", description=__doc__)
    parser.add_argument("--calls", nargs="+", help="by default, all of them")
    parser.add_argument("--seconds", type=float, default=10, help="for each call")
    parser.add_argument("--command", type=shlex.split, default=CHECKOUT, help="runs `boardhall`")
    flags = parser.parse_args()
    with (
        start_redis() as redis,
        Server(redis.folder, flags.command, redis_url=redis.url, rate_limits="on") as server,
    ):
        uvloop.run(measure(Rig(redis, [server]), flags.calls, flags.seconds))


if __name__ == "__main__":
    main()
