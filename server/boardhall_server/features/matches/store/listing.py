"""Lists of matches, latest change first, merged from every shard's indexes and the archive."""

from collections.abc import Iterable, Sequence

from boardhall_server.features.matches.model.match import LiveMatch
from boardhall_server.features.matches.store import indexes
from boardhall_server.features.matches.store.external_ids import ExternalId
from boardhall_server.features.matches.store.matches import MatchStore
from boardhall_server.features.matches.store.query import Query
from boardhall_server.features.matches.store.snapshot import MatchSnapshot, read_snapshot
from boardhall_server.runtime.pacing import pause, together
from boardhall_server.runtime.paging import MAX_PAGE_SIZE
from boardhall_server.storage.storage import Storage
from boardhall_server.storage.timelines import Cursor, entries_after
from boardhall_server.storage.unreadable import skipping_unreadable

# Each read is a task of its own, which is not paced.
_LOGS_A_READ = 10
_MOST_READS_A_PAGE = 5


class MatchListing:
    """Answers a `Query` a page at a time."""

    def __init__(self, storage: Storage, matches: MatchStore) -> None:
        self._storage = storage
        self._matches = matches

    async def unfinished(self, app: str, player: str) -> list[str]:
        """The ids of the player's waiting and active matches."""
        name, app_shards = indexes.of_unfinished(player), self._storage.keys.app_shards(app)
        sets = [(each.shard, each.match_index(name)) for each in app_shards]
        return [*map(bytes.decode, await self._storage.redis.members(sets))]

    async def has_player(self, app: str, player: str) -> bool:
        """Whether any match in Redis names the player."""
        calls = [
            (each.shard, ("EXISTS", each.match_index(index(player))))
            for index in indexes.OF_A_PLAYER
            for each in self._storage.keys.app_shards(app)
        ]
        return any(await self._storage.redis.call_each(calls))

    async def page(
        self, query: Query, size: int, cursor: Cursor | None = None
    ) -> tuple[list[LiveMatch], Cursor | None]:
        """A page, and where the next one starts.

        The archive applies the filters itself. Matches in Redis must be read to be filtered, and
        that work is bounded, so a page can be short.
        """
        loaded: dict[str, LiveMatch] = {}
        if query.external_id:
            return await self._by_external_id(query), None
        if query.player and not query.invited and query.covers_unfinished:
            loaded = await self._load(query.app, await self.unfinished(query.app, query.player))
        if query.my_turn:
            return self._longest_wait_first(query, loaded.values(), size, cursor)
        unordered = [(m.update_time, m.id) for m in loaded.values() if query.admits(m)]
        page: dict[str, LiveMatch] = {}
        start, count = cursor, size
        for _ in range(_MOST_READS_A_PAGE):
            # Redis is asked first, so that a match that leaves it meanwhile is not missed.
            entries = {*await self._entries(query, count + 1, cursor), *unordered}
            entries.update(await self._matches.archive.entries(query, count + 1, cursor))
            ahead = sorted((e for e in entries if cursor is None or e < cursor), reverse=True)
            loaded |= await self._load(query.app, (i for _, i in ahead[:count] if i not in loaded))
            for entry in ahead[:count]:
                cursor = entry
                match = loaded.get(entry[1])
                if match and query.admits(match) and not _was_listed(match, start):
                    page[entry[1]] = match
                if len(page) == size:
                    break
            if not ahead or cursor == ahead[-1]:
                return list(page.values()), None
            if len(page) == size:
                break
            count = max(size, min(2 * count, MAX_PAGE_SIZE))
        return list(page.values()), cursor

    async def with_logs(
        self, app: str, matches: Sequence[LiveMatch]
    ) -> list[tuple[MatchSnapshot, list[bytes]]]:
        """The matches as they are now, in the same order, less any that are gone or unreadable."""
        app_shards = {match.id: self._matches.app_shard(app, match.id) for match in matches}
        stored: dict[str, tuple[bytes | None, list[bytes]]] = {}
        for first in range(0, len(app_shards), _LOGS_A_READ):
            ids = [*app_shards][first : first + _LOGS_A_READ]
            reads = [self._matches.log_in_redis(app_shards[each], each) for each in ids]
            stored.update(zip(ids, await together(reads), strict=True))
        evicted = [match_id for match_id, (value, _) in stored.items() if value is None]
        in_archive = await self._matches.archive.load_many(app, evicted, with_events=True)
        for match_id, archived in in_archive.items():
            stored[match_id] = archived.value, archived.events
        found = []
        for match_id, (value, log) in stored.items():
            if value is not None:
                with skipping_unreadable("match", app, match_id):
                    found.append((read_snapshot(value), log))
                await pause()
        return found

    async def _by_external_id(self, query: Query) -> list[LiveMatch]:
        external_id, match = (
            ExternalId(self._storage, self._matches, query.app, query.external_id),
            None,
        )
        with skipping_unreadable("match", query.app, external_id.identity(0).match_id):
            match = await external_id.holder()
        return [match] if match and query.admits(match) else []

    def _longest_wait_first(
        self, query: Query, matches: Iterable[LiveMatch], size: int, cursor: Cursor | None
    ) -> tuple[list[LiveMatch], Cursor | None]:
        def place(match: LiveMatch) -> Cursor:
            shard = self._matches.app_shard(query.app, match.id).shard
            return match.turn_began + self._storage.clock.now(shard).paused, match.id

        due = [m for m in matches if query.admits(m) and (cursor is None or place(m) > cursor)]
        due.sort(key=place)
        return due[:size], place(due[size - 1]) if due[size:] else None

    async def _entries(self, query: Query, count: int, cursor: Cursor | None) -> set[Cursor]:
        if query.player and query.public:
            return await self._public_entries_of_player(query)
        sets = [
            (app_shard.shard, app_shard.match_index(name))
            for app_shard in self._storage.keys.app_shards(query.app)
            for name in query.ordered_indexes()
        ]
        return await entries_after(self._storage.redis, sets, cursor, count, query.updated_after)

    async def _public_entries_of_player(self, query: Query) -> set[Cursor]:
        """A page token names an entry, so an onlooker's list must not pass over private ones."""
        public = [*map(indexes.of_public, query.statuses())]
        pairs = [
            (each.shard, (each.match_index(own), each.match_index(other)))
            for each in self._storage.keys.app_shards(query.app)
            for own in query.ordered_indexes()
            for other in public
        ]
        replies = await self._storage.redis.call_each(
            [
                (shard, ("ZINTER", 2, *keys, "AGGREGATE", "MAX", "WITHSCORES"))
                for shard, keys in pairs
            ]
        )
        return {
            (int(time), match_id.decode())
            for reply in replies
            for match_id, time in zip(reply[::2], reply[1::2], strict=True)
        }

    async def _load(self, app: str, match_ids: Iterable[str]) -> dict[str, LiveMatch]:
        app_shards = {match_id: self._matches.app_shard(app, match_id) for match_id in match_ids}
        values = await self._storage.redis.call_each(
            [
                (app_shard.shard, ("GET", app_shard.match(match_id)))
                for match_id, app_shard in app_shards.items()
            ]
        )
        stored = dict(zip(app_shards, values, strict=True))
        evicted = [match_id for match_id, value in stored.items() if not value]
        in_archive = await self._matches.archive.load_many(app, evicted, with_events=False)
        for match_id, archived in in_archive.items():
            stored[match_id] = archived.value
        found = {}
        for match_id, value in stored.items():
            if value:
                with skipping_unreadable("match", app, match_id):
                    found[match_id] = read_snapshot(value).match
                await pause()
        return found


def _was_listed(match: LiveMatch, start: Cursor | None) -> bool:
    """Whether it belongs to an earlier page. The archive can be a moment behind Redis."""
    return match.is_over and start is not None and (match.update_time, match.id) >= start
