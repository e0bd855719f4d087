"""Makes each pairing's matches, and brings their results back.

A match and its tournament are in different shards. So the commit that ends a match leaves a job
that holds the result, and the pairing keeps the match's version, so that no result counts twice.
"""

import asyncio
import json
from collections.abc import Awaitable, Callable, Iterable, Sequence
from weakref import WeakValueDictionary

from boardhall_engines import EndReason
from boardhall_server.errors import ApiError
from boardhall_server.features.matches.model import draft as match_draft
from boardhall_server.features.matches.model import flow
from boardhall_server.features.matches.model.match import LiveMatch, Origin
from boardhall_server.features.matches.model.seating import Occupant
from boardhall_server.features.matches.rematches import Rematches
from boardhall_server.features.matches.service.creation import occupant_of
from boardhall_server.features.matches.service.erasure import DELETED_NAME
from boardhall_server.features.matches.store import indexes
from boardhall_server.features.matches.store.identity import Identity, new_identity
from boardhall_server.features.matches.store.matches import MatchStore
from boardhall_server.features.matches.views.match import MatchViews
from boardhall_server.features.players.store import PlayerStore
from boardhall_server.features.tournaments.model import scoring
from boardhall_server.features.tournaments.model.scoring import Result
from boardhall_server.features.tournaments.model.settings import terms_of
from boardhall_server.features.tournaments.model.tournament import (
    CANCELLED,
    Board,
    is_over,
    is_ranked,
)
from boardhall_server.features.tournaments.record_pb2 import PairingRecord
from boardhall_server.features.tournaments.store.change import Change
from boardhall_server.features.tournaments.store.rows import Held, in_batches, paced
from boardhall_server.features.tournaments.store.tournaments import TournamentStore
from boardhall_server.features.tournaments.store.writes import awaits_match
from boardhall_server.runtime.pacing import together
from boardhall_server.runtime.times import HOUR, LATEST_TIME, SECOND
from boardhall_server.storage.documents import Write
from boardhall_server.storage.jobs import schedule
from boardhall_server.storage.keys import AppShard
from boardhall_server.storage.storage import Storage
from boardhall_server.storage.unreadable import skipping_damaged

RESULT_JOB = "result"
_LEAST_TIME_BETWEEN_LOOKS = 20 * SECOND
_STARTS_AT_ONCE = 8
_RESULTS_A_COMMIT = 25
_RESULT_NOTICES = (match_draft.NoticeKind.ENDED, match_draft.NoticeKind.OVERRULED)


def result_of(match: LiveMatch) -> Result:
    """A match that is not over counts as void, and as later than any deadline."""
    if match.outcome is None:
        return Result(match.id, match.version, LATEST_TIME)
    standings, reason = match.outcome.standings, match.outcome.reason
    absent = [each.rank > 1 and (each.reason or reason) is EndReason.NO_SHOW for each in standings]
    return Result(match.id, match.version, match.end_time, [s.rank for s in standings], absent)


def schedule_result(
    app_shard: AppShard, views: MatchViews, notice: match_draft.Notice
) -> Iterable[Write]:
    """A commit hook. The job's name holds the result, as the match may be deleted first."""
    origin = views.match.origin
    if not origin.tournament_id or notice.kind not in _RESULT_NOTICES:
        return ()
    facts = origin.tournament_id, origin.round, origin.board, *result_of(views.match)
    return [
        schedule(app_shard, RESULT_JOB, json.dumps(facts, separators=(",", ":")), views.now.wall)
    ]


