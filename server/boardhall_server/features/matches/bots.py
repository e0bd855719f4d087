"""Runs the bots' searches in the worker processes."""

import asyncio
import heapq
from itertools import count
from random import Random
from time import monotonic

from boardhall_server.games.registry import GAMES
from boardhall_server.runtime.workers import Workers

_SHARE_OF_CLOCK = 1 / 30
# A bot that has waited for a worker for this share of its time moves without a search.
_PATIENCE = 1 / 4


class Bots:
    """Chooses bots' moves. The most urgent bot goes first, and a queue shortens searches."""

    def __init__(self, worker_count: int, most_seconds: float) -> None:
        self.workers = Workers(worker_count)
        self._worker_count = self._idle = worker_count
        self._most_seconds = most_seconds
        self._waiting: list[tuple[float, int, asyncio.Future[None]]] = []
        self._arrivals = count()

    async def choose(self, game: str, state: bytes, level: int, seconds_left: float) -> str:
        latest = monotonic() + seconds_left * _PATIENCE
        admitted: asyncio.Future[None] = asyncio.Future()
        heapq.heappush(self._waiting, (latest, next(self._arrivals), admitted))
        self._admit()
        await admitted
        try:
            seconds = min(
                self._most_seconds / (1 + len(self._waiting) / self._worker_count),
                seconds_left * _SHARE_OF_CLOCK,
                latest - monotonic(),
            )
            return await self.workers.run(think, game, state, level, seconds)
        finally:
            self._idle += 1
            self._admit()

    def _admit(self) -> None:
        while self._idle and self._waiting:
            if not (admitted := heapq.heappop(self._waiting)[2]).cancelled():
                self._idle -= 1
                admitted.set_result(None)


def think(game: str, state: bytes, level: int, seconds: float) -> str:
    hosted = GAMES[game]
    decoded = hosted.engine.decode(state)
    view = hosted.engine.view(decoded, hosted.engine.to_act(decoded))
    stop = monotonic() + seconds
    return hosted.bot(view, level, Random(), lambda: monotonic() >= stop)
