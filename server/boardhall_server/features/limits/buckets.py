"""Token buckets that replicas share without asking Redis about each call.

A cost is the number of seconds that it takes to refill. The seconds until a bucket is full again
are what its holder "owes".
"""

from time import monotonic

from boardhall_server.errors import ApiError
from boardhall_server.runtime.pacing import together
from boardhall_server.storage.keys import digest
from boardhall_server.storage.redis.client import Redis
from boardhall_server.storage.redis.script import Script

_SPEND = Script(__package__, "spend.lua", durable=False)
# A holder who uses less than this share of the rate on a replica is not reported to Redis.
_SHARE_WORTH_REPORTING = 0.02
# Without this margin, a rounding error could refuse the last call of a full burst.
_SLACK_SECONDS = 1e-5


class _Bucket:
    __slots__ = ("full_time", "unreported")

    def __init__(self) -> None:
        self.full_time = 0.0
        self.unreported = 0.0
        """The cost that Redis has not been told about yet, in seconds."""


class Buckets:
    """One rate limit, with a token bucket for each player, app or address.

    A rate of COUNT/SECONDSs allows COUNT calls at once, and refills evenly over SECONDS.
    """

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
        """Count one call, or raise RATE_LIMITED, using only what this replica knows.

        Other replicas learn of the call after the next `reconcile`.
        """
        now = monotonic()
        bucket = self._buckets.get(holder) or self._add(holder)
        full_time = (bucket.full_time if bucket.full_time > now else now) + self._cost
        if full_time - now > self._most_owed:
            raise self._limited(full_time - now)
        bucket.full_time = full_time
        bucket.unreported += self._cost

    def charge(self, holder: str, calls: float) -> None:
        """Count extra calls for expensive work. It never refuses, and can exceed the limit."""
        bucket = self._buckets.get(holder) or self._add(holder)
        bucket.full_time = max(bucket.full_time, monotonic()) + calls * self._cost
        bucket.unreported += calls * self._cost

    def require_no_debt(self, holder: str) -> None:
        """Raise RATE_LIMITED if `charge` has taken the holder past the limit."""
        bucket = self._buckets.get(holder)
        if bucket and (owed := bucket.full_time - monotonic()) > self._most_owed:
            raise self._limited(owed)

    async def take_exactly(self, holder: str) -> None:
        """Like `take`, but asks Redis, unless its last answer shows that the bucket is empty."""
        bucket = self._buckets.get(holder)
        if bucket and (owed := bucket.full_time - monotonic() + self._cost) > self._most_owed:
            raise self._limited(owed)
        spent, owed = await self._spend(holder, self._cost, self._most_owed * 1000)
        if not spent:
            raise self._limited(owed + self._cost)

    async def reconcile(self) -> None:
        """Report recent calls to Redis, and learn what other replicas have reported."""
        now, reports = monotonic(), []
        for holder, bucket in list(self._buckets.items()):
            if bucket.unreported >= _SHARE_WORTH_REPORTING:
                reports.append(self._spend(holder, bucket.unreported, ""))
            elif bucket.full_time < now:
                del self._buckets[holder]
            bucket.unreported = 0.0
        await together(reports)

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
        # Add a millisecond, because the delay is rounded when it is sent.
        return ApiError("RATE_LIMITED", self._refusal, retry_after=owed - self._most_owed + 0.001)