class Boards:
    """Each unfinished pairing has a job here, and each result that has not been counted another."""

    def __init__(
        self,
        storage: Storage,
        tournaments: TournamentStore,
        matches: MatchStore,
        players: PlayerStore,
        rematches: Rematches,
        rank: Callable[[Held], Awaitable[None]],
    ) -> None:
        self._storage = storage
        self._tournaments = tournaments
        self._matches = matches
        self._players = players
        self._rematches = rematches
        self._rank = rank
        self._starts: WeakValueDictionary[str, asyncio.Semaphore] = WeakValueDictionary()
        """By tournament, so that its first boards start while the others still wait."""

    async def run_board_job(self, app_shard: AppShard, name: str) -> int | None:
        """Make the pairing's next match, and then look at it now and then.

        That finds the end of a match that left no job: a replica of 0.1.0 ended it, or it is lost.
        """
        tournament_id, number, board = name.split(":")
        async with self._starts.setdefault(tournament_id, asyncio.Semaphore(_STARTS_AT_ONCE)):
            held = await self._tournaments.find(app_shard.app, tournament_id)
            if held is None:
                return None
            [pairing] = await held.pairings([(int(number), int(board))])
            if pairing.finished or is_over(held.record):
                await self._call_off_unnamed(held, pairing)
                return None
            now = self._tournaments.now(app_shard)
            if awaits_match(pairing):
                await self._start_match(held, pairing)
                return now + _LEAST_TIME_BETWEEN_LOOKS
            match = await self._find_match(held, pairing)
            if match is not None and not match.is_over:
                age = now - match.origin.create_time
                return now + min(max(_LEAST_TIME_BETWEEN_LOOKS, age // 10), HOUR)
            if match is not None:
                await self._relist(app_shard.app, match)
            await self._count(app_shard.app, tournament_id, [_last_result(pairing, match)])
        return now + _LEAST_TIME_BETWEEN_LOOKS

    async def run_result_job(self, app_shard: AppShard, name: str) -> None:
        tournament_id, number, board, *result = json.loads(name)
        try:
            held = await self._count(
                app_shard.app, tournament_id, [((number, board), Result(*result))]
            )
        except ApiError as error:
            if error.reason != "TOURNAMENT_NOT_FOUND":
                raise
        else:
            # An archived tournament has no job of its own.
            if held.is_archived and not is_ranked(held.record):
                await self._rank(held)

    async def close_all(self, held: Held) -> None:
        """Settle the pairings of a tournament that is cancelled, or whose time is up."""
        record, app = held.record, held.app_shard.app
        unfinished = {
            (line.round, line.board)
            async for entrant in paced(await held.all_entrants())
            for line in entrant.lines[-1:]
            if not line.outcome
        }
        for boards in in_batches(sorted(unfinished), _RESULTS_A_COMMIT):
            pairings = [each for each in await held.pairings(boards) if not each.finished]
            found = await together(self._find_match(held, each) for each in pairings)
            for match in filter(None, found):
                # An organiser who is losing must not be able to call off a rated match.
                is_kept = record.cancelled_by_player and match.is_rated
                if record.status == CANCELLED and not is_kept:
                    await self._call_off(app, match.id)
            results = [_last_result(*each) for each in zip(pairings, found, strict=True)]
            await self._count(app, record.id, results, by_its_job=True)

    async def _start_match(self, held: Held, pairing: PairingRecord) -> None:
        """The id is derived, so doing this twice makes one match."""
        record, app, index = held.record, held.app_shard.app, len(pairing.games) - 1
        identity, seated = self._identity(held, pairing, index), scoring.seated(pairing, index)
        occupants = [
            occupant_of(player) if player else Occupant(id_, DELETED_NAME)
            for id_, player in zip(seated, await self._players.find_many(app, seated), strict=True)
        ]
        origin = Origin(
            fixed_seats=True,
            first_move_timeout=record.first_move_timeout,
            no_show_forfeits=True,
            tournament_id=record.id,
            tournament_name=record.name,
            round=pairing.round,
            board=pairing.board,
        )
        terms = terms_of(record)._replace(seat_count=len(seated))
        await self._rematches.make_way(app, terms, seated)
        await self._matches.create(identity, terms, origin, occupants)
        is_wanted = True

        async def name_match(change: Change) -> None:
            nonlocal is_wanted
            [latest] = await change.load_pairings([(pairing.round, pairing.board)])
            game = latest.games[index]
            if is_wanted := bool(game.match_id or not game.version):
                game.match_id = identity.match_id

        await self._tournaments.change(app, record.id, name_match)
        if not is_wanted:
            await self._call_off(app, identity.match_id)

    async def _count(
        self,
        app: str,
        tournament_id: str,
        results: Sequence[tuple[Board, Result]],
        *,
        by_its_job: bool = False,
    ) -> Held:
        async def count(change: Change) -> None:
            sizes = dict(enumerate(change.record.boards, 1))
            # Only a Redis that was restored can have a match whose pairing it does not know.
            known = [each for each in results if each[0][1] <= sizes.get(each[0][0], 0)]
            pairings = await change.load_pairings([board for board, _ in known])
            await change.load_entrants([player for each in pairings for player in each.players])
            for pairing, (_, result) in zip(pairings, known, strict=True):
                if (index := self._game_of(change.held, pairing, result)) is not None:
                    scoring.record_result(change, pairing, index, result)

        return await self._tournaments.change(app, tournament_id, count, by_its_job=by_its_job)

    def _game_of(self, held: Held, pairing: PairingRecord, result: Result) -> int | None:
        for index, game in enumerate(pairing.games):
            if result.match_id == game.match_id:
                return index
            if (
                not game.match_id
                and result.match_id == self._identity(held, pairing, index).match_id
            ):
                return index
        return None

    def _identity(self, held: Held, pairing: PairingRecord, index: int) -> Identity:
        """It depends on the players too, in case a restored Redis pairs the round differently."""
        record, place = held.record, f"{pairing.round}:{pairing.board}:{index}"
        cause = record.id, str(record.create_time), place, *pairing.players
        return new_identity(self._storage.deployment, held.app_shard.app, "pairing", *cause)

    async def _find_match(self, held: Held, pairing: PairingRecord) -> LiveMatch | None:
        """The pairing's latest match. None if it was never made, is damaged or has been deleted."""
        app, match_id = held.app_shard.app, pairing.games[-1].match_id
        with skipping_damaged("match", app, match_id):
            if match_id:
                found = await self._matches.find(self._matches.app_shard(app, match_id), match_id)
                return found.match if found else None
        return None

    async def _relist(self, app: str, match: LiveMatch) -> None:
        """A replica of 0.1.0 does not keep the tournament's list of matches in order."""
        app_shard = self._matches.app_shard(app, match.id)
        name = indexes.of_tournament(match.origin.tournament_id, match.terms.public)
        entry = app_shard.match_index(name), "XX", "GT", match.update_time, match.id
        await self._storage.redis.call(app_shard.shard, "ZADD", *entry)

    async def _call_off_unnamed(self, held: Held, pairing: PairingRecord) -> None:
        """A failure can come between making a match and naming it, and the pairing can end then."""
        if awaits_match(pairing):
            app = held.app_shard.app
            match_id = self._identity(held, pairing, len(pairing.games) - 1).match_id
            with skipping_damaged("match", app, match_id):
                if await self._matches.find_in_redis(
                    self._matches.app_shard(app, match_id), match_id
                ):
                    await self._call_off(app, match_id)

    async def _call_off(self, app: str, match_id: str) -> None:
        def call_off(draft: match_draft.Draft) -> None:
            if not draft.match.is_over:
                flow.call_off(draft, EndReason.ABORTED)

        with skipping_damaged("match", app, match_id):
            await self._matches.change(self._matches.app_shard(app, match_id), match_id, call_off)


def _last_result(pairing: PairingRecord, match: LiveMatch | None) -> tuple[Board, Result]:
    """A missing match is void. Its version is the lowest, so a real result replaces that."""
    result = result_of(match) if match else Result(pairing.games[-1].match_id, 1, 0)
    return (pairing.round, pairing.board), result
