"""The processes that pair a Swiss and work out tie-breaks."""

from collections.abc import Callable
from typing import TypeVar, TypeVarTuple

from boardhall_server.features.tournaments.store.rows import Held
from boardhall_server.runtime.pacing import Meter, counted_on
from boardhall_server.runtime.workers import Workers
from boardhall_server.storage.jobs import MOST_OF_A_KIND

Result = TypeVar("Result")
Arguments = TypeVarTuple("Arguments")

_MOST_PLAYERS_OF_A_SMALL_EVENT = 200
_MOST_SECONDS = 900


class TournamentWorkers:
    """One process for small events, and one for large ones.

    Pairing 1,000 players takes seconds and over 400 MiB. So a small event never waits for that,
    and a replica never needs that memory twice.
    """

    def __init__(self) -> None:
        self.pools = [Workers(1, MOST_OF_A_KIND, _MOST_SECONDS) for _ in range(2)]

    async def run(
        self, held: Held, function: Callable[[*Arguments], Result], *arguments: *Arguments
    ) -> Result:
        """Apps take a process in rotation, and all of an app's players count as one more."""
        pool = self.pools[held.record.player_count > _MOST_PLAYERS_OF_A_SMALL_EVENT]
        owner = held.app_shard.app + ":players" * bool(held.record.creator)
        with counted_on(Meter(owner)):
            return await pool.run(function, *arguments)
