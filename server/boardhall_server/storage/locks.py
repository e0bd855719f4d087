"""One replica's changes to one record, made one after another rather than raced."""

import asyncio

from boardhall_server.errors import StoreUnavailableError


class KeyedLock:
    """This only saves work: compare-and-set is what keeps a record right."""

    def __init__(self) -> None:
        self._lines: dict[str, list[asyncio.Future[StoreUnavailableError | None]]] = {}
        """For each record whose turn someone has, those who wait for it."""

    def take(self, key: str) -> bool:
        """False if another has the turn: then `wait` for it."""
        if key in self._lines:
            return False
        self._lines[key] = []
        return True

    async def wait(self, key: str) -> None:
        self._lines[key].append(turn := asyncio.get_running_loop().create_future())
        try:
            outage = await turn
        except asyncio.CancelledError:
            if not turn.cancelled():
                self.pass_on(key, turn.result())
            raise
        if outage is not None:
            self.pass_on(key, outage)
            raise StoreUnavailableError(outage.cause)

    def pass_on(self, key: str, outage: StoreUnavailableError | None = None) -> None:
        """An outage fails the whole line, so that nobody waits out several timeouts."""
        line = self._lines[key]
        while line:
            if not (turn := line.pop(0)).cancelled():
                turn.set_result(outage)
                return
        del self._lines[key]
