"""All output of the terminal client."""

import itertools
import unicodedata
from collections.abc import Iterator, Sequence

from rich.columns import Columns
from rich.console import Console
from rich.control import Control
from rich.segment import ControlType
from rich.text import Text

from boardhall.v1.match_pb2 import Match
from boardhall_cli.terminal.boards import LOOKS
from boardhall_cli.terminal.boards.drawing import Drawing
from boardhall_cli.terminal.words import clock_of, name_of

_GAP = 3
_NARROWEST_PANEL = 24
_UNPRINTABLE = ("Cc", "Cf", "Cs", "Zl", "Zp")


def printable(text: str) -> str:
    return "".join("�" if unicodedata.category(each) in _UNPRINTABLE else each for each in text)


class Screen:
    """Prints boards, messages and the prompt.

    Text from the server or from a player is never treated as markup or as an escape sequence.
    """

    def __init__(self, console: Console) -> None:
        self._console = console
        self._prompting = False

    def say(self, text: str, style: str = "") -> None:
        self._clear_prompt()
        self._console.print(Text(printable(text), style), soft_wrap=not self._console.is_terminal)

    def list(self, items: Sequence[str]) -> None:
        self._clear_prompt()
        self._console.print(Columns([Text(printable(item)) for item in items], padding=(0, 3)))

    def prompt(self, text: str) -> None:
        """Show the prompt on the last line. The next output replaces it."""
        if not self._prompting:
            self._console.print(Text(f"{printable(text)}> ", "bold"), end="")
            self._prompting = True

    def answered(self, echo: str | None = None) -> None:
        """End the prompt. Give `echo` for piped input, which no terminal has shown."""
        if echo is not None:
            self._console.print(Text(printable(echo)))
        self._prompting = False

    def draw(self, match: Match) -> None:
        self._clear_prompt()
        console = self._console
        colour = console.color_system in ("256", "truecolor") and not console.no_color
        drawing = LOOKS[match.game].draw(match, colour)
        board = list(drawing.board)
        if not colour:
            board = [Text(line.plain) for line in board]
        panel = list(_panel(match, drawing))
        width = max(line.cell_len for line in board) + _GAP
        if console.width < width + _NARROWEST_PANEL:
            lines = [*board, *(line for line in panel if line)]
        else:
            lines = [
                Text.assemble(left, " " * (width - left.cell_len), right) if right else left
                for left, right in itertools.zip_longest(board, panel, fillvalue=Text())
            ]
        console.print()
        for line in lines:
            console.print(line, no_wrap=True, overflow="ellipsis")
        console.print()

    def _clear_prompt(self) -> None:
        if self._prompting and self._console.is_terminal:
            erase = (ControlType.ERASE_IN_LINE, 2)
            self._console.control(Control(ControlType.CARRIAGE_RETURN, erase))
        elif self._prompting:
            self._console.print()
        self._prompting = False


def _panel(match: Match, drawing: Drawing) -> Iterator[Text]:
    """The seats in playing order, ending with the viewer's."""
    count = len(match.seats)
    for index in ((match.your_seat + 1 + step) % count for step in range(count)):
        seat, to_act = match.seats[index], index in match.active_seats
        name = printable(name_of(match, index))
        yield Text(f"{'▶' if to_act else ' '} {name}", "bold" if to_act else "")
        yield Text("  " + printable("  ".join(filter(None, [seat.side, clock_of(seat)]))), "dim")
        if drawing.seat_notes:
            yield Text(f"  {drawing.seat_notes[index]}", "dim")
    yield Text()
    yield from (Text(f"  {note}") for note in drawing.notes)
