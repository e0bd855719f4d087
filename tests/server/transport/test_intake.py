import asyncio
import gc
import json
import socket
from random import Random

import pytest

from boardhall_server.errors import ApiError
from boardhall_server.runtime.pacing import Pacer
from boardhall_server.runtime.tasks import Tasks
from boardhall_server.transport.authentication import Credentials
from boardhall_server.transport.dispatcher import Dispatcher
from boardhall_server.transport.intake import Intake
from tests.api import guest
from tests.server.stepped import stepped_replica


class Recorder:
    def __init__(self):
        self.parsed, self.is_held, self.is_closed, self.parsed_at_eof = b"", False, False, None

    def parse(self, data):
        self.parsed += data

    def piece_size(self):
        return 100

    def hold_reading(self, is_held):
        self.is_held = is_held

    def turn_away(self):
        self.is_closed = True

    def eof_received(self):
        self.parsed_at_eof = self.parsed


@pytest.fixture
async def intake():
    tasks = Tasks()
    yield Intake(Pacer(), tasks), tasks
    await tasks.close()


async def test_one_callers_flood_is_parsed_later_and_anothers_request_at_once(intake):
    intake, tasks = intake
    flood, bystander = [Recorder() for _ in range(500)], Recorder()
    for connection in flood:
        intake.receive(connection, "greedy", b"request")
    intake.receive(bystander, "bystander", b"move")
    assert bystander.parsed == b"move"
    assert sum(bool(connection.parsed) for connection in flood) == 4
    await tasks.finish(20)
    assert {connection.parsed for connection in flood} == {b"request"}


async def test_only_one_of_a_callers_http_requests_is_parsed_at_once(intake):
    intake, tasks = intake
    connections = [Recorder() for _ in range(3)]
    for connection in connections:
        intake.receive(connection, "greedy", b"request", begins_request=True)
    assert [bool(connection.parsed) for connection in connections] == [True, False, False]
    await tasks.finish(20)
    assert {connection.parsed for connection in connections} == {b"request"}


async def test_each_connections_bytes_keep_their_order_and_its_backlog_is_bounded(intake):
    intake, tasks = intake
    random, sent = Random(1), {Recorder(): b"" for _ in range(5)}
    was_held = False
    for _ in range(300):
        connection = random.choice(list(sent))
        if not connection.is_held:
            sent[connection] += (data := random.randbytes(random.choice([10, 10, 300, 9000])))
            intake.receive(connection, random.choice("ab"), data)
        assert len(sent[connection]) - len(connection.parsed) <= 64 * 1024 + 9000
        was_held |= connection.is_held
        await asyncio.sleep(0)
    await tasks.finish(20)
    assert was_held
    assert [(each.parsed, each.is_held) for each in sent] == [
        (data, False) for data in sent.values()
    ]


async def test_ending_a_stream_does_not_get_its_input_parsed_at_once(intake):
    intake, tasks = intake
    connection, data = Recorder(), b"x" * 5000
    intake.receive(connection, "greedy", data)
    assert intake.put_off_eof(connection)
    assert connection.parsed == b""
    await tasks.finish(20)
    assert connection.parsed_at_eof == data
    assert not intake.put_off_eof(connection)


async def test_all_of_a_callers_connections_together_hold_a_bounded_backlog(intake):
    intake, _ = intake
    flood, data = [Recorder() for _ in range(100)], bytes(256 * 1024)
    for connection in flood:
        intake.receive(connection, "greedy", data)
    assert sum(not connection.is_closed for connection in flood) == 64
    intake.receive(small := Recorder(), "greedy", b"request")
    intake.receive(other := Recorder(), "bystander", data)
    intake.forget(flood[0]), intake.forget(flood[1])
    intake.receive(later := Recorder(), "greedy", data)
    assert [each.is_closed for each in (small, other, later)] == [False] * 3


def test_a_long_request_is_answered_although_its_sender_has_stopped_sending(server):
    body = json.dumps({"moves": ["e4"]}).encode() + b" " * 50_000
    head = b"POST /v1/games/chess:evaluate HTTP/1.1\r\nHost: x\r\nContent-Length: %d\r\n\r\n"
    with socket.create_connection(("127.0.0.1", server.options["http_port"]), 20) as connection:
        connection.sendall(head % len(body) + body)
        connection.shutdown(socket.SHUT_WR)
        assert connection.recv(100).startswith(b"HTTP/1.1 200")


def test_a_burst_of_frames_is_answered_in_full(server):
    with guest(server).socket() as play:
        for number in range(1, 2001):
            play.send(id=number, unsubscribe={})
        assert [play.receive()["id"] for _ in range(2000)] == list(range(1, 2001))


async def test_refused_calls_leave_nothing_for_the_garbage_collector(redis_url):
    async with stepped_replica(redis_url) as replica:
        services = replica.services
        dispatcher = Dispatcher(
            services.endpoints, services.authenticator, Pacer(), log_calls=False
        )
        [endpoint] = [each for each in services.endpoints if each.name == "RefreshSession"]

        async def refuse(count):
            for _ in range(count):
                try:
                    request = endpoint.request_type()
                    await dispatcher.call(endpoint, request, Credentials("", "::1"), "rest")
                except ApiError:
                    continue
                pytest.fail("it was not refused")

        await refuse(1)
        gc.collect()
        gc.disable()
        try:
            await refuse(200)
            assert gc.collect() < 200
        finally:
            gc.enable()
