import asyncio
import gc
import sys
import weakref

import pytest

from boardhall_server.runtime.garbage import MOST_SKIPPED, Collector
from boardhall_server.runtime.tasks import Tasks


class Cycle:
    def __init__(self):
        self.itself = self


@pytest.fixture
def behind():
    return [0]


@pytest.fixture
def collector(behind):
    """Python's own collections are off, as they are in effect under a steady load."""
    thresholds = gc.get_threshold()
    gc.disable()
    yield Collector(lambda: behind[0])
    gc.set_threshold(*thresholds)
    gc.enable()


async def test_the_young_are_collected_by_the_clock(collector):
    tasks, freed = Tasks(), asyncio.Event()
    collector.start(tasks)
    watch = weakref.ref(Cycle(), lambda _: freed.set())
    await asyncio.wait_for(freed.wait(), 20)
    await tasks.close()
    assert watch() is None


def test_no_collection_looks_at_many_objects_however_fast_they_are_made(collector):
    sizes = []

    def note(phase, about):
        if phase == "start":
            sizes.append(sum(len(gc.get_objects(n)) for n in range(about["generation"] + 1)))

    gc.collect()
    gc.callbacks.append(note)
    gc.enable()
    kept = [Cycle() for _ in range(20_000)]
    gc.callbacks.remove(note)
    assert max(sizes) < len(kept) / 10


async def is_collected_young(collector):
    watch = weakref.ref(Cycle())
    await collector.collect_the_young()
    return watch() is None


async def test_a_replica_that_is_behind_skips_searches_only_after_a_fruitless_one(
    collector, behind
):
    behind[0] = 1
    assert [await is_collected_young(collector) for _ in range(3)] == [True] * 3
    await collector.collect_the_young()
    found = [await is_collected_young(collector) for _ in range(MOST_SKIPPED + 2)]
    assert found == [False] * MOST_SKIPPED + [True, True]


async def test_what_was_skipped_counts_as_old_and_nothing_is_skipped_after_catching_up(
    collector, behind
):
    behind[0] = 1
    await collector.collect_the_young()
    watch = weakref.ref(Cycle())
    await collector.collect_the_young()
    behind[0] = 0
    assert await is_collected_young(collector)
    assert gc.isenabled()
    assert watch() is not None
    gc.collect()
    assert watch() is None


async def test_the_old_are_collected_once_the_memory_has_doubled(collector):
    watch = weakref.ref(cycle := Cycle())
    await collector.collect_the_young()
    del cycle
    await collector.collect_all_if_grown()
    assert watch() is not None
    watch().load = [object() for _ in range(sys.getallocatedblocks() + 10_000)]
    await collector.collect_all_if_grown()
    assert watch() is None


async def test_the_old_are_collected_where_memory_cannot_be_counted(collector, monkeypatch):
    monkeypatch.setattr(sys, "getallocatedblocks", lambda: 0)
    blind, watch = Collector(lambda: 0), weakref.ref(cycle := Cycle())
    await blind.collect_the_young()
    del cycle
    await blind.collect_all_if_grown()
    assert watch() is None
