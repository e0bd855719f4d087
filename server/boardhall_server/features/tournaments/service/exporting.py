"""The call that writes a tournament as a file."""

from boardhall.v1 import tournament_service_pb2 as pb
from boardhall.v1.history_service_pb2 import ExportMatchesRequest
from boardhall.v1.tournament_pb2 import Standing
from boardhall_engines.errors import quoted
from boardhall_server.errors import ApiError, invalid_field
from boardhall_server.features.archive.exports import ExportService
from boardhall_server.features.tournaments.export import spreadsheet, trf
from boardhall_server.features.tournaments.model.planning import has_fide_tiebreaks
from boardhall_server.features.tournaments.model.settings import terms_of
from boardhall_server.features.tournaments.model.tournament import ARENA
from boardhall_server.features.tournaments.record_pb2 import TournamentRecord
from boardhall_server.features.tournaments.store.rows import Held, boards_of, paced
from boardhall_server.features.tournaments.store.tournaments import TournamentStore
from boardhall_server.features.tournaments.views import TournamentViews, own_entry
from boardhall_server.games.registry import GAMES
from boardhall_server.runtime.json_writer import to_json_paced
from boardhall_server.runtime.paging import MAX_PAGE_SIZE
from boardhall_server.runtime.rpc import Access, Caller, rpc
from boardhall_server.runtime.workers import Workers
from boardhall_server.storage.locks import KeyedLock

# An answer is one message, which gRPC's clients take up to 4 MiB.
MOST_MATCHES = 1000
MOST_ROWS_IN_JSON = 8000


class Exporting:
    """Writes TRF, CSV and JSON, and joins a tournament's matches into one file."""

    def __init__(
        self,
        tournaments: TournamentStore,
        views: TournamentViews,
        workers: Workers,
        exports: ExportService,
    ) -> None:
        self._tournaments = tournaments
        self._views = views
        self._workers = workers
        self._exports = exports
        self._turns = KeyedLock()

    @rpc("TournamentService.ExportTournament", Access.SIGNED_IN)
    async def export_tournament(
        self, request: pb.ExportTournamentRequest, caller: Caller
    ) -> pb.ExportTournamentResponse:
        chosen = request.format.lower().removeprefix(".") or "json"
        writers = {"json": self._json, "csv": self._csv, "trf": self._trf}

        async def write(held: Held) -> str:
            await own_entry(held, caller)
            if chosen not in (formats := _formats(held.record)):
                problem = f"this tournament is written as {', '.join(formats)}"
                raise invalid_field("format", f"{problem}, not {quoted(request.format)}")
            return await writers.get(chosen, self._matches)(held, caller)

        # Each export holds all of a tournament's rows, so a caller's go one at a time.
        async with self._turns.holding(caller.player or caller.key_owner):
            record = await self._tournaments.read(caller.app, request.tournament_id, write)
        return pb.ExportTournamentResponse(record=record, format=chosen)

    async def _json(self, held: Held, caller: Caller) -> str:
        if held.record.player_count + sum(held.record.boards) > MOST_ROWS_IN_JSON:
            problem = f"JSON is written for up to {MOST_ROWS_IN_JSON} players and pairings together"
            raise ApiError("TOO_LARGE", f"{problem}: list the standings and the pairings instead")
        tournament = await self._views.tournament(held, caller, await own_entry(held, caller))
        export = pb.TournamentExport(tournament=tournament)
        async for row in paced(await self._standings(held, caller, with_results=False)):
            export.standings.append(row)
        rows = await held.pairings(boards_of(held.record))
        async for pairing in paced(await self._views.pairings(caller, rows)):
            export.pairings.append(pairing)
        return (await to_json_paced(export)).decode() + "\n"

    async def _csv(self, held: Held, caller: Caller) -> str:
        standings = await self._standings(held, caller, with_results=held.record.format != ARENA)
        return await spreadsheet.write(await self._views.tournament(held, caller, None), standings)

    async def _trf(self, held: Held, caller: Caller) -> str:
        entrants = await held.all_entrants()
        people = await self._views.people(caller, (entrant.player for entrant in entrants))
        names = {id_: player.display_name for id_, player in people.items()}
        return await self._workers.run(trf.write, held.record, entrants, names)

    async def _matches(self, held: Held, caller: Caller) -> str:
        """By round and board. A player of a private tournament is given only their own."""
        record, ids = held.record, list[str]()
        if sum(record.boards) <= 2 * MOST_MATCHES:
            pairings = await held.pairings(boards_of(record))
            ids = [game.match_id for each in pairings for game in each.games if game.match_id]
        if max(len(ids), sum(record.boards) // 2) > MOST_MATCHES:
            problem = f"one answer holds {MOST_MATCHES} matches"
            raise ApiError(
                "TOO_LARGE", f"{problem}: download matches:export?tournamentId={record.id}"
            )
        request = ExportMatchesRequest(
            tournament_id=record.id,
            game=record.game,
            player_id="" if record.public else caller.player,
            page_size=MAX_PAGE_SIZE,
        )
        texts: dict[str, str] = {}
        while True:
            page = (await self._exports.export_matches(request, caller)).message.message()
            texts |= {each.match_id: each.record for each in page.records}
            if not page.next_page_token:
                return "".join([texts.get(match_id, "") for match_id in ids])
            request.page_token = page.next_page_token

    async def _standings(self, held: Held, caller: Caller, *, with_results: bool) -> list[Standing]:
        order = await held.rows.in_order(0, held.record.max_players)
        return await self._views.standings(held, caller, order, with_results=with_results)


def _formats(record: TournamentRecord) -> list[str]:
    own = GAMES[terms_of(record).game].records
    return ["json", "csv", *["trf"] * has_fide_tiebreaks(record), *([own.extension] if own else [])]
