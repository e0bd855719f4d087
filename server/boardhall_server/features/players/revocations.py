"""Recent bans and deletions, which make access tokens invalid before they expire.

An entry is kept for the longest life of an access token. After that it is not needed, because every
call that issues a token reads the player's record.
"""

from collections import OrderedDict
from collections.abc import Callable
from typing import NamedTuple

from boardhall_server.features.players.model import PlayerStatus, refusal, status_of
from boardhall_server.features.players.record_pb2 import PlayerRecord
from boardhall_server.runtime.times import MINUTE, SECOND
from boardhall_server.settings import LONGEST_TOKEN_SECONDS
from boardhall_server.storage.redis.script import Script
from boardhall_server.storage.stamps import Stored, damaged, revision
from boardhall_server.storage.storage import Storage
from boardhall_server.storage.unreadable import note_skipped, record_id

_REVOKE = Script(__package__, "revoke.lua", durable=False)
_SYNC_SECONDS = 0.2
_BATCH = 1000
# Use the longest life that can be set, because another replica may have a longer one than this.
_KEPT = LONGEST_TOKEN_SECONDS * SECOND + MINUTE


class _Entry(NamedTuple):
    status: PlayerStatus
    revision: int
    """The revision of the player's record. Entries can arrive out of order; the highest wins."""
    time: int


class Revocations:
    """Tells whether a player has been banned or deleted, without asking Redis.

    Each replica reads the changes from one Redis stream, and keeps them in memory.
    """

    def __init__(self, storage: Storage) -> None:
        self._storage = storage
        self._entries: OrderedDict[str, _Entry] = OrderedDict()
        """By player id, which is unique across apps. Oldest first."""
        self._last_read = b"0-0"
        self.on_change: list[Callable[[str], None]] = []
        """Callbacks that get the id of a player whose status was announced."""

    def start(self) -> None:
        self._storage.tasks.every(_SYNC_SECONDS, self.sync)

    def check(self, player_id: str) -> None:
        entry = self._entries.get(player_id)
        if entry is not None and entry.status is not PlayerStatus.GOOD:
            raise refusal(entry.status)

    async def announce(self, player: Stored[PlayerRecord]) -> None:
        keys, now = self._storage.keys, self._now()
        entry = _Entry(status_of(player.record), revision(player.stamp), now)
        text = f"{entry.status} {entry.revision}"
        arguments = (now - _KEPT, player.record.id, text, _KEPT)
        await self._storage.redis.run(_REVOKE, keys.home, (keys.revocations,), arguments)
        self._note(player.record.id, entry)

    async def sync(self) -> None:
        keys, count = self._storage.keys, _BATCH
        while count == _BATCH:
            batch = await self._storage.redis.call(
                keys.home, "XRANGE", keys.revocations, b"(" + self._last_read, "+", "COUNT", _BATCH
            )
            count = len(batch)
            for entry_id, fields in batch:
                self._read(entry_id.decode(), fields)
                self._last_read = entry_id
        oldest = self._now() - _KEPT
        while self._entries and next(iter(self._entries.values())).time < oldest:
            self._entries.popitem(last=False)

    def _read(self, entry_id: str, fields: list[bytes]) -> None:
        try:
            player_id, text = map(bytes.decode, fields)
            status, number = text.split()
            entry = _Entry(PlayerStatus(status), int(number), int(entry_id.partition("-")[0]))
        except ValueError:
            note_skipped(record_id("revocation", entry_id), damaged())
        else:
            self._note(player_id, entry)

    def _note(self, player_id: str, entry: _Entry) -> None:
        known = self._entries.get(player_id)
        if known is None or known.revision <= entry.revision:
            self._entries[player_id] = entry
            self._entries.move_to_end(player_id)
            for callback in self.on_change:
                callback(player_id)

    def _now(self) -> int:
        return self._storage.clock.now(self._storage.keys.home).wall
