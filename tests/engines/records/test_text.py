import pytest

from boardhall_engines.backgammon.mat import Mat
from boardhall_engines.chess.pgn import Pgn
from boardhall_engines.draughts.pdn import Pdn
from boardhall_engines.records.text import normalized

# Each has a bad move on its last line, so that line numbers are compared too.
RECORDS = [
    (Pgn(), '[White "Søren"]\n\n1. e4 e5\n2. Ke3 *\n'),
    (Pdn(), '[White "Søren"]\n[GameType "20"]\n1. 32-28 18-23\n2. 50-45 *\n'),
    (Mat(), " 1 point match\n Game 1\n  1) 31: 8/5 6/5      42: 8/4 6/4\n  2) 21: 2/1 3/1\n"),
]


def summary(records, text):
    return [(game.tags, game.moves, game.fault.line) for game in records.read(text)]


def test_text_loses_marks_and_lone_surrogates():
    assert normalized("\ufeffa\r\nb\u2028c\ud800") == "a\nb\nc\ufffd"


@pytest.mark.parametrize("line_end", ["\r\n", "\r", "\r\r\n", "\x85", "\u2028", "\n\x1a\ufeff\x00"])
@pytest.mark.parametrize(("records", "text"), RECORDS, ids=["pgn", "pdn", "mat"])
def test_every_reader_takes_any_line_end_and_the_marks_of_joined_files(records, text, line_end):
    [(_, moves, line)] = expected = summary(records, text)
    assert (bool(moves), line) == (True, 4)
    assert summary(records, text.replace("\n", line_end)) == expected
