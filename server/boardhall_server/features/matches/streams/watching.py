"""WatchMatch. Each match that is watched on this replica has one channel and one subscription."""

import re
from collections.abc import Awaitable, Callable
from time import monotonic

from boardhall.v1.match_service_pb2 import WatchMatchRequest, WatchMatchResponse
from boardhall_server.errors import StoreUnavailableError, invalid_field
from boardhall_server.features.matches.store.event_pages import EventPages
from boardhall_server.features.matches.store.log import decode_events
from boardhall_server.features.matches.store.matches import MatchStore
from boardhall_server.features.matches.store.snapshot import MatchSnapshot
from boardhall_server.features.matches.streams.channel import (
    MatchChannel,
    OpenChannels,
    Watcher,
)
from boardhall_server.features.matches.views.match import resume_token
from boardhall_server.features.matches.views.viewers import require_viewer, sees_secrets, viewer_of
from boardhall_server.runtime.pacing import count_locks
from boardhall_server.runtime.paging import MAX_PAGE_SIZE
from boardhall_server.runtime.rendering import Rendered
from boardhall_server.runtime.rpc import Access, Caller, Priority, Sink, Unsubscribe, rpc
from boardhall_server.storage.keys import AppShard
from boardhall_server.storage.stamps import STAMP_SIZE
from boardhall_server.storage.storage import Storage

_RESUME_TOKEN = re.compile(r"([0-9]{1,9})(?:-([0-9]{1,15}))?(?:\.([0-9]{1,9}))?")
_CHECKS_A_HEARTBEAT = 15

Listen = Callable[[MatchChannel, Watcher], Awaitable[Unsubscribe]]
"""Sends a watcher the match's messages that it has not heard, and then each new one."""


