"""The games that this server hosts: one for each field of `GameState` in game.proto.

A game's module in this folder is named after it and defines `HOSTED`.
"""

from importlib import import_module

from boardhall.v1.game_pb2 import GameState
from boardhall_engines.errors import quoted
from boardhall_server.errors import ApiError
from boardhall_server.games.converter import HostedGame

GAMES: dict[str, HostedGame] = {
    field.name: import_module(f"{__package__}.{field.name}").HOSTED
    for field in GameState.DESCRIPTOR.fields
}


def find_game(game_id: str) -> HostedGame:
    if game_id not in GAMES:
        known = ", ".join(GAMES)
        raise ApiError("GAME_NOT_FOUND", f"there is no game {quoted(game_id)}; there are {known}")
    return GAMES[game_id]
