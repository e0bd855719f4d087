"""One measurement of one server. Each gets a new process and an empty Redis."""

import asyncio
import contextlib
import json
import os
import subprocess
import sys
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from benchmarks.moves.cases import Case
from benchmarks.moves.games import Game
from benchmarks.moves.players import play_match, sign_in
from benchmarks.rig import AT_ONCE, Cost, start_redis, start_rig
from boardhall_cli.loadtest.link import Link
from boardhall_cli.loadtest.websocket import WebSocketLink
from tests.servers import free_port

_COLYSEUS = Path(__file__).parents[1] / "colyseus"
# Node compiles as it runs, and needs about this many matches to reach its full speed.
_COLYSEUS_WARM_UP = 1000
# A server may still be working after the last answer, for example to end subscriptions.
_SECONDS_TO_SETTLE = 0.3


class Work(NamedTuple):
    """The games to play before measuring, and those to measure."""

    warm_up: list[Game]
    measured: list[Game]


async def measure_boardhall(command: Sequence[str], case: Case, work: Work) -> Cost:
    with start_rig(command=command) as rig:
        [server] = rig.servers
        url = server.grpc_address if case.transport.startswith("grpc") else server.url
        links = await asyncio.gather(*(sign_in(case, url) for _ in range(2 * AT_ONCE)))
        compact_updates = 0

        async def play(games: list[Game]) -> None:
            waiting = iter(games)

            async def play_on(pair: Sequence[Link]) -> None:
                nonlocal compact_updates
                for game in waiting:
                    count = await play_match(case, pair, game)
                    compact_updates += count

            await asyncio.gather(*map(play_on, zip(links[::2], links[1::2], strict=True)))

        try:
            cost = await _measure(play, work, server.process.pid, rig.redis.process.pid)
            if case.compact and not compact_updates:
                print("  warning: the server sent only whole matches", file=sys.stderr)
            if case.deflate and not (isinstance(links[0], WebSocketLink) and links[0].deflated):
                print("  warning: the server declined compression", file=sys.stderr)
        finally:
            await asyncio.gather(*(link.close() for link in links))
    return cost


def install_colyseus() -> str:
    """Returns the versions in use."""
    if not (_COLYSEUS / "node_modules").exists():
        subprocess.run(["npm", "ci", "--silent"], cwd=_COLYSEUS, check=True)
    node = subprocess.check_output(["node", "--version"], text=True).strip()
    core = json.loads((_COLYSEUS / "node_modules/@colyseus/core/package.json").read_text())
    return f"@colyseus/core {core['version']} on Node {node}"


async def measure_colyseus(work: Work) -> Cost:
    port = free_port()
    with start_redis() as redis:
        async with _node("server.js", port, redis.url) as server:
            await _expect(server, "listening")
            async with _node("players.js", port, AT_ONCE) as players:

                async def play(games: list[Game]) -> None:
                    assert players.stdin is not None
                    line = json.dumps([game._asdict() for game in games]) + "\n"
                    players.stdin.write(line.encode())
                    await _expect(players, "played")

                longer = work.warm_up * (_COLYSEUS_WARM_UP // len(work.warm_up) or 1)
                work = work._replace(warm_up=longer)
                return await _measure(play, work, server.pid, redis.process.pid)


async def _measure(
    play: Callable[[list[Game]], Awaitable[None]], work: Work, server: int, redis: int
) -> Cost:
    await play(work.warm_up)
    await asyncio.sleep(_SECONDS_TO_SETTLE)
    print(f"  measuring: server pid {server}, Redis pid {redis}", file=sys.stderr)
    began = Cost.so_far([server], redis)
    await play(work.measured)
    await asyncio.sleep(_SECONDS_TO_SETTLE)
    return Cost.so_far([server], redis).since(began, sum(len(game.moves) for game in work.measured))


@contextlib.asynccontextmanager
async def _node(script: str, *arguments: object) -> AsyncIterator[asyncio.subprocess.Process]:
    process = await asyncio.create_subprocess_exec(
        *map(str, ["node", _COLYSEUS / script, *arguments]),
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=os.environ | {"NODE_ENV": "production"},
    )
    try:
        yield process
    finally:
        with contextlib.suppress(ProcessLookupError):
            process.kill()
        await process.wait()


async def _expect(process: asyncio.subprocess.Process, word: str) -> None:
    assert process.stdout is not None
    line = (await asyncio.wait_for(process.stdout.readline(), 600)).decode()
    if line.strip() != word:
        raise RuntimeError(f"Node printed {line!r}, not {word!r}")
