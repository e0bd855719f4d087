"""What a game hands to the screen, and the colours that the boards share."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from rich.text import Text

from boardhall.v1.match_pb2 import Match

LIGHT_SQUARE = "#d7af87"
DARK_SQUARE = "#af875f"
MARKED_SQUARE = "#87af5f"
WHITE = "#ffffff"
BLACK = "#000000"


@dataclass(frozen=True)
class Drawing:
    board: Sequence[Text]
    seat_notes: Sequence[str] = ()
    """By seat, if the game has anything to say about them."""
    notes: Sequence[str] = ()


@dataclass(frozen=True)
class Look:
    draw: Callable[[Match, bool], Drawing]
    """From the viewer's side. Told that there is no colour, it tells the sides apart by shape."""
    notation: str
    """How to type a move."""
