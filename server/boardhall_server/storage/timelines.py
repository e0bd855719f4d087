"""Pages through several sorted sets of ids by time, newest first, as if they were one set."""

from collections.abc import Iterable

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
    """From each set, the `count` newest entries that are older than the cursor, or more."""
    newest = f"({cursor[0]}" if cursor else "+inf"
    oldest = "-inf" if later_than is None else f"({later_than}"
    spans: list[Command] = [(newest, oldest, "BYSCORE", "REV", "LIMIT", 0, count)]
    if cursor:
        # Any number of entries can have the cursor's millisecond, so read all of those.
        spans.append((cursor[0], cursor[0], "BYSCORE"))
    replies = await redis.call_each(
        [(shard, ("ZRANGE", key, *span, "WITHSCORES")) for shard, key in sets for span in spans]
    )
    entries = (
        (int(time), name.decode())
        for reply in replies
        for name, time in zip(reply[::2], reply[1::2], strict=True)
    )
    return {entry for entry in entries if cursor is None or entry < cursor}
