"""The benchmark's players, checks and arithmetic. Nothing here asserts a speed."""

import asyncio
import json
import subprocess
import sys
from pathlib import Path

import pytest

from benchmarks.moves import report
from benchmarks.moves.cases import CHECKOUT, COLYSEUS, CPU_ROWS, RELEASE, Case
from benchmarks.moves.games import scripted_game
from benchmarks.moves.players import NotPlayedError, play_match, sign_in
from benchmarks.moves.relay import relay_to
from benchmarks.rig import Cost
from boardhall_cli.loadtest.link import Subscription

ROOT = Path(__file__).parents[2]
GAME = scripted_game(0, 6)
COMPACT = Case("websocket", compact=True)


async def play(server, case, game=GAME):
    url = server.grpc_address if "grpc" in case.transport else server.url
    pair = [await sign_in(case, url) for _ in range(2)]
    try:
        await play_match(case, pair, game)
    finally:
        for link in pair:
            await link.close()


async def test_a_game_that_reaches_another_position_fails_the_run(server):
    with pytest.raises(NotPlayedError, match="the match reached"):
        await play(server, COMPACT, GAME._replace(position=scripted_game(1, 6).position))


async def test_a_move_that_a_player_is_not_sent_fails_the_run(server, monkeypatch):
    receive = Subscription.receive

    def lose_the_third_move(subscription, update):
        if any(event.moved.turn == 3 for event in update.events):
            update.ClearField("events")
        receive(subscription, update)

    monkeypatch.setattr(Subscription, "receive", lose_the_third_move)
    with pytest.raises(NotPlayedError, match=r"was sent \["):
        await play(server, COMPACT)


@pytest.mark.parametrize("name", [name for name, row in CPU_ROWS.items() if row.case.compact])
async def test_a_compact_row_that_gets_whole_matches_fails_the_run(server, monkeypatch, name):
    for module in ("frames", "grpc_links", "rest"):
        where = f"boardhall_cli.loadtest.{module}.watch_request"
        monkeypatch.setattr(where, lambda match_id, compact: {"match_id": match_id})
    with pytest.raises(NotPlayedError, match="0 compact updates"):
        await play(server, CPU_ROWS[name].case)


async def test_the_relay_counts_only_what_the_server_sends(server):
    async with relay_to(server.url) as relay:
        reader, writer = await asyncio.open_connection(*relay.url[len("http://") :].split(":"))
        writer.write(b"GET /v1/games HTTP/1.1\r\nHost: a\r\nConnection: close\r\n\r\n")
        answer = await reader.read()
        writer.close()
    assert b"tictactoe" in answer
    assert relay.bytes_to_clients == len(answer)


def test_a_ratio_is_the_median_of_the_rounds_ratios():
    row = CPU_ROWS["websocket"]
    samples = {
        row.entry(CHECKOUT): [Cost(90, 10), Cost(190, 10), Cost(290, 10)],
        row.entry(RELEASE): [Cost(280, 20), Cost(280, 20), Cost(600, 30)],
        row.entry(COLYSEUS): [Cost(80, 10), Cost(170, 10), Cost(320, 10)],
    }
    text = report.as_markdown(samples, report.compare([row], samples), {})
    assert "| checkout: Binary WebSocket, compact | 200 | 190 | 10 | 100 to 300 |" in text
    assert "| release | 2.10 | 1.50 to 3.00 | at least 2: met |" in text
    assert "| colyseus | 0.90 | 0.90 to 1.10 | at least 1: **missed** |" in text


@pytest.mark.parametrize(("kb", "verdict"), [(25, "met"), (25.1, "**missed**")])
def test_a_size_meets_its_target_up_to_the_limit(kb, verdict):
    text = report.as_markdown({}, [], {"bytes-binary": {CHECKOUT: kb, RELEASE: 57}})
    assert text.endswith(f"| {kb:.1f} | 57.0 | at most 25: {verdict} |")


def test_the_command_measures_and_profiles_the_rows_that_it_is_given(tmp_path):
    flags = "--contenders checkout --rounds 2 --matches 1 --warm-up 1 --cores 64"
    done = subprocess.run(
        [
            *(sys.executable, "-m", "benchmarks.moves", *flags.split()),
            *("--rows", "websocket", "bytes-sdk", "--chart", tmp_path / "cpu.svg"),
            *("--profiler", f"cp /proc/{{pid}}/cmdline {tmp_path}"),
        ],
        cwd=ROOT,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    result = json.loads(done.stdout.splitlines()[-1])
    [rounds] = result["microseconds_in_each_round"].values()
    assert [cost["server"] > 0 and cost["redis"] > 0 for cost in rounds] == [True, True]
    assert result["kb"]["bytes-sdk"][CHECKOUT] > 1
    assert "\0serve\0" in (tmp_path / "cmdline").read_text()
    assert "Binary WebSocket, compact" in (tmp_path / "cpu.svg").read_text()


def test_the_lock_file_of_colyseus_names_no_registry():
    packages = json.loads((ROOT / "benchmarks/colyseus/package-lock.json").read_text())["packages"]
    assert [name for name, package in packages.items() if "resolved" in package] == []
