import asyncio
import contextlib
import io
import os
import pty
import re
import select
import signal
import subprocess
import sys

import pytest
from google.protobuf.json_format import ParseDict
from rich.console import Console
from rich.text import Text

from boardhall.v1.match_pb2 import Match
from boardhall_cli.terminal.screen import Screen
from boardhall_server.features.players.record_pb2 import PlayerRecord
from boardhall_server.games.registry import GAMES
from boardhall_server.settings import StoreSettings
from boardhall_server.storage.stamps import Stored, next_stamp
from boardhall_server.storage.storage import open_storage
from tests.api import guest, play, start_match
from tests.forks import run_boardhall
from tests.servers import eventually, free_port

PLAY = [sys.executable, "-W", "error", "-m", "boardhall_cli", "play"]
COLOURLESS = {name: value for name, value in os.environ.items() if "COLOR" not in name}


def piped(url, words, lines="", **options):
    command = ["play", "--url", url, *words.split()]
    return run_boardhall(*command, lines=lines, timeout=150, env=COLOURLESS, **options)


class Terminal:
    def __init__(self, process, descriptor):
        self.process = process
        self.raw = b""
        self._descriptor = descriptor
        self._seen = 0

    def type(self, line):
        os.write(self._descriptor, f"{line}\n".encode())

    def expect(self, pattern):
        def look():
            while select.select([self._descriptor], [], [], 0)[0]:
                self.raw += os.read(self._descriptor, 65536)
            text = re.sub(r"\x1b\[[0-9;]*[mK]", "", self.raw.decode(errors="ignore"))
            return re.compile(pattern).search(text, self._seen)

        found = eventually(look, 60)
        self._seen = found.end()
        return found


@contextlib.contextmanager
def terminal(server, *words):
    ours, theirs = pty.openpty()
    process = subprocess.Popen(
        [*PLAY, "--url", server.url, *words],
        stdin=theirs,
        stdout=theirs,
        stderr=theirs,
        env=COLOURLESS | {"TERM": "xterm-256color", "COLUMNS": "100"},
    )
    try:
        yield Terminal(process, ours)
    finally:
        process.kill()
        process.wait()
        os.close(ours)
        os.close(theirs)


def drawn(view, width=80, **options):
    console = Console(file=io.StringIO(), width=width, **{"color_system": None} | options)
    Screen(console).draw(ParseDict(view, Match()))
    return console.file.getvalue()


@pytest.mark.parametrize("game", GAMES)
def test_each_game_is_played_to_its_end_from_piped_input(server, game):
    done = piped(server.url, f"{game} --level 1", "random\n" * 3000)
    assert (done.returncode, done.stderr) == (0, "")
    assert re.fullmatch(r"(.* won|It is a draw) \(.*\)\.", done.stdout.splitlines()[-1])
    assert "\x1b" not in done.stdout


def test_commands_work_and_refusals_are_in_the_servers_words(server, tmp_path):
    lines = "e5\nmoves\nhelp\naccept\nclaim\ne4\ndraw\nsave\nsave\ntakeback\nboard\nresign\n"
    done = piped(server.url, "chess --side white --clock 5+3 --level 1", lines, cwd=tmp_path)
    expected = [
        "your move (5:00)> e5\nRefused: the pawn on e2 cannot move to e5.",
        "g1f3",
        "give up the match",
        "Nobody has made you an offer.",
        "claim\nRefused: ",
        "You played e4.",
        "declined the draw.",
        "Saved as chess.pgn.",
        "Cannot write chess.pgn: File exists.",
        "2 moves were taken back.",
        "Bot (level 1) won (by resignation).",
    ]
    assert re.search(".*".join(map(re.escape, expected)), done.stdout, re.DOTALL), done.stdout
    assert '[TimeControl "300+3"]' in (tmp_path / "chess.pgn").read_text()


def test_two_friends_play_by_invite_code_and_have_a_rematch(server):
    with terminal(server, "tictactoe", "--invite", "--side=o", "--name=Ann") as ann:
        code = ann.expect(r"--join (\w+)")[1]
        with terminal(server, "--join", code.lower(), "--name=Bob") as bob:
            ann.expect("▶ Bob")
            ann.type("5")
            ann.expect("It is not your turn.")
            for player, square in zip([bob, ann, bob, ann, bob], "14253", strict=True):
                player.expect("your move>")
                player.type(square)
            bob.expect(r"You won \(three in a row\)")
            ann.expect("Bob won")
            ann.type("rematch")
            bob.expect("Ann offered a rematch")
            bob.type("accept")
            ann.expect("your move>")
            ann.process.send_signal(signal.SIGINT)
            bob.expect("The match was called off. Ann aborted it.")
            assert (ann.process.wait(30), bob.process.wait(30)) == (130, 0)


def test_a_player_is_told_when_an_opponent_who_left_can_be_counted_out(server):
    host = guest(server, "Ann")
    clock = {"initial": "1800s"}
    match = host.post("matches", game="tictactoe", fixedSeats=True, timeControl=clock)
    with terminal(server, "--join", match["inviteCode"]) as player:
        player.expect("waiting>")
        with host.watch(match) as updates:
            next(updates)
            host.move(match, "b2")
        player.expect(r"Unless Ann is back in 1\d\d s, you can type `claimwin`")
        player.type("claimwin")
        player.expect(r"Refused: the seat that has left has \d+ s to come back")


