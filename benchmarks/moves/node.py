"""Node processes that the benchmark starts, and talks to in lines of text."""

import asyncio
import contextlib
import json
import os
import subprocess
from collections.abc import AsyncIterator, Sequence

from benchmarks.moves.games import Game
from benchmarks.moves.players import NotPlayedError

_SECONDS_TO_ANSWER = 900


@contextlib.asynccontextmanager
async def start_node(*arguments: object) -> AsyncIterator[asyncio.subprocess.Process]:
    process = await asyncio.create_subprocess_exec(
        "node",
        *map(str, arguments),
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=os.environ | {"NODE_ENV": "production"},
    )
    try:
        yield process
    finally:
        with contextlib.suppress(ProcessLookupError):
            process.kill()
        await process.communicate()


async def expect(process: asyncio.subprocess.Process, word: str) -> None:
    assert process.stdout is not None
    line = (await asyncio.wait_for(process.stdout.readline(), _SECONDS_TO_ANSWER)).decode()
    if line.strip() != word:
        raise NotPlayedError(f"Node printed {line!r}, not {word!r}")


async def play_in_node(players: asyncio.subprocess.Process, games: Sequence[Game]) -> None:
    """Send the games as one line of JSON, and wait until they are played."""
    assert players.stdin is not None
    players.stdin.write(json.dumps([game._asdict() for game in games]).encode() + b"\n")
    await expect(players, "played")
