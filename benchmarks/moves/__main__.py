"""CPU of the server and Redis for a move of timed chess: python -m benchmarks.moves

Both players subscribe, and each moves when its own stream shows its turn. Every contender plays the
same 80-ply games, 50 at a time. Creating, joining, subscribing and resigning are part of the cost.
It needs Linux, redis-server, and Node with npm. It starts all that it measures, on loopback.
"""

import argparse
import json
import os
import shlex
import sys
from collections.abc import Sequence
from pathlib import Path

import uvloop

from benchmarks.moves import report
from benchmarks.moves.cases import CASES
from benchmarks.moves.chart import bar_chart
from benchmarks.moves.contenders import Work, install_colyseus, measure_boardhall, measure_colyseus
from benchmarks.moves.games import scripted_game
from benchmarks.moves.installs import Install, release_like
from benchmarks.moves.report import CHECKOUT, COLYSEUS, CONTENDERS, RELEASE, Entry
from benchmarks.rig import AT_ONCE, Cost


def choose_entries(contenders: Sequence[str], cases: Sequence[str]) -> list[Entry]:
    """Entries that are compared run close together, because the machine's speed drifts."""
    entries = [Entry(COLYSEUS)]
    for name in cases:
        entries += [Entry(RELEASE, CASES[name].on_release()), Entry(CHECKOUT, CASES[name])]
    return [entry for entry in dict.fromkeys(entries) if entry.contender in contenders]


async def measure(
    entries: list[Entry], commands: dict[str, Sequence[str]], work: Work, rounds: int
) -> dict[Entry, list[Cost]]:
    samples: dict[Entry, list[Cost]] = {entry: [] for entry in entries}
    for number in range(rounds):
        # Every second round runs backwards, so that no contender is always first.
        for entry in entries[::-1] if number % 2 else entries:
            print(f"round {number + 1}, {entry.title}", file=sys.stderr)
            if entry.case is None:
                cost = await measure_colyseus(work)
            else:
                cost = await measure_boardhall(commands[entry.contender], entry.case, work)
            print(f"  {report.as_text(cost)} µs", file=sys.stderr)
            samples[entry].append(cost)
    return samples


def positive(text: str) -> int:
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


def read_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.moves", description=__doc__)
    add = parser.add_argument
    add("--cases", nargs="+", choices=CASES, default=list(CASES))
    add("--contenders", nargs="+", choices=CONTENDERS, default=CONTENDERS)
    add("--rounds", type=positive, default=3)
    add("--matches", type=positive, default=200, help="measured in each round")
    add("--warm-up", type=positive, default=AT_ONCE, help="matches played before those")
    add("--cores", type=positive, default=1, help="shared by the server, Redis and the players")
    add("--python", default=sys.executable, help="of the environment that has this checkout")
    add("--release-python", help="of an environment that has the release; by default one is made")
    add(
        "--command",
        type=shlex.split,
        help="run this checkout's server with this in place of `boardhall`, for a profile. "
        "It inherits the environment, and runs in a temporary folder",
    )
    add("--chart", type=Path, help="an SVG file to write")
    arguments = parser.parse_args()
    if arguments.command and RELEASE in arguments.contenders:
        parser.error("--command cannot be checked against the release: give --contenders checkout")
    return arguments


def main() -> None:
    arguments = read_arguments()
    checkout = Install.of(arguments.python)
    commands = {CHECKOUT: arguments.command or checkout.command}
    setup = {CHECKOUT: shlex.join(arguments.command) if arguments.command else checkout.describe()}
    if RELEASE in arguments.contenders:
        release = release_like(checkout, arguments.release_python)
        commands[RELEASE], setup[RELEASE] = release.command, release.describe()
    if COLYSEUS in arguments.contenders:
        setup[COLYSEUS] = install_colyseus()

    # Every process that starts from here on inherits these cores.
    cores = sorted(os.sched_getaffinity(0))[-arguments.cores :]
    os.sched_setaffinity(0, cores)
    setup["run"] = f"{arguments.matches} matches, {arguments.rounds} rounds, on cores {cores}"
    for name, text in setup.items():
        print(f"- {name}: {text}", flush=True)

    games = [scripted_game(seed) for seed in range(arguments.matches + arguments.warm_up)]
    work = Work(warm_up=games[arguments.matches :], measured=games[: arguments.matches])
    entries = choose_entries(arguments.contenders, arguments.cases)
    samples = uvloop.run(measure(entries, commands, work, arguments.rounds))
    costs = report.medians(samples)
    print(f"\n{report.as_table(report.compare(costs))}\n")
    print(json.dumps({"setup": setup, **report.as_json(samples)}))
    if arguments.chart:
        arguments.chart.write_text(bar_chart(costs))


if __name__ == "__main__":
    main()
