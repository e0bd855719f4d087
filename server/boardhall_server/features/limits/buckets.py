"""Token buckets that replicas share without asking Redis about each call.

A bucket is one number: the time at which it will be full again.
"""

import asyncio
from time import monotonic

from boardhall_server.errors import ApiError
from boardhall_server.storage.keys import digest
from boardhall_server.storage.redis.client import Redis
from boardhall_server.storage.redis.script import Script

_SPEND = Script(__package__, "spend.lua", durable=False)
# Those who use less than this share of their rate on a replica cost Redis nothing.
_SHARE_WORTH_REPORTING = 0.02
# So that rounding never costs the last call of a burst.
_SLACK_SECONDS = 1e-5


class _Bucket:
    __slots__ = ("full_time", "unreported")

    def __init__(self) -> None:
        self.full_time = 0.0
        self.unreported = 0.0
        """In seconds of refill, like every cost."""


class Buckets:
    """One bucket for each holder: `count` calls at once, refilled evenly over `seconds`."""

    def __init__(self, redis: Redis, kind: str, rate: str) -> None:
        """`kind` says what is counted, in the plural. `rate` is COUNT/SECONDSs."""
        count, _, seconds = rate.removesuffix("s").partition("/")
        self._redis = redis
        self._kind = kind
        self._refusal = f"too many {kind}: the limit is {count} in {seconds} s"
        self._cost = int(seconds) / int(count)
        self._most_owed = int(seconds) + _SLACK_SECONDS
        self._buckets: dict[str, _Bucket] = {}

    def take(self, holder: str) -> None:
        """By what this replica knows. The others hear of it at the next `reconcile`."""
        now = monotonic()
        bucket = self._buckets.get(holder) or self._add(holder)
        full_time = (bucket.full_time if bucket.full_time > now else now) + self._cost
        if full_time - now > self._most_owed:
            raise self._limited(full_time - now)
        bucket.full_time = full_time
        bucket.unreported += self._cost

    def charge(self, holder: str, calls: int) -> None:
        """For work that turns out to be worth more than one call. It can leave a debt."""
        bucket = self._buckets.get(holder) or self._add(holder)
        bucket.full_time = max(bucket.full_time, monotonic()) + calls * self._cost
        bucket.unreported += calls * self._cost

    async def take_exactly(self, holder: str) -> None:
        """Asks Redis, unless its last answer already rules the call out."""
        bucket = self._buckets.get(holder)
        if bucket and (owed := bucket.full_time - monotonic() + self._cost) > self._most_owed:
            raise self._limited(owed)
        spent, owed = await self._spend(holder, self._cost, self._most_owed * 1000)
        if not spent:
            raise self._limited(owed + self._cost)

    async def reconcile(self) -> None:
        now, reports = monotonic(), []
        for holder, bucket in list(self._buckets.items()):
            if bucket.unreported >= _SHARE_WORTH_REPORTING:
                reports.append(self._spend(holder, bucket.unreported, ""))
            elif bucket.full_time < now:
                del self._buckets[holder]
            bucket.unreported = 0
        await asyncio.gather(*reports)

    async def _spend(self, holder: str, cost: float, most: float | str) -> tuple[bool, float]:
        shard, key = self._redis.keys.bucket(digest(f"{self._kind}:{holder}"))
        spent, reply = await self._redis.run(_SPEND, shard, (key,), (cost * 1000, most))
        owed = float(reply) / 1000
        bucket = self._buckets.get(holder) or self._add(holder)
        bucket.full_time = max(bucket.full_time, monotonic() + owed + bucket.unreported)
        return bool(spent), owed

    def _add(self, holder: str) -> _Bucket:
        self._buckets[holder] = bucket = _Bucket()
        return bucket

    def _limited(self, owed: float) -> ApiError:
        # A millisecond more, since the delay is rounded on its way out.
        return ApiError("RATE_LIMITED", self._refusal, retry_after=owed - self._most_owed + 0.001)
