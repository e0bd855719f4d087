import asyncio

import pytest

from boardhall_server.errors import ApiError
from boardhall_server.features.limits import buckets
from boardhall_server.features.limits.buckets import Buckets


@pytest.fixture
def clock(monkeypatch):
    now = [1000.0]
    monkeypatch.setattr(buckets, "monotonic", lambda: now[0])
    return now


def taken(bucket, holder="ada", tries=1000):
    for count in range(tries):
        try:
            bucket.take(holder)
        except ApiError:
            return count
    return tries


def test_burst_is_the_count_and_then_calls_come_at_the_rate(clock):
    bucket = Buckets(None, "calls", "30/3s")
    assert (taken(bucket), taken(bucket, "bo")) == (30, 30)
    clock[0] += 1
    assert taken(bucket) == 10
    clock[0] += 100
    assert taken(bucket) == 30


def test_caller_who_waits_the_retry_delay_is_let_in(clock):
    bucket = Buckets(None, "calls", "7/60s")
    taken(bucket)
    with pytest.raises(ApiError, match="7 in 60 s") as caught:
        bucket.take("ada")
    clock[0] += caught.value.retry_after - 0.01
    assert taken(bucket) == 0
    clock[0] += 0.01
    assert taken(bucket) == 1


def test_costly_call_leaves_a_debt(clock):
    bucket = Buckets(None, "calls", "10/1s")
    bucket.charge("ada", 30)
    clock[0] += 2
    assert taken(bucket) == 0
    clock[0] += 0.5
    assert taken(bucket) == 5


async def test_replicas_share_a_bucket_once_they_have_reconciled(storage):
    here, there = (Buckets(storage.redis, "calls", "100/86400s") for _ in range(2))
    assert (taken(here, tries=60), taken(there, tries=10)) == (60, 10)
    await here.reconcile()
    await there.reconcile()
    assert taken(there) == 30


async def test_exact_bucket_lets_no_extra_call_through_a_race(storage):
    replicas = [Buckets(storage.redis, "calls", "25/86400s") for _ in range(4)]
    calls = [replica.take_exactly("ada") for replica in replicas * 20]
    assert (await asyncio.gather(*calls, return_exceptions=True)).count(None) == 25


async def test_light_caller_costs_redis_nothing_and_is_soon_forgotten(clock):
    bucket = Buckets(None, "calls", "1200/4s")
    taken(bucket, tries=5)
    clock[0] += 1
    await bucket.reconcile()
    assert not bucket._buckets
