"""All that concerns a master's copies, which Redis itself calls replicas: `--wait-replicas`."""

import asyncio
from collections.abc import Mapping
from typing import Any
from weakref import WeakKeyDictionary

from boardhall_server.errors import StoreUnavailableError
from boardhall_server.storage.redis.batcher import Batcher

# This must stay below the batcher's deadline, because a connection is silent during a WAIT.
_WAIT_MILLISECONDS = 1000


class Copies:
    """Holds back the acknowledgement of a write until enough copies of its master have it."""

    def __init__(self, wanted: int) -> None:
        self.wanted = wanted
        self._waits: WeakKeyDictionary[Batcher, asyncio.Future[Any]] = WeakKeyDictionary()

    async def confirm(self, batcher: Batcher) -> None:
        """Return when the copies have every write that this batcher has had a reply to.

        It must be the batcher that wrote, because WAIT covers only its own connection's writes.
        """
        # Each WAIT blocks the connection, so callers share one. Replies keep their order, so a
        # WAIT that has no reply yet was sent after every write that has one.
        wait = self._waits.get(batcher)
        if wait is None or wait.done():
            wait = self._waits[batcher] = batcher.send(("WAIT", self.wanted, _WAIT_MILLISECONDS))
        reply = await asyncio.shield(wait)
        count = reply if isinstance(reply, int) else 0
        if count < self.wanted:
            raise StoreUnavailableError(f"a write reached only {count} Redis replicas in time")


def online_copies(info: Mapping[str, str]) -> int:
    """Count them in a master's INFO. A copy that is still loading cannot confirm a write."""
    listed = (info.get(f"slave{n}", "") for n in range(int(info.get("connected_slaves", 0))))
    return sum("state=online" in copy for copy in listed)
