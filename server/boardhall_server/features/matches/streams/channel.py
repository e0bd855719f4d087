"""One replica's watchers of one match.

Updates normally come from this replica's own commits, or from pub/sub. Pub/sub can lose messages,
so whenever one may be missing, the channel reads the match's log. It also does that if Redis has
copies, because a message comes before they have the commit, and a read only after.
"""

import asyncio
import contextlib
from collections.abc import Callable

from boardhall.v1.match_service_pb2 import WatchMatchResponse
from boardhall_server.errors import ApiError, StoreUnavailableError
from boardhall_server.features.matches.model import absence
from boardhall_server.features.matches.model.completion import complete_after, is_incomplete
from boardhall_server.features.matches.model.draft import Draft
from boardhall_server.features.matches.model.events import Event, Moved
from boardhall_server.features.matches.model.match import LiveMatch
from boardhall_server.features.matches.store.log import decode_events
from boardhall_server.features.matches.store.matches import MatchStore
from boardhall_server.features.matches.store.misfits import misfits_as_damage
from boardhall_server.features.matches.store.snapshot import MatchSnapshot, read_announcement
from boardhall_server.features.matches.views.match import MatchViews
from boardhall_server.features.matches.views.viewers import require_viewer
from boardhall_server.runtime.rendering import Rendered
from boardhall_server.runtime.rpc import Caller, Sink
from boardhall_server.storage.keys import AppShard
from boardhall_server.storage.stamps import STAMP_SIZE, revision
from boardhall_server.storage.storage import Storage

_SECONDS_TO_RETURN = 0.5
_SECONDS_BETWEEN_REPAIRS = 0.5


class Watcher:
    """One open stream on a match."""

    __slots__ = ("caller", "compact", "heard", "sink", "viewer")

    def __init__(self, caller: Caller, sink: Sink, *, compact: bool, heard: int = 0) -> None:
        self.caller = caller
        self.sink = sink
        self.compact = compact
        self.heard = heard
        """The last entry of the match's talk that it was sent. Its resume tokens say so."""
        self.viewer: int | None = None
        """None until the watcher has been sent the channel's match. Only then does it get more."""


