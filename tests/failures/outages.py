"""What the tests of single failures share."""

from boardhall_server.storage.keys import Keys
from boardhall_server.storage.redis.topology import slot_of
from tests.failures.stored import APP

SHARDS = 16


def slot_of_match(match):
    return slot_of(Keys("", SHARDS).app_shard(APP, match["id"]).shard.number, SHARDS)


def until(stream, condition):
    """The stream's updates, up to the first that meets the condition."""
    updates = [next(stream)]
    while not condition(updates[-1]):
        updates.append(next(stream))
    return updates


def moves_in(events):
    return [event["moved"]["text"] for event in events if "moved" in event]