async def store_name(server, player, name):
    """The API refuses some names that the last release stored."""
    async with open_storage(StoreSettings(**server.store)) as storage:
        app_shard = storage.keys.app_shard("default", player)
        record = PlayerRecord(id=player, display_name=name, create_time=1)
        value = Stored(next_stamp(), record).value()
        await storage.redis.call(app_shard.shard, "SET", app_shard.player(player), value)


def test_a_name_is_never_markup_or_an_escape_and_quitting_resigns(server):
    host = guest(server)
    asyncio.run(store_name(server, host.id, "[/x][red]\x1b]0;owned\x07\u202eEve"))
    match = host.post("matches", game="tictactoe", fixedSeats=True)
    with terminal(server, "--join", match["inviteCode"]) as player:
        player.expect("waiting>")
        host.move(match, "b2")
        player.expect(re.escape("[/x][red]�]0;owned��Eve played b2."))
        player.type("a1")
        player.expect("You played a1")
        player.type("quit")
        player.expect("You left, and so resigned.")
        assert not re.search("\x1b]|\x07|\u202e", player.raw.decode())
    assert host.match(match)["outcome"]["reason"] == "END_REASON_RESIGNATION"


def test_a_joiner_is_told_of_a_set_up_position_and_of_barred_offers(server):
    terms = {"position": ".../.x./...", "allowedOffers": {"takeback": False, "rematch": False}}
    match = guest(server).post("matches", game="tictactoe", fixedSeats=True, **terms)
    said = piped(server.url, f"--join {match['inviteCode']}", "resign\n").stdout
    assert "chose its starting position" in said
    assert "allows no takeback and no rematch." in said


def test_a_missing_server_is_explained():
    done = piped(f"127.0.0.1:{free_port()}", "chess")
    assert done.returncode == 2
    assert "Start one with `boardhall serve`" in done.stderr


@pytest.mark.parametrize(
    ("words", "saying"),
    [
        ("", "name a game"),
        ("go", "there is no game 'go'"),
        ("chess --variant atomic", "it has standard, chess960"),
        ("chess --clock fast", "--clock: 'fast' is not like"),
        ("chess --side red", "--side: chess has white, black"),
        ("chess --invite --level 3", "give one of them"),
        ("--join NOSUCHCODE", "invite code"),
    ],
)
def test_a_wrong_argument_is_named(server, words, saying):
    done = piped(server.url, words)
    assert done.returncode == 2
    assert saying in done.stderr


def test_a_bot_account_is_marked(server):
    bot, person = guest(server, "Deep", bot=True), guest(server)
    code = bot.post("matches", game="chess")["inviteCode"]
    assert "[bot] Deep" in drawn(person.post("matches:join", inviteCode=code))


def test_a_chess_player_sees_their_own_side_at_the_bottom(server):
    match, players = start_match(server, "chess")
    play(match, players, "e4")
    white, black = (drawn(player.match(match)).strip().splitlines() for player in players)
    assert white[4].startswith("4  ·  ·  ·  ·  P  ·  ·  · ")
    assert white[7].startswith("1  R  N  B  Q  K  B  N  R ")
    assert black[3].startswith("4  ·  ·  ·  P  ·  ·  ·  · ")
    assert black[7].startswith("8  r  n  b  k  q  b  n  r ")


def test_a_draughts_piece_stands_under_the_number_of_its_square(server):
    match, players = start_match(server, "draughts", position="B:W21,K30:B1,K14")
    for player in players:
        lines = [line[:40] for line in drawn(player.match(match)).splitlines()[1:17]]
        found = {
            int(upper[piece.start() - 2 :].split()[0]): piece[0]
            for upper, lower in zip(lines[::2], lines[1::2], strict=True)
            for piece in re.finditer("[bwBW]", lower)
        }
        assert found == {21: "w", 30: "W", 1: "b", 14: "B"}


def test_each_backgammon_player_has_five_checkers_on_their_own_six_point(server):
    match, players = start_match(server, "backgammon")
    for player, own in zip(players, "XO", strict=True):
        lines = drawn(player.match(match)).splitlines()[1:14]
        six, twenty_four = lines[-1].index(" 6 ") + 1, lines[0].index("24") + 1
        assert "".join(line[six] for line in lines[7:12]) == own * 5
        assert "".join(line[twenty_four] for line in lines[1:6]) == own * 2 + "···"


def test_dominoes_shows_the_chain_and_the_viewers_hand_alone(server):
    match, players = start_match(server, "dominoes")
    leader = players[match["activeSeats"][0]]
    lead = leader.match(match)["legalMoves"][0]
    view = leader.move(match, lead)
    hand = [f"{tile['high']}-{tile['low']}" for tile in view["state"]["dominoes"]["hand"]]
    assert ["-".join(tile) for tile in re.findall(r"│(\d)│(\d)│", drawn(view))] == [lead, *hand]


@pytest.mark.parametrize("game", GAMES)
def test_a_coloured_board_fits_a_narrow_terminal_uncut(server, game):
    match, players = start_match(server, game)
    text = drawn(players[1].match(match), 50, color_system="256", force_terminal=True)
    assert "\x1b[" in text
    assert "…" not in text
    assert max(Text.from_ansi(line).cell_len for line in text.splitlines()) <= 50


def test_house_rules_are_given_as_options(server):
    words = "backgammon --option beavers --option jacoby=true --option points=0"
    shown = piped(server.url, words, "quit\n").stdout
    assert "Jacoby rule" in shown
    assert "Beavers allowed" in shown
    for option, cause in [("beaver", "has points, cube, jacoby"), ("points=x", "'points=x'")]:
        assert cause in piped(server.url, f"backgammon --option {option}").stderr