class MatchWatching:
    """Opens and closes match streams, and the channels that feed them."""

    def __init__(
        self,
        storage: Storage,
        matches: MatchStore,
        channels: OpenChannels,
        listen: Listen,
        heartbeat_seconds: float,
    ) -> None:
        self._listen = listen
        self._storage = storage
        self._matches = matches
        self._events = EventPages(matches)
        self._channels = channels
        self._heartbeat_seconds = heartbeat_seconds
        self._unchecked: list[MatchChannel] = []
        self._check_began = monotonic()

    def start(self) -> None:
        pause = self._heartbeat_seconds / _CHECKS_A_HEARTBEAT
        self._storage.tasks.every(pause, self._check_channels)

    @rpc("MatchService.WatchMatch", Access.SIGNED_IN, Priority.HIGH)
    async def watch_match(
        self, request: WatchMatchRequest, caller: Caller, sink: Sink
    ) -> Unsubscribe:
        version, time, heard = _resume_point(request)
        app_shard = self._matches.app_shard(caller.app, request.match_id)
        snapshot = await self._matches.load(app_shard, request.match_id)
        require_viewer(snapshot.match, caller)
        channel = self._channel_for(app_shard, snapshot)
        watcher = Watcher(caller, sink, compact=request.compact, heard=heard)
        channel.watchers[watcher] = None
        try:
            if (
                not channel.subscribed
                or channel.snapshot.stamp != snapshot.stamp
                or not channel.has_presence_marked()
            ):
                await self._prepare(channel)
            await self._admit(channel, watcher, version, time)
            stop_listening = await self._listen(channel, watcher) if request.messages else None
        except BaseException:
            self._leave(channel, watcher)
            raise

        def leave() -> None:
            if stop_listening is not None:
                stop_listening()
            self._leave(channel, watcher)

        return leave

    def show_presence(self, changed_replicas: frozenset[str]) -> None:
        """Tell watchers of the seats that were present on a replica which has come or gone."""
        for channel in self._channels.values():
            seats = channel.snapshot.match.seats
            if not all(changed_replicas.isdisjoint(seat.present_on) for seat in seats):
                channel.show_again()

    def _channel_for(self, app_shard: AppShard, snapshot: MatchSnapshot) -> MatchChannel:
        key = app_shard.match(snapshot.match.id)
        if key not in self._channels:
            self._channels[key] = MatchChannel(
                self._storage, self._matches, app_shard, snapshot, self._close_if_idle
            )
            self._matches.cache.pin(key, snapshot)
        return self._channels[key]

    async def _prepare(self, channel: MatchChannel) -> None:
        # Another replica's move may need this lock to reach the seat whose clock it has started.
        count_locks(1)
        try:
            async with channel.lock:
                await self._bring_up_to_date(channel)
        finally:
            count_locks(-1)

    async def _bring_up_to_date(self, channel: MatchChannel) -> None:
        if not channel.subscribed:
            await self._storage.pubsub.subscribe(channel.app_shard.shard, channel.key, channel)
            channel.subscribed = True
        await channel.catch_up()
        try:
            await channel.mark_presence()
        except StoreUnavailableError:
            # Matches in a full Redis can still be watched. Presence is marked later.
            channel.repair()

    async def _admit(
        self, channel: MatchChannel, watcher: Watcher, version: int | None, time: int | None
    ) -> None:
        """Send the events that the watcher has missed, and then the channel's match.

        Nothing is awaited between the last check of the version and the end, so no update is lost.
        """
        must_reset = version is not None and not await self._send_missed(
            channel, watcher, version, time
        )
        watcher.viewer = require_viewer(channel.snapshot.match, watcher.caller)
        views = self._matches.views(channel.app_shard, channel.snapshot)
        watcher.sink.send(views.update(watcher.viewer, reset=must_reset, heard=watcher.heard))

    async def _send_missed(
        self, channel: MatchChannel, watcher: Watcher, version: int, time: int | None
    ) -> bool:
        """Returns False if the log no longer holds the event that the watcher saw last."""
        app_shard, match_id = channel.app_shard, channel.match_id
        if version > channel.snapshot.match.version:
            return False
        if version and time:
            _, encoded = await self._matches.load_log(app_shard, match_id, version - 1, 1)
            if not encoded or decode_events(encoded)[0].time != time:
                return False
        while version < channel.snapshot.match.version:
            count = min(MAX_PAGE_SIZE, channel.snapshot.match.version - version)
            stored, encoded = await self._matches.load_log(app_shard, match_id, version, count)
            if len(encoded) < count:
                return False
            viewer, [last] = (
                require_viewer(stored.match, watcher.caller),
                decode_events(encoded[-1:]),
            )
            missed = WatchMatchResponse(
                events=await self._events.page(app_shard, stored.match, encoded, version, viewer),
                resume_token=resume_token(version + count, last.time, watcher.heard),
            )
            watcher.sink.send(Rendered(missed, is_secret=sees_secrets(stored.match, viewer)))
            version += count
        return version == channel.snapshot.match.version

    def _leave(self, channel: MatchChannel, watcher: Watcher) -> None:
        del channel.watchers[watcher]
        if viewer_of(channel.snapshot.match, watcher.caller) >= 0:
            channel.note_departure()
        self._close_if_idle(channel)

    def _close_if_idle(self, channel: MatchChannel) -> None:
        # A channel stays open until its repair ends. Otherwise the repair could mark a player
        # absent who is already watching through a new channel.
        if channel.is_idle and self._channels.get(channel.key) is channel:
            del self._channels[channel.key]
            self._matches.cache.unpin(channel.key)
            if channel.subscribed:
                self._storage.pubsub.unsubscribe(channel.app_shard.shard, channel.key, channel)

    async def _check_channels(self) -> None:
        """Compare some channels with Redis, so that each is checked once in a heartbeat.

        A lost message shows as a gap only when another follows it. This finds a lost last one.
        """
        if not self._unchecked and monotonic() - self._check_began >= self._heartbeat_seconds:
            self._unchecked, self._check_began = list(self._channels.values()), monotonic()
        share = 1 + len(self._channels) // _CHECKS_A_HEARTBEAT
        channels, self._unchecked = self._unchecked[:share], self._unchecked[share:]
        stamps = await self._storage.redis.call_each(
            [(each.app_shard.shard, ("GETRANGE", each.key, 0, STAMP_SIZE - 1)) for each in channels]
        )
        for channel, stamp in zip(channels, stamps, strict=True):
            is_current = stamp == channel.snapshot.stamp
            if channel.watchers and not (is_current and channel.has_presence_marked()):
                channel.repair()


def _resume_point(request: WatchMatchRequest) -> tuple[int | None, int | None, int]:
    """The caller's last version, that event's time and last message, as far as they are given."""
    if request.resume_token:
        token = _RESUME_TOKEN.fullmatch(request.resume_token)
        if token is None:
            raise invalid_field("resumeToken", "this is not a resumeToken that the server gave")
        return int(token[1]), int(token[2]) if token[2] else None, int(token[3] or 0)
    if request.after_version < 0:
        raise invalid_field("afterVersion", "it cannot be negative")
    return request.after_version if request.HasField("after_version") else None, None, 0
