"""Moves a tournament that is over from Redis to the archive, or deletes it after its retention."""

from boardhall_server.features.archive.archiver import Archiver
from boardhall_server.features.tournaments.store import writes
from boardhall_server.features.tournaments.store.rows import (
    Held,
    boards_of,
    in_batches,
    pairing_name,
)
from boardhall_server.features.tournaments.store.tournaments import TournamentStore
from boardhall_server.runtime.times import HOUR, MINUTE, SECOND
from boardhall_server.storage.documents import write_past_limit
from boardhall_server.storage.stamps import Stored
from boardhall_server.storage.storage import Storage


class Shelving:
    """The last step of a tournament's job."""

    def __init__(
        self, storage: Storage, tournaments: TournamentStore, archiver: Archiver | None
    ) -> None:
        self._storage = storage
        self._tournaments = tournaments
        self._archiver = archiver

    async def run(self, held: Held) -> int | None:
        """Returns when to run again, or None once the tournament has left Redis."""
        now, archiver = self._tournaments.now(held.app_shard), self._archiver
        # The app's retention can change, and a replica can be given an archive.
        later = min(self._tournaments.deletion_time(held), now + HOUR)
        if later > now:
            if archiver is None:
                return later
            if now < (due := held.record.end_time + archiver.keep_ended):
                return min(due, later)
            # Every replica must be able to read it in the archive.
            if not archiver.agreement.is_reached:
                return min(later, now + max(SECOND, min(archiver.keep_ended, MINUTE)))
            if not await self._copy(held):
                return now + MINUTE
        return None if await self._remove(held) else now

    async def _copy(self, held: Held) -> bool:
        """Returns whether the archive now has this version of the tournament, or a later one."""
        record, app, archive = held.record, held.app_shard.app, self._tournaments.archive
        assert archive is not None
        keys = dict(await held.rows.in_order(0, record.player_count or 1))
        names = [*keys, *map(pairing_name, boards_of(record))]
        values = await held.values(names)
        latest = await self._tournaments.find_in_redis(app, record.id)
        if latest is None or latest.stamp != held.stamp:
            return False
        return await archive.save(
            app,
            record.id,
            Stored(held.stamp, record).value(),
            [
                (name, value or b"", keys.get(name))
                for name, value in zip(names, values, strict=True)
            ],
            create_time=record.create_time,
            end_time=record.end_time,
            public=record.public,
            players={*keys, record.creator} - {""},
        )

    async def _remove(self, held: Held) -> bool:
        app_shard, record = held.app_shard, held.record
        for batch in in_batches(await held.players()):
            lists = [app_shard.tournament_index(writes.of_entrant(player)) for player in batch]
            unlisting = [("ZREM", key, record.id) for key in lists]
            await write_past_limit(self._storage.redis, app_shard.shard, unlisting)
        also = writes.index_writes(app_shard, record, None)
        also += writes.removal_writes(app_shard, record.id)
        key = app_shard.tournament(record.id)
        return await self._tournaments.documents.commit(app_shard.shard, key, held.stamp, b"", also)
