"""Two subscribed players who play a scripted game on Boardhall, and check what they are sent."""

import asyncio
from collections.abc import Sequence

from benchmarks.moves.cases import Case
from benchmarks.moves.games import Game
from benchmarks.rig import CLOCK, as_sdk, new_request_id
from boardhall.v1.match_pb2 import MATCH_STATUS_ACTIVE, MATCH_STATUS_FINISHED
from boardhall_cli.loadtest.link import Link, Subscription, View
from boardhall_cli.loadtest.plan import Address
from boardhall_cli.loadtest.runner import link_class
from boardhall_cli.loadtest.websocket import WebSocketLink

_JSON_CLOCK = {name: f"{time['seconds']}s" for name, time in CLOCK.items()}
_SECONDS_FOR_A_MATCH = 300


class NotPlayedError(Exception):
    """A game did not go as scripted, so its cost means nothing."""


async def sign_in(case: Case, url: str) -> Link:
    link = link_class(case.transport)(Address.parse(url))
    if case.compression is not None and isinstance(link, WebSocketLink):
        link.offers_compression = case.compression
    await link.sign_in("create_guest_session", {})
    return link


async def play_match(case: Case, pair: Sequence[Link], game: Game) -> None:
    """Play the game. Then White resigns, and both players see that and unsubscribe."""
    match_id, subscriptions = await play_moves(case, pair, game)
    async with asyncio.timeout(_SECONDS_FOR_A_MATCH):
        await pair[0].call("resign", {"match_id": match_id, "request_id": new_request_id()})
        for link, subscription in zip(pair, subscriptions, strict=True):
            await subscription.until(lambda view: view.status == MATCH_STATUS_FINISHED)
            link.unwatch()


async def play_moves(
    case: Case, pair: Sequence[Link], game: Game
) -> tuple[str, list[Subscription]]:
    """Create, join, subscribe and make every move. Returns the match's id and the subscriptions."""
    clock = _JSON_CLOCK if case.transport in ("websocket-json", "rest") else CLOCK
    async with asyncio.timeout(_SECONDS_FOR_A_MATCH):
        match = await pair[0].call(
            "create_match", as_sdk(game="chess", fixed_seats=True, time_control=clock)
        )
        subscriptions = [await _subscribe(case, pair[0], match)]
        match = await pair[1].call("join_match", as_sdk(invite_code=match.invite_code))
        subscriptions.append(await _subscribe(case, pair[1], match))
        await asyncio.gather(
            *(_play_seat(case, pair[seat], subscriptions[seat], seat, game) for seat in range(2))
        )
    return match.id, subscriptions


async def _subscribe(case: Case, link: Link, match: View) -> Subscription:
    subscription = await link.watch(match.id, compact=case.compact)
    await subscription.reach(match.version)
    return subscription


async def _play_seat(
    case: Case, link: Link, subscription: Subscription, seat: int, game: Game
) -> None:
    for ply in range(seat, len(game.moves), 2):
        view, text = await _reach_turn(subscription, ply), game.moves[ply]
        if seat not in view.active_seats or text not in view.legal_moves:
            raise NotPlayedError(f"at ply {ply} the stream did not offer {text} to seat {seat}")
        request = as_sdk(match_id=view.id, move={"text": text}, expected_turn=ply)
        if case.compact:
            request["compact"] = True
        await link.call("make_move", request)
    view = await _reach_turn(subscription, len(game.moves))
    if view.position != game.position:
        raise NotPlayedError(f"the match reached {view.position}, not {game.position}")
    if subscription.moves != game.moves:
        raise NotPlayedError(f"seat {seat} was sent {subscription.moves}, not {game.moves}")
    if case.compact != (subscription.compact_updates > 0):
        raise NotPlayedError(f"seat {seat} was sent {subscription.compact_updates} compact updates")


async def _reach_turn(subscription: Subscription, turn: int) -> View:
    return await subscription.until(
        lambda view: view.status == MATCH_STATUS_ACTIVE and view.turn >= turn
    )
