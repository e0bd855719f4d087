"""The table after each move, a page at a time."""

from boardhall_server.features.matches.export.account import as_frames
from boardhall_server.features.matches.model.match import LiveMatch
from boardhall_server.features.matches.store.kept import Kept, log_name
from boardhall_server.features.matches.store.matches import MatchStore
from boardhall_server.features.matches.views.viewers import SPECTATOR, require_viewer
from boardhall_server.games.registry import GAMES
from boardhall_server.runtime.rpc import Caller
from boardhall_server.runtime.workers import Workers
from boardhall_server.storage.keys import AppShard
from boardhall_server.storage.locks import KeyedLock

MOST_BYTES = 32 * 1024 * 1024


class Frames:
    """Replays a match once, and keeps its frames for the pages that follow."""

    def __init__(self, matches: MatchStore, workers: Workers, most_bytes: int = MOST_BYTES) -> None:
        self._matches = matches
        self._workers = workers
        self._locks = KeyedLock()
        self._kept = Kept(most_bytes)

    async def of(
        self, app_shard: AppShard, match: LiveMatch, caller: Caller, *, detailed: bool = False
    ) -> list[bytes]:
        """Every frame that the caller may see, serialised."""
        name = _name(match, caller, detailed)
        async with self._locks.holding(f"{name} {caller.player}"):
            if (frames := self._kept.get(name)) is None:
                snapshot, log = await self._matches.load_log(app_shard, match.id)
                value, viewer = snapshot.value(), _viewer(snapshot.match, caller)
                frames = await self._workers.run(as_frames, value, log, viewer, detailed)
                self._kept.put(_name(snapshot.match, caller, detailed), frames)
            return frames


def _viewer(match: LiveMatch, caller: Caller) -> int:
    viewer = require_viewer(match, caller)
    return viewer if GAMES[match.terms.game].engine.info.has_secrets else SPECTATOR


def _name(match: LiveMatch, caller: Caller, detailed: bool) -> str:
    """All that the frames depend on."""
    return f"{log_name(match)} {_viewer(match, caller)} {detailed}"
