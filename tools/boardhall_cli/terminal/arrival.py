"""From the command line to a seat."""

import shlex
from dataclasses import dataclass
from datetime import timedelta

from rich.console import Console

from boardhall.v1.match_pb2 import MATCH_STATUS_WAITING, Match
from boardhall.v1.match_service_pb2 import SeatRequest
from boardhall.v1.rules_service_pb2 import Game
from boardhall_cli.terminal.boards import LOOKS
from boardhall_cli.terminal.keyboard import Keyboard
from boardhall_cli.terminal.screen import Screen, printable
from boardhall_cli.terminal.sitting import Sitting
from boardhall_client import BadAnswerError, BoardhallError, Client, UnreachableError


class PlayError(Exception):
    """Play cannot start or go on. The message says why, and is safe to print."""


@dataclass(frozen=True)
class Wishes:
    url: str
    app: str
    name: str
    game: str
    variant: str
    time_control: dict[str, timedelta]
    seats: int
    side: str
    level: int
    """The bots' level, or 0 to leave the other seats open for friends."""
    invite_code: str


async def play(wishes: Wishes) -> None:
    screen = Screen(Console(highlight=False))
    try:
        games = await _games_at(wishes.url)
        async with Client(wishes.url) as client:
            session = await client.create_guest_session(wishes.name, app=wishes.app)
            if wishes.invite_code:
                match = await client.join_match(invite_code=wishes.invite_code)
            else:
                match = await _create(client, wishes, games, session.player.id)
            if match.game not in LOOKS:
                raise PlayError(printable(f"this version of boardhall cannot draw {match.game}"))
            _welcome(screen, wishes, games[match.game], match)
            await Sitting(client, screen, Keyboard(), match).run()
    except BoardhallError as error:
        raise PlayError(printable(str(error))) from None


async def _games_at(url: str) -> dict[str, Game]:
    """Asked once, with no retries, so that a missing server is reported at once."""
    try:
        async with Client(url, retry_for=0) as client:
            return {game.id: game for game in await client.list_games()}
    except ValueError as error:
        raise PlayError(f"--{error}") from None
    except (UnreachableError, BadAnswerError) as error:
        raise PlayError(
            f"no Boardhall server answers at {url}. Start one with `boardhall serve`, "
            f"or give --url.\n({printable(str(error))})"
        ) from None


async def _create(client: Client, wishes: Wishes, games: dict[str, Game], player_id: str) -> Match:
    seats = [
        SeatRequest(bot_level=wishes.level) if wishes.level else SeatRequest(open=True)
        for _ in range(wishes.seats)
    ]
    seats[_seat_for(wishes, games)] = SeatRequest(player_id=player_id)
    return await client.create_match(
        wishes.game,
        variant=wishes.variant,
        seats=seats,
        fixed_seats=bool(wishes.side),
        time_control=wishes.time_control,
    )


def _seat_for(wishes: Wishes, games: dict[str, Game]) -> int:
    """An unknown game or variant is left for the server to refuse."""
    variants = games[wishes.game].variants if wishes.game in games else []
    for variant in variants:
        if wishes.side and wishes.variant in ("", variant.id):
            sides = list(variant.sides[: wishes.seats])
            if wishes.side.lower() not in sides:
                raise PlayError(printable(f"--side: {wishes.game} has {', '.join(sides)}"))
            return sides.index(wishes.side.lower())
    return 0


def _welcome(screen: Screen, wishes: Wishes, game: Game, match: Match) -> None:
    variants = {variant.id: variant.display_name for variant in game.variants}
    variant = f" ({variants[match.variant]})" if len(variants) > 1 else ""
    screen.say(f"{game.display_name}{variant}", "bold")
    if match.status == MATCH_STATUS_WAITING:
        app = ["--app", wishes.app] if wishes.app else []
        words = ["boardhall", "play", "--join", match.invite_code, "--url", wishes.url, *app]
        screen.say(f"The invite code is {match.invite_code}. A friend joins with:")
        screen.say(f"  {shlex.join(words)}", "bold")
        screen.say("The match starts when every seat is taken.")
