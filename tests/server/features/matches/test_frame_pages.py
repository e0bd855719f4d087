import asyncio

from boardhall.v1.match_service_pb2 import CreateMatchRequest, JoinMatchRequest, MakeMoveRequest
from boardhall_server.features.matches.export.frames import Frames
from tests.server.stepped import stepped_replica


class CountingWorkers:
    replays = 0

    async def run(self, function, *arguments):
        self.replays += 1
        return function(*arguments)


async def start(replica, game):
    call = {endpoint.name: endpoint.handler for endpoint in replica.services.endpoints}
    players = [await replica.player() for _ in range(2)]
    request = CreateMatchRequest(game=game, fixed_seats=True)
    match = (await call["CreateMatch"](request, players[0])).message()
    await call["JoinMatch"](JoinMatchRequest(invite_code=match.invite_code), players[1])
    return match.id, players, call["MakeMove"]


async def read(replica, frames, match_id, caller):
    app_shard = replica.services.matches.app_shard(caller.app, match_id)
    snapshot = await replica.services.matches.load(app_shard, match_id)
    return await frames.of(app_shard, snapshot.match, caller)


async def test_a_match_is_replayed_once_for_all_pages_and_again_after_a_move(redis_url):
    async with stepped_replica(redis_url) as replica:
        match_id, (white, black), move = await start(replica, "chess")
        frames = Frames(replica.services.matches, workers := CountingWorkers())
        await asyncio.gather(*(read(replica, frames, match_id, white) for _ in range(20)))
        assert (len(await read(replica, frames, match_id, black)), workers.replays) == (1, 1)
        await move(MakeMoveRequest(match_id=match_id, move={"text": "e4"}), white)
        assert (len(await read(replica, frames, match_id, black)), workers.replays) == (2, 2)


async def test_a_seat_never_gets_frames_that_were_kept_for_another(redis_url):
    async with stepped_replica(redis_url) as replica:
        match_id, players, _ = await start(replica, "dominoes")
        shared = Frames(replica.services.matches, CountingWorkers())
        unkept = Frames(replica.services.matches, workers := CountingWorkers(), most_bytes=0)
        seen = [await read(replica, shared, match_id, player) for player in players * 2]
        assert seen == [await read(replica, unkept, match_id, player) for player in players * 2]
        assert (seen[0] != seen[1], workers.replays) == (True, 4)
