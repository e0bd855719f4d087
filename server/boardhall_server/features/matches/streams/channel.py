"""One replica's watchers of one match. Pub/sub is only a short cut here: the log is the truth."""

import asyncio
import contextlib
from collections.abc import Callable

from boardhall.v1.match_service_pb2 import WatchMatchResponse
from boardhall_server.errors import ApiError, StoreUnavailableError
from boardhall_server.features.matches.store.matches import MatchStore
from boardhall_server.features.matches.store.record_pb2 import EventRecord, Published
from boardhall_server.features.matches.store.snapshot import Change, MatchSnapshot
from boardhall_server.features.matches.views.match import MatchViews
from boardhall_server.features.matches.views.viewers import require_viewer
from boardhall_server.runtime.rendering import Rendered
from boardhall_server.runtime.rpc import Caller, Sink
from boardhall_server.storage.documents import STAMP_SIZE, revision
from boardhall_server.storage.keys import AppShard
from boardhall_server.storage.storage import Storage

_SECONDS_TO_RETURN = 0.5
_SECONDS_BETWEEN_REPAIRS = 0.5


class Watcher:
    __slots__ = ("caller", "sink", "viewer")

    def __init__(self, caller: Caller, sink: Sink) -> None:
        self.caller = caller
        self.sink = sink
        self.viewer: int | None = None
        """Set once the watcher has caught up with the room, and so gets what it sends."""


