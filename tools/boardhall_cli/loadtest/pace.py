"""When each move is due."""

import asyncio
import contextlib
from time import perf_counter


class StoppedError(Exception):
    """No more moves are to be sent."""


class Pace:
    """The timetable of moves. It ignores the server's speed; any free match takes the next move."""

    def __init__(self, rate: float) -> None:
        self._rate = rate
        self._start = perf_counter()
        self._taken = 0
        self.stopped = asyncio.Event()

    async def next_move(self) -> float:
        """Wait until the next move is due. Returns the time from which its latency counts."""
        due = self._start + self._taken / self._rate if self._rate else perf_counter()
        self._taken += 1
        if (wait := due - perf_counter()) > 0:
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(wait):
                    await self.stopped.wait()
        if self.stopped.is_set():
            raise StoppedError
        # A timer may fire a little early.
        return min(due, perf_counter())

    def behind(self) -> int:
        return max(0, int((perf_counter() - self._start) * self._rate) - self._taken)

    def drop_backlog(self) -> None:
        self._taken += self.behind()
