"""When each change reached this replica, which can be well before a busy replica gets to it.

A seat's clock stops when its move arrives. So a flag may fall only once every replica has served
all that arrived before the deadline.
"""

from collections import OrderedDict, deque
from contextvars import ContextVar
from math import inf
from time import monotonic
from typing import Final

from boardhall_server.runtime.tasks import Tasks
from boardhall_server.storage.clock import Clock
from boardhall_server.storage.redis.client import Redis
from boardhall_server.storage.redis.script import Script
from boardhall_server.storage.turnstile import Turnstile

LONGEST_WAIT_SECONDS: Final = 10.0
"""The most that is given back to a move, and the longest that a flag waits for a silent replica."""

_SERVED: Final = Script(__package__, "served.lua", durable=False)
_REPORT_SECONDS: Final = 0.1
_TICK_SECONDS: Final = 0.02
# A request can take this many passes of the event loop to get from its socket to its handler.
_PASSES: Final = 4
_USUAL_TICK_SECONDS: Final = 0.025
# After a stall, a player of many matches has many moves waiting, which are read a few at a time.
_STALL_SECONDS: Final = 0.25
_SECONDS_TO_CATCH_UP: Final = 1.0
_SHORTEST_LOOK_SECONDS: Final = 0.05
_LONGEST_LOOK_SECONDS: Final = 0.5


class HiddenQueue:
    """Calls that have reached this replica, but that a library has not handed over yet."""

    def __init__(self) -> None:
        self.since = inf
        """When the first of them arrived, as far as is known."""
        self.under_way: OrderedDict[int, float] = OrderedDict()
        """The changes that have come out of it, with their arrivals."""


current_queue: Final[ContextVar[HiddenQueue | None]] = ContextVar("current_queue", default=None)
"""The one that the current call came through, if any."""


class Arrivals:
    """Dates each change, and knows how far every replica has got. Times are `time.monotonic`."""

    def __init__(self, redis: Redis, clock: Clock, replica_id: str) -> None:
        self.turnstile = Turnstile(lambda: any(queue.since < inf for queue in self._queues))
        self._redis = redis
        self._clock = clock
        self._replica_id = replica_id
        self._last_tick = inf
        self._delays: deque[float] = deque(maxlen=_PASSES - 1)
        """How late the latest ticks were."""
        self._stall = (-inf, 0.0)
        """When the latest stall ended, and how far behind the loop then was."""
        self._unread_since = inf
        """If the loop is slow, what it reads now may have been waiting in a socket since then."""
        self._under_way: OrderedDict[int, float] = OrderedDict()
        """A plain dict would search for its first entry, past all that have left."""
        self._queues: list[HiddenQueue] = []
        self._count = 0
        self._others_served_until = inf

    def start(self, tasks: Tasks) -> None:
        tasks.every(_TICK_SECONDS, self._tick)
        tasks.every(_REPORT_SECONDS, self.report)

    def add_queue(self) -> HiddenQueue:
        self._queues.append(queue := HiddenQueue())
        return queue

    def enter(self) -> tuple[int, float]:
        """Note a change whose request has just been read. Returns its number and its arrival."""
        now, under_way = monotonic(), self._under_way
        arrival = min(now, self._unread_since)
        if (queue := current_queue.get()) is not None:
            arrival, under_way = min(arrival, queue.since), queue.under_way
        self._count += 1
        under_way[self._count] = arrival = max(arrival, now - LONGEST_WAIT_SECONDS)
        return self._count, arrival

    def leave(self, number: int) -> None:
        queue = current_queue.get()
        del (self._under_way if queue is None else queue.under_way)[number]

    def unread_since(self) -> float:
        """When what the replica reads now may have arrived. That is now, unless it is slow."""
        return min(monotonic(), self._unread_since)

    def served_until(self) -> float:
        """Every change that reached any replica before this time has been served."""
        served = min(self._own_served_until(), self._others_served_until)
        return max(served, monotonic() - LONGEST_WAIT_SECONDS)

    def seconds_before_looking_again(self) -> float:
        """For a flag that waits. Thousands can, and their reads must not lengthen the backlog."""
        backlog = monotonic() - self.served_until()
        return min(max(_SHORTEST_LOOK_SECONDS, backlog / 4), _LONGEST_LOOK_SECONDS)

    def seconds_behind(self) -> float:
        """For how long requests may have been waiting in this replica's sockets or turnstile."""
        since = min(self._unread_since, self.turnstile.waiting_since())
        return min(max(0.0, monotonic() - since), LONGEST_WAIT_SECONDS)

    async def report(self) -> None:
        """Tell the other replicas how far this one has got, and learn the same of them."""
        keys = self._redis.keys
        moment, wall = monotonic(), self._clock.now(keys.home).wall
        own = wall - int((moment - self._own_served_until()) * 1000)
        arguments = (self._replica_id, own, wall - int(LONGEST_WAIT_SECONDS * 1000))
        others = await self._redis.run(_SERVED, keys.home, (keys.served,), arguments)
        self._others_served_until = inf if others is None else moment + (int(others) - wall) / 1000

    async def withdraw(self) -> None:
        """Call this when no more changes can arrive, so that no flag waits for this replica."""
        keys = self._redis.keys
        await self._redis.call(keys.home, "ZREM", keys.served, self._replica_id)

    def _own_served_until(self) -> float:
        served = min(self.unread_since(), _oldest(self._under_way))
        for queue in self._queues:
            served = min(served, queue.since, _oldest(queue.under_way))
        return served

    async def _tick(self) -> None:
        now = monotonic()
        self._delays.append(delay := max(0.0, now - self._last_tick - _USUAL_TICK_SECONDS))
        self._last_tick, behind = now, sum(self._delays)
        stall_end, stall = self._stall
        if now - stall_end < _SECONDS_TO_CATCH_UP and stall > behind:
            behind = stall
        elif delay > _STALL_SECONDS:
            self._stall = now, behind
        self._unread_since = now + _USUAL_TICK_SECONDS - behind


def _oldest(under_way: OrderedDict[int, float]) -> float:
    """Changes that come the same way enter in the order that they arrived in."""
    return next(iter(under_way.values())) if under_way else inf
