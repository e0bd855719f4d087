"""One referee step beside the peers, on the same positions: python -m benchmarks.engines

A step loads a stored state, checks and applies a move, judges the end, lists the replies as text
and stores the result.
"""

import json
import statistics
import time
from collections.abc import Callable, Mapping

from benchmarks.referee_steps import backgammon, chess, draughts
from boardhall_engines import COMPILED

ROUNDS = 9
LEAST_SECONDS = 0.2


def microseconds(contenders: Mapping[str, Callable[[], int]]) -> dict[str, float]:
    """The median CPU time of a step. Contenders take turns, as the machine's speed varies."""
    samples: dict[str, list[float]] = {name: [] for name in contenders}
    for _ in range(ROUNDS):
        for name, run in contenders.items():
            steps, began = 0, time.process_time()
            while (elapsed := time.process_time() - began) < LEAST_SECONDS:
                steps += run()
            samples[name].append(elapsed / steps * 1e6)
    return {name: round(statistics.median(times), 2) for name, times in samples.items()}


def main() -> None:
    print(f"engines: {'compiled' if COMPILED else 'plain Python'}\n")
    print("| game | ours, µs | peer | peer, µs | peer ÷ ours |\n|---|---|---|---|---|")
    results = {}
    for game, module in {"chess": chess, "draughts": draughts, "backgammon": backgammon}.items():
        times = microseconds(module.contenders())
        ours = times["boardhall"]
        for peer, theirs in times.items():
            if peer != "boardhall":
                print(f"| {game} | {ours:.1f} | {peer} | {theirs:.1f} | {theirs / ours:.1f} |")
        early, late = module.early_and_late()
        results[game] = times | microseconds({"move 10": early, "move 400": late})
    print("\n| game | move 10, µs | move 400, µs | ratio |\n|---|---|---|---|")
    for game, times in results.items():
        first, last = times["move 10"], times["move 400"]
        print(f"| {game} | {first:.1f} | {last:.1f} | {last / first:.2f} |")
    print("\n" + json.dumps({"compiled": COMPILED, **results}))


if __name__ == "__main__":
    main()
