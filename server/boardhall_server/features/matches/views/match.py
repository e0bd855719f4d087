"""A match as each viewer may see it. Every answer, update and webhook about one starts here."""

from collections.abc import Sequence
from typing import Final

from boardhall.v1 import event_pb2
from boardhall.v1.match_pb2 import MATCH_STATUS_ACTIVE, Match
from boardhall.v1.match_service_pb2 import WatchMatchResponse
from boardhall_server.features.matches.model import absence
from boardhall_server.features.matches.model.events import Event, Moved
from boardhall_server.features.matches.model.match import LiveMatch
from boardhall_server.features.matches.model.steady import Steady
from boardhall_server.features.matches.views.binary_form import BinaryForm
from boardhall_server.features.matches.views.events import write_event
from boardhall_server.features.matches.views.form import Form
from boardhall_server.features.matches.views.json_form import JsonForm
from boardhall_server.features.matches.views.play import PlayView
from boardhall_server.features.matches.views.steady import SteadyViews
from boardhall_server.features.matches.views.viewers import (
    APP_KEY,
    SPECTATOR,
    WEBHOOK,
    sees_secrets,
    viewer_of,
)
from boardhall_server.games.registry import GAMES
from boardhall_server.runtime.rendering import Rendered
from boardhall_server.runtime.rpc import Caller
from boardhall_server.runtime.times import Now

_BINARY: Final = BinaryForm()
_JSON: Final = JsonForm()


class MatchViews:
    """One version of a match at one instant, as messages for its viewers.

    A message is joined from parts. Each distinct part is written once, however many get it.
    """

    __slots__ = ("_hosted", "_logs", "_parts", "_steady", "alive", "events", "match", "now")

    def __init__(
        self,
        match: LiveMatch,
        now: Now,
        alive: frozenset[str],
        events: Sequence[Event] = (),
        steady: Steady | None = None,
    ) -> None:
        """`alive` are the living replicas. `events` are the latest ones, which an update holds."""
        self.match = match
        self.events = events
        self.now = now
        self.alive = alive
        self._steady = steady or Steady(match)
        self._hosted = GAMES[match.terms.game]
        self._logs: dict[tuple[Form, int, int], bytes] = {}
        self._parts: dict[tuple[Form | int | bool, ...], bytes] = {}

    def whole(self, viewer: int) -> Rendered[Match]:
        return _Whole(self, viewer)

    def listed(self, viewer: int) -> Rendered[Match]:
        """For a list or a player's stream, which the player may not be looking at."""
        if viewer < 0 or not absence.hides_table_in_lists(self.match, viewer):
            return _Whole(self, viewer)
        bare = self.match.copy()
        bare.state, bare.last_move = None, ""
        return _Whole(MatchViews(bare, self.now, self.alive, (), self._steady), viewer)

    def answer(self, caller: Caller, *, compact: bool = False) -> Rendered[Match]:
        """The answer to a call that changed the match, or repeated one that did."""
        match = self.match
        viewer = viewer_of(match, caller)
        if viewer == SPECTATOR and match.start_time and not match.terms.public:
            # The caller repeats an old call, but left this private match before it began.
            return Rendered(Match(id=match.id, status=match.status))
        return _Brief(match) if compact else _Whole(self, viewer)

    def update(
        self, viewer: int, *, whole: bool = True, reset: bool = False, heard: int = 0
    ) -> Rendered[WatchMatchResponse]:
        """A stream's message: the events, and then the whole match or only its progress."""
        return _Update(self, viewer, whole, reset, heard)

    def log_part(self, form: Form, viewer: int, heard: int) -> bytes:
        viewer = viewer if self._hosted.engine.info.has_secrets else SPECTATOR
        part = self._logs.get((form, viewer, heard))
        if part is None:
            match, written = self.match, []
            for version, event in enumerate(self.events, match.version - len(self.events) + 1):
                if type(event.kind) is Moved and not event.automatic_move:
                    written.append(form.moved(match.terms.game, version, event, event.kind))
                else:
                    write_event(self._hosted, event, version, viewer, view := event_pb2.Event())
                    written.append(form.event(view))
            token = resume_token(match.version, match.update_time, heard)
            part = self._logs[form, viewer, heard] = form.log(written, token)
        return part

    def match_parts(self, form: Form, viewer: int, whole: bool) -> bytes:
        """The parts of a `Match` or, without `whole`, of a `MatchProgress`."""
        match, hosted = self.match, self._hosted
        sees_table_as = viewer if viewer >= 0 and hosted.engine.info.has_secrets else SPECTATOR
        is_app = viewer in (APP_KEY, WEBHOOK)
        steady = SteadyViews.of(self._steady, self.alive, self.now.paused) if whole else None
        shared = self._parts.get(key := (form, whole, sees_table_as, is_app))
        if shared is None:
            play = PlayView(hosted, match, self.now, sees_table_as)
            if steady is None:
                shared = form.progress(play)
            else:
                shared = form.match(play, steady.seats(form, with_external_ids=is_app))
            self._parts[key] = shared
        if viewer != match.to_act or match.status != MATCH_STATUS_ACTIVE or match.state is None:
            legal_moves = form.legal_moves([], whole=whole)
        elif (legal_moves := self._parts.get((form, whole), b"")) == b"":
            legal_moves = form.legal_moves(hosted.engine.legal_moves(match.state), whole=whole)
            self._parts[form, whole] = legal_moves
        if steady is None:
            return shared + legal_moves
        return steady.match(form, viewer) + shared + legal_moves


class _Whole(Rendered[Match]):
    def __init__(self, views: MatchViews, viewer: int) -> None:
        self.kind = Match
        self.is_secret = sees_secrets(views.match, viewer)
        self._views = views
        self._viewer = viewer

    def _write_binary(self) -> bytes:
        return self._views.match_parts(_BINARY, self._viewer, True)

    def _write_json(self) -> bytes:
        return _JSON.message(self._views.match_parts(_JSON, self._viewer, True))


class _Brief(Rendered[Match]):
    def __init__(self, match: LiveMatch) -> None:
        self.kind = Match
        self._match = match

    def _write_binary(self) -> bytes:
        return _BINARY.brief(self._match)

    def _write_json(self) -> bytes:
        return _JSON.brief(self._match)


class _Update(Rendered[WatchMatchResponse]):
    def __init__(
        self, views: MatchViews, viewer: int, whole: bool, reset: bool, heard: int
    ) -> None:
        self.kind = WatchMatchResponse
        self.is_secret = sees_secrets(views.match, viewer)
        self._views = views
        self._viewer = viewer
        self._whole = whole
        self._reset = reset
        self._heard = heard

    @property
    def resume_token(self) -> str:
        return resume_token(self._views.match.version, self._views.match.update_time, self._heard)

    def _write_binary(self) -> bytes:
        return self._write(_BINARY)

    def _write_json(self) -> bytes:
        return self._write(_JSON)

    def _write(self, form: Form) -> bytes:
        views, viewer, whole = self._views, self._viewer, self._whole
        log, parts = (
            views.log_part(form, viewer, self._heard),
            views.match_parts(form, viewer, whole),
        )
        return form.update(log, parts, whole=whole, reset=self._reset)


def resume_token(version: int, time: int, heard: int = 0) -> str:
    """Names an event by its version and time, and the last entry of the talk that was sent.

    If Redis loses writes, another event gets the same version, and the time tells the two apart.
    A hash of the event would do that too, but a client could search it for the hidden tiles.
    """
    return f"{version}-{time}.{heard}" if heard else f"{version}-{time}"
