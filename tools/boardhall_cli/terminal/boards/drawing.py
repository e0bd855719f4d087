"""What each game's board gives to the screen, and the colours that the boards share."""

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
    """One position as lines of text, with the notes that are shown beside it."""

    board: Sequence[Text]
    seat_notes: Sequence[str] = ()
    """One note for each seat, such as its score. Empty if the game has none."""
    notes: Sequence[str] = ()


@dataclass(frozen=True)
class Look:
    """How one game is drawn, and how its moves are typed."""

    draw: Callable[[Match, bool], Drawing]
    """Draws from the viewer's side. Given False, for no colour, it marks the sides by shape."""
    notation: str
    """How to type a move."""
