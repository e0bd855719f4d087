"""Runs the bots' searches in the worker processes."""

import asyncio
import heapq
from itertools import count
from random import Random
from time import monotonic

from boardhall_server.games.registry import GAMES
from boardhall_server.runtime.fair_queue import FairQueue
from boardhall_server.runtime.workers import Workers

_SHARE_OF_CLOCK = 1 / 30
# A bot that has waited for a worker for this share of its time moves without a search.
_PATIENCE = 1 / 4
# Longer than most players think, because starting a worker takes time from the bot's clock.
_IDLE_SECONDS = 120


class Bots:
    """Chooses bots' moves. Players take the workers in rotation, and a queue shortens searches.

    Of one player's bots, the most urgent goes first.
    """

    def __init__(self, worker_count: int, most_seconds: float) -> None:
        self.workers = Workers(worker_count, idle_seconds=_IDLE_SECONDS)
        self._worker_count = self._idle = worker_count
        self._most_seconds = most_seconds
        self._rotation: FairQueue[str] = FairQueue()
        """An opponent once for each bot that waits."""
        self._waiting: dict[str, list[tuple[float, int, asyncio.Future[None]]]] = {}
        """By opponent: a heap of the times by which its bots should move."""
        self._arrivals = count()

    async def choose(
        self, opponent: str, game: str, state: bytes, level: int, seconds_left: float
    ) -> str:
        """`opponent` names whoever the bot plays, whose share of the workers this uses."""
        latest = monotonic() + seconds_left * _PATIENCE
        admitted: asyncio.Future[None] = asyncio.Future()
        entry = (latest, next(self._arrivals), admitted)
        heapq.heappush(self._waiting.setdefault(opponent, []), entry)
        self._rotation.add(opponent, opponent)
        self._admit()
        await admitted
        try:
            own = self._rotation.count(opponent)
            others = self._rotation.owner_count - bool(own)
            crowding = (1 + others / self._worker_count) * (1 + own / self._worker_count)
            seconds = min(
                self._most_seconds / crowding, seconds_left * _SHARE_OF_CLOCK, latest - monotonic()
            )
            return await self.workers.run(think, game, state, level, seconds)
        finally:
            self._idle += 1
            self._admit()

    def _admit(self) -> None:
        while self._idle and self._rotation:
            opponent = self._rotation.take()
            admitted = heapq.heappop(self._waiting[opponent])[2]
            if not self._waiting[opponent]:
                del self._waiting[opponent]
            if not admitted.cancelled():
                self._idle -= 1
                admitted.set_result(None)


def think(game: str, state: bytes, level: int, seconds: float) -> str:
    hosted = GAMES[game]
    decoded = hosted.engine.decode(state)
    view = hosted.engine.view(decoded, hosted.engine.to_act(decoded))
    stop = monotonic() + seconds
    return hosted.bot(view, level, Random(), lambda: monotonic() >= stop)
