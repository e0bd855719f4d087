import asyncio
import gc
import weakref

from boardhall_server.runtime.garbage import collect_in_short_pauses
from boardhall_server.runtime.tasks import Tasks


class Cycle:
    def __init__(self):
        self.itself = self


async def test_the_young_are_collected_although_the_count_of_objects_does_not_grow():
    thresholds, tasks, freed = gc.get_threshold(), Tasks(), asyncio.Event()
    collect_in_short_pauses(tasks)
    gc.disable()
    try:
        watch = weakref.ref(Cycle(), lambda _: freed.set())
        await asyncio.wait_for(freed.wait(), 20)
        assert watch() is None
    finally:
        await tasks.close()
        gc.set_threshold(*thresholds)
        gc.enable()
