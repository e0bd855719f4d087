"""Pages through several sorted sets of ids by time, newest first, as if they were one set."""

import heapq
from collections.abc import Iterable, Iterator
from itertools import groupby, islice

from boardhall_server.storage.keys import Shard
from boardhall_server.storage.redis.client import Redis
from boardhall_server.storage.redis.connection import Command

Cursor = tuple[int, str]
"""An entry's time and id."""


async def entries_after(
    redis: Redis,
    sets: Iterable[tuple[Shard, str]],
    cursor: Cursor | None,
    count: int,
    later_than: int | None = None,
) -> set[Cursor]:
    """The `count` newest entries of all the sets that are older than the cursor."""
    newest = f"({cursor[0]}" if cursor else "+inf"
    oldest = "-inf" if later_than is None else f"({later_than}"
    spans: list[Command] = [(newest, oldest, "BYSCORE", "REV", "LIMIT", 0, count)]
    if cursor:
        # Any number of entries can have the cursor's millisecond, so read all of those.
        spans.append((cursor[0], cursor[0], "BYSCORE", "REV"))
    replies = await redis.call_each(
        [(shard, ("ZRANGE", key, *span, "WITHSCORES")) for shard, key in sets for span in spans]
    )
    newest_first = [_entries(reply, cursor) for reply in replies if reply]
    # An entry that moves between sets while they are read can come twice.
    distinct = groupby(heapq.merge(*newest_first, reverse=True))
    return {entry for entry, _ in islice(distinct, count)}


def _entries(reply: list[bytes], cursor: Cursor | None) -> Iterator[Cursor]:
    for at in range(0, len(reply), 2):
        entry = int(reply[at + 1]), reply[at].decode()
        if cursor is None or entry < cursor:
            yield entry
