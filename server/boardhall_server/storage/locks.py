"""A lock for each key, inside one replica."""

import asyncio

from boardhall_server.errors import StoreUnavailableError


class KeyedLock:
    """Makes one replica's changes to a record run one at a time, in the order that they came.

    This only avoids conflicts and retries. Compare-and-set is what keeps the record correct.
    """

    def __init__(self) -> None:
        self._waiters: dict[str, list[asyncio.Future[StoreUnavailableError | None]]] = {}
        """For each key that is locked, the callers that wait for it."""

    def holding(self, key: str) -> "_Holding":
        """For `async with`. The move path calls `take`, `wait` and `pass_on`, which cost less."""
        return _Holding(self, key)

    def take(self, key: str) -> bool:
        """Lock the key if it is free. If this returns False, call `wait`."""
        if key in self._waiters:
            return False
        self._waiters[key] = []
        return True

    async def wait(self, key: str) -> None:
        """Return when the caller holds the lock. If this raises, it does not hold it."""
        self._waiters[key].append(waiter := asyncio.get_running_loop().create_future())
        try:
            outage = await waiter
        except asyncio.CancelledError:
            if not waiter.cancelled():
                self.pass_on(key, waiter.result())
            raise
        if outage is not None:
            self.pass_on(key, outage)
            raise StoreUnavailableError(outage.cause)

    def pass_on(self, key: str, outage: StoreUnavailableError | None = None) -> None:
        """Release the lock. An outage fails all waiters now, so that none waits for a timeout."""
        waiters = self._waiters[key]
        while waiters:
            if not (waiter := waiters.pop(0)).cancelled():
                waiter.set_result(outage)
                return
        del self._waiters[key]


class _Holding:
    def __init__(self, locks: KeyedLock, key: str) -> None:
        self._locks = locks
        self._key = key

    async def __aenter__(self) -> None:
        if not self._locks.take(self._key):
            await self._locks.wait(self._key)

    async def __aexit__(self, *_: object) -> None:
        self._locks.pass_on(self._key)
