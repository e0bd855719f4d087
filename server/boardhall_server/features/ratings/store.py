"""Ratings in Redis, across all of an app's leaderboards."""

from collections.abc import Sequence
from itertools import product

from boardhall.v1.player_pb2 import Rating
from boardhall_server.errors import ApiError
from boardhall_server.features.apps.directory import AppDirectory
from boardhall_server.features.matches.model.match import Terms
from boardhall_server.features.players.store import PlayerStore
from boardhall_server.features.ratings import model
from boardhall_server.features.ratings.leaderboard import LeaderboardStore
from boardhall_server.features.ratings.seasons import SeasonStore
from boardhall_server.features.ratings.speeds import GENERAL, GENERAL_AND_SPEEDS, speed_of
from boardhall_server.games.registry import GAMES, find_game
from boardhall_server.runtime.pacing import pause
from boardhall_server.storage.storage import Storage

# More would be too long a step, for the event loop and for Redis.
_RATINGS_A_READ = 1000


class RatingStore:
    """Finds, hides and removes a player's ratings, for the other features."""

    def __init__(self, storage: Storage, apps: AppDirectory, players: PlayerStore) -> None:
        self._storage = storage
        self._apps = apps
        self._players = players
        self.seasons = SeasonStore(storage)

    def leaderboard(
        self, app: str, game: str, variant: str, speed: str = GENERAL
    ) -> LeaderboardStore:
        return LeaderboardStore(self._storage, app, game, variant, speed)

    def asked_for(
        self, app: str, game: str, variant: str, speed: str = GENERAL
    ) -> LeaderboardStore:
        """The leaderboard of a game and variant as a request names them."""
        return self.leaderboard(app, game, find_game(game).engine.info.variant(variant).id, speed)

    def is_by_speed(self, app_id: str) -> bool:
        app = self._apps.find(app_id)
        return app is not None and app.record.ratings_by_speed

    def speed_for(self, app: str, terms: Terms) -> str:
        return speed_of(terms) if self.is_by_speed(app) else GENERAL

    async def strength(self, app: str, terms: Terms, player_id: str) -> int:
        """The player's rating for such a match, or the starting rating if the player has none."""
        [rating] = await self._for_terms(app, terms).shown([player_id])
        return model.shown(model.newcomer()) if rating is None else rating

    async def at_start(self, app: str, terms: Terms, players: Sequence[str]) -> list[int | None]:
        """For a match's seats. A bot's player is empty."""
        try:
            found = await self._for_terms(app, terms).shown(players)
        except ApiError:
            # The leaderboard can be on another master. A match can start without it.
            return [None] * len(players)
        first = model.shown(model.newcomer()) if terms.rated else None
        return [first if rating is None else rating for rating in found]

    async def of_player(self, app: str, player_id: str) -> list[Rating]:
        return (await self.of_players(app, [player_id]))[0]

    async def of_players(self, app: str, player_ids: Sequence[str]) -> list[list[Rating]]:
        return await self._ratings(self._in_use(app), player_ids) if player_ids else []

    async def others_of_player(self, app: str, player_id: str) -> list[Rating]:
        """All that `of_player` leaves out."""
        in_use = {board.name for board in self._in_use(app)}
        boards = [board for board in await self._every_board(app) if board.name not in in_use]
        return (await self._ratings(boards, [player_id]))[0]

    async def forget(self, app: str, player_id: str) -> None:
        """Remove a player from every leaderboard. A match that began earlier cannot undo this."""
        for boards in await self._boards_by_variant(app):
            await boards[0].forget(player_id, boards)

    async def follow_ban(
        self, app: str, player_id: str, boards: Sequence[LeaderboardStore] = ()
    ) -> None:
        """Take a banned player out of these rankings, or all. Put any other player in.

        The player and the seasons are read again after each write. So of two such calls the later
        state wins, and a season that was being frozen is not missed.
        """
        given, written = boards, None
        while player := await self._players.find(app, player_id):
            boards = given or await self._every_board(app)
            if written == (wanted := (player.banned, [board.name for board in boards])):
                return
            written = wanted
            if player.banned:
                removals = [(b.app_shard.shard, ("ZREM", b.keys[1], player_id)) for b in boards]
                await self._storage.redis.call_each(removals)
            else:
                for board, value in await self._values(boards, player_id):
                    await board.rank(player_id, value)

    async def has_rating(self, board: LeaderboardStore, player_id: str) -> bool:
        return bool(await self._values([board], player_id))

    async def _ratings(
        self, boards: Sequence[LeaderboardStore], players: Sequence[str]
    ) -> list[list[Rating]]:
        """For each player. One player's take one round trip."""
        found: list[list[Rating]] = [[] for _ in players]
        at_once = max(1, _RATINGS_A_READ // len(players))
        for first in range(0, len(boards), at_once):
            some = boards[first : first + at_once]
            reads = [(board.app_shard.shard, ("HMGET", board.keys[0], *players)) for board in some]
            for board, values in zip(some, await self._storage.redis.call_each(reads), strict=True):
                for own, player, value in zip(found, players, values, strict=True):
                    if value and (rating := board.public(player, value)):
                        own.append(rating)
                        await pause()
        return found

    async def _values(
        self, boards: Sequence[LeaderboardStore], player: str
    ) -> list[tuple[LeaderboardStore, bytes]]:
        reads = [(board.app_shard.shard, ("HGET", board.keys[0], player)) for board in boards]
        values = await self._storage.redis.call_each(reads)
        return [(board, value) for board, value in zip(boards, values, strict=True) if value]

    def _for_terms(self, app: str, terms: Terms) -> LeaderboardStore:
        return self.leaderboard(app, terms.game, terms.variant, self.speed_for(app, terms))

    def _general(self, app: str) -> list[LeaderboardStore]:
        return [
            self.leaderboard(app, game, variant.id)
            for game, hosted in GAMES.items()
            for variant in hosted.engine.info.variants
        ]

    def _in_use(self, app: str) -> list[LeaderboardStore]:
        general = self._general(app)
        if not self.is_by_speed(app):
            return general
        return [board.sibling(speed) for board in general for speed in GENERAL_AND_SPEEDS]

    async def _every_board(self, app: str) -> list[LeaderboardStore]:
        return [board for boards in await self._boards_by_variant(app) for board in boards]

    async def _boards_by_variant(self, app: str) -> list[list[LeaderboardStore]]:
        """For each variant, every speed of every season. The present general board is first."""
        generals, by_variant = self._general(app), []
        for general, frozen in zip(generals, await self.seasons.all_of_each(generals), strict=True):
            kinds = product([None, *frozen], GENERAL_AND_SPEEDS)
            by_variant.append([general.sibling(speed, season) for season, speed in kinds])
            await pause()
        return by_variant
