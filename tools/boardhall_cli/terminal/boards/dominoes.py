"""The chain and the viewer's hand."""

import itertools
from collections.abc import Iterator, Sequence

from rich.text import Text

from boardhall.v1.match_pb2 import Match
from boardhall_cli.terminal.boards.drawing import Drawing, Look

_TILES_IN_A_ROW = 9

_Tile = tuple[int, int, str]
"""Its two numbers, and a style."""


def _rows(tiles: Sequence[_Tile], joint: str = "") -> Iterator[Text]:
    for start in range(0, len(tiles), _TILES_IN_A_ROW):
        row = tiles[start : start + _TILES_IN_A_ROW]
        more = joint if start + _TILES_IN_A_ROW < len(tiles) else ""
        yield Text.assemble(*(("╭─┬─╮", style) for _, _, style in row))
        yield Text.assemble(*((f"│{a}│{b}│", style) for a, b, style in row), (more, "dim"))
        yield Text.assemble(*(("╰─┴─╯", style) for _, _, style in row))


def _draw(match: Match, colour: bool) -> Drawing:
    state = match.state.dominoes
    last = match.last_move.move.dominoes.tile
    chain = [
        (a, b, "bold yellow" if (max(a, b), min(a, b)) == (last.high, last.low) else "")
        for a, b in itertools.pairwise(state.chain)
    ]
    playable = {frozenset(move.split()[0].split("-")) for move in match.legal_moves}
    hand = [
        (tile.high, tile.low, "bold green" if {str(tile.high), str(tile.low)} in playable else "")
        for tile in state.hand
    ]
    ends = f"left end {state.chain[0]}, right end {state.chain[-1]}" if chain else "no tile yet"
    board = [Text(f"Chain: {ends}".ljust(5 * _TILES_IN_A_ROW + 2), "dim"), *_rows(chain, " ↲")]
    board += [Text("Your hand" if hand else "Your hand is empty", "dim"), *_rows(hand)]
    seat_notes = [f"holds {seat.tile_count}, score {seat.score}" for seat in state.seats]
    notes = [
        f"Round {state.round}, boneyard {state.boneyard_count}",
        f"Ends at {state.target}; lowest wins",
    ]
    return Drawing(board, seat_notes, notes)


LOOK = Look(_draw, "Type a tile, and its end if both fit: 6-4, 6-4 left or 6-4 right.")
