"""Match streams: one room, and one subscription, for each match that is watched here."""

import re
from time import monotonic

from boardhall.v1.match_service_pb2 import WatchMatchRequest, WatchMatchResponse
from boardhall_server.errors import StoreUnavailableError, invalid_field
from boardhall_server.features.matches.store.matches import MatchStore
from boardhall_server.features.matches.streams.channel import MatchChannel, Watcher, as_reset
from boardhall_server.features.matches.views.events import event_views
from boardhall_server.features.matches.views.match import MatchViews, resume_token
from boardhall_server.features.matches.views.viewers import require_viewer, viewer_of
from boardhall_server.runtime.paging import MAX_PAGE_SIZE
from boardhall_server.runtime.rendering import Rendered
from boardhall_server.runtime.rpc import Access, Caller, Sink, Unsubscribe, rpc
from boardhall_server.storage.documents import STAMP_SIZE
from boardhall_server.storage.storage import Storage

_RESUME_TOKEN = re.compile(r"([0-9]{1,9})(?:-([0-9]{1,15}))?")
_ROUNDS_A_HEARTBEAT = 15


class MatchWatching:
    def __init__(self, storage: Storage, matches: MatchStore, heartbeat_seconds: float) -> None:
        self._storage = storage
        self._matches = matches
        self._rooms: dict[str, MatchChannel] = {}
        self._heartbeat_seconds = heartbeat_seconds
        self._unchecked: list[MatchChannel] = []
        self._check_began = monotonic()

    def start(self) -> None:
        self._storage.tasks.every(self._heartbeat_seconds / _ROUNDS_A_HEARTBEAT, self._check_rooms)

    @rpc("MatchService.WatchMatch", Access.SIGNED_IN)
    async def watch_match(
        self, request: WatchMatchRequest, caller: Caller, sink: Sink
    ) -> Unsubscribe:
        version, time = _resume_point(request)
        app_shard = self._matches.app_shard(caller.app, request.match_id)
        table = await self._matches.load(app_shard, request.match_id)
        require_viewer(table, caller)
        room = self._rooms.get(key := app_shard.match(request.match_id))
        if room is None:
            room = MatchChannel(self._storage, self._matches, app_shard, table, self._close_if_idle)
            self._rooms[key] = room
        watcher = Watcher(caller, sink)
        room.watchers[watcher] = None
        try:
            if (
                not room.subscribed
                or room.table.stamp != table.stamp
                or not room.has_presence_marked()
            ):
                await self._prepare(room)
            await self._admit(room, watcher, version, time)
        except BaseException:
            self._leave(room, watcher)
            raise
        return lambda: self._leave(room, watcher)

    def expect(self, key: str, stamp: bytes) -> None:
        if room := self._rooms.get(key):
            room.own_stamps[stamp] = False

    def committed(self, key: str, previous_stamp: bytes, views: MatchViews) -> None:
        if room := self._rooms.get(key):
            room.own_stamps.pop(views.table.stamp, None)
            room.advance(previous_stamp, views)

    def not_confirmed(self, key: str, stamp: bytes) -> None:
        if (room := self._rooms.get(key)) and room.own_stamps.pop(stamp, False):
            room.repair()

    async def _prepare(self, room: MatchChannel) -> None:
        async with room.lock:
            if not room.subscribed:
                await self._storage.pubsub.subscribe(room.app_shard.shard, room.key, room)
                room.subscribed = True
            await room.catch_up()
            # A full Redis can still be watched; presence is marked when it can be.
            try:
                await room.mark_presence()
            except StoreUnavailableError:
                room.repair()

    async def _admit(
        self, room: MatchChannel, watcher: Watcher, version: int | None, time: int | None
    ) -> None:
        """Send the missed events, then the match, and with no await between join the live ones."""
        reset = version is not None and version > room.table.record.version
        if version and time and not reset:
            _, events = await self._matches.load_log(room.app_shard, room.match_id, version - 1, 1)
            reset = not events or events[0].time != time
        while version is not None and not reset and version < room.table.record.version:
            count = min(MAX_PAGE_SIZE, room.table.record.version - version)
            table, events = await self._matches.load_log(
                room.app_shard, room.match_id, version, count
            )
            if len(events) < count:
                reset = True
                break
            viewer = require_viewer(table, watcher.caller)
            missed = WatchMatchResponse(
                events=event_views(table.record.terms.game, events, version, viewer),
                resume_token=resume_token(version + count, events[-1].time),
            )
            watcher.sink.send(Rendered(missed))
            version += count
        reset = reset or (version is not None and version > room.table.record.version)
        watcher.viewer = require_viewer(room.table, watcher.caller)
        update = self._matches.views(room.app_shard, room.table).update(watcher.viewer)
        watcher.sink.send(as_reset(update) if reset else update)

    def _leave(self, room: MatchChannel, watcher: Watcher) -> None:
        del room.watchers[watcher]
        if viewer_of(room.table, watcher.caller) >= 0:
            room.note_departure()
        self._close_if_idle(room)

    def _close_if_idle(self, room: MatchChannel) -> None:
        """A room outlasts its repair, or that could unmark a player who is in the next room."""
        if room.is_idle and self._rooms.get(room.key) is room:
            del self._rooms[room.key]
            if room.subscribed:
                self._storage.pubsub.unsubscribe(room.app_shard.shard, room.key, room)

    def show_presence(self, changed_replicas: frozenset[str]) -> None:
        for room in self._rooms.values():
            if not all(map(changed_replicas.isdisjoint, room.table.lineup.present_on)):
                room.show_again()

    async def _check_rooms(self) -> None:
        """Compare a share of the rooms with the store, as a lost last message leaves no gap."""
        if not self._unchecked and monotonic() - self._check_began >= self._heartbeat_seconds:
            self._unchecked, self._check_began = list(self._rooms.values()), monotonic()
        share = 1 + len(self._rooms) // _ROUNDS_A_HEARTBEAT
        rooms, self._unchecked = self._unchecked[:share], self._unchecked[share:]
        stamps = await self._storage.redis.call_each(
            [(room.app_shard.shard, ("GETRANGE", room.key, 0, STAMP_SIZE - 1)) for room in rooms]
        )
        for room, stamp in zip(rooms, stamps, strict=True):
            if room.watchers and (stamp != room.table.stamp or not room.has_presence_marked()):
                room.repair()


def _resume_point(request: WatchMatchRequest) -> tuple[int | None, int | None]:
    """The last version that the caller has, and that event's time, as far as they are given."""
    if request.resume_token:
        token = _RESUME_TOKEN.fullmatch(request.resume_token)
        if token is None:
            raise invalid_field("resumeToken", "this is not a resumeToken that the server gave")
        return int(token[1]), int(token[2]) if token[2] else None
    if request.after_version < 0:
        raise invalid_field("afterVersion", "it cannot be negative")
    return request.after_version if request.HasField("after_version") else None, None
