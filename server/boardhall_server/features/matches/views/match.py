"""A match as each viewer may see it. Every answer, update and webhook about one starts here."""

from collections.abc import Sequence

from boardhall.v1.match_pb2 import Match, MatchProgress
from boardhall.v1.match_service_pb2 import WatchMatchResponse
from boardhall_server.features.matches.model.events import Event
from boardhall_server.features.matches.model.match import LiveMatch
from boardhall_server.features.matches.views import fields
from boardhall_server.features.matches.views.events import write_event
from boardhall_server.features.matches.views.viewers import APP_KEY, SPECTATOR, WEBHOOK, viewer_of
from boardhall_server.games.registry import GAMES
from boardhall_server.runtime.rendering import Rendered, Sparse
from boardhall_server.runtime.rpc import Caller
from boardhall_server.runtime.times import Now


class MatchViews:
    """One version of a match at one instant, as messages for its viewers.

    Each distinct message is built once, however many watchers get it. Nothing is kept from one
    version to the next.
    """

    __slots__ = (
        "_alive",
        "_compact_updates",
        "_has_secrets",
        "_logs",
        "_now",
        "_public",
        "_public_progress",
        "_updates",
        "_wholes",
        "events",
        "match",
    )

    def __init__(
        self, match: LiveMatch, now: Now, alive: frozenset[str], events: Sequence[Event] = ()
    ) -> None:
        """`alive` are the living replicas. `events` are the latest ones, which an update holds."""
        self.match = match
        self.events = events
        self._now = now
        self._alive = alive
        self._has_secrets = GAMES[match.terms.game].engine.info.has_secrets
        self._public: Rendered[Match] | None = None
        self._public_progress: Rendered[MatchProgress] | None = None
        self._wholes: dict[int, Rendered[Match]] = {}
        self._logs: dict[int, Rendered[WatchMatchResponse]] = {}
        self._updates: dict[int, Rendered[WatchMatchResponse]] = {}
        self._compact_updates: dict[int, Rendered[WatchMatchResponse]] = {}

    def whole(self, viewer: int) -> Rendered[Match]:
        view = self._wholes.get(viewer)
        if view is None:
            view = self._public_match(viewer).plus(fields.own_match(self.match, viewer))
            self._wholes[viewer] = view
        return view

    def answer(self, caller: Caller, *, compact: bool = False) -> Rendered[Match]:
        """The answer to a call that changed the match, or repeated one that did."""
        match = self.match
        viewer = viewer_of(match, caller)
        if viewer == SPECTATOR and match.start_time and not match.terms.public:
            # The caller repeats an old call, but left this private match before it began.
            return Rendered(Match(id=match.id, status=match.status))
        if compact:
            brief = Match()
            brief.id, brief.status = match.id, match.status
            brief.version, brief.turn = match.version, match.turn
            return Sparse(brief)
        return self.whole(viewer)

    def update(self, viewer: int) -> Rendered[WatchMatchResponse]:
        """A stream's message, with the events and the whole match."""
        update = self._updates.get(viewer)
        if update is None:
            update = self._updates[viewer] = self._log(viewer).holding("match", self.whole(viewer))
        return update

    def compact_update(self, viewer: int) -> Rendered[WatchMatchResponse]:
        """A stream's message, with the events and only the fields that play changes."""
        sees_more = self._has_secrets or viewer == self.match.to_act
        viewer = viewer if sees_more else SPECTATOR
        update = self._compact_updates.get(viewer)
        if update is None:
            progress = self._public_progress
            if progress is None:
                progress = Rendered(fields.public_progress(self.match, self._now))
                self._public_progress = progress
            if sees_more:
                progress = progress.plus(fields.own_progress(self.match, viewer))
            update = self._log(viewer).holding("progress", progress)
            self._compact_updates[viewer] = update
        return update

    def _public_match(self, viewer: int) -> Rendered[Match]:
        match, now, alive = self.match, self._now, self._alive
        if viewer in (APP_KEY, WEBHOOK):
            return Rendered(fields.public_match(match, now, alive, with_external_ids=True))
        if self._public is None:
            self._public = Rendered(fields.public_match(match, now, alive))
        return self._public

    def _log(self, viewer: int) -> Rendered[WatchMatchResponse]:
        viewer = viewer if self._has_secrets else SPECTATOR
        log = self._logs.get(viewer)
        if log is None:
            match, update = self.match, WatchMatchResponse()
            update.resume_token = resume_token(match.version, match.update_time)
            hosted, first = GAMES[match.terms.game], match.version - len(self.events) + 1
            for version, event in enumerate(self.events, first):
                write_event(hosted, event, version, viewer, update.events.add())
            log = self._logs[viewer] = Rendered(update)
        return log


def resume_token(version: int, time: int) -> str:
    """Names an event by its version and time.

    If Redis loses writes, another event gets the same version, and the time tells the two apart.
    A hash of the event would do that too, but a client could search it for the hidden tiles.
    """
    return f"{version}-{time}"
