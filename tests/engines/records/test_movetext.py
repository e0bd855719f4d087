from datetime import UTC, datetime, timedelta
from random import Random

import pytest

from boardhall_engines.records.model import Heading
from boardhall_engines.records.movetext import Dialect, split_games
from boardhall_engines.records.writing import clock_comment, time_control_tags, write_game

NUMBERED = Dialect(r"[0-9]{1,2}(?:[-x] ?[0-9]{1,2}){1,20}", r"[012]-[012]|1/2-1/2|\*", "[a-h]{2}")
NEXT = '\n\n[Event "next"]\n1. 9-14 {fine} *'


def games(text):
    return list(split_games(text, NUMBERED))


def lines_of_play(text):
    return [" ".join(move.text for move in game.moves) for game in games(text)]


def test_moves_that_look_like_results_are_moves():
    (game,) = games("1. 1-6 10-1 2. 1-10 2-11 3. 1- 7 11-1 1-1")
    assert [move.text for move in game.moves] == ["1-6", "10-1", "1-10", "2-11", "1- 7", "11-1"]
    assert game.result == "1-1"


@pytest.mark.parametrize(
    "text",
    [
        "1. 32-28 18-23 2. 38-32 2-0",
        "32-28 18-23 38-32",
        "1 32-28 18-23 2 38-32 *",
        "1.32-28 1...18-23 2.38-32*",
        "1. 32-28 18-23 2. 38-32 2 0",
        "1. 32-28 18-23 2. 38-32 de Groot gave up on his 3. move",
        "1. 32-28 18-23 2. 38-32 Drawn",
        "1. ... 32-28 2. 18-23 2… 38-32",
        "{a (b} 1. 32-28! $1 {2-0\n\n33-29} 18-23?! (1... 19-23 (1-1) {)}) 2. 38-32 +- ; 1-6",
        "% 1. 11-15\n1. 32-28, 18-23 N 2. 38-32 [%clk 0:01:00] White wins in 3rd round",
        "Club games (2024 {draft\n10-12 May 2024\n1. Introduction\n\n1. 32-28 18-23 2. 38-32 2-0",
        '[A "b"] {note}\n[C "d"]\n\n[E "f"]\n1. 32-28\n\n18-23 2. 38-32 2-0 (2. 37-32\n9-14) End.',
        '[A "b"]\n1. 32-28 {as in\n[Event "quoted"]\n1. 33-29} 18-23 2. 38-32',
    ],
)
def test_only_the_main_line_is_kept(text):
    assert lines_of_play(text) == ["32-28 18-23 38-32"]
    assert games(text)[0].fault is None


@pytest.mark.parametrize(
    ("text", "play"),
    [
        ("1. 32-28 18-230 *", "32-28 18-230"),
        ("1. 32-28 oops 2. 38-32 *", "32-28 oops 38-32"),
        ("1. 32-28 18-23 2. oops *", "32-28 18-23 oops"),
        ("1. 320-28 *", "320-28"),
        ("1. 32-28 oops 2. again *", "32-28 oops again"),
        ("1. 32-28 hg *", "32-28 hg"),
        ("1. 32-28 hg!", "32-28 hg!"),
        ("1. 32-28 19-23 2. 28 19 *", "32-28 19-23 28"),
        ("1. 32-28 19 23", "32-28 23"),
    ],
)
def test_a_mistyped_move_is_passed_on_to_be_refused(text, play):
    assert lines_of_play(text) == [play]


def test_games_are_told_apart_without_results_tags_or_blank_lines():
    text = '[Event "a"]\n[Event "b"]\n1. 32-28\n[Event "c"] 1. 33-29 0-2[Event "d"] * 1. 31-27 *'
    assert [game.tag("event") for game in games(text)] == ["a", "b", "c", "d", ""]
    assert lines_of_play(text) == ["", "32-28", "33-29", "", "31-27"]


def test_games_tags_and_moves_know_their_lines():
    (game,) = games('Title\r\n\r\n[A "b"]\r\n[FEN "c"]\r\n1. 32-28 {\r\n}\r\n18-23')
    assert (game.line, game.line_of("fen"), [move.line for move in game.moves]) == (3, 4, [5, 7])


@pytest.mark.parametrize(
    ("written", "value"),
    [
        (r'[A "say \"hi\" \\ [x]"]', 'say "hi" \\ [x]'),
        ('[A "the "Rock" Smith"]', 'the "Rock" Smith'),
        ('[ A  "open]', "open"),
        ('[A "no bracket"', "no bracket"),
        ("[A “curly”]", "curly"),
        ('[A "C:\\games\\"]', "C:\\games\\"),
    ],
)
def test_tags_are_read_as_programs_write_them(written, value):
    (game,) = games(f'{written}\n[B "c"]\n*')
    assert game.tags == {"A": value, "B": "c"}


