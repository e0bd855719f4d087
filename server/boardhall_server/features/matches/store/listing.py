"""Lists of matches, latest change first, merged from the indexes of every shard."""

from collections.abc import Iterable
from dataclasses import dataclass

from boardhall.v1 import match_pb2
from boardhall_server.features.matches.model.match import LiveMatch
from boardhall_server.features.matches.store import indexes
from boardhall_server.features.matches.store.matches import MatchStore
from boardhall_server.features.matches.store.snapshot import read_snapshot
from boardhall_server.features.matches.store.unreadable import skipping_unreadable
from boardhall_server.runtime.pacing import pause
from boardhall_server.storage.storage import Storage
from boardhall_server.storage.timelines import Cursor, entries_after

_UNFINISHED = (match_pb2.MATCH_STATUS_WAITING, match_pb2.MATCH_STATUS_ACTIVE)
_ENDED = (match_pb2.MATCH_STATUS_FINISHED, match_pb2.MATCH_STATUS_ABORTED)
_MOST_READS_A_PAGE = 5


@dataclass(frozen=True)
class Query:
    """The filters of a list. With neither `player` nor `public`, it covers the whole app."""

    app: str
    player: str = ""
    public: bool = False
    status: int = 0
    game: str = ""
    my_turn: bool = False
    invited: bool = False
    updated_after: int = 0

    def admits(self, match: LiveMatch) -> bool:
        seat = match.seat_of(self.player)
        invited = seat is not None and match.seats[seat].status == match_pb2.SEAT_STATUS_INVITED
        return (
            self.status in (0, match.status)
            and self.game in ("", match.terms.game)
            and match.update_time > self.updated_after
            and (seat is not None or not self.player)
            and (match.terms.public or not self.public)
            and (not self.my_turn or (match.is_active and match.to_act == seat))
            and (not self.invited or invited)
        )

    def ordered_indexes(self) -> list[str]:
        statuses = [status for status in _UNFINISHED + _ENDED if self.status in (0, status)]
        if not self.player:
            return [(indexes.of_public if self.public else indexes.of_app)(s) for s in statuses]
        names = []
        if match_pb2.MATCH_STATUS_WAITING in statuses and not self.my_turn:
            names.append(indexes.of_invitations(self.player))
        if self.status not in _UNFINISHED and not (self.my_turn or self.invited):
            names.append(indexes.of_ended(self.player))
        return names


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

    async def page(
        self, query: Query, size: int, cursor: Cursor | None = None
    ) -> tuple[list[LiveMatch], Cursor | None]:
        """A page, and where the next one starts. Work is bounded, so a page can be short."""
        loaded: dict[str, LiveMatch] = {}
        if query.player and not query.invited and query.status not in _ENDED:
            loaded = await self._load(query.app, await self.unfinished(query.app, query.player))
        unordered = [(m.update_time, m.id) for m in loaded.values() if query.admits(m)]
        page: dict[str, LiveMatch] = {}
        for _ in range(_MOST_READS_A_PAGE):
            entries = {*await self._entries(query, size + 1, cursor), *unordered}
            ahead = sorted((e for e in entries if cursor is None or e < cursor), reverse=True)
            loaded |= await self._load(query.app, (i for _, i in ahead[:size] if i not in loaded))
            for entry in ahead[:size]:
                cursor = entry
                if (match := loaded.get(entry[1])) and query.admits(match):
                    page[entry[1]] = match
                if len(page) == size:
                    break
            if not ahead or cursor == ahead[-1]:
                return list(page.values()), None
            if len(page) == size:
                break
        return list(page.values()), cursor

    async def _entries(self, query: Query, count: int, cursor: Cursor | None) -> set[Cursor]:
        sets = [
            (app_shard.shard, app_shard.match_index(name))
            for app_shard in self._storage.keys.app_shards(query.app)
            for name in query.ordered_indexes()
        ]
        return await entries_after(self._storage.redis, sets, cursor, count, query.updated_after)

    async def _load(self, app: str, match_ids: Iterable[str]) -> dict[str, LiveMatch]:
        app_shards = {match_id: self._matches.app_shard(app, match_id) for match_id in match_ids}
        values = await self._storage.redis.call_each(
            [
                (app_shard.shard, ("GET", app_shard.match(match_id)))
                for match_id, app_shard in app_shards.items()
            ]
        )
        found = {}
        for match_id, value in zip(app_shards, values, strict=True):
            if value:
                with skipping_unreadable(app, match_id):
                    found[match_id] = read_snapshot(value).match
                await pause()
        return found
