"""Portable Draughts Notation."""

from collections.abc import Iterator
from typing import Final

from boardhall_engines.draughts.detection import GAME_TYPES, replay_game
from boardhall_engines.draughts.notation import (
    CAPTURE_MARK,
    DASH,
    FILE,
    SHORT_MOVE,
    SQUARE,
    in_script,
    read_move,
    write_position,
)
from boardhall_engines.draughts.position import Position, opening
from boardhall_engines.draughts.referee import shorthand_for
from boardhall_engines.draughts.state import State
from boardhall_engines.draughts.variants import INFO, INTERNATIONAL, options_of
from boardhall_engines.records.model import RecordFormat, Replayed, Transcript
from boardhall_engines.records.movetext import Dialect, split_games
from boardhall_engines.records.writing import clock_comment, match_tags, write_game

_GAP: Final = r"[^\S\n]{0,2}"
_HALF: Final = r"(?:1/2|½|0[.,]5)"
_TWO_POINT_RESULTS: Final = {"1-0": "2-0", "0-1": "0-2", "1/2-1/2": "1-1", "*": "*"}
_DIALECT: Final = Dialect(
    # A star straight after a move marks it as forced.
    move=(
        rf"(?i:{SQUARE}(?:{_GAP}(?:{DASH}|{CAPTURE_MARK}){_GAP}{SQUARE}){{1,20}}\*?"
        rf"|(?:{FILE}[1-8]){{2,21}}|{SHORT_MOVE}|huff{_GAP}{SQUARE}|\{{\[%huff {SQUARE}\]\}})"
    ),
    result=rf"[012] ?{DASH} ?0|0 ?{DASH} ?[12]|1 ?{DASH} ?1|{_HALF} ?{DASH} ?{_HALF}|1/2|\*",
    fragment=rf"{FILE}(?:{DASH}|{CAPTURE_MARK})?{FILE}",
)


class Pdn(RecordFormat[State]):
    """Reads and writes Portable Draughts Notation."""

    def __init__(self) -> None:
        super().__init__("pdn")

    def write(self, transcript: Transcript[State]) -> str:
        """In PDN 3.0 the result is only a tag, and a star ends every game."""
        tags = _tags(transcript)
        return write_game(tags, [*_movetext(transcript), "*"])

    def read(self, text: str, variant: str = "") -> Iterator[Replayed]:
        return _replay_all(text, INFO.variant(variant).id if variant else "")


def _replay_all(text: str, variant: str) -> Iterator[Replayed]:
    for game in split_games(text, _DIALECT):
        yield replay_game(game, variant)


def _tags(transcript: Transcript[State]) -> dict[str, str]:
    start = transcript.start.state.position
    rules = start.rules
    last = transcript.plies[-1].transition if transcript.plies else transcript.start
    outcome = transcript.outcome or last.outcome
    tags = match_tags(transcript.heading, outcome, white_seat=0 if rules.white_starts else 1)
    # PDN has no dash for a tag that does not apply.
    tags["Round"] = transcript.heading.round or "?"
    if outcome is not None and outcome.is_double_forfeit:
        tags["Result"] = "0-0"
    elif rules is INTERNATIONAL:
        tags["Result"] = _TWO_POINT_RESULTS[tags["Result"]]
    if rules.variant in GAME_TYPES:
        tags["GameType"] = GAME_TYPES[rules.variant]
    tags["Variant"] = INFO.variant(rules.variant).name
    for option, value in options_of(rules).items():
        tags[option.title().replace("_", "")] = str(value).lower()
    fen = write_position(start)
    # Some readers let White start unless a FEN says otherwise.
    if not rules.white_starts or fen != write_position(opening(rules)):
        tags["FEN"] = fen
    return tags


def _movetext(transcript: Transcript[State]) -> list[str]:
    items: list[str] = []
    position = transcript.start.state.position
    number = 1
    follows_move = False
    for ply in transcript.plies:
        move = ply.transition.move
        if move.startswith("huff"):
            items.append(f"{{[%{move}]}}")
            follows_move = False
        elif not move:
            continue
        elif position.seat() == 0:
            items.append(f"{number}. {_spelled(position, move)}")
            follows_move = ply.clock is None
        else:
            items.append(("" if follows_move else f"{number}... ") + _spelled(position, move))
            number += 1
        if ply.clock is not None:
            items.append(clock_comment(ply.clock))
        position = ply.transition.state.position
    return items


def _spelled(position: Position, move: str) -> str:
    """PDN has a capture's landing squares only if it needs them, and fixes each type's notation."""
    rules = position.rules
    written = read_move(rules.board, move)
    squares = written.squares
    if len(squares) > 2 and len(shorthand_for(position, squares[0], squares[-1])) == 1:
        squares = [squares[0], squares[-1]]
    mark = "x" if written.says_capture else "-"
    return in_script(mark.join([rules.board.name(square) for square in squares]), rules.script)