@pytest.mark.parametrize(
    ("flaw", "reason", "cause"),
    [
        ("{never closed 18-23", "MALFORMED_RECORD", "comment"),
        ("(1. 33-29 *", "MALFORMED_RECORD", "variation"),
        ("(" * 201 + ")" * 201 + " 18-23", "TOO_LARGE", "200"),
    ],
)
def test_a_flaw_is_named_and_the_next_game_is_read(flaw, reason, cause):
    bad, good = games(f'[Event "bad"]\n1. 32-28\n{flaw}{NEXT}')
    assert (bad.fault.line, bad.fault.reason, len(bad.moves)) == (3, reason, 1)
    assert cause in bad.fault.message
    assert (good.tags, len(good.moves), good.fault) == ({"Event": "next"}, 1, None)


def test_variations_may_be_200_deep():
    assert lines_of_play("1. 32-28 " + "(" * 200 + ")" * 200 + " 18-23") == ["32-28 18-23"]


@pytest.mark.parametrize("text", ["", " \n", "Dear Sir,\nno games today."])
def test_text_without_a_game_says_so(text):
    assert [game.fault.reason for game in games(text)] == ["MALFORMED_RECORD"]


@pytest.mark.parametrize(
    "unit", ["{", "(", "[", '[a "', "[a “b”] ", '\n[a "b"]{', "1", "1 ", "1-", " ", "\n", "a ", "!"]
)
def test_long_runs_of_one_token_are_read_through(unit):
    assert lines_of_play("1. 32-28 " + unit * 20_000 + "} *" + NEXT)[-1] == "9-14"


def test_any_text_splits_into_games_with_rising_lines():
    random = Random(2)
    parts = [*'{}()[]";%$\\\n\n .*1-x', '[A "b"]', "1. ", "32-28 ", "2-0", "word"]
    for _ in range(2000):
        text = "".join(random.choices(parts, k=random.randrange(30)))
        lines = [at.line for game in games(text) for at in (game, *game.moves)]
        assert lines == sorted(lines)
        assert 1 <= lines[0] <= lines[-1] <= 1 + text.count("\n")


def test_a_written_game_reads_back_with_each_tag_on_one_line():
    text = write_game({"White": 'a "b" \\ ]\r\n[Black "c"]'}, [*["1. 32-28"] * 30, "*"])
    (game,) = games(text)
    assert game.tags == {"White": 'a "b" \\ ] [Black "c"]'}
    assert len(game.moves) == 30
    assert max(map(len, text.splitlines())) <= 79


@pytest.mark.parametrize(
    ("seconds", "clock"), [(298.37, "0:04:58.3"), (90_000, "25:00:00"), (-1, "0:00:00")]
)
def test_clock_comments_are_cut_to_tenths(seconds, clock):
    assert clock_comment(timedelta(seconds=seconds)) == f"{{[%clk {clock}]}}"


@pytest.mark.parametrize(
    ("times", "tags"),
    [
        ({}, {"TimeControl": "-"}),
        (
            {"initial_time": 300, "increment": 0.5},
            {"TimeControl": "300+1", "ExactTimeControl": "300+0.5"},
        ),
        ({"initial_time": 0.1}, {"TimeControl": "1", "ExactTimeControl": "0.1"}),
        ({"time_per_move": 2.25}, {"TimeControl": "1/3", "ExactTimeControl": "1/2.25"}),
        ({"initial_time": 600, "delay": 5}, {"TimeControl": "600", "TimeDelay": "5"}),
        ({"time_per_move": 86_400}, {"TimeControl": "1/86400"}),
    ],
)
def test_time_controls_are_written_in_whole_seconds(times, tags):
    spans = {name: timedelta(seconds=seconds) for name, seconds in times.items()}
    assert time_control_tags(Heading("m", (), datetime(2024, 1, 1, tzinfo=UTC), **spans)) == tags


def test_move_one_after_a_blank_line_begins_a_game_that_has_no_tags():
    text = "1. 32-28 18-23 2. 38-32\n\n1. 33-29 19-23\n\n1. 31-27"
    assert lines_of_play(text) == ["32-28 18-23 38-32", "33-29 19-23", "31-27"]
    assert [game.line for game in games(text)] == [1, 3, 5]


@pytest.mark.parametrize("rest", ["(\n\n1. 33-29) 2. 38-32", "\n\n1... 38-32", "\n1. 38-32"])
def test_any_other_move_one_belongs_to_the_same_game(rest):
    assert lines_of_play(f"1. 32-28 18-23 {rest}") == ["32-28 18-23 38-32"]


def test_a_last_move_that_is_the_score_in_the_result_tag_is_the_result():
    (game,) = games('[Result "12-8"]\n1. 12-8 18-23 12-8')
    assert ([move.text for move in game.moves], game.result) == (["12-8", "18-23"], "12-8")
