"""The calls that read matches."""

from boardhall.v1 import match_pb2
from boardhall.v1 import match_service_pb2 as pb
from boardhall_engines.errors import quoted
from boardhall_server.errors import ApiError, invalid_field
from boardhall_server.features.matches.export import files as exports
from boardhall_server.features.matches.store.identity import external_identity
from boardhall_server.features.matches.store.listing import MatchListing, Query
from boardhall_server.features.matches.store.matches import MatchStore
from boardhall_server.features.matches.views.events import event_views
from boardhall_server.features.matches.views.viewers import require_viewer, viewer_of
from boardhall_server.games.moves import typed_move
from boardhall_server.games.registry import find_game
from boardhall_server.runtime.paging import MAX_PAGE_SIZE, page_size, page_token, read_page_token
from boardhall_server.runtime.rendering import Rendered
from boardhall_server.runtime.rpc import Access, Caller, rpc
from boardhall_server.runtime.times import read_time
from boardhall_server.runtime.workers import Workers
from boardhall_server.storage.deployment import is_id
from boardhall_server.storage.storage import Storage


class MatchQueries:
    def __init__(
        self, storage: Storage, matches: MatchStore, listing: MatchListing, workers: Workers
    ) -> None:
        self._storage = storage
        self._matches = matches
        self._listing = listing
        self._workers = workers

    @rpc("MatchService.GetMatch", Access.SIGNED_IN)
    async def get_match(
        self, request: pb.GetMatchRequest, caller: Caller
    ) -> Rendered[match_pb2.Match]:
        app_shard = self._matches.app_shard(caller.app, request.match_id)
        table = await self._matches.load(app_shard, request.match_id)
        return self._matches.views(app_shard, table).match(require_viewer(table, caller))

    @rpc("MatchService.ListMatches", Access.SIGNED_IN)
    async def list_matches(
        self, request: pb.ListMatchesRequest, caller: Caller
    ) -> pb.ListMatchesResponse:
        query, size = _read_query(request, caller), page_size(request.page_size)
        cursor = read_page_token(request.page_token) if request.page_token else None
        if request.external_id:
            match_id = external_identity(self._storage.deployment, caller.app, request.external_id)[
                1
            ]
            table = await self._matches.find(
                self._matches.app_shard(caller.app, match_id), match_id
            )
            tables, cursor = [table] if table and query.admits(table.record) else [], None
        else:
            tables, cursor = await self._listing.page(query, size, cursor)
        page = pb.ListMatchesResponse(next_page_token=page_token(*cursor) if cursor else "")
        for table in tables:
            views = self._matches.views(
                self._matches.app_shard(caller.app, table.settled.id), table
            )
            page.matches.append(views.match(viewer_of(table, caller)).message())
        return page

    @rpc("MatchService.ListLegalMoves", Access.SIGNED_IN)
    async def list_legal_moves(
        self, request: pb.ListLegalMovesRequest, caller: Caller
    ) -> pb.ListLegalMovesResponse:
        app_shard = self._matches.app_shard(caller.app, request.match_id)
        table = await self._matches.load(app_shard, request.match_id)
        record, engine = table.record, table.hosted.engine
        viewer = require_viewer(table, caller)
        response = pb.ListLegalMovesResponse(turn=record.turn)
        if record.status == match_pb2.MATCH_STATUS_ACTIVE and viewer == record.to_act:
            for text in engine.legal_moves(table.state):
                response.moves.add(text=text, move=typed_move(engine.info.id, text))
            for node in engine.steps(table.state):
                steps = response.nodes.add(move=node.move).steps
                for step in node.steps:
                    steps.add(
                        text=step.text,
                        node=step.node,
                        source=step.source,
                        target=step.target,
                        captured=step.captured,
                        die=step.die,
                    )
        return response

    @rpc("MatchService.ListEvents", Access.SIGNED_IN)
    async def list_events(
        self, request: pb.ListEventsRequest, caller: Caller
    ) -> pb.ListEventsResponse:
        if request.after_version < 0:
            raise invalid_field("afterVersion", "it cannot be negative")
        token, size = request.page_token, page_size(request.page_size, MAX_PAGE_SIZE)
        after = read_page_token(token)[0] if token else request.after_version
        app_shard = self._matches.app_shard(caller.app, request.match_id)
        table, events = await self._matches.load_log(app_shard, request.match_id, after, size)
        record = table.record
        return pb.ListEventsResponse(
            events=event_views(record.terms.game, events, after, require_viewer(table, caller)),
            next_page_token=page_token(after + size) if after + size < record.version else "",
        )

    @rpc("MatchService.ListFrames", Access.SIGNED_IN)
    async def list_frames(
        self, request: pb.ListFramesRequest, caller: Caller
    ) -> pb.ListFramesResponse:
        size = page_size(request.page_size, MAX_PAGE_SIZE)
        first = read_page_token(request.page_token)[0] if request.page_token else 0
        app_shard = self._matches.app_shard(caller.app, request.match_id)
        table, events = await self._matches.load_log(app_shard, request.match_id)
        viewer = require_viewer(table, caller)
        frames = await self._workers.run(
            exports.as_frames, table.record, events, viewer, first, size + 1
        )
        return pb.ListFramesResponse(
            frames=frames[:size], next_page_token=page_token(first + size) if frames[size:] else ""
        )

    @rpc("MatchService.ExportMatch", Access.SIGNED_IN)
    async def export_match(
        self, request: pb.ExportMatchRequest, caller: Caller
    ) -> pb.ExportMatchResponse:
        app_shard = self._matches.app_shard(caller.app, request.match_id)
        table, events = await self._matches.load_log(app_shard, request.match_id)
        record, records = table.record, table.hosted.records
        viewer = require_viewer(table, caller)
        formats = [records.extension, "json"] if records else ["json"]
        chosen = request.format.lower().removeprefix(".") or formats[0]
        if chosen not in formats:
            problem = f"{record.terms.game} is written as {' or '.join(formats)}"
            raise invalid_field("format", f"{problem}, not {quoted(request.format)}")
        if chosen == "json":
            match = self._matches.views(app_shard, table).match(viewer).message()
            text = await self._workers.run(exports.as_json, record, events, match, viewer)
        elif record.start_time:
            text = await self._workers.run(exports.as_record, record, events)
        else:
            raise ApiError("MATCH_NOT_ACTIVE", "the match has not started; only JSON can hold it")
        return pb.ExportMatchResponse(record=text, format=chosen)


def _read_query(request: pb.ListMatchesRequest, caller: Caller) -> Query:
    if caller.player and (request.player_id or request.external_id):
        raise ApiError("APP_KEY_REQUIRED", "only an app key can list by playerId or externalId")
    if request.player_id and not is_id(request.player_id):
        raise invalid_field("playerId", f"{quoted(request.player_id)} is not a player's id")
    if request.status not in match_pb2.MatchStatus.values():
        raise invalid_field("status", f"{request.status} is no status")
    if request.game:
        find_game(request.game)
    personal = request.my_turn or request.invited
    player = request.player_id or (caller.player if personal or not request.public else "")
    if personal and not player:
        raise invalid_field("playerId", "with an app key, myTurn and invited need a player")
    return Query(
        caller.app,
        player,
        request.public,
        request.status,
        request.game,
        request.my_turn,
        request.invited,
        read_time(request.updated_after),
    )
