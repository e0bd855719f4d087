"""The release and this code serve one Redis together, as they do during a rolling upgrade."""

import contextlib
import re
from itertools import cycle
from random import Random

import pytest

from boardhall.v1 import player_service_pb2 as news
from boardhall.v1.match_pb2 import MATCH_STATUS_ACTIVE
from tests.failures.crowd import GAMES
from tests.failures.rounds import REPLICA_OPTIONS, Plan, play_round
from tests.servers import RedisServer, Server
from tests.topologies import executable
from tests.upgrade.release import release_server, successor
from tests.upgrade.shown import exactly, whole_match
from tests.upgrade.studio import CLOCKS, VARIANTS, Studio, apps_command, is_rated

# At each heartbeat a replica compares its streams with Redis, which would hide a lost message.
_NO_HEARTBEAT = {"heartbeat_seconds": 3600}

either_way = pytest.mark.parametrize("step", [1, -1], ids=["release first", "this code first"])


@pytest.fixture(scope="module")
def studios(tmp_path_factory, sdk):
    """One studio twice: on the release, and on this code."""
    folder = tmp_path_factory.mktemp("rolling")
    with (
        RedisServer(folder / "redis", executable()) as redis,
        release_server(folder, redis_url=redis.url, **_NO_HEARTBEAT) as release,
        Server(folder, redis_url=redis.url, **_NO_HEARTBEAT) as this_code,
    ):
        studio = Studio(sdk, release, apps_command(release, "create", "Studio")["key"])
        assert apps_command(this_code, "list")
        yield studio, studio.via(this_code)


