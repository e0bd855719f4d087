"""How each game looks in a terminal. A game's module is named after it and defines `LOOK`."""

from importlib import import_module

from boardhall.v1.game_pb2 import GameState
from boardhall_cli.terminal.boards.drawing import Look

LOOKS: dict[str, Look] = {
    field.name: import_module(f"{__name__}.{field.name}").LOOK
    for field in GameState.DESCRIPTOR.fields
}
