"""The dearest use of each RPC that is known. An RPC with no routine here is simply repeated."""

import asyncio
import contextlib
import itertools
import re
import secrets
from collections.abc import Awaitable, Callable
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from functools import partial
from itertools import cycle, islice
from typing import Any

import grpc
import orjson
from google.protobuf.empty_pb2 import Empty
from google.protobuf.message import Message

from benchmarks.bystander.greedy import METHODS, Connection, Routine, Stage, request_for
from benchmarks.moves.games import scripted_game
from boardhall.v1.match_service_pb2 import ListMatchesRequest, MakeMoveRequest
from boardhall_cli.loadtest.link import CallError
from boardhall_cli.loadtest.plan import Address
from boardhall_cli.loadtest.websocket import WebSocketLink
from boardhall_server.features.chat.model import MOST_BY_SPECTATORS
from boardhall_server.features.tournaments.service.organising import MOST_UNFINISHED_OF_A_CREATOR

AT_ONCE = 500
LARGE_START = "StartTournament of 500"
WITH_WEBHOOKS = "AdjudicateMatch with webhooks"
_PAST_THE_SETUP = 16
"""Connections. With more, a short run would end before any had made what its call needs."""
_AGAINST_A_BOT: dict[str, Any] = {"seats": [{}, {"botLevel": 1}], "fixedSeats": True}
_TIMED_AGAINST_A_BOT = _AGAINST_A_BOT | {"timeControl": {"initial": "600s"}}
_REFUSED_FOR_NOW = (grpc.StatusCode.RESOURCE_EXHAUSTED, grpc.StatusCode.UNAVAILABLE)
# A gRPC channel cannot choose its address, so it would use up the bystanders' sign-ins.
_ALL_BUT_SIGN_INS = [name for name in METHODS if not name.endswith("Session")]
_A_GAME = "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 Nf6 5. O-O Be7 *\n\n"

Script = Callable[[Connection], Awaitable[object]]


async def _on_many_connections(stage: Stage, script: Script, count: int = AT_ONCE) -> None:
    async def repeat() -> None:
        with contextlib.closing(Connection(stage)) as connection:
            while True:
                await script(connection)

    await asyncio.gather(*(repeat() for _ in range(count)))


async def _repeat(stage: Stage, rpc: str, at_once: int = AT_ONCE, **fields: Any) -> None:
    request = request_for(stage, rpc, fields)
    await _on_many_connections(stage, lambda connection: connection.send(request), at_once)


async def _on_new(
    maker: str, field: str, made: dict[str, Any], stage: Stage, rpc: str, **fields: Any
) -> None:
    """Make something to call it on, so that the call does its work. If that fails, call anyway."""

    async def script(connection: Connection) -> None:
        answer = await connection.ask(maker, **{"externalId": None, **made})
        await connection.ask(
            rpc, **fields, **({field: orjson.loads(answer)["id"]} if answer else {})
        )

    await _on_many_connections(stage, script)


async def _on_new_player(stage: Stage, rpc: str) -> None:
    async def script(connection: Connection) -> None:
        answer = await connection.ask("IssueSession", externalId=secrets.token_hex(8))
        if answer and rpc != "IssueSession":
            await connection.ask(rpc, playerId=orjson.loads(answer)["player"]["id"])

    await _on_many_connections(stage, script)


async def _rated_win(connection: Connection, winner: str) -> str | None:
    """A key cannot move, so it signs both players in. Returns the match's id."""
    stage, sessions = connection.stage, []
    for external_id in (winner, secrets.token_hex(8)):
        if not (answer := await connection.ask("IssueSession", externalId=external_id)):
            return None
        sessions.append(orjson.loads(answer))
    seats = [{"playerId": each["player"]["id"]} for each in sessions]
    if not (
        answer := await connection.ask("CreateMatch", seats=seats, fixedSeats=True, rated=True)
    ):
        return None
    match_id: str = orjson.loads(answer)["id"]
    for session, text in zip(sessions, ("e4", "e5"), strict=True):
        move = {"matchId": match_id, "move": {"text": text}}
        player = replace(stage, token=session["accessToken"])
        await connection.send(request_for(player, "MakeMove", move), "MakeMove ")
    await connection.ask("AdjudicateMatch", matchId=match_id, ranks=[1, 2])
    return match_id


async def _overrule_again_and_again(stage: Stage, rpc: str) -> None:
    async def script(connection: Connection) -> None:
        if match_id := await _rated_win(connection, secrets.token_hex(8)):
            for ranks in ([2, 1], [1, 2]) * 50:
                await connection.ask(rpc, matchId=match_id, ranks=ranks)

    await _on_many_connections(stage, script, _PAST_THE_SETUP)


