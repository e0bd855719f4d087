"""The bytes that a player is sent, and the memory of an idle socket. Figures are in KB."""

import asyncio
from pathlib import Path

from benchmarks.moves.cases import Case
from benchmarks.moves.games import scripted_game
from benchmarks.moves.installs import Install
from benchmarks.moves.node import play_in_node, start_node
from benchmarks.moves.players import play_match, play_moves, sign_in
from benchmarks.moves.relay import relay_to
from benchmarks.rig import AT_ONCE, for_each, resident_bytes, start_rig
from boardhall_cli.loadtest.link import Link

_SDK_PLAYERS = Path(__file__).with_name("sdk_players.mjs")
_GAMES = 5
_PLIES = 60


async def measure_size(row: str, install: Install, compact: bool, sockets: int) -> float:
    """`row` is a name in `SIZE_ROWS`."""
    if row == "bytes-sdk":
        return await _sent_through_the_sdk(install)
    if row.startswith("bytes-"):
        case = Case("websocket", compact, compression=row == "bytes-compressed")
        return await _sent_in_binary(install, case)
    case = Case("websocket-json" if row == "idle-json" else "websocket", compact)
    return await _idle_socket(install, case, sockets)


async def _sent_in_binary(install: Install, case: Case) -> float:
    """All that White is sent, from sign-in to resignation, as the mean of a few games."""
    with start_rig(command=install.command) as rig:
        url = rig.servers[0].url
        async with relay_to(url) as relay:
            for seed in range(_GAMES):
                pair = [await sign_in(case, relay.url), await sign_in(case, url)]
                await play_match(case, pair, scripted_game(seed, _PLIES))
                await for_each(pair, lambda link: link.close())
    return relay.bytes_to_clients / _GAMES / 1000


async def _sent_through_the_sdk(install: Install) -> float:
    """The same games, with the web SDK that the server ships."""
    with start_rig(command=install.command) as rig:
        url = rig.servers[0].url
        node = ("--experimental-websocket", "--no-warnings", _SDK_PLAYERS, install.web_sdk)
        async with relay_to(url) as relay, start_node(*node, relay.url, url) as players:
            await play_in_node(players, [scripted_game(seed, _PLIES) for seed in range(_GAMES)])
    return relay.bytes_to_clients / _GAMES / 1000


async def _idle_socket(install: Install, case: Case, sockets: int) -> float:
    """How much the server grows for each player who has moved once and stays subscribed.

    Two players share a match, so the figure includes half of a match.
    """
    game = scripted_game(0, 2)
    links: list[Link] = []
    with start_rig(command=install.command) as rig:
        [server] = rig.servers

        async def add_match(_: int) -> None:
            pair = [await sign_in(case, server.url) for _ in range(2)]
            links.extend(pair)
            await play_moves(case, pair, game)

        async def memory_with(matches: int) -> int:
            await for_each(range(matches), add_match)
            await asyncio.sleep(0.3)
            return resident_bytes(server.process.pid)

        # The first matches load code and fill buffers that all the later ones share.
        before, matches = await memory_with(AT_ONCE), (sockets + 1) // 2
        after = await memory_with(matches)
        await for_each(links, lambda link: link.close())
    return (after - before) / (2 * matches) / 1000
