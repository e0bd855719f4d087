import draughts
import pytest

from boardhall_engines.draughts.pdn import Pdn
from boardhall_server.features.rules.encoding import decode
from tests.engines.draughts.test_against_py_draughts import pieces
from tests.resources import public_records

# Games and plies, as independent programs counted them.
FILES = {
    "brazilian_online": (25, 1179),
    "czech_mrcd2000kval": (40, 1954),
    "czech_mrcd2007": (102, 4542),
    "english_OCA_2.0": (43, 2280),
    "english_Tricks_traps_and_shots": (91, 3017),
    "english_borderclassics": (183, 62),
    "english_online": (30, 2672),
    "international_090417ronde12": (7, 703),
    "international_DUTCH96H": (13, 1381),
    "international_nk2003-amsterdam": (33, 3268),
    "international_nk_ronde_01": (7, 725),
    "russian_ussr1947": (153, 8730),
}


def games_in(name, variant):
    data = (public_records() / "draughts" / f"{name}.pdn").read_bytes()
    return list(Pdn().read(decode(data), variant))


def variant_of(name):
    return name.split("_")[0].replace("czech", "danish")


@pytest.mark.parametrize("name", FILES)
def test_every_game_replays(name):
    games = games_in(name, variant_of(name))
    assert [game.fault for game in games if game.fault] == []
    assert (len(games), sum(len(game.moves) for game in games)) == FILES[name]


@pytest.mark.parametrize("name", FILES)
def test_without_the_variant_a_game_replays_the_same_or_asks_for_it(name):
    for told, untold in zip(games_in(name, variant_of(name)), games_in(name, ""), strict=True):
        if untold.fault is None:
            assert (untold.moves, untold.position) == (told.moves, told.position)
        else:
            assert untold.fault.reason == "UNKNOWN_VARIANT"


def test_py_draughts_accepts_how_the_ambiguous_captures_of_a_file_were_settled():
    games = games_in("international_schildpad", "")
    assert [game.fault for game in games] == [None] * 34
    for game in games:
        board = draughts.StandardBoard.from_pdn(" ".join(game.moves))
        assert pieces(board.fen) == pieces(game.position)
