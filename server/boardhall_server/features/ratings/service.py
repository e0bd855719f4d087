"""The call that reads a leaderboard."""

import contextlib

from boardhall.v1.player_pb2 import Player
from boardhall.v1.player_service_pb2 import GetLeaderboardRequest, Leaderboard
from boardhall_server.errors import ApiError
from boardhall_server.features.players.record_pb2 import PlayerRecord
from boardhall_server.features.players.store import PlayerStore
from boardhall_server.features.ratings.leaderboard import LeaderboardPage, LeaderboardStore
from boardhall_server.features.ratings.reordering import Reordering
from boardhall_server.features.ratings.speeds import SPEEDS, read_speed
from boardhall_server.features.ratings.store import RatingStore
from boardhall_server.runtime import paging
from boardhall_server.runtime.pacing import pause
from boardhall_server.runtime.rpc import Access, Caller, rpc


class LeaderboardService:
    """Serves pages of a leaderboard.

    A leaderboard stores only player ids. Names are read for each page, so they are always current.
    """

    def __init__(self, ratings: RatingStore, players: PlayerStore, reordering: Reordering) -> None:
        self._reordering = reordering
        self._ratings = ratings
        self._players = players

    @rpc("PlayerService.GetLeaderboard", Access.SIGNED_IN)
    async def get_leaderboard(self, request: GetLeaderboardRequest, caller: Caller) -> Leaderboard:
        app, size = caller.app, paging.page_size(request.page_size)
        store = self._ratings.asked_for(
            app, request.game, request.variant, read_speed(request.speed)
        )
        if request.season:
            season = await self._ratings.seasons.get(store, request.season.strip())
            store = store.sibling(store.speed, season)
        if request.page_token:
            offset, around = paging.read_page_token(request.page_token)[0], ""
        else:
            offset, around = 0, await self._centre(request.around, caller)
        page, players = await self._page(store, offset, size, around)
        # A replica of 0.1.0 bans, unbans and rates with no regard for who is to be ranked.
        misplaced = [player.id for player in players if player and player.banned]
        if (
            around
            and around not in dict(page.rows)
            and await self._ratings.has_rating(store, around)
        ):
            misplaced.append(around)
        if misplaced:
            with contextlib.suppress(ApiError):
                for player_id in misplaced:
                    await self._ratings.follow_ban(app, player_id, [store])
                page, players = await self._page(store, offset, size, around)

        speeds = SPEEDS if self._ratings.is_by_speed(app) else ()
        leaderboard = Leaderboard(total_size=page.total, speeds=speeds)
        for index, (player, (_, rating)) in enumerate(zip(players, page.rows, strict=True)):
            if player is not None and not player.banned and rating is not None:
                named = Player(id=player.id, display_name=player.display_name, bot=player.bot)
                if caller.player in ("", player.id):
                    named.external_id = player.external_id
                leaderboard.entries.add(rank=page.offset + index + 1, player=named, rating=rating)
            await pause()
        if page.offset + size < page.total:
            leaderboard.next_page_token = paging.page_token(page.offset + size)
        return leaderboard

    async def _page(
        self, store: LeaderboardStore, offset: int, size: int, around: str
    ) -> tuple[LeaderboardPage, list[PlayerRecord | None]]:
        page, app = await store.page(offset, size, around), store.app_shard.app
        if not page.is_in_order:
            await self._reordering.start(store, page.total)
            page = await store.page(offset, size, around)
        return page, await self._players.find_many(app, [player for player, _ in page.rows])

    async def _centre(self, around: str, caller: Caller) -> str:
        if around != "me":
            return around and (await self._players.get(caller.app, around)).id
        if not caller.player:
            raise ApiError("PLAYER_REQUIRED", "an app key is no player: give around a player's id")
        return caller.player
