"""Converts the options of any game between protobuf and its engine's form.

The engine takes an enum value as a lower-case word: KING_LANDING_ANYWHERE is `anywhere`.
"""

from typing import Any

from boardhall.v1.game_pb2 import GameOptions
from boardhall_engines.game import Options, Setup
from boardhall_server.errors import invalid_field
from boardhall_server.games.converter import HostedGame


def read_setup(
    hosted: HostedGame, variant: str, options: GameOptions, seat_count: int, position: str
) -> Setup:
    engine = hosted.engine
    if seat_count < 0:
        raise invalid_field("seatCount", "it cannot be negative")
    seat_count = seat_count or engine.seats_in(position)
    return engine.setup(variant, _read_options(engine.info.id, options), seat_count, position)


def write_options(game_id: str, options: Options, into: GameOptions) -> None:
    message = getattr(into, game_id)
    message.SetInParent()
    for name, value in options.items():
        if enum := message.DESCRIPTOR.fields_by_name[name].enum_type:
            value = enum.values_by_name[_prefix(enum) + str(value).upper()].number
        setattr(message, name, value)


def _read_options(game_id: str, message: GameOptions) -> Options:
    named = message.WhichOneof("game")
    if named not in (None, game_id):
        raise invalid_field(f"options.{named}", f"the game is {game_id}")
    options = {}
    for field, value in getattr(message, game_id).ListFields():
        if (enum := field.enum_type) is None:
            options[field.name] = value
        elif value not in enum.values_by_number:
            raise invalid_field(f"options.{game_id}.{field.json_name}", f"{value} is no choice")
        elif value:
            name = enum.values_by_number[value].name
            options[field.name] = name.removeprefix(_prefix(enum)).lower()
    return options


def _prefix(enum: Any) -> str:
    return str(enum.values_by_number[0].name.removesuffix("UNSPECIFIED"))
