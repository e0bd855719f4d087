"""How late timeouts land with 10,000 clocks running: python -m benchmarks.clocks

All are running before the first runs out, and they then run out over 20 s. Lateness
is from when a flag is due, after its wait for lag, to the time of the commit that ended the match.
"""

import asyncio
import statistics
import time
from typing import Any

import redis
import uvloop

from benchmarks.rig import for_each, move, start_match, start_rig
from boardhall_server.features.matches.store.record_pb2 import MatchRecord
from boardhall_server.storage.stamps import STAMP_SIZE

CLOCKS = 10_000
SECONDS_TO_SET_UP = 30
SECONDS_TO_RUN_OUT = 20


def flag_waits(url: str) -> dict[str, int]:
    """By match id. The API does not show a seat's lag quota, so it is read from Redis."""
    with redis.Redis.from_url(url) as store:
        values: Any = store.mget(list(store.scan_iter("*:match:*", 10_000, "string")))
    records = [MatchRecord.FromString(value[STAMP_SIZE:]) for value in values]
    return {record.origin.id: record.lag_quotas[record.to_act] for record in records}


async def measure() -> list[int]:
    with start_rig() as rig:
        links = await rig.sign_in(200)
        first_deadline = time.time() + SECONDS_TO_SET_UP
        running, lateness = [], []

        async def start(number: int) -> None:
            first, second = links[number % 100], links[100 + number % 100]
            left = first_deadline + SECONDS_TO_RUN_OUT * number / CLOCKS - time.time()
            clock = {"initial": {"seconds": int(left), "nanos": int(left % 1 * 1e9)}}
            match = await start_match(first, second, game="tictactoe", time_control=clock)
            await move(first, match.id, "a1")
            running.append((first, await move(second, match.id, "b2")))

        async def read(entry: tuple) -> None:
            link, before = entry
            after = await link.call("get_match", {"match_id": before.id})
            assert after.HasField("end_time"), "a match is still running"
            due = before.deadline_time.ToMilliseconds() + waits[before.id]
            lateness.append(after.end_time.ToMilliseconds() - due)

        await for_each(range(CLOCKS), start)
        assert time.time() < first_deadline, "the first clock ran out before the last had started"
        await asyncio.sleep(first_deadline + SECONDS_TO_RUN_OUT + 3 - time.time())
        waits = flag_waits(rig.redis.url)
        await for_each(running, read)
        await for_each(links, lambda link: link.close())
    return lateness


def main() -> None:
    lateness = uvloop.run(measure())
    p99 = statistics.quantiles(lateness, n=100)[-1]
    within = sum(each <= 250 for each in lateness) / len(lateness)
    print(
        f"{len(lateness):,} timeouts: median {statistics.median(lateness):.0f} ms, "
        f"p99 {p99:.0f} ms, latest {max(lateness)} ms; {within:.2%} within 250 ms"
    )


if __name__ == "__main__":
    main()
