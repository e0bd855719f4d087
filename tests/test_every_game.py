"""Each game in game.proto has every part of the checklist in docs/architecture.md."""

import re
from pathlib import Path
from xml.etree import ElementTree

import pytest

from boardhall.v1 import outcome_pb2
from boardhall.v1.game_pb2 import GameOptions, GameState, Move
from boardhall_cli.terminal.boards import LOOKS
from boardhall_engines import EndReason
from boardhall_server.games.registry import GAMES
from tests.web.node import WEB, javascript

ROOT = Path(__file__).parent.parent
each_game = pytest.mark.parametrize("game", GAMES)


@each_game
def test_a_game_has_one_name_in_protobuf_json_and_its_engine(game):
    assert re.fullmatch("[a-z][a-z0-9]*", game)
    assert GAMES[game].engine.info.id == game
    for message in (GameState, GameOptions, Move):
        assert game in message.DESCRIPTOR.fields_by_name, message.DESCRIPTOR.name


@each_game
def test_the_options_message_has_the_options_of_the_engine(game):
    fields = GameOptions.DESCRIPTOR.fields_by_name[game].message_type.fields_by_name
    variants = GAMES[game].engine.info.variants
    assert set(fields) == {name for variant in variants for name in variant.defaults}


def test_the_engines_and_the_api_have_the_same_end_reasons():
    in_engines = {f"END_REASON_{reason.name}": reason.value for reason in EndReason}
    assert dict(outcome_pb2.EndReason.items()) == {"END_REASON_UNSPECIFIED": 0, **in_engines}


@each_game
def test_a_game_has_a_terminal_board_that_says_how_to_type_a_move(game):
    assert LOOKS[game].notation.startswith("Type ")


def test_each_game_has_a_web_board_that_agrees_with_its_engine():
    boards = javascript(
        """
        const { GAMES } = await import(index);
        return [...GAMES].map(([id, it]) => [id, it.title, !!it.draws, !!it.chance]);
        """,
        index=(WEB / "src/table/games/index.js").as_uri(),
    )
    infos = [hosted.engine.info for hosted in GAMES.values()]
    assert boards == [[it.id, it.name, it.has_agreed_draws, it.has_chance] for it in infos]


@each_game
def test_the_lobby_serves_a_games_art(server, game):
    response = server.http.get(f"/lobby/art/{game}.svg")
    assert response.status_code == 200
    assert ElementTree.fromstring(response.text).tag == "{http://www.w3.org/2000/svg}svg"


@each_game
def test_a_game_has_a_rules_page_and_its_variants_are_in_the_index(game):
    variants = ", ".join(f"`{variant.id}`" for variant in GAMES[game].engine.info.variants)
    assert (ROOT / f"docs/rules/{game}.md").is_file()
    assert f"| [`{game}`]({game}.md) | {variants} |" in (ROOT / "docs/rules/README.md").read_text()


@each_game
def test_a_games_engine_is_held_to_the_contract(game):
    assert "check_playout(" in (ROOT / f"tests/engines/{game}/test_contract.py").read_text()