class MatchChannel:
    def __init__(
        self,
        storage: Storage,
        matches: MatchStore,
        app_shard: AppShard,
        table: MatchSnapshot,
        on_repaired: Callable[["MatchChannel"], None],
    ) -> None:
        self._storage = storage
        self._on_repaired = on_repaired
        self._matches = matches
        self.app_shard = app_shard
        self.match_id = table.settled.id
        self.key = app_shard.match(self.match_id)
        self.table = table
        """What the watchers have been sent."""
        self.watchers: dict[Watcher, None] = {}
        self.subscribed = False
        self.own_stamps: dict[bytes, bool] = {}
        """This replica's commits under way, and whether pub/sub has already brought each."""
        self.lock = asyncio.Lock()
        self._repairing = False
        self._needs_repair = False
        self._departure: asyncio.TimerHandle | None = None

    @property
    def is_idle(self) -> bool:
        return not (self.watchers or self._repairing or self._departure)

    def note_departure(self) -> None:
        """A seat is marked absent only after a moment, so that a reconnect does not flicker."""
        if self._departure is None:
            loop = asyncio.get_running_loop()
            self._departure = loop.call_later(_SECONDS_TO_RETURN, self._confirm_departure)

    def _confirm_departure(self) -> None:
        self._departure = None
        self.repair()

    def on_message(self, message: bytes) -> None:
        stamp = message[:STAMP_SIZE]
        if stamp in self.own_stamps:
            self.own_stamps[stamp] = True
        elif not message:
            self.repair()
        elif revision(stamp) > revision(self.table.stamp):
            published = Published.FromString(message[STAMP_SIZE:])
            events = [EventRecord.FromString(event) for event in published.events]
            follows = published.previous_stamp == self.table.stamp
            try:
                table = self._matches.parse(published.value, self.table, events if follows else ())
            except ApiError:
                self.repair()
                return
            self._matches.remember(self.key, table)
            self.advance(
                published.previous_stamp, self._matches.views(self.app_shard, table, events)
            )
        elif stamp != self.table.stamp and revision(stamp) == revision(self.table.stamp):
            self.repair()  # a failover has undone what the watchers were sent

    def on_gap(self) -> None:
        self.repair()

    def advance(self, previous_stamp: bytes, views: MatchViews) -> None:
        if previous_stamp == self.table.stamp:
            self._send(views)
        elif revision(views.table.stamp) > revision(self.table.stamp):
            self.repair()

    def show_again(self) -> None:
        self._send(self._matches.views(self.app_shard, self.table))

    def repair(self) -> None:
        """Soon, bring the room in line with the store, and the seats' presence with the room."""
        self._needs_repair = True
        if not self._repairing:
            self._repairing = True
            self._storage.tasks.spawn(self._repair())

    async def catch_up(self) -> None:
        """Send whatever has been missed. The caller holds the lock.

        Presence is marked first. If that commit leads to the room's own table, the room has
        missed nothing and the log need not be read.
        """
        with contextlib.suppress(StoreUnavailableError):
            if await self.mark_presence() is self.table:
                return
        while True:
            known = self.table
            version = known.record.version
            table, events = await self._matches.load_log(
                self.app_shard, self.match_id, max(0, version - 1)
            )
            if self.table is known:
                break
            if revision(self.table.stamp) >= revision(table.stamp):
                return
        if table.stamp == known.stamp:
            return
        if version == 0 or (events and events[0].time == known.record.update_time):
            self._send(
                self._matches.views(self.app_shard, table, events[1:] if version else events)
            )
        else:
            self._send(self._matches.views(self.app_shard, table), reset=True)

    async def mark_presence(self) -> MatchSnapshot | None:
        """The match as it is stored, if there was anything to mark. The caller holds the lock."""
        replicas = self._storage.presence

        def mark(draft: Change) -> None:
            for seat, present in self._unmarked(draft.before):
                names = draft.before.lineup.present_on[seat]
                others = [n for n in names if n != replicas.own_id and n in replicas.alive]
                draft.record.seats[seat].present_on[:] = others + [replicas.own_id] * present

        if self.has_presence_marked():
            return None
        return (await self._matches.change(self.app_shard, self.match_id, mark)).table

    def has_presence_marked(self) -> bool:
        return not self._unmarked(self.table)

    def _unmarked(self, table: MatchSnapshot) -> list[tuple[int, bool]]:
        """The seats whose presence on this replica is stored wrongly, and what it is."""
        own_id, lineup = self._storage.presence.own_id, table.lineup
        here = {watcher.caller.player for watcher in self.watchers} - {""}
        return [
            (seat, player in here)
            for seat, player in enumerate(lineup.players)
            if (player in here) != (own_id in lineup.present_on[seat])
        ]

    async def _repair(self) -> None:
        try:
            while self._needs_repair:
                try:
                    async with self.lock:
                        self._needs_repair = False
                        await self.catch_up()
                        await self.mark_presence()
                except StoreUnavailableError:
                    self._needs_repair = True
                    await asyncio.sleep(_SECONDS_BETWEEN_REPAIRS)
        except ApiError as error:
            for watcher in list(self.watchers):
                self._dismiss(watcher, error)
        finally:
            self._repairing = False
            self._on_repaired(self)

    def _send(self, views: MatchViews, *, reset: bool = False) -> None:
        reseated = reset or not self.table.lineup.started
        self.table = views.table
        if reseated:
            self._seat_watchers()
        for watcher in self.watchers:
            if watcher.viewer is not None:
                update = views.update(watcher.viewer)
                watcher.sink.send(as_reset(update) if reset else update)
        if reseated and not self.has_presence_marked():
            self.repair()

    def _seat_watchers(self) -> None:
        """Until play starts, players come and go and their seats are shuffled."""
        for watcher in list(self.watchers):
            if watcher.viewer is not None:
                try:
                    watcher.viewer = require_viewer(self.table, watcher.caller)
                except ApiError as error:
                    self._dismiss(watcher, error)

    def _dismiss(self, watcher: Watcher, error: ApiError) -> None:
        if watcher.viewer is not None:
            watcher.viewer = None
            watcher.sink.close(error)


def as_reset(update: Rendered[WatchMatchResponse]) -> Rendered[WatchMatchResponse]:
    message = update.message()
    message.reset = True
    return Rendered(message)
