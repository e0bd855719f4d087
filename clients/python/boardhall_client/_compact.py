"""Compact play: the server sends what play has changed, and the SDK makes the match whole."""

import asyncio
import contextlib
from collections.abc import Awaitable

from boardhall.v1.match_pb2 import Match, MatchProgress
from boardhall.v1.match_service_pb2 import WatchMatchResponse

_SECONDS_FOR_A_LATE_UPDATE = 0.25
_PROGRESS_FIELDS = frozenset(MatchProgress.DESCRIPTOR.fields_by_name)


class WatchedMatch:
    """The whole match of one compact subscription.

    It is kept up to date as frames arrive, whether or not anyone reads the watch.
    """

    def __init__(self) -> None:
        self.id = ""
        """Empty until the first whole match has come, and again when the subscription ends."""
        self.has_had_progress = False
        self._match = Match()
        self._changed = asyncio.Event()
        self._seen_by_move: dict[object, list[Match]] = {}
        """For each move under way, the matches that have come since it was sent."""

    def make_whole(self, update: WatchMatchResponse) -> None:
        """Give `update` a `match` in place of its `progress`. The reader gets its own copy."""
        if update.HasField("progress"):
            self.has_had_progress = True
            self._match = _with_progress(self._match, update.progress)
            update.ClearField("progress")
            update.match.CopyFrom(self._match)
        elif update.HasField("match"):
            self.id = update.match.id
            self._match = _copy(update.match)
        else:
            return
        for seen in self._seen_by_move.values():
            seen.append(self._match)
        self._changed.set()

    def end(self) -> None:
        self.id = ""
        self._changed.set()

    async def after(self, move: Awaitable[Match]) -> Match | None:
        """The whole match as `move` left it, or None if the watch does not bring that soon."""
        seen = self._seen_by_move.setdefault(move, [])
        try:
            answer = await move
            # A retry over HTTP is answered whole, and only a whole match names its game.
            if answer.game:
                return answer
            await self._wait_for(answer.version)
        finally:
            del self._seen_by_move[move]
        return next((_copy(match) for match in seen if match.version == answer.version), None)

    async def _wait_for(self, version: int) -> None:
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(_SECONDS_FOR_A_LATE_UPDATE):
                while self.id and self._match.version < version:
                    self._changed.clear()
                    await self._changed.wait()


def _with_progress(before: Match, progress: MatchProgress) -> Match:
    """Builds a new message. Protobuf never frees the old values of one that is changed in place."""
    kept = {f.name: value for f, value in before.ListFields() if f.name not in _PROGRESS_FIELDS}
    changed = {f.name: value for f, value in progress.ListFields() if f.name != "clocks"}
    match = Match(**kept, **changed)
    for seat in match.seats:
        seat.ClearField("clock")
    for seat, clock in zip(match.seats, progress.clocks, strict=False):
        seat.clock.CopyFrom(clock)
    return match


def _copy(match: Match) -> Match:
    copy = Match()
    copy.CopyFrom(match)
    return copy
