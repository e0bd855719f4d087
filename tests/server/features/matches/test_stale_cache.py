from tests.api import start_match
from tests.server.stepped import APP, bare_match_store


async def test_a_change_that_trips_over_an_old_cached_record_is_tried_on_the_stored_one(
    server, redis_url
):
    match, players = start_match(server)
    async with bare_match_store(redis_url) as (_, matches):
        app_shard = matches.app_shard(APP, match["id"])
        await matches.load(app_shard, match["id"])
        players[0].act(match, "resign")
        ranks = []
        await matches.change(
            app_shard,
            match["id"],
            lambda draft: ranks.append(draft.match.outcome.standings[1].rank),
        )
    assert ranks == [1]
