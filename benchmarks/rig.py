"""The processes that a benchmark starts on loopback, and readings of what they use."""

import asyncio
import contextlib
import os
import secrets
import tempfile
import uuid
from collections.abc import Awaitable, Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from boardhall_cli.loadtest.plan import Plan, Target
from boardhall_cli.loadtest.runner import run
from boardhall_cli.loadtest.tally import Report
from boardhall_cli.loadtest.websocket import WebSocketLink
from tests.servers import RedisServer, Server

Item = TypeVar("Item")

# The limiter does all its work, but one address may play as fast as the machine allows.
_LIMITS = {"rate_limits": "on"} | {
    f"{name}_limit": "1000000/1s" for name in ("player", "app", "address", "sign_in", "invite")
}


def cpu_seconds(pid: int) -> float:
    """Of all its threads, and of the children that it has waited for, such as a rewrite's."""
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return sum(map(int, fields[11:15])) / os.sysconf("SC_CLK_TCK")


def resident_bytes(pid: int) -> int:
    return int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE")


async def for_each(items: Iterable[Item], action: Callable[[Item], Awaitable[object]]) -> None:
    """Fifty at a time."""
    waiting = iter(items)

    async def work() -> None:
        for item in waiting:
            await action(item)

    await asyncio.gather(*(work() for _ in range(50)))


async def start_match(first: WebSocketLink, second: WebSocketLink, **settings: Any) -> Any:
    created = await first.call("create_match", {"fixed_seats": True, **settings})
    return await second.call("join_match", {"invite_code": created.invite_code})


async def move(link: WebSocketLink, match_id: str, text: str) -> Any:
    """As the SDKs send it, with a request id and entropy."""
    fields = {"request_id": str(uuid.uuid4()), "entropy": secrets.token_hex(16)}
    return await link.call("make_move", {"match_id": match_id, "move": {"text": text}, **fields})


@dataclass(frozen=True)
class Cost:
    """Microseconds of CPU for each operation."""

    server: float
    redis: float = 0

    @property
    def total(self) -> float:
        return self.server + self.redis


@dataclass(frozen=True)
class Rig:
    redis: RedisServer
    servers: list[Server]

    async def sign_in(self, count: int) -> list[WebSocketLink]:
        """Guests, each on a WebSocket to the first replica."""
        links = [WebSocketLink(Target.parse(self.servers[0].url)) for _ in range(count)]
        await for_each(links, lambda link: link.sign_in("create_guest_session", {}))
        return links

    def reading(self) -> Cost:
        servers = sum(cpu_seconds(server.process.pid) for server in self.servers)
        return Cost(servers * 1e6, cpu_seconds(self.redis.process.pid) * 1e6)

    def cost_since(self, earlier: Cost, count: int, later: Cost | None = None) -> Cost:
        later = later or self.reading()
        return Cost((later.server - earlier.server) / count, (later.redis - earlier.redis) / count)

    async def play(self, transport: Any, **plan: Any) -> tuple[Cost, Report]:
        grpc = transport.startswith("grpc")
        urls = tuple(server.grpc_address if grpc else server.url for server in self.servers)
        readings: list[Cost] = []

        def read() -> None:
            readings.append(self.reading())

        report = await run(Plan(urls=urls, transport=transport, **plan), at_start=read, at_end=read)
        if report.errors:
            raise RuntimeError(f"{transport} {plan}: {report.errors}")
        return self.cost_since(readings[0], report.moves, readings[1]), report


@contextlib.contextmanager
def start_rig(replicas: int = 1, **redis_options: Any) -> Iterator[Rig]:
    """Tokens, limits, metrics and jobs are on, and Redis syncs its append-only file each second."""
    with contextlib.ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        redis = stack.enter_context(RedisServer(folder, appendfsync="everysec", **redis_options))
        servers = [Server(folder, redis_url=redis.url, **_LIMITS) for _ in range(replicas)]
        yield Rig(redis, [stack.enter_context(server) for server in servers])