class WatchedMatch:
    """A match that both seats and the app watch on both versions. Changes go to each in turn."""

    def __init__(self, studios, match):
        self.match = match
        self._studios = studios
        self._change_count = 0
        self._viewers = [[s.seated(match, seat) for s in studios] for seat in range(2)]
        self._viewers.append([studio.app for studio in studios])
        self._watches = [
            [client.watch_match(match.id) for client in pair] for pair in self._viewers
        ]
        for pair in self._watches:
            for watch in pair:
                next(watch)

    def act(self, seat, method, *arguments, **keywords):
        # The order changes after every third change, so that each seat uses both versions.
        number, self._change_count = self._change_count, self._change_count + 1
        studio, other = self._studios[:: (-1) ** (number + number // 3)]
        version = self.match.version
        self.match = studio.act(self.match, seat, method, *arguments, **keywords)
        self._require_same_updates(version)

        _, _, arguments, keywords, _ = studio.requests[-1]
        repeat = getattr(other.seated(self.match, seat), method)(*arguments, **keywords)
        assert repeat.version == self.match.version

    def play(self, random, most_moves):
        for _ in range(most_moves):
            if self.match.status == MATCH_STATUS_ACTIVE:
                seat, move = self._studios[0].choose(self.match, random)
                self.act(seat, "make_move", move, expected_turn=self.match.turn)

    def require_same_end(self):
        for clients, pair in zip(self._viewers, self._watches, strict=True):
            if self.match.rated:
                old, new = (watch.until(lambda u: is_rated(u.match))[-1] for watch in pair)
                assert exactly(new) == exactly(old)
            old, new = (whole_match(client, self.match.id) for client in clients)
            assert exactly(new) == exactly(old)

    def close(self):
        for pair in self._watches:
            for watch in pair:
                watch.close()

    def _require_same_updates(self, version):
        for clients, pair in zip(self._viewers, self._watches, strict=True):
            logged = clients[0].list_events(self.match.id, after_version=version)
            old, new = (watch.until(lambda update: update.events)[-1] for watch in pair)
            assert list(old.events) == logged
            assert exactly(new) == exactly(old)
            assert new.match.deadline_time == old.match.deadline_time
            assert all(seat.present for seat in new.match.seats)


@pytest.mark.parametrize(("game", "clock"), list(zip(VARIANTS, cycle(CLOCKS))))
def test_watchers_on_both_versions_see_the_same_whichever_takes_the_move(studios, game, clock):
    match = studios[game in ("draughts", "dominoes")].start(game, clock, rated=True)
    with contextlib.closing(WatchedMatch(studios, match)) as watched:
        watched.play(Random(1), 20 if game == "dominoes" else 8)
        if watched.match.status == MATCH_STATUS_ACTIVE:
            watched.act(0, "resign")
        watched.require_same_end()


@either_way
def test_an_offer_made_on_one_version_is_answered_on_the_other(studios, step):
    random, match = Random(2), studios[::step][0].start("chess", "increment")
    with contextlib.closing(WatchedMatch(studios[::step], match)) as watched:
        for kind, accept in [("DRAW", False), ("TAKEBACK", True), ("DRAW", True)]:
            watched.play(random, 2)
            watched.act(0, "make_offer", f"OFFER_KIND_{kind}")
            watched.act(1, "answer_offer", watched.match.offers[0].id, accept=accept)
        assert watched.match.HasField("outcome")
        watched.require_same_end()


@either_way
def test_a_player_on_one_version_is_seen_to_join_come_and_go_on_the_other(studios, step):
    here, there = studios[::step]
    host, friend = here.players[here.ids[0]], there.players[there.ids[1]]
    match = host.create_match("dominoes", fixed_seats=True)
    with contextlib.closing(host.watch_match(match.id)) as watch:
        next(watch)
        friend.join_match(invite_code=match.invite_code)
        started = watch.until(lambda update: update.events)[-1].match
        assert exactly(started) == exactly(there.players[there.ids[0]].get_match(match.id))
        assert not started.seats[1].present
        with contextlib.closing(friend.watch_match(match.id)) as visit:
            next(visit)
            watch.until(lambda update: update.match.seats[1].present)
        watch.until(lambda update: not update.match.seats[1].present)


@either_way
def test_a_ticket_on_one_version_is_paired_by_the_other_and_its_player_is_told(studios, step):
    here, there = studios[::step]
    waiter, comer = here.players[here.ids[2]], there.players[there.ids[3]]
    invitation = comer.create_match("chess", seats=[{"open": True}, {"player_id": here.ids[2]}])
    ticket = waiter.create_ticket("tictactoe", time_control=CLOCKS["per move"])
    with (
        contextlib.closing(waiter.watch_player()) as feed,
        contextlib.closing(waiter.watch_ticket(ticket.id)) as watch,
    ):
        feed.until(lambda told: told.match.id == invitation.id)
        next(watch)
        match = comer.find_match("tictactoe", time_control=CLOCKS["per move"])
        assert watch.until(lambda now: now.match_id)[-1].match_id == match.id
        told = feed.until(lambda told: told.match.id == match.id)[-1]
        assert told.kind in (news.NEWS_KIND_MATCH_FOUND, news.NEWS_KIND_TURN_DUE)


def accepted_moves(replica):
    series = r'^boardhall_move_validation_seconds_count{.*"accepted".*} (\S+)$'
    return sum(map(float, re.findall(series, replica.probe("/metrics").text, re.MULTILINE)))


def test_replacing_replicas_in_turn_under_load_loses_no_move(tmp_path, own_redis):
    options = {"redis_url": own_redis.url, **REPLICA_OPTIONS}
    with contextlib.ExitStack() as stack:
        # As in Kubernetes, a new replica is up before the first old one stops.
        kinds = (release_server, release_server, Server)
        replicas = [stack.enter_context(kind(tmp_path, **options)) for kind in kinds]
        to_replace = [0, 1]

        def replace_a_replica():
            old = replicas[number := to_replace.pop()]
            assert accepted_moves(old) > 0
            assert accepted_moves(replicas[2]) > 0
            assert old.stop() == 0, old.log()
            replicas[number] = stack.enter_context(successor(old))

        result = play_round(replicas, Plan(moves=1800, tables=72), [replace_a_replica] * 2)

    assert result.violations() == []
    assert not to_replace
    assert min(result.in_play_at_faults) >= 60
    assert {record.terms.game for record in result.stored.records.values()} == set(GAMES)
    assert result.stored.ratings
    assert result.ledger.retries.keys() & {"RECONNECT", "connection lost"}
