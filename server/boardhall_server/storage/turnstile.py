"""Lets changes in a few at a time, so that a busy replica's moves wait before they are decided.

That wait is given back to the mover. Once a move is decided the next seat's clock runs, and its
commit and its update each need a pass of the event loop. So those passes must stay short.
"""

import asyncio
from collections import deque
from collections.abc import Callable
from math import inf
from typing import Final

from boardhall_server.runtime.pacing import current_meter

MOST_IN_A_PASS: Final = 64
_REST_SECONDS: Final = 0.001
_MOST_RESTS: Final = 10


class Turnstile:
    """Nothing is held once a change is through, so a slow Redis node delays no other's changes."""

    def __init__(self, must_give_way: Callable[[], bool] = lambda: False) -> None:
        """`must_give_way` says if moves are waiting in a queue that needs many passes for each."""
        self._must_give_way = must_give_way
        self._room = MOST_IN_A_PASS
        """While it is 0, `_turn` is due to run."""
        self._waiting: deque[tuple[asyncio.Future[None], float]] = deque()

    def enter(self, arrival: float) -> asyncio.Future[None] | None:
        """Returns None if the change may go on now, or else what it must await first."""
        if self._room:
            self._room -= 1
            if not self._room:
                asyncio.get_running_loop().call_soon(self._turn)
            return None
        if current_meter.get() is not None:
            return None  # a paced call has waited for its share of the pass already
        place: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._waiting.append((place, arrival))
        return place

    def waiting_since(self) -> float:
        """The arrival of the first change that waits here. Infinity if none does."""
        return self._waiting[0][1] if self._waiting else inf

    def _turn(self) -> None:
        """It opens only a pass after the last have been let in, so that none is overtaken."""
        if not self._waiting:
            self._room = MOST_IN_A_PASS
            return
        for _ in range(min(MOST_IN_A_PASS, len(self._waiting))):
            if not (place := self._waiting.popleft()[0]).cancelled():
                place.set_result(None)
        asyncio.get_running_loop().call_soon(self._rest, _MOST_RESTS)

    def _rest(self, left: int) -> None:
        if left and self._waiting and self._must_give_way():
            asyncio.get_running_loop().call_later(_REST_SECONDS, self._rest, left - 1)
        else:
            self._turn()
