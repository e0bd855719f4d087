"""Keeps the pauses of Python's cycle collector short, because each one stalls every move."""

import gc
import sys

from boardhall_server.runtime.tasks import Tasks

_SECONDS_BETWEEN_YOUNG_COLLECTIONS = 0.05
_SECONDS_BETWEEN_LOOKS_AT_THE_OLD = 300
_GROWTH_BEFORE_A_FULL_COLLECTION = 2
_NEVER = 2**31 - 1


class Collector:
    """Decides when to collect. Make it once the replica has started.

    Python decides by how many more objects were made than freed. Under a steady load that count
    hardly grows, so tens of thousands of young objects would gather for one pause.
    """

    def __init__(self) -> None:
        # The objects that exist now live as long as the process, so the collector can skip them.
        gc.freeze()
        gc.set_threshold(2000, 1, _NEVER)
        self._blocks = sys.getallocatedblocks()

    def start(self, tasks: Tasks) -> None:
        tasks.every(_SECONDS_BETWEEN_YOUNG_COLLECTIONS, self.collect_the_young)
        tasks.every(_SECONDS_BETWEEN_LOOKS_AT_THE_OLD, self.collect_all_if_grown)

    async def collect_the_young(self) -> None:
        gc.collect(1)

    async def collect_all_if_grown(self) -> None:
        """This pause is long, so it is made only when there may be much to gain."""
        blocks = sys.getallocatedblocks()
        if blocks > self._blocks * _GROWTH_BEFORE_A_FULL_COLLECTION:
            gc.collect()
            self._blocks = sys.getallocatedblocks()
        else:
            self._blocks = min(self._blocks, blocks)
