"""What the server needs for each game in addition to its engine."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from boardhall.v1.game_pb2 import GameState, Move
from boardhall_engines import Game
from boardhall_engines.bot import Bot
from boardhall_engines.records.model import RecordFormat

View = TypeVar("View")


class Converter(ABC, Generic[View]):
    """Converts one game's positions and moves to and from its protobuf messages.

    It applies no rules. It is given only what one viewer may see, so it cannot leak a secret.
    """

    @abstractmethod
    def write_state(self, view: View, state: GameState) -> None:
        """Fill in the game's field of `state`."""

    @abstractmethod
    def write_move(self, text: str, move: Move) -> None:
        """Fill in the game's field of `move` from a move's text, as the engine writes it."""

    @abstractmethod
    def read_move(self, move: Move) -> str:
        """The game's field of `move` as text for the engine to judge.

        Raises `MalformedMoveError` if the message does not describe one move.
        """


@dataclass(frozen=True)
class HostedGame:
    """All that the server needs to host one game."""

    engine: Game[Any, Any]
    converter: Converter[Any]
    bot: Bot[Any]
    records: RecordFormat[Any] | None = None
    """The game's own file format, such as PGN, if it has one."""
