"""Two subscribed players who play a scripted game on Boardhall."""

import asyncio
from collections.abc import Sequence

from benchmarks.moves.cases import Case
from benchmarks.moves.games import Game
from benchmarks.rig import CLOCK, as_sdk
from boardhall.v1.match_pb2 import MATCH_STATUS_ACTIVE, MATCH_STATUS_FINISHED
from boardhall_cli.loadtest.link import Feed, Link, View
from boardhall_cli.loadtest.plan import Target
from boardhall_cli.loadtest.runner import link_class
from boardhall_cli.loadtest.websocket import JsonWebSocketLink

_JSON_CLOCK = {name: f"{time['seconds']}s" for name, time in CLOCK.items()}
_SECONDS_FOR_A_MATCH = 300


async def sign_in(case: Case, url: str) -> Link:
    target = Target.parse(url)
    link = (
        JsonWebSocketLink(target, deflate=True)
        if case.deflate
        else link_class(case.transport)(target)
    )
    await link.sign_in("create_guest_session", {})
    return link


async def play_match(case: Case, pair: Sequence[Link], game: Game, *, resign: bool = True) -> int:
    """Create, join, subscribe, play and resign. Returns how many updates were compact."""
    clock = _JSON_CLOCK if case.transport in ("websocket-json", "rest") else CLOCK
    async with asyncio.timeout(_SECONDS_FOR_A_MATCH):
        match = await pair[0].call(
            "create_match", as_sdk(game="chess", fixed_seats=True, time_control=clock)
        )
        feeds = [await pair[0].watch(match.id, compact=case.compact)]
        await feeds[0].reach(match.version)
        await pair[1].call("join_match", as_sdk(invite_code=match.invite_code))
        feeds.append(await pair[1].watch(match.id, compact=case.compact))
        await asyncio.gather(
            *(_play_seat(case, pair[seat], feeds[seat], seat, game) for seat in range(2))
        )
        if resign:
            request = as_sdk(match_id=match.id)
            del request["entropy"]
            await pair[0].call("resign", request)
            for feed in feeds:
                await feed.until(lambda view: view.status == MATCH_STATUS_FINISHED)
    for link in pair:
        link.unwatch()
    return sum(feed.compact_updates for feed in feeds)


async def _play_seat(case: Case, link: Link, feed: Feed, seat: int, game: Game) -> None:
    for ply in range(seat, len(game.moves), 2):
        view, text = await _reach_turn(feed, ply), game.moves[ply]
        if seat not in view.active_seats or text not in view.legal_moves:
            raise RuntimeError(f"at ply {ply} the stream did not offer {text} to seat {seat}")
        request = as_sdk(match_id=view.id, move={"text": text}, expected_turn=ply)
        if case.compact:
            request["compact"] = True
        await link.call("make_move", request)
    view = await _reach_turn(feed, len(game.moves))
    if view.position != game.position:
        raise RuntimeError(f"the match reached {view.position}, not {game.position}")


async def _reach_turn(feed: Feed, turn: int) -> View:
    return await feed.until(lambda view: view.status == MATCH_STATUS_ACTIVE and view.turn >= turn)
