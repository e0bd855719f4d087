"""A match that is played through two versions in turn, and watched on both."""

import contextlib

from google.protobuf.json_format import ParseDict

from boardhall.v1.match_pb2 import MATCH_STATUS_ACTIVE, VISIBILITY_PUBLIC
from boardhall.v1.match_service_pb2 import WatchMatchResponse
from tests.api import Caller
from tests.server.features.matches.progress import apply_progress
from tests.upgrade.shown import differences, whole_match
from tests.upgrade.studio import is_rated, waits_for_a_player


class WatchedMatch(contextlib.ExitStack):
    """The seats, the app and, if the match is public, a spectator all watch it.

    `studios` are on the release and on this code. With `step` -1, this code takes the first change.
    """

    def __init__(self, studios, match, step=1):
        super().__init__()
        self._studios = studios
        self._step = step
        self._change_count = 0
        self.match = studios[0].once(match, waits_for_a_player)
        players = [seat.player.id for seat in match.seats if not seat.bot_level]
        if match.visibility == VISIBILITY_PUBLIC:
            players.append(studios[0].ids[-1])
        self._viewers = [_Viewer(self, studios, match, player) for player in [*players, None]]

    @property
    def progress_count(self):
        return min(viewer.compact.progress_count for viewer in self._viewers)

    def act(self, seat, method, *arguments, **keywords):
        """Make the call on one version, and then repeat it on the other."""
        # The order changes after every third change, so that each seat uses both versions.
        number, self._change_count = self._change_count, self._change_count + 1
        studio, other = self._studios[:: self._step * (-1) ** (number + number // 3)]
        answer = studio.act(self.match, seat, method, *arguments, **keywords)
        self.wait_until(waits_for_a_player)

        _, _, arguments, keywords, _ = studio.requests[-1]
        repeat = getattr(other.seated(self.match, seat), method)(*arguments, **keywords)
        assert repeat.version == self.match.version
        if repeat.version == answer.version and not answer.HasField("outcome"):
            assert not differences(repeat, answer)

    def wait_until(self, condition):
        """Then every viewer must have been sent the same by both versions."""
        version, self.match = self.match.version, self._studios[0].once(self.match, condition)
        assert self.match.version > version
        for viewer in self._viewers:
            viewer.require_same_updates(version, self.match.version)

    def play(self, random, most_moves):
        for _ in range(most_moves):
            if self.match.status == MATCH_STATUS_ACTIVE:
                seat, move = self._studios[0].choose(self.match, random)
                self.act(seat, "make_move", move, expected_turn=self.match.turn)

    def play_moves(self, *moves):
        for move in moves:
            self.act(self.match.active_seats[0], "make_move", move)

    def offer(self, kind, *, accept):
        self.act(0, "make_offer", f"OFFER_KIND_{kind}")
        self.act(1, "answer_offer", self.match.offers[0].id, accept=accept)

    def finish(self):
        """End the match. Both versions must then show the same of all that can be read."""
        while self.match.status == MATCH_STATUS_ACTIVE:
            self.act(self.match.active_seats[0], "resign")
        for viewer in self._viewers:
            if self.match.rated:
                viewer.require_same_once(is_rated)
            if self.match.rematch_id:
                viewer.require_same_once(lambda match: match.rematch_id)
            theirs, ours = (whole_match(client, self.match.id) for client in viewer.clients)
            assert not differences(ours, theirs)


class _Viewer:
    """A player, or the app. It watches on the release, on this code, and there in compact form."""

    def __init__(self, stack, studios, match, player):
        self._match_id = match.id
        self.clients = [studio.players.get(player, studio.app) for studio in studios]
        tokens = {session.player.id: session.access_token for session in studios[0].sessions}
        caller = Caller(studios[1].server, tokens.get(player, studios[0].key))
        stream = stack.enter_context(caller.watch({"id": match.id}, compact=True))
        self.compact = _MadeWhole(stream, studios[0].sdk)
        self._watches = [
            stack.enter_context(contextlib.closing(client.watch_match(match.id)))
            for client in self.clients
        ]
        self._watches.append(self.compact)
        self._latest = [next(watch) for watch in self._watches]

    def require_same_updates(self, after_version, version):
        logged = self.clients[0].list_events(self._match_id, after_version=after_version)
        for events in self._read_until(lambda match: match.version == version):
            assert events == logged
        theirs, *ours = self._latest
        for update in ours:
            assert update.resume_token == theirs.resume_token
            assert not differences(update.match, theirs.match)
            assert all(seat.present for seat in update.match.seats)

    def require_same_once(self, condition):
        self._read_until(condition)
        theirs, *ours = self._latest
        for update in ours:
            assert not differences(update.match, theirs.match)

    def _read_until(self, condition):
        """The events that each watch brings on the way."""
        brought = [[] for _ in self._watches]
        for index, watch in enumerate(self._watches):
            while not condition(self._latest[index].match):
                self._latest[index] = update = next(watch)
                assert not update.reset
                brought[index] += update.events
        return brought


class _MadeWhole:
    """A compact stream, with each `progress` merged into the match that came before it."""

    def __init__(self, stream, sdk):
        self._stream = stream
        self._sdk = sdk
        self._match = None
        self.progress_count = 0

    def __next__(self):
        update = next(self._stream)
        if progress := update.pop("progress", None):
            update["match"] = apply_progress(self._match, progress)
            self.progress_count += 1
        self._match = update["match"]
        return self._sdk.ask("known_part", ParseDict(update, WatchMatchResponse()))
