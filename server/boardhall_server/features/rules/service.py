"""The calls that list the games, evaluate a position and replay a game file."""

from boardhall.v1 import rules_service_pb2 as pb
from boardhall_server.errors import ApiError, invalid_field
from boardhall_server.features.rules import model
from boardhall_server.games.options import write_options
from boardhall_server.games.registry import GAMES
from boardhall_server.runtime.json_writer import to_json
from boardhall_server.runtime.rendering import Rendered, Written
from boardhall_server.runtime.rpc import Access, Caller, Priority, Unread, rpc
from boardhall_server.runtime.workers import Workers

MAX_MOVES = 2000
MAX_RECORDS = 20_000
_MOVES_ON_THE_LOOP = 40
_WAITING_A_WORKER = 32


class RulesService:
    """Answers questions about the games and their rules, for any caller."""

    def __init__(self, worker_count: int) -> None:
        # These calls need no token. They get their own worker processes and a short queue, so that
        # they cannot delay other work.
        self.workers = Workers(worker_count, _WAITING_A_WORKER * worker_count, for_reads=True)

    @rpc("RulesService.ListGames", Access.ANYONE, Priority.HIGH)
    async def list_games(
        self, request: pb.ListGamesRequest, caller: Caller
    ) -> pb.ListGamesResponse:
        response = pb.ListGamesResponse()
        for hosted in GAMES.values():
            info = hosted.engine.info
            game = response.games.add(
                id=info.id,
                display_name=info.name,
                min_seats=info.min_seats,
                max_seats=info.max_seats,
                has_chance=info.has_chance,
                has_agreed_draws=info.has_agreed_draws,
            )
            for variant in info.variants:
                added = game.variants.add(
                    id=variant.id, display_name=variant.name, sides=variant.sides
                )
                write_options(info.id, variant.defaults, added.default_options)
        return response

    @rpc("RulesService.Evaluate", Access.ANYONE)
    async def evaluate(self, request: pb.EvaluateRequest, caller: Caller) -> pb.EvaluateResponse:
        if len(request.moves) > MAX_MOVES:
            raise ApiError("TOO_LARGE", f"moves: at most {MAX_MOVES} are allowed", field="moves")
        if len(request.moves) <= _MOVES_ON_THE_LOOP:
            return model.evaluate(request)
        return await self.workers.run(model.evaluate, request)

    @rpc("RulesService.Replay", Access.ANYONE, Priority.BULK)
    async def replay(self, request: Unread, caller: Caller) -> Rendered[pb.ReplayResponse]:
        return Written(pb.ReplayResponse, await self.workers.run(_replay, request))


def _replay(unread: Unread) -> bytes:
    """Runs in a worker."""
    request = unread.parse()
    if not (request.record or request.record_data):
        raise invalid_field("record", "give the file as record or recordBytes")
    response = model.replay(request, MAX_RECORDS + 1)
    if len(response.records) > MAX_RECORDS:
        raise ApiError("TOO_LARGE", f"the file has more than {MAX_RECORDS} games; split it")
    return to_json(response) if unread.wants_json else response.SerializeToString()
