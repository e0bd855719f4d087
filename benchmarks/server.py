"""What each game, a second replica and watchers cost: python -m benchmarks.server

It needs Linux and redis-server. It starts all that it measures, on loopback, and ends with one line
of JSON. Creating, joining and subscribing to matches are part of the cost of a move.
"""

import argparse
import json
import resource
import sys
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

import uvloop

from benchmarks import capacity
from benchmarks.rig import AT_ONCE, Cost, Rig, median_cost, start_rig
from boardhall_engines import COMPILED
from boardhall_server.games.registry import GAMES

TRANSPORTS = ("websocket", "websocket-json", "grpc-play", "rest", "grpc")
TWO_REPLICAS = "websocket chess, two replicas"


async def cost_of_moves(rig: Rig, transport: str, game: str, seconds: float) -> Cost:
    """Random, untimed matches in compact play, with both players subscribed."""
    plan = {"game": game, "matches": AT_ONCE, "seconds": seconds, "subscribe": True}
    return (await rig.play(transport, warmup=0.5, **plan))[0]


async def measure_games(rounds: int, seconds: float) -> dict[str, Cost]:
    """The median of the rounds, for each transport and game."""
    turns = [(1, {f"{t} {game}": (t, game) for game in GAMES}) for t in TRANSPORTS]
    turns.insert(1, (2, {TWO_REPLICAS: ("websocket", "chess")}))
    samples: dict[str, list[Cost]] = {}
    for number in range(rounds):
        for replicas, cases in turns:
            with start_rig(replicas) as rig:
                await cost_of_moves(rig, "websocket", "tictactoe", 0.5)
                for name, case in cases.items():
                    cost = await cost_of_moves(rig, *case, seconds)
                    print(f"round {number + 1}: {name}: {cost.total:.0f} µs", file=sys.stderr)
                    samples.setdefault(name, []).append(cost)
    return {name: median_cost(costs) for name, costs in samples.items()}


def print_costs(costs: dict[str, Cost]) -> None:
    print("| µs a move: replica + Redis |", " | ".join(GAMES), "|\n|" + "---|" * (1 + len(GAMES)))
    for transport in TRANSPORTS:
        row = [costs[f"{transport} {game}"] for game in GAMES]
        print(f"| {transport} |", " | ".join(f"{c.server:.0f} + {c.redis:.0f}" for c in row), "|")
    split = costs[TWO_REPLICAS]
    print(f"\n{TWO_REPLICAS}: {split.server:.0f} + {split.redis:.0f} µs\n")


async def run(arguments: argparse.Namespace) -> dict[str, Any]:
    rounds, seconds = arguments.rounds, arguments.seconds
    result: dict[str, Any] = {"compiled": COMPILED}
    if "games" in arguments.parts:
        costs = await measure_games(rounds, seconds)
        print_costs(costs)
        result["two replicas, over one"] = (
            costs[TWO_REPLICAS].total / costs["websocket chess"].total
        )
        result["microseconds"] = {n: [round(c.server), round(c.redis)] for n, c in costs.items()}
    parts: dict[str, Callable[[], Awaitable[Any]]] = {
        "spectators": capacity.spectators,
        "idle": capacity.idle_sockets,
        "memory": capacity.stored_match,
        "stored": partial(capacity.many_stored, rounds + 2, seconds),
        "latency": partial(capacity.latency_with_bots, seconds),
    }
    for name, measure in parts.items():
        if name in arguments.parts:
            print(f"measuring: {name}", file=sys.stderr)
            result[name] = await measure()
    return result


def _rounded(value: Any) -> Any:
    if isinstance(value, dict):
        return {name: _rounded(each) for name, each in value.items()}
    return round(value, 2) if isinstance(value, float) else value


def main() -> None:
    parts = ["games", "spectators", "idle", "memory", "stored", "latency"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--parts", nargs="+", choices=parts, default=parts)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--seconds", type=float, default=3, help="of each measured window")
    arguments = parser.parse_args()
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    result = _rounded(uvloop.run(run(arguments)))
    for name, value in result.items():
        if name != "microseconds":
            print(f"{name}: {value}")
    print(json.dumps(result))


if __name__ == "__main__":
    main()
