import asyncio
import time
from collections import Counter
from random import Random

import grpc

from boardhall.v1 import match_service_pb2 as match_pb
from boardhall.v1 import matchmaking_service_pb2 as pb
from boardhall.v1.match_service_pb2_grpc import MatchServiceStub
from boardhall.v1.matchmaking_service_pb2_grpc import MatchmakingServiceStub
from boardhall.v1.session_service_pb2 import CreateGuestSessionRequest
from boardhall.v1.session_service_pb2_grpc import SessionServiceStub
from tests.api import guest
from tests.server.features.matchmaking.queues import cancel, match_of, metric, read, seated, status
from tests.servers import after, eventually

TICKETS = 2000
HOUR = {"seconds": 3600}


class Crowd:
    """Players who send each call to either replica, and to the other if it fails."""

    def __init__(self, channels, kill_first_replica):
        self.replicas = [
            {
                stub: stub(c)
                for stub in (SessionServiceStub, MatchmakingServiceStub, MatchServiceStub)
            }
            for c in channels
        ]
        self.kill_first_replica = kill_first_replica
        self.at_once = asyncio.Semaphore(50)
        self.failed_calls = 0
        self.tokens, self.tickets, self.told = {}, {}, {}

    async def call(self, stub, method, request, player="", replica=1):
        metadata = [("authorization", f"Bearer {self.tokens[player]}")] if player else []
        for attempt in range(20):
            try:
                stubs = self.replicas[1 if attempt else replica]
                return await getattr(stubs[stub], method)(request, metadata=metadata, timeout=60)
            except grpc.aio.AioRpcError as error:
                if error.code() != grpc.StatusCode.UNAVAILABLE:
                    raise
                self.failed_calls += 1
        raise AssertionError(f"{method} never succeeded")

    async def queue_up(self, number):
        random = Random(number)
        async with self.at_once:
            if number == TICKETS // 2:
                self.kill_first_replica()
            session = await self.call(
                SessionServiceStub, "CreateGuestSession", CreateGuestSessionRequest()
            )
            self.tokens[player := session.player.id] = session.access_token
            request = pb.CreateTicketRequest(
                game="dominoes",
                seat_count=random.choice([2, 3, 4]),
                time_control={"per_move": HOUR},
                request_id="only",
            )
            ticket = self.tickets[player] = await self.call(
                MatchmakingServiceStub, "CreateTicket", request, player, random.randrange(2)
            )
            if random.random() < 0.4:
                await asyncio.sleep(random.choice([0, 0, 0.02]))
                request = pb.CancelTicketRequest(ticket_id=ticket.id)
                answer = await self.call(
                    MatchmakingServiceStub, "CancelTicket", request, player, random.randrange(2)
                )
                self.told[player] = answer.status

    async def read_tickets(self):
        async def read_one(player, ticket):
            async with self.at_once:
                request = pb.GetTicketRequest(ticket_id=ticket.id)
                self.tickets[player] = await self.call(
                    MatchmakingServiceStub, "GetTicket", request, player
                )

        await asyncio.gather(*(read_one(*pair) for pair in self.tickets.items()))

    def is_at_rest(self):
        """No claim lacks its match, and no queue has enough players for another."""
        open_ = [ticket for ticket in self.tickets.values() if not ticket.match_id]
        waiting = Counter(t.seat_count for t in open_ if t.status == pb.TICKET_STATUS_WAITING)
        claimed = any(ticket.status == pb.TICKET_STATUS_MATCHED for ticket in open_)
        return not claimed and all(count < seats for seats, count in waiting.items())

    async def matches_of(self, player):
        async with self.at_once:
            request = match_pb.ListMatchesRequest()
            return (await self.call(MatchServiceStub, "ListMatches", request, player)).matches


async def test_each_of_2000_tickets_gets_one_match_or_none_though_a_replica_dies(start_server):
    doomed, survivor = start_server(), start_server()
    options = [("grpc.enable_http_proxy", 0)]
    async with (
        grpc.aio.insecure_channel(doomed.grpc_address, options) as first,
        grpc.aio.insecure_channel(survivor.grpc_address, options) as second,
    ):
        crowd = Crowd([first, second], doomed.kill)
        await asyncio.gather(*map(crowd.queue_up, range(TICKETS)))
        for _ in range(20):
            await crowd.read_tickets()
            if crowd.is_at_rest():
                break
            await asyncio.sleep(1)
        listed = await asyncio.gather(*map(crowd.matches_of, crowd.tickets))

    assert crowd.is_at_rest()
    assert (len(crowd.tickets), crowd.failed_calls > 0) == (TICKETS, True)
    assert {*crowd.told.values()} == {pb.TICKET_STATUS_CANCELLED, pb.TICKET_STATUS_MATCHED}
    for (player, ticket), matches in zip(crowd.tickets.items(), listed, strict=True):
        assert ticket.status == crowd.told.get(player, ticket.status)
        matched = ticket.status == pb.TICKET_STATUS_MATCHED
        assert [match.id for match in matches] == [ticket.match_id] * matched
        for match in matches:
            assert len({seat.player.id for seat in match.seats}) == ticket.seat_count
            assert {crowd.tickets[seat.player.id].match_id for seat in match.seats} == {match.id}
    waiting = sum(ticket.status == pb.TICKET_STATUS_WAITING for ticket in crowd.tickets.values())
    eventually(lambda: metric(survivor, "boardhall_queue_depth") == waiting)


def test_a_watched_ticket_outlives_its_ttl_and_an_outage_of_redis(start_server, own_redis):
    server = start_server(redis_url=own_redis.url)
    player = guest(server)
    ticket = player.post("tickets", game="tictactoe", ttl="3s")
    with player.stream(f"tickets/{ticket['id']}:watch") as updates:
        assert status(next(updates)["ticket"]) == "WAITING"
        after(ticket["expireTime"])
        own_redis.kill()
        time.sleep(4)  # longer than the ttl by the replica's own clock, which a test cannot move
        own_redis.start()
        eventually(lambda: server.probe("/readyz").is_success)
        opponent = guest(server)
        opponent.post("tickets", game="tictactoe")
        *_, last = updates
    assert status(last["ticket"]) == "MATCHED"
    assert seated(match_of(player, ticket)) == {player.id, opponent.id}


def test_tickets_leave_no_keys_or_jobs_behind_however_they_end(start_server, own_redis):
    server = start_server(redis_url=own_redis.url)
    first, second = guest(server), guest(server)
    cancel(first, first.post("tickets", game="chess", requestId="cancelled"))
    first.post("tickets", game="draughts", requestId="withdrawn")
    first.post("tickets", game="draughts", requestId="asked again")
    first.post("tickets", game="tictactoe")
    match_of(second, second.post("tickets", game="tictactoe"))
    expiring = second.post("tickets", game="chess", ttl="0.1s")

    def lasting():
        keys = [key for kind in ("ticket", "queue", "claim") for key in search(f"*:{kind}*")]
        jobs = [job for key in search("*:jobs") for job in own_redis.command("ZRANGE", key, 0, -1)]
        return [key for key in keys if own_redis.command("PTTL", key) == -1] + [
            job for job in jobs if job.startswith((b"ticket:", b"claim:"))
        ]

    def search(pattern):
        return own_redis.command("KEYS", pattern)

    eventually(lambda: not lasting())
    assert status(read(second, expiring)) == "EXPIRED"
    assert len(search("*:ticket:*")) == 6
