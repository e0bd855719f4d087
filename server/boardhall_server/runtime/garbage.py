"""Keeps the pauses of Python's cycle collector short, because each one stalls every move."""

import asyncio
import gc
import sys
from collections.abc import Callable
from time import thread_time

from boardhall_server.runtime.tasks import Tasks

_SECONDS_BETWEEN_YOUNG_COLLECTIONS = 0.02
# After a collection as short as this the replica is nearly idle, and need not wake so often.
_SHORT_COLLECTION_SECONDS = 0.00005
_EXTRA_SECONDS_WHEN_IDLE = 0.08
_SECONDS_BETWEEN_LOOKS_AT_THE_OLD = 300
_GROWTH_BEFORE_A_FULL_COLLECTION = 2
# A replica that is this far behind needs the CPU more than it needs short pauses.
_SECONDS_BEHIND = 0.1
MOST_SKIPPED = 7
_NEVER = 2**31 - 1


class Collector:
    """Decides when to collect. Make it once the replica has started.

    Python decides by how many more objects were made than freed. Under a steady load that count
    hardly grows, so tens of thousands of young objects would gather for one pause.
    """

    def __init__(self, seconds_behind: Callable[[], float]) -> None:
        self._seconds_behind = seconds_behind
        self._to_skip = 0
        # The objects that exist now live as long as the process, so the collector can skip them.
        gc.freeze()
        gc.set_threshold(500, 0, _NEVER)
        self._blocks = sys.getallocatedblocks()

    def start(self, tasks: Tasks) -> None:
        tasks.every(_SECONDS_BETWEEN_YOUNG_COLLECTIONS, self.collect_the_young)
        tasks.every(_SECONDS_BETWEEN_LOOKS_AT_THE_OLD, self.collect_all_if_grown)

    async def collect_the_young(self) -> None:
        if self._seconds_behind() > _SECONDS_BEHIND:
            self._sample_the_young()
            return
        self._to_skip = 0
        gc.enable()
        began = thread_time()
        gc.collect(1)
        if thread_time() - began < _SHORT_COLLECTION_SECONDS:
            await asyncio.sleep(_EXTRA_SECONDS_WHEN_IDLE)

    def _sample_the_young(self) -> None:
        """Most young objects now belong to waiting moves, and searching them takes much CPU.

        So after a search that finds nothing, the next few batches become old without one.
        That also thaws what was frozen at the start, which adds 0.1 s to a full collection.
        """
        gc.disable()
        if self._to_skip:
            self._to_skip -= 1
            gc.freeze()
            gc.unfreeze()
        elif not gc.collect(1):
            self._to_skip = MOST_SKIPPED

    async def collect_all_if_grown(self) -> None:
        """This pause is long, so it is made only when there may be much to gain."""
        blocks = sys.getallocatedblocks()
        # Both counts are 0 if Python does not use its own allocator. Then it always collects.
        if blocks >= self._blocks * _GROWTH_BEFORE_A_FULL_COLLECTION:
            gc.collect()
            self._blocks = sys.getallocatedblocks()
        else:
            self._blocks = min(self._blocks, blocks)
