"""A tournament's rows: one for each entrant and each pairing, in either tier."""

from collections.abc import AsyncIterator, Iterable, Sequence
from typing import NamedTuple, Protocol, TypeVar

from google.protobuf.message import DecodeError

from boardhall_server.features.tournaments.model.tournament import Board
from boardhall_server.features.tournaments.record_pb2 import (
    EntrantRecord,
    PairingRecord,
    TournamentRecord,
)
from boardhall_server.runtime.pacing import pause
from boardhall_server.storage.keys import AppShard
from boardhall_server.storage.redis.client import Redis
from boardhall_server.storage.stamps import damaged

Item = TypeVar("Item")
Row = TypeVar("Row", EntrantRecord, PairingRecord)

ROWS_A_CALL = 500
_ITEMS_A_STEP = 32


async def paced(items: Iterable[Item]) -> AsyncIterator[Item]:
    """The items, with a pause now and then. In a job, each pause costs a pass of the event loop."""
    for count, item in enumerate(items, 1):
        yield item
        if not count % _ITEMS_A_STEP:
            await pause()


def in_batches(items: Sequence[Item], size: int = ROWS_A_CALL) -> list[Sequence[Item]]:
    return [items[first : first + size] for first in range(0, len(items), size)]


def pairing_name(board: Board) -> str:
    """The name of a pairing's row. An entrant's row has the player's id."""
    return f"{board[0]}:{board[1]}"


def boards_of(record: TournamentRecord) -> list[Board]:
    rounds = enumerate(record.boards, 1)
    return [(number, board + 1) for number, count in rounds for board in range(count)]


def parse_row(kind: type[Row], value: bytes | None) -> Row:
    try:
        row = kind.FromString(value or b"")
    except DecodeError as error:
        raise damaged() from error
    if isinstance(row, EntrantRecord):
        is_whole = bool(row.player and row.status)
    else:
        is_whole = bool(row.board) and len(row.outcomes) == len(row.players)
    if not is_whole:
        raise damaged()
    return row


class Rows(Protocol):
    """Reads the rows of one tournament."""

    async def get(self, names: Sequence[str]) -> list[bytes | None]: ...

    async def in_order(self, offset: int, count: int) -> list[tuple[str, int]]:
        """A part of the standings: each player, and their sort key."""

    async def count_before(self, sort_key: int) -> int: ...


class RowsInRedis:
    """The `Rows` of a tournament that was in Redis when it was read.

    It can end and move to the archive while a slow reader is at work. Its rows are then read there.
    """

    def __init__(
        self, redis: Redis, app_shard: AppShard, tournament_id: str, archived: Rows | None
    ) -> None:
        self._redis = redis
        self._shard = app_shard.shard
        self._record = app_shard.tournament(tournament_id)
        self._rows = app_shard.tournament_rows(tournament_id)
        self._standings = app_shard.standings(tournament_id)
        self._archived = archived

    async def get(self, names: Sequence[str]) -> list[bytes | None]:
        values = list(await self._redis.call(self._shard, "HMGET", self._rows, *names))
        if not any(values) and (moved := await self._if_moved()):
            return await moved.get(names)
        return values

    async def in_order(self, offset: int, count: int) -> list[tuple[str, int]]:
        span = offset, offset + count - 1
        reply = await self._redis.call(self._shard, "ZRANGE", self._standings, *span, "WITHSCORES")
        if not reply and (moved := await self._if_moved()):
            return await moved.in_order(offset, count)
        return [(reply[at].decode(), int(float(reply[at + 1]))) for at in range(0, len(reply), 2)]

    async def count_before(self, sort_key: int) -> int:
        span = "-inf", f"({sort_key}"
        count = int(await self._redis.call(self._shard, "ZCOUNT", self._standings, *span))
        if not count and (moved := await self._if_moved()):
            return await moved.count_before(sort_key)
        return count

    async def _if_moved(self) -> Rows | None:
        """One commit removes the record and every row."""
        if self._archived and not await self._redis.call(self._shard, "EXISTS", self._record):
            return self._archived
        return None


class Held(NamedTuple):
    """A tournament as it was read, and the way to its rows, which may have changed since."""

    app_shard: AppShard
    stamp: bytes
    record: TournamentRecord
    rows: Rows

    @property
    def is_archived(self) -> bool:
        return not isinstance(self.rows, RowsInRedis)

    async def values(self, names: Sequence[str]) -> list[bytes | None]:
        return [value for batch in in_batches(names) for value in await self.rows.get(batch)]

    async def players(self) -> list[str]:
        """All who are in the standings, best first."""
        count = self.record.player_count
        return [player for player, _ in await self.rows.in_order(0, count)] if count else []

    async def entrants(self, players: Sequence[str]) -> dict[str, EntrantRecord]:
        """In the same order, less those who have never entered."""
        found = zip(players, await self.values(players), strict=True)
        return {
            player: parse_row(EntrantRecord, value)
            async for player, value in paced(found)
            if value is not None
        }

    async def all_entrants(self) -> list[EntrantRecord]:
        return [*(await self.entrants(await self.players())).values()]

    async def pairings(self, boards: Sequence[Board]) -> list[PairingRecord]:
        values = await self.values([*map(pairing_name, boards)])
        return [parse_row(PairingRecord, value) async for value in paced(values)]
