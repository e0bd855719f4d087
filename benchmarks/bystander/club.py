"""An app with enough members and ratings for its key's calls to have real work."""

import redis

from boardhall_server.features.ratings import model
from boardhall_server.settings import StoreSettings
from boardhall_server.storage.deployment import new_id
from boardhall_server.storage.keys import Keys
from boardhall_server.storage.stamps import Stored, next_stamp
from tests.server.features.apps.tenants import Tenant
from tests.servers import Server

RATINGS = 50_000


def store_club(server: Server) -> tuple[Tenant, str]:
    """Its key, and the id of a member who has played. It has a full page of audit entries."""
    key = Tenant(server, "--ratings-by-speed", "on")
    members = [key.user() for _ in range(100)]
    for member in members:
        key.post(f"players/{member.id}:setRating", game="chess", rating=1800, note="Import " * 140)
    for opponent in members[1:]:
        key.act(key.match_of(members[0], opponent, game="chess"), "adjudicate", ranks=[1, 2])
    _store_ratings(server, key.app)
    return key, members[0].id


def _store_ratings(server: Server, app: str) -> None:
    """For a season to copy. They belong to no players, as the API would take minutes."""
    settings, board = StoreSettings(**server.store), "chess:standard"
    app_shard = Keys(settings.key_prefix, settings.shards).app_shard(app, board)
    rating, ids = model.newcomer(), [new_id() for _ in range(RATINGS)]
    value = Stored(next_stamp(), rating).value()
    with redis.Redis.from_url(server.store["redis_url"]) as client:
        client.hset(app_shard.ratings(board), mapping=dict.fromkeys(ids, value))
        client.zadd(app_shard.leaderboard(board), dict.fromkeys(ids, model.rank_score(rating)))
