import codecs

import pytest

from boardhall_engines.chess.pgn import Pgn
from boardhall_server.features.rules.encoding import EncodingError, decode
from tests.resources import public_records

WESTERN = ["Søren Æ. Müller", "Ståhlberg", "Réti", "Ólafsson, Friðrik", "O’Kelly"]
CYRILLIC = ["Ботвинник", "Таль, Михаил", "Іванчук"]


def game(name):
    return f'[White "{name}"]\r\n\r\n1. e4 *\r\n'


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
@pytest.mark.parametrize("name", [*WESTERN, *CYRILLIC, "Smith", "李超"])
def test_a_short_unicode_file_keeps_its_names(name, encoding):
    assert decode(game(name).encode(encoding)) == game(name)


@pytest.mark.parametrize(
    ("name", "encoding"),
    [(name, "cp1252") for name in WESTERN] + [(name, "cp1251") for name in CYRILLIC],
)
def test_a_short_windows_file_keeps_its_names(name, encoding):
    assert decode(game(name).encode(encoding)) == game(name)


@pytest.mark.parametrize(
    ("mark", "encoding"), [(codecs.BOM_UTF16_BE, "utf-16-be"), (codecs.BOM_UTF32_BE, "utf-32-be")]
)
def test_a_big_endian_mark_is_honoured(mark, encoding):
    assert decode(mark + game("Ботвинник").encode(encoding)) == game("Ботвинник")


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("chess/ambiguous.pgn", "utf-8"),
        ("chess/immortal_games.pgn", "utf-8"),
        ("chess/mate_in_2.pgn", "latin-1"),
        ("draughts/international_nk2003-amsterdam.pdn", "utf-8"),
        ("draughts/russian_ussr1947.pdn", "utf-8"),
    ],
)
def test_a_public_file_is_read_in_the_encoding_that_it_has(name, encoding):
    data = (public_records() / name).read_bytes()
    assert decode(data) == data.decode(encoding)


@pytest.mark.parametrize(
    "encodings", [("utf-8", "cp1252"), ("utf-8-sig", "cp1252"), ("cp850", "mac-roman")]
)
def test_joined_files_of_different_encodings_keep_their_moves(encodings):
    text = decode(b"".join(game("Søren Müller").encode(each) for each in encodings))
    assert [(each.moves, each.fault) for each in Pgn().read(text)] == [(("e2e4",), None)] * 2


def test_a_utf_16_file_that_is_cut_inside_a_character_is_refused():
    with pytest.raises(EncodingError, match="not text in one encoding"):
        decode(game("Müller").encode("utf-16")[:-1])
