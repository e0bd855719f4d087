"""Keeps the pauses of Python's cycle collector short, because each one stalls every move."""

import gc

from boardhall_server.runtime.tasks import Tasks

_SECONDS_BETWEEN_YOUNG_COLLECTIONS = 0.05
# Collections of the young, before the old objects are looked at too. That pause is the longest.
_YOUNG_COLLECTIONS_BEFORE_A_FULL_ONE = 10_000


def collect_in_short_pauses(tasks: Tasks) -> None:
    """Call this once the replica has started."""
    # The objects that exist now live as long as the process, so the collector can skip them.
    gc.freeze()
    gc.set_threshold(2000, 1, _YOUNG_COLLECTIONS_BEFORE_A_FULL_ONE)
    tasks.every(_SECONDS_BETWEEN_YOUNG_COLLECTIONS, _collect_the_young)


async def _collect_the_young() -> None:
    """Python collects by how many more objects were made than freed.

    Under a steady load that count hardly grows, so tens of thousands would gather for one pause.
    """
    gc.collect(1)
