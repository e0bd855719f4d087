"""Portable Game Notation."""

from collections.abc import Iterator
from typing import Final

from boardhall_engines.chess.board import WHITE
from boardhall_engines.chess.detection import Detector
from boardhall_engines.chess.engine import INFO
from boardhall_engines.chess.fen import write_fen
from boardhall_engines.chess.letters import Language, language_named
from boardhall_engines.chess.reading import read_move
from boardhall_engines.chess.replay import USUAL_FEN, Score
from boardhall_engines.chess.san import write_san
from boardhall_engines.chess.state import State
from boardhall_engines.records.model import RecordFormat, Replayed, Transcript
from boardhall_engines.records.movetext import Dialect, split_games
from boardhall_engines.records.writing import clock_comment, match_tags, write_game

_DASH: Final = "[-‐‑–—−]"
_TO: Final = f" ?(?:{_DASH}|:) ?"
# Each class has the Cyrillic letters too: Russian pieces, and those that look like Latin ones.
_FILE: Final = "[a-hасе]"
_PIECE: Final = "[a-df-hjklnopqrstvwкслф♔-♟]"
_DIALECT: Final = Dialect(
    move=(
        rf"(?i:(?:[kк][pр]|{_PIECE})?{_FILE}?[1-8]?(?:[x:×х]|{_DASH})?{_FILE}[1-8]"
        rf"(?:[=/]?[nbrq♔-♟]|(?<=[18])[=/]?{_PIECE}|\({_PIECE}\))?"
        rf"(?:e\.?p\.?)?|[o0о](?:{_DASH}[o0о]){{1,2}}|ooo?|z0|[pnbrq]?@[a-h][1-8])"
        # Before a word, two dashes are punctuation.
        r"|(?<!-)--(?![-+]| ?(?!null|pass)[A-Za-z]{4,}\b)|@@@@|<>|0000"
    ),
    result=rf"1{_TO}0|0{_TO}1|(?:1/2|½|0\.5){_TO}(?:1/2|½|0\.5)|1/2|\*",
    fragment=rf"[A-ZКСЛФ]?{_FILE}?[x:×х]?{_FILE}|[A-Z][x:×][A-Z]|null|pass",
)


class Pgn(RecordFormat[State]):
    """Without a language, the piece letters are told from each file."""

    def __init__(self, language: Language | None = None) -> None:
        super().__init__("pgn")
        self._language: Final = language

    def write(self, transcript: Transcript[State]) -> str:
        last = transcript.plies[-1].transition if transcript.plies else transcript.start
        tags = match_tags(transcript.heading, transcript.outcome or last.outcome)
        tags.update(_setup_tags(transcript.start.state))
        return write_game(tags, [*_movetext(transcript), tags["Result"]])

    def read(self, text: str, variant: str = "") -> Iterator[Replayed]:
        chosen = INFO.variant(variant).id if variant else ""
        return _replay_all(text, chosen, self._language)

    def with_letters(self, language: str) -> RecordFormat[State]:
        return Pgn(language_named(language))


def _setup_tags(start: State) -> dict[str, str]:
    tags = {"Variant": "Chess960" if start.chess960 else "Standard"}
    fen = write_fen(start)
    if start.chess960 or fen != USUAL_FEN:
        tags["SetUp"] = "1"
        tags["FEN"] = fen
    return tags


def _movetext(transcript: Transcript[State]) -> list[str]:
    items: list[str] = []
    state = transcript.start.state
    follows_move = False
    for ply in transcript.plies:
        if not ply.transition.move:
            continue
        position = state.position
        san = write_san(position, read_move(position, ply.transition.move, state.chess960))
        if position.turn == WHITE:
            items.append(f"{state.move_number}. {san}")
        else:
            items.append(san if follows_move else f"{state.move_number}... {san}")
        follows_move = ply.clock is None
        if ply.clock is not None:
            items.append(clock_comment(ply.clock))
        state = ply.transition.state
    return items


def _replay_all(text: str, variant: str, language: Language | None) -> Iterator[Replayed]:
    detector = Detector(lambda: _scores(text, variant))
    for score in _scores(text, variant):
        yield detector.replay(score) if language is None else score.replay(language)


def _scores(text: str, variant: str) -> Iterator[Score]:
    for game in split_games(text, _DIALECT):
        yield Score(game, variant)