class MatchChannel:
    """Sends each change of a match to its watchers on this replica, once and in order."""

    def __init__(
        self,
        storage: Storage,
        matches: MatchStore,
        app_shard: AppShard,
        snapshot: MatchSnapshot,
        on_repaired: Callable[["MatchChannel"], None],
    ) -> None:
        self._storage = storage
        self._on_repaired = on_repaired
        self._matches = matches
        self.app_shard = app_shard
        self.match_id = snapshot.match.id
        self.key = app_shard.match(self.match_id)
        self.snapshot = snapshot
        """The version that the watchers were sent last."""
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

    def advance(self, previous_stamp: bytes, snapshot: MatchSnapshot, views: MatchViews) -> None:
        """Send a commit to the watchers if it is the next one. If it is a later one, repair."""
        if previous_stamp == self.snapshot.stamp:
            self._send(snapshot, views)
        elif revision(snapshot.stamp) > revision(self.snapshot.stamp):
            self.repair()

    def on_message(self, message: bytes, *, is_safe: bool) -> None:
        """Take a commit from pub/sub. An empty message says that the match was deleted."""
        stamp = message[:STAMP_SIZE]
        if stamp == self.snapshot.stamp:
            return
        if stamp in self.own_stamps:
            self.own_stamps[stamp] = True
        elif not message or revision(stamp) == revision(self.snapshot.stamp):
            # Two commits have the same revision only if a failover has undone the first.
            self.repair()
        elif revision(stamp) > revision(self.snapshot.stamp):
            if not is_safe:
                self.repair()
                return
            try:
                previous_stamp, snapshot, events = read_announcement(message, self.snapshot)
            except ApiError:
                self.repair()
                return
            self._matches.cache.put(self.key, snapshot)
            if previous_stamp == self.snapshot.stamp:
                _complete(self.snapshot.match, events, snapshot.match)
            views = self._matches.views(self.app_shard, snapshot, events)
            self.advance(previous_stamp, snapshot, views)

    def on_gap(self) -> None:
        self.repair()

    def show_again(self) -> None:
        """Send the same version again, because a seat's presence has changed."""
        self._send(self.snapshot, self._matches.views(self.app_shard, self.snapshot))

    def note_departure(self) -> None:
        """Mark a seat absent only after a moment, so that a quick reconnect shows no change."""
        if self._departure is None:
            loop = asyncio.get_running_loop()
            self._departure = loop.call_later(_SECONDS_TO_RETURN, self._confirm_departure)

    def repair(self) -> None:
        """In the background, send what was missed, and store which seats are present here."""
        self._needs_repair = True
        if not self._repairing:
            self._repairing = True
            self._storage.tasks.spawn(self._repair())

    async def catch_up(self) -> None:
        """Send whatever has been missed. The caller holds the lock."""
        # If marking presence ends at the channel's own version, nothing was missed.
        with contextlib.suppress(StoreUnavailableError):
            if await self.mark_presence() is self.snapshot.match:
                return
        while True:
            known = self.snapshot
            version = known.match.version
            # The last known event is read too, to see that it is still the same one.
            stored, encoded = await self._matches.load_log(
                self.app_shard, self.match_id, max(0, version - 1)
            )
            if self.snapshot is known:
                break
            if revision(self.snapshot.stamp) >= revision(stored.stamp):
                return
        if stored.stamp == known.stamp:
            return
        self._matches.cache.put(self.key, stored)
        if stored.value()[STAMP_SIZE:] == known.value()[STAMP_SIZE:]:
            self.snapshot = stored  # only its messages have changed
            return
        events = decode_events(encoded)
        if version == 0 or (events and events[0].time == known.match.update_time):
            missed = events[1:] if version else events
            _complete(known.match, missed, stored.match)
            self._send(stored, self._matches.views(self.app_shard, stored, missed))
        else:
            self._send(stored, self._matches.views(self.app_shard, stored), reset=True)

    async def mark_presence(self) -> LiveMatch | None:
        """Store which seats are present on this replica. The caller holds the lock.

        Returns the stored match, or None if there was nothing to mark.
        """
        own_id = self._storage.presence.own_id

        def mark(draft: Draft) -> None:
            for index, is_here in self._wrongly_marked(draft.match):
                absence.note_stream(draft, index, own_id, is_open=is_here)
            absence.bring_up_to_date(draft)

        if self.has_presence_marked():
            return None
        return (await self._matches.change(self.app_shard, self.match_id, mark)).match

    def has_presence_marked(self) -> bool:
        match, alive = self.snapshot.match, self._storage.presence.alive
        return not (self._wrongly_marked(match) or absence.out_of_date_seats(match, alive))

    def _wrongly_marked(self, match: LiveMatch) -> list[tuple[int, bool]]:
        """The seats whose presence on this replica is stored wrongly, and whether each is here."""
        own_id = self._storage.presence.own_id
        here = {watcher.caller.player for watcher in self.watchers} - {""}
        return [
            (index, seat.player in here)
            for index, seat in enumerate(match.seats)
            if (seat.player in here) != (own_id in seat.present_on)
        ]

    def _confirm_departure(self) -> None:
        self._departure = None
        self.repair()

    async def _repair(self) -> None:
        try:
            while self._needs_repair:
                try:
                    async with self.lock:
                        self._needs_repair = False
                        await self.catch_up()
                        await self.mark_presence()
                    continue
                except StoreUnavailableError:
                    self._needs_repair = True
                await asyncio.sleep(_SECONDS_BETWEEN_REPAIRS)
        except ApiError as error:
            for watcher in list(self.watchers):
                self._dismiss(watcher, error)
        finally:
            self._repairing = False
            self._on_repaired(self)

    def _send(self, snapshot: MatchSnapshot, views: MatchViews, *, reset: bool = False) -> None:
        before, self.snapshot = self.snapshot, snapshot
        if not (views.events or reset) and _was_only_seen(before.match, snapshot.match):
            return
        # Until play starts, players come and go, and the lot changes their seats.
        reseated = reset or not before.match.start_time
        if reseated:
            self._seat_watchers()
        only_play = bool(views.events) and not reset and snapshot.steady == before.steady
        updates: dict[tuple[int, bool, int], Rendered[WatchMatchResponse]] = {}
        for watcher in self.watchers:
            if (viewer := watcher.viewer) is not None:
                whole, heard = not (only_play and watcher.compact), watcher.heard
                if (update := updates.get((viewer, whole, heard))) is None:
                    update = views.update(viewer, whole=whole, reset=reset, heard=heard)
                    updates[viewer, whole, heard] = update
                watcher.sink.send(update)
        if reseated and not self.has_presence_marked():
            self.repair()

    def _seat_watchers(self) -> None:
        for watcher in list(self.watchers):
            if watcher.viewer is not None:
                try:
                    watcher.viewer = require_viewer(self.snapshot.match, watcher.caller)
                except ApiError as error:
                    self._dismiss(watcher, error)

    def _dismiss(self, watcher: Watcher, error: ApiError) -> None:
        if watcher.viewer is not None:
            watcher.viewer = None
            watcher.sink.close(error)


def _complete(before: LiveMatch, events: list[Event], after: LiveMatch) -> None:
    """For commits by a replica of 0.1.0. Events that cannot be replayed are sent as they are."""
    if any(is_incomplete(event) for event in events):
        with contextlib.suppress(ApiError), misfits_as_damage():
            complete_after(before, events)
        for event in events:
            if isinstance(event.kind, Moved) and event.kind.turn == after.turn:
                after.last_marks = event.kind.marks


def _was_only_seen(before: LiveMatch, after: LiveMatch) -> bool:
    """Whether a player has seen the start, and that has changed nothing that a view shows."""
    if before.seats == after.seats:
        return False
    seen = before.copy()
    seats = zip(before.seats, after.seats, strict=True)
    seen.seats = tuple([old._replace(unseen=new.unseen) for old, new in seats])
    # The states are equal, as there was no event. Their objects may not say so.
    seen.state = after.state
    return seen == after


class OpenChannels(dict[str, MatchChannel]):
    """This replica's channels, by their match's key. They are the store's `Audience`."""

    def expect(self, key: str, stamp: bytes) -> None:
        if channel := self.get(key):
            channel.own_stamps[stamp] = False

    def committed(
        self, key: str, previous_stamp: bytes, snapshot: MatchSnapshot, views: MatchViews
    ) -> None:
        if channel := self.get(key):
            channel.own_stamps.pop(snapshot.stamp, None)
            channel.advance(previous_stamp, snapshot, views)

    def not_confirmed(self, key: str, stamp: bytes) -> None:
        # If pub/sub has brought the commit, it did happen, and the watchers still need it.
        if (channel := self.get(key)) and channel.own_stamps.pop(stamp, False):
            channel.repair()
