import asyncio

import pytest

from boardhall_server.errors import StoreUnavailableError
from boardhall_server.storage.locks import KeyedLock


async def line_of(turns, count):
    assert turns.take("m")
    assert not turns.take("m")
    waiting = [asyncio.create_task(turns.wait("m")) for _ in range(count)]
    await asyncio.sleep(0)
    return waiting


async def test_turns_come_one_at_a_time_in_order_of_asking():
    first, second = await line_of(turns := KeyedLock(), 2)
    assert turns.take("another")
    turns.pass_on("m")
    await first
    assert not second.done()
    turns.pass_on("m")
    await second
    turns.pass_on("m")
    assert turns.take("m")


@pytest.mark.parametrize("once_its_turn_has_come", [False, True])
async def test_a_caller_that_gives_up_does_not_hold_up_the_line(once_its_turn_has_come):
    first, second = await line_of(turns := KeyedLock(), 2)
    steps = [first.cancel, lambda: turns.pass_on("m")]
    for step in reversed(steps) if once_its_turn_has_come else steps:
        step()
    await asyncio.wait_for(second, 5)
    assert first.cancelled()
    assert not turns.take("m")


async def test_a_lock_is_released_however_its_block_ends():
    turns = KeyedLock()
    with pytest.raises(ZeroDivisionError):
        async with turns.holding("m"):
            1 / turns.take("m")
    assert turns.take("m")


async def test_an_outage_fails_the_whole_line_and_frees_the_record():
    waiting = await line_of(turns := KeyedLock(), 3)
    turns.pass_on("m", StoreUnavailableError("no answer"))
    failures = await asyncio.gather(*waiting, return_exceptions=True)
    assert [failure.cause for failure in failures] == ["no answer"] * 3
    assert turns.take("m")
