"""Removing a deleted player from their matches. Every step is safe to repeat."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Callable

from boardhall.v1.match_pb2 import MATCH_STATUS_ACTIVE, MATCH_STATUS_WAITING, SEAT_STATUS_TAKEN
from boardhall_engines import EndReason
from boardhall_server.errors import ApiError
from boardhall_server.features.matches.model import flow, play, seating
from boardhall_server.features.matches.model.draft import Draft
from boardhall_server.features.matches.model.match import Seat
from boardhall_server.features.matches.store import indexes
from boardhall_server.features.matches.store.matches import MatchStore
from boardhall_server.features.matches.store.misfits import misfits_as_damage
from boardhall_server.runtime.pacing import current_meter
from boardhall_server.storage.keys import AppShard
from boardhall_server.storage.locks import KeyedLock
from boardhall_server.storage.scanning import scan
from boardhall_server.storage.storage import Storage
from boardhall_server.storage.unreadable import skipping_unreadable

DELETED_NAME = "Deleted player"
_LONGEST_TURN_SECONDS = 0.05


def is_named(seat: Seat) -> bool:
    """Whether the seat holds anything that its player's deletion would take out."""
    return bool(seat.player) and (seat.display_name, seat.external_id) != (DELETED_NAME, "")


class PlayersMatches:
    """Makes one change to each match of a player. A match that is gone or unreadable is skipped."""

    def __init__(self, storage: Storage, matches: MatchStore) -> None:
        self._storage = storage
        self._matches = matches
        self._callers = KeyedLock()

    async def change_all(self, app: str, player_id: str, decide: Callable[[Draft], None]) -> None:
        """Those in Redis."""
        for app_shard in self._storage.keys.app_shards(app):
            for index in indexes.OF_A_PLAYER:
                command = "ZSCAN", app_shard.match_index(index(player_id))
                async for pairs in scan(self._storage.redis, app_shard.shard, command):
                    for match_id in map(bytes.decode, pairs[::2]):
                        await self.change_one(app_shard, match_id, decide)

    async def change_one(
        self, app_shard: AppShard, match_id: str, decide: Callable[[Draft], None]
    ) -> None:
        try:
            with skipping_unreadable("match", app_shard.app, match_id), misfits_as_damage():
                async with self._callers_turn():
                    await self._matches.change(app_shard, match_id, decide)
        except ApiError as error:
            if error.reason != "MATCH_NOT_FOUND":
                raise

    @contextlib.asynccontextmanager
    async def _callers_turn(self) -> AsyncIterator[None]:
        """A change is not paced while it holds its match, so a caller's are made one at a time.

        One that is slow, as when it waits for a flag or a failover, lets the next begin.
        """
        owner = meter.owner if (meter := current_meter.get()) else ""
        if not self._callers.take(owner):
            await self._callers.wait(owner)
        with contextlib.ExitStack() as turn:
            turn.callback(self._callers.pass_on, owner)
            timer = asyncio.get_running_loop().call_later(_LONGEST_TURN_SECONDS, turn.close)
            turn.callback(timer.cancel)
            yield


class MatchErasure(PlayersMatches):
    """Takes a deleted player's name out of every match, and gives up those still being played."""

    async def erase_player(self, app: str, player_id: str) -> None:
        await self.change_all(app, player_id, lambda draft: _erase(draft, player_id))

    async def erase_from_match(self, app_shard: AppShard, match_id: str, player_id: str) -> None:
        await self.change_one(app_shard, match_id, lambda draft: _erase(draft, player_id))


def _erase(draft: Draft, player_id: str) -> None:
    """The seat keeps the player's id, which no longer names anybody."""
    match, index = draft.match, draft.match.seat_of(player_id)
    if index is None:
        return
    seat = match.seats[index]
    draft.set_seat(index, seat._replace(display_name=DELETED_NAME, external_id=""))
    if match.rulings and match.rulings.note:
        match.rulings = match.rulings._replace(note="")  # it is likely to be about a player
    if match.status == MATCH_STATUS_WAITING:
        # A match that the app has scheduled still starts, and the seat loses by not showing up.
        if not match.origin.no_show_forfeits:
            seating.leave(draft, index)
    elif match.status == MATCH_STATUS_ACTIVE:
        if seat.status == SEAT_STATUS_TAKEN:
            play.forfeit(draft, index, EndReason.RESIGNATION)
    else:
        flow.lapse_offers(draft, lambda offer: True)
