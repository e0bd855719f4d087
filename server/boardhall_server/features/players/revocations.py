"""Bans and deletions, for as long as an access token from before them can live.

Each replica follows one Redis stream and answers from memory. Older ones need no entry, since
every way to a new token reads the player's record.
"""

from collections import OrderedDict
from collections.abc import Callable
from typing import NamedTuple

from boardhall_server.features.players.model import Standing, refusal, standing_of
from boardhall_server.features.players.record_pb2 import PlayerRecord
from boardhall_server.runtime.times import MINUTE, SECOND
from boardhall_server.settings import LONGEST_TOKEN_SECONDS
from boardhall_server.storage.documents import Stored, revision
from boardhall_server.storage.storage import Storage

_SYNC_SECONDS = 0.2
_BATCH = 1000
# Not this replica's own token life: another may be configured with a longer one.
_KEPT = LONGEST_TOKEN_SECONDS * SECOND + MINUTE


class _Entry(NamedTuple):
    standing: Standing
    revision: int
    """Of the player's record. Announcements can overtake each other, and the highest counts."""
    time: int


class Revocations:
    def __init__(self, storage: Storage) -> None:
        self._storage = storage
        self._entries: OrderedDict[str, _Entry] = OrderedDict()
        """By player id, which is unique across apps. Oldest first."""
        self._last_read = b"0-0"
        self.on_change: list[Callable[[str], None]] = []
        """Each is called with a player's id."""

    def start(self) -> None:
        self._storage.tasks.every(_SYNC_SECONDS, self.sync)

    def check(self, player_id: str) -> None:
        entry = self._entries.get(player_id)
        if entry is not None and entry.standing is not Standing.GOOD:
            raise refusal(entry.standing)

    async def announce(self, player: Stored[PlayerRecord]) -> None:
        keys, now = self._storage.keys, self._now()
        entry = _Entry(standing_of(player.record), revision(player.stamp), now)
        text = f"{entry.standing} {entry.revision}"
        await self._storage.redis.call_each(
            [
                (
                    keys.home,
                    ("XADD", keys.revocations, "MINID", now - _KEPT, "*", player.record.id, text),
                ),
                (keys.home, ("PEXPIRE", keys.revocations, _KEPT)),
            ]
        )
        self._note(player.record.id, entry)

    async def sync(self) -> None:
        keys, count = self._storage.keys, _BATCH
        while count == _BATCH:
            batch = await self._storage.redis.call(
                keys.home, "XRANGE", keys.revocations, b"(" + self._last_read, "+", "COUNT", _BATCH
            )
            count = len(batch)
            for entry_id, (player_id, text) in batch:
                standing, number = text.decode().split()
                time = int(entry_id.partition(b"-")[0])
                self._note(player_id.decode(), _Entry(Standing(standing), int(number), time))
                self._last_read = entry_id
        oldest = self._now() - _KEPT
        while self._entries and next(iter(self._entries.values())).time < oldest:
            self._entries.popitem(last=False)

    def _note(self, player_id: str, entry: _Entry) -> None:
        known = self._entries.get(player_id)
        if known is None or known.revision <= entry.revision:
            self._entries[player_id] = entry
            self._entries.move_to_end(player_id)
            for callback in self.on_change:
                callback(player_id)

    def _now(self) -> int:
        return self._storage.clock.now(self._storage.keys.home).wall
