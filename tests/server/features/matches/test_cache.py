from itertools import count

from boardhall.v1.match_service_pb2 import WatchMatchRequest
from boardhall_engines import EndReason
from boardhall_server.features.matches.model import play, seating
from boardhall_server.features.matches.store.cache import (
    MOST_UNWATCHED,
    SECONDS_IN_PLAY,
    MatchCache,
)
from boardhall_server.features.matches.store.identity import new_identity
from boardhall_server.runtime.rpc import Caller
from boardhall_server.transport.outbox import Outbox
from tests.server.features.matches.model.sitting import Sitting
from tests.server.stepped import APP, stepped_replica


def test_the_least_recently_stored_match_is_evicted_first():
    cache, snapshot = MatchCache(2, count(step=SECONDS_IN_PLAY).__next__), Sitting().snapshot
    for key in "abac":
        cache.put(key, snapshot)
    assert [key for key in "abc" if cache.get(key)] == ["a", "c"]


def test_with_more_matches_in_play_than_fit_only_the_rest_are_missed():
    cache, snapshot, missed = MatchCache(4, lambda: 0), Sitting().snapshot, ""
    for key in "abcde" * 3:
        missed += "" if cache.get(key) else key
        cache.put(key, snapshot)
    assert missed == "abcde" + "e" + "e"


def test_an_ended_match_is_kept_only_while_it_is_watched():
    cache, sitting = MatchCache(), Sitting()
    cache.pin("a", sitting.snapshot)
    sitting.do(play.forfeit, 0, EndReason.RESIGNATION)
    cache.put("a", sitting.snapshot)
    assert cache.get("a") is sitting.snapshot
    cache.unpin("a")
    assert cache.get("a") is None


async def test_a_watched_match_is_never_evicted(redis_url):
    sitting = Sitting()

    def crowd_out(cache):
        for number in range(MOST_UNWATCHED):
            cache.put(str(number), sitting.snapshot)

    async with stepped_replica(redis_url) as replica:
        matches, identity = replica.services.matches, new_identity(replica.storage.deployment, APP)
        occupants = [seating.Occupant("a"), seating.Occupant("b")]
        await matches.create(identity, sitting.match.terms, sitting.match.origin, occupants)
        key = matches.app_shard(APP, identity.match_id).match(identity.match_id)
        [watch] = [each.handler for each in replica.services.endpoints if each.name == "WatchMatch"]
        stop = await watch(
            WatchMatchRequest(match_id=identity.match_id), Caller(APP), Outbox(lambda _: 0)
        )
        crowd_out(matches.cache)
        assert matches.cache.get(key).match.id == identity.match_id
        stop()
        crowd_out(matches.cache)
        assert matches.cache.get(key) is None
