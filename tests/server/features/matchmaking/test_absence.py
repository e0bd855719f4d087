"""Players who leave a queue, or the match that it gave them."""

import contextlib

import pytest

from boardhall_server.features.matchmaking.record_pb2 import WaitingRecord
from boardhall_server.storage.stamps import STAMP_SIZE
from tests.api import guest, refused, start_match
from tests.server.features.matchmaking.queues import (
    cancel,
    match_of,
    own_queue,
    read,
    seated,
    status,
)
from tests.servers import RedisServer, Server, eventually
from tests.topologies import executable


class Hall:
    """A server whose clock these tests may move."""

    def __init__(self, server, redis):
        self.server = server
        self._redis = redis

    def pass_time(self, seconds):
        """Jobs are moved only once the replica knows, or they would put themselves off again."""
        match, (observer, _) = start_match(self.server)
        command = self._redis.command
        [clock], [jobs] = (command("KEYS", f"*}}:{name}") for name in ("clock", "jobs"))
        command("HINCRBY", clock, "paused", -seconds * 1000)
        eventually(lambda: observer.match(match)["deadlineTime"] < match["deadlineTime"])
        for job in command("ZRANGE", jobs, 0, -1):
            command("ZADD", jobs, "XX", "INCR", -seconds * 1000, job)

    def stored_ticket(self, player):
        """Without the API, where a read would show that the player is here."""
        for key in self._redis.command("KEYS", f"*:tickets:{player.id}"):
            if value := self._redis.command("GET", key):  # it may have just expired
                return WaitingRecord.FromString(value[STAMP_SIZE:]).tickets[0]
        return None

    def hang_up(self, player, ticket):
        with watching(player, ticket):
            pass
        eventually(lambda: self.stored_ticket(player).hang_up_time)


@pytest.fixture(scope="module")
def hall(tmp_path_factory):
    folder = tmp_path_factory.mktemp("absence")
    with (
        RedisServer(folder / "redis", executable()) as redis,
        Server(folder, redis_url=redis.url, shards=1) as server,
    ):
        yield Hall(server, redis)


@contextlib.contextmanager
def watching(player, ticket):
    with player.stream(f"tickets/{ticket['id']}:watch") as updates:
        next(updates)
        yield updates


def pair(player, settings):
    opponent = guest(player.server)
    ticket = opponent.post("tickets", **settings)
    player.post("tickets", **settings, requestId=opponent.id)
    return match_of(opponent, ticket), opponent


def test_a_third_abort_starts_a_cool_down_that_grows(hall):
    player = guest(hall.server)
    for wait in (0, 0, 60, 120):
        settings = own_queue(rated=True)
        match, opponent = pair(player, settings)
        player.act(match, "abort")
        if wait:
            with refused("QUEUE_COOLDOWN", "queue again in") as caught:
                player.post("tickets", **settings)
            delay = float(caught.value.error["details"][1]["retryDelay"].removesuffix("s"))
            assert wait - 20 < delay <= wait
            assert player.post("tickets", **settings, requestId=opponent.id)["matchId"]
            assert status(opponent.post("tickets", **settings)) == "WAITING"
            hall.pass_time(wait + 1)
    assert status(player.post("tickets", **own_queue())) == "WAITING"


def test_aborts_outside_the_queue_or_against_bots_are_not_counted(hall):
    player = guest(hall.server)
    for _ in range(3):
        player.act(player.post("matches", game="chess", seats=[{}, {"botLevel": 1}]), "abort")
        player.act(match_of(player, player.post("tickets", **own_queue(), botAfter="0s")), "abort")
        match = player.post("matches", game="chess")
        player.act(guest(hall.server).post("matches:join", inviteCode=match["inviteCode"]), "abort")
    assert status(player.post("tickets", **own_queue())) == "WAITING"


def test_after_an_abort_the_same_two_meet_others_at_once_and_each_other_a_minute_later(hall):
    player, settings = guest(hall.server), own_queue(ttl="600s")
    match, opponent = pair(player, settings)
    player.act(match, "abort")
    tickets = [each.post("tickets", **settings) for each in (opponent, player)]
    assert status(read(opponent, tickets[0])) == status(tickets[1]) == "WAITING"
    third = guest(hall.server)
    assert seated(match_of(third, third.post("tickets", **settings))) == {third.id, opponent.id}
    assert status(opponent.post("tickets", **settings)) == "WAITING"
    hall.pass_time(61)
    assert seated(match_of(player, tickets[1])) == {player.id, opponent.id}


@pytest.mark.parametrize("comes_back", ["by reading", "by watching"])
def test_a_ticket_whose_watcher_hung_up_is_not_paired_until_its_player_is_back(hall, comes_back):
    player, other = guest(hall.server), guest(hall.server)
    settings = own_queue("backgammon", rated=True)
    hall.hang_up(player, ticket := player.post("tickets", **settings))
    hall.pass_time(3)
    assert status(waiting := other.post("tickets", **settings)) == "WAITING"
    with contextlib.ExitStack() as stack:
        if comes_back == "by reading":
            read(player, ticket)
        else:
            stack.enter_context(watching(player, ticket))
        assert seated(match_of(other, waiting)) == {player.id, other.id}


def test_a_ticket_is_still_paired_just_after_its_watcher_hung_up(hall):
    player, settings = guest(hall.server), own_queue()
    hall.hang_up(player, player.post("tickets", **settings))
    assert status(guest(hall.server).post("tickets", **settings)) == "MATCHED"


def test_correspondence_tickets_and_those_with_a_second_watcher_stay_in_the_queue(hall):
    queues = [own_queue(clock="perMove"), own_queue()]
    players = [guest(hall.server) for _ in queues]
    tickets = [each.post("tickets", **queue) for each, queue in zip(players, queues, strict=True)]
    with watching(players[1], tickets[1]):
        for player, ticket in zip(players, tickets, strict=True):
            with watching(player, ticket):
                pass
        hall.pass_time(4)
        hall.pass_time(4)
        for queue in queues:
            assert status(guest(hall.server).post("tickets", **queue)) == "MATCHED"


def test_tickets_that_are_set_aside_get_no_bots_and_expire(hall):
    settings = own_queue("dominoes", seatCount=3)
    gone = [guest(hall.server) for _ in range(2)]
    tickets = [player.post("tickets", **settings, botAfter="20s") for player in gone]
    for player, ticket in zip(gone, tickets, strict=True):
        hall.hang_up(player, ticket)
    hall.pass_time(21)
    eventually(lambda: all(hall.stored_ticket(player).set_aside for player in gone))
    newcomer = guest(hall.server)
    assert status(cancel(newcomer, newcomer.post("tickets", **settings))) == "CANCELLED"
    hall.pass_time(10)
    eventually(lambda: not any(map(hall.stored_ticket, gone)))
    assert status(read(gone[0], tickets[0])) == "EXPIRED"
