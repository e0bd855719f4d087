"""The table after each move, a page at a time."""

from collections import OrderedDict

from boardhall_server.features.matches.export import files
from boardhall_server.features.matches.model.match import LiveMatch
from boardhall_server.features.matches.store.matches import MatchStore
from boardhall_server.features.matches.views.viewers import SPECTATOR, require_viewer
from boardhall_server.games.registry import GAMES
from boardhall_server.runtime.rpc import Caller
from boardhall_server.runtime.workers import Workers
from boardhall_server.storage.keys import AppShard
from boardhall_server.storage.locks import KeyedLock

MOST_BYTES = 32 * 1024 * 1024
_BYTES_AN_OBJECT = 48


class Frames:
    """Replays a match once, and keeps its frames for the pages that follow."""

    def __init__(self, matches: MatchStore, workers: Workers, most_bytes: int = MOST_BYTES) -> None:
        self._matches = matches
        self._workers = workers
        self._room = most_bytes
        self._locks = KeyedLock()
        self._kept: OrderedDict[str, list[bytes]] = OrderedDict()
        """Least recently used first."""

    async def of(self, app_shard: AppShard, match: LiveMatch, caller: Caller) -> list[bytes]:
        """Every frame that the caller may see, serialised."""
        name = _name(match, caller)
        if not self._locks.take(lock := f"{name} {caller.player}"):
            await self._locks.wait(lock)
        try:
            if name not in self._kept:
                snapshot, log = await self._matches.load_log(app_shard, match.id)
                name, viewer = _name(snapshot.match, caller), _viewer(snapshot.match, caller)
                frames = await self._workers.run(files.as_frames, snapshot.value(), log, viewer)
                self._keep(name, frames)
                return frames
            self._kept.move_to_end(name)
            return self._kept[name]
        finally:
            self._locks.pass_on(lock)

    def _keep(self, name: str, frames: list[bytes]) -> None:
        if name not in self._kept:
            self._kept[name] = frames
            self._room -= _size(name, frames)
        while self._room < 0:
            self._room += _size(*self._kept.popitem(last=False))


def _viewer(match: LiveMatch, caller: Caller) -> int:
    viewer = require_viewer(match, caller)
    return viewer if GAMES[match.terms.game].engine.info.has_secrets else SPECTATOR


def _name(match: LiveMatch, caller: Caller) -> str:
    """All that the frames depend on. The last event's version and time name the whole log."""
    log = f"{match.origin.seed.hex()} {match.version} {match.update_time}"
    return f"{log} {_viewer(match, caller)}"


def _size(name: str, frames: list[bytes]) -> int:
    return len(name) + sum(map(len, frames)) + _BYTES_AN_OBJECT * (len(frames) + 4)