async def _end_matches_with_webhooks(stage: Stage, rpc: str) -> None:
    """Each match sends several webhooks, to a receiver that answers at once."""

    async def receive(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with contextlib.closing(writer), contextlib.suppress(EOFError, ConnectionError):
            while True:
                head = await reader.readuntil(b"\r\n\r\n")
                await reader.readexactly(int(re.findall(rb"(?i)content-length: (\d+)", head)[0]))
                writer.write(b"HTTP/1.1 204 No Content\r\n\r\n")
                stage.answers["webhooks"] += 1

    async def script(connection: Connection) -> None:
        await _rated_win(connection, secrets.token_hex(8))

    await asyncio.start_server(receive, "127.0.0.1", stage.fields["receiverPort"])
    await _on_many_connections(stage, script, _PAST_THE_SETUP)


async def _start_together(stage: Stage, rpc: str) -> None:
    """All the matches start at one moment, and their flags fall a second later."""
    start = datetime.now(UTC) + timedelta(seconds=2)
    terms = {"startTime": start.isoformat(), "timeControl": {"perMove": "1s"}, "fixedSeats": True}

    async def script(connection: Connection) -> None:
        users = [
            await connection.ask("IssueSession", externalId=secrets.token_hex(8)) for _ in "ab"
        ]
        seats = [{"playerId": orjson.loads(user)["player"]["id"]} for user in users if user]
        while datetime.now(UTC) < start:
            await connection.ask("CreateMatch", seats=seats, **terms)
        await asyncio.Event().wait()

    await _on_many_connections(stage, script, _PAST_THE_SETUP)


async def _on_new_season(stage: Stage, rpc: str) -> None:
    async def script(connection: Connection) -> None:
        season = secrets.token_hex(8)
        if await connection.ask("StartSeason", season=season):
            await connection.ask("DeleteSeason", season=season)

    await _on_many_connections(stage, script, _PAST_THE_SETUP)


async def _void_wins(stage: Stage, rpc: str) -> None:
    async def script(connection: Connection) -> None:
        cheat = secrets.token_hex(8)
        for _ in range(2):
            await _rated_win(connection, cheat)
        if answer := await connection.ask("IssueSession", externalId=cheat):
            for call in ("BanPlayer", rpc):
                await connection.ask(call, playerId=orjson.loads(answer)["player"]["id"])

    await _on_many_connections(stage, script, _PAST_THE_SETUP)


async def _rename(stage: Stage, rpc: str) -> None:
    async def script(connection: Connection) -> None:
        await connection.ask("UpdatePlayer", displayName=secrets.token_hex(8))

    await _on_many_connections(stage, script)


async def _on_new_app(stage: Stage, rpc: str) -> None:
    async def script(connection: Connection) -> None:
        if answer := await connection.ask("CreateApp", name="Greedy"):
            await connection.ask("DeleteApp", appId=orjson.loads(answer)["app"]["id"])

    await _on_many_connections(stage, script, _PAST_THE_SETUP)


async def _play_bots(stage: Stage, rpc: str) -> None:
    async def script(connection: Connection) -> None:
        answer = await connection.ask("CreateMatch", **_AGAINST_A_BOT)
        match = orjson.loads(answer) if answer else {"id": stage.fields["matchId"]}
        while True:
            move = {"text": (match.get("legalMoves") or ["e2e4"])[0]}
            answer = await connection.ask(rpc, matchId=match["id"], move=move)
            if answer and (view := await connection.ask("GetMatch", matchId=match["id"])):
                match = orjson.loads(view)

    await _on_many_connections(stage, script)


async def _run_tournaments(stage: Stage, rpc: str) -> None:
    """As many at a time as a player may have. More would only be refused."""

    async def script(connection: Connection) -> None:
        settings = {"name": "Greedy", "format": "TOURNAMENT_FORMAT_ARENA"}
        if answer := await connection.ask("CreateTournament", **settings):
            for call in ("StartTournament", "CancelTournament"):
                while not await connection.ask(call, tournamentId=orjson.loads(answer)["id"]):
                    pass

    await _on_many_connections(stage, script, MOST_UNFINISHED_OF_A_CREATOR)


async def _start_and_cancel(stage: Stage, rpc: str) -> None:
    """One call makes hundreds of matches, and another ends them."""
    with contextlib.closing(Connection(stage)) as connection:
        await connection.ask("StartTournament")
        await asyncio.sleep(2.5)
        await connection.ask("CancelTournament")


async def _change_entry(stage: Stage, rpc: str) -> None:
    """Each call changes the entry, until the player has used up the changes that one may have."""

    async def script(connection: Connection) -> None:
        for call in ("JoinTournament", "RequestBye", "WithdrawFromTournament"):
            await connection.ask(call)

    await _on_many_connections(stage, script, 1)


async def _rename_tournament(stage: Stage, rpc: str) -> None:
    async def script(connection: Connection) -> None:
        settings = {"name": "Greedy", "format": "TOURNAMENT_FORMAT_ARENA"}
        if answer := await connection.ask("CreateTournament", **settings):
            for name in "AB" * 50:
                await connection.ask(rpc, tournamentId=orjson.loads(answer)["id"], name=name)

    await _on_many_connections(stage, script, _PAST_THE_SETUP)


async def _in_turn(calls: tuple[str, ...], stage: Stage, rpc: str) -> None:
    async def script(connection: Connection) -> None:
        for call in calls:
            await connection.ask(call)

    await _on_many_connections(stage, script)


async def _delete_messages(stage: Stage, rpc: str) -> None:
    numbers = itertools.cycle(range(1, MOST_BY_SPECTATORS + 1))
    await _on_many_connections(stage, lambda each: each.ask(rpc, messageId=str(next(numbers))))


async def _replay(games: int, stage: Stage, rpc: str, **fields: Any) -> None:
    record = (_A_GAME * games).ljust(3_990_000)
    await _repeat(stage, "Replay", at_once=20, record=record, **fields)


async def _evaluate(stage: Stage, rpc: str) -> None:
    """As many moves as are still checked on the event loop."""
    await _repeat(stage, rpc, moves=scripted_game(0, 40).moves)


async def _flood_sockets(stage: Stage, rpc: str) -> None:
    """Moves that are refused, as many at once as a player's sockets take."""

    async def repeat(link: WebSocketLink) -> None:
        while True:
            try:
                await link.call("make_move", {"match_id": stage.fields["matchId"], "move": {}})
            except CallError as refusal:
                stage.answers[refusal.reason] += 1
                await asyncio.sleep(refusal.retry_after)

    address = Address.parse(f"http://127.0.0.1:{stage.http_port}")
    links = [WebSocketLink(address) for _ in range(20)]
    for link in links:
        await link.sign_in("refresh_session", {"refresh_token": stage.fields["refreshToken"]})
    await asyncio.gather(*(repeat(link) for link in links for _ in range(256)))


async def _over_grpc(requests: dict[str, Message], stage: Stage, rpc: str) -> None:
    """The calls under way are shared among the methods."""
    metadata = [("authorization", f"Bearer {stage.token}")]
    async with grpc.aio.insecure_channel(f"127.0.0.1:{stage.grpc_port}") as channel:

        async def repeat(name: str) -> None:
            call: Any = channel.unary_unary(f"/{METHODS[name].containing_service.full_name}/{name}")
            while True:
                try:
                    await call(requests[name].SerializeToString(), metadata=metadata)
                    stage.answers["OK"] += 1
                except grpc.aio.AioRpcError as refusal:
                    stage.answers[refusal.code().name] += 1
                    if refusal.code() in _REFUSED_FOR_NOW:
                        await asyncio.sleep(0.5)

        await asyncio.gather(*map(repeat, islice(cycle(requests), AT_ONCE)))


_on_new_match = partial(_on_new, "CreateMatch", "matchId", _AGAINST_A_BOT)
_on_waiting_match = partial(_on_new, "CreateMatch", "matchId", {})
_on_new_ticket = partial(_on_new, "CreateTicket", "ticketId", {})
_BOTS_ALONE = {"seats": [{"botLevel": 1}, {"botLevel": 1}]}

ROUTINES: dict[str, Routine] = dict.fromkeys(METHODS, _repeat) | {
    "CreateMatch": partial(_repeat, ttl="0.1s"),
    "ListMatches": partial(_repeat, public="true", playerId=None),
    "MakeMove": _play_bots,
    "Resign": _on_new_match,
    "ClaimDraw": _on_new_match,
    "ClaimWin": _on_new_match,
    "MakeOffer": partial(_on_new_match, kind="OFFER_KIND_DRAW"),
    "AnswerOffer": _on_new_match,
    "UpdateSeat": partial(_on_new_match, autoRoll=True),
    "LeaveMatch": _on_waiting_match,
    "AbortMatch": _on_new_match,
    "AdjudicateMatch": partial(_on_new, "CreateMatch", "matchId", _BOTS_ALONE, ranks=[1, 2]),
    "OverruleMatch": _overrule_again_and_again,
    "UpdateMatch": partial(_on_new, "CreateMatch", "matchId", {}, metadata={"round": "2"}),
    "AddTime": partial(_on_new, "CreateMatch", "matchId", _TIMED_AGAINST_A_BOT, time="1s"),
    "SetRating": partial(_repeat, rating=1800),
    "VoidWins": _void_wins,
    "StartSeason": _on_new_season,
    "DeleteSeason": _on_new_season,
    "ListFrames": partial(_repeat, pageSize=1),
    "WatchMatch": partial(_repeat, afterVersion=0),
    "ExportMatch": partial(_repeat, format="json"),
    "ExportMatches": partial(_repeat, public="true", playerId=None, singlePage="true"),
    "ExportPlayer": partial(_repeat, singlePage="true"),
    "GetTicket": _on_new_ticket,
    "CancelTicket": _on_new_ticket,
    "WatchTicket": _on_new_ticket,
    "CreateTournament": _run_tournaments,
    "ListTournaments": partial(_repeat, playerId=None),
    "UpdateTournament": _rename_tournament,
    "StartTournament": _run_tournaments,
    "CancelTournament": _run_tournaments,
    "JoinTournament": _change_entry,
    "WithdrawFromTournament": _change_entry,
    "RequestBye": _change_entry,
    "ListPairings": partial(_repeat, playerId=None),
    "ListStandings": partial(_repeat, playerId=None, withResults="true"),
    "SendMessage": partial(_repeat, preset="hello"),
    "DeleteMessage": _delete_messages,
    "MutePlayer": partial(_repeat, duration="60s"),
    "BlockPlayer": partial(_in_turn, ("BlockPlayer", "UnblockPlayer")),
    "FollowPlayer": partial(_in_turn, ("FollowPlayer", "UnfollowPlayer")),
    "CreateReport": partial(_repeat, cause="REPORT_CAUSE_SPAM"),
    "ListReports": partial(_repeat, playerId=None),
    "CreateApp": _on_new_app,
    "DeleteApp": _on_new_app,
    "UpdatePlayer by a key": _rename,
    "UpdateApp": partial(_repeat, guests=True),
    "ListAuditLog": partial(_repeat, playerId=None),
    "IssueSession": _on_new_player,
    "DeletePlayer": _on_new_player,
    "BanPlayer": _on_new_player,
    "UnbanPlayer": _on_new_player,
    "Evaluate": _evaluate,
    "Replay": partial(_replay, 19_000),
    "Replay that ends in time": partial(_replay, 1000),
    "Replay that is refused": partial(_replay, 1, variant="unknown"),
    "Play": _flood_sockets,
    "ListMatches over gRPC": partial(
        _over_grpc, {"ListMatches": ListMatchesRequest(public=True, page_size=100)}
    ),
    "MakeMove over gRPC": partial(
        _over_grpc, {"MakeMove": MakeMoveRequest(match_id="x" * 20, move={"text": "e4"})}
    ),
    "Every method over gRPC": partial(_over_grpc, dict.fromkeys(_ALL_BUT_SIGN_INS, Empty())),
    "CreateMatch to start together": _start_together,
    LARGE_START: _start_and_cancel,
    WITH_WEBHOOKS: _end_matches_with_webhooks,
}
BY_APP_KEY = {
    "OverruleMatch", "UpdateMatch", "VoidWins", "CreateMatch to start together",
    "AdjudicateMatch", "IssueSession", "DeletePlayer", "BanPlayer", "UnbanPlayer",
    "ListDeliveries", "RetryDelivery", "GetCaller", "GetFigures", "UpdateTournament",
}  # fmt: skip
IN_A_CLUB = {
    "SetRating", "StartSeason", "DeleteSeason", "ListPlayers", "ListAuditLog",
    "UpdatePlayer by a key", "GetLeaderboard", "GetPlayerStats", "ListRatingHistory",
    "ExportPlayer",
}  # fmt: skip
ON_A_LARGE_TOURNAMENT = {
    "JoinTournament", "WithdrawFromTournament", "RequestBye", "ListTournaments", "GetTournament",
    "ListPairings", "ListStandings", "WatchTournament", "ExportTournament",
}  # fmt: skip
BY_A_MODERATOR = {
    "DeleteMessage",
    "MutePlayer",
    "UnmutePlayer",
    "GetReport",
    "ListReports",
    "ResolveReport",
}
IN_A_CROWD = BY_A_MODERATOR | {
    name
    for name, method in METHODS.items()
    if method.containing_service.name in ("ChatService", "ContactService", "ReportService")
}
BY_OPERATOR = {
    name for name, method in METHODS.items() if method.containing_service.name == "AdminService"
}
