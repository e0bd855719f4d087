"""The greedy caller's process. It stands for another machine, so it gets only spare CPU."""

import asyncio
import contextlib
import os
import re
import socket
from collections import Counter
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urlencode

import orjson
import uvloop
from google.api import annotations_pb2

from boardhall_cli.loadtest.link import JSON_NAMES
from boardhall_server.runtime.giving_way import begin_giving_way, stop_giving_way
from boardhall_server.transport.endpoints import SERVICES

METHODS = {method.name: method for service in SERVICES for method in service.methods}


@dataclass
class Stage:
    """What the greedy caller has, and what it has been answered."""

    http_port: int
    grpc_port: int
    source: str
    """A loopback address of its own, so that it starts with an address's full allowance."""
    token: str
    fields: dict[str, Any]
    """A value for each of these fields, in any request that has one by that name."""
    answers: Counter[str] = field(default_factory=Counter)


Routine = Callable[[Stage, str], Awaitable[object]]
"""What the caller does with one RPC, until it is cancelled."""


class Connection:
    """One HTTP connection. After a refusal it waits only as long as it is told to."""

    def __init__(self, stage: Stage) -> None:
        self.stage = stage
        self._streams: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None

    async def ask(self, rpc: str, **fields: Any) -> bytes | None:
        """The answer's body, or None if the call is refused."""
        return await self.send(request_for(self.stage, rpc, fields), f"{rpc} ")

    async def send(self, request: bytes, label: str = "") -> bytes | None:
        """`label` tells the answers of a routine's several RPCs apart."""
        stage = self.stage
        self._streams = self._streams or await _connect(stage)
        reader, writer = self._streams
        writer.write(request)
        head = await reader.readuntil(b"\r\n\r\n")
        status, numbers = head.split()[1].decode(), dict(re.findall(rb"([\w-]+): (\d+)\r", head))
        stage.answers[label + status] += 1
        if b"content-length" in numbers:
            body = await reader.readexactly(int(numbers[b"content-length"]))
        else:
            # A stream costs most when it opens, so take what it sends first and open another.
            body = await reader.read(1)
            self.close()
        await asyncio.sleep(int(numbers.get(b"retry-after", 0)))
        return body if status == "200" else None

    def close(self) -> None:
        if self._streams:
            self._streams[1].transport.abort()
            self._streams = None


async def _connect(stage: Stage) -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
    reader, writer = await asyncio.open_connection(
        "127.0.0.1", stage.http_port, local_addr=(stage.source, 0)
    )
    # A process cannot give way inside a system call, and one that writes megabytes is long.
    writer.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 128 * 1024)
    return reader, writer


def request_for(stage: Stage, rpc: str, given: dict[str, Any]) -> bytes:
    method = METHODS[rpc]
    names = {each.json_name for each in method.input_type.fields}
    fields = {name: value for name, value in (stage.fields | given).items() if name in names}
    rule = method.GetOptions().Extensions[annotations_pb2.http]
    verb, body = rule.WhichOneof("pattern"), b""
    path = re.sub(
        r"{(\w+)}", lambda name: fields.pop(JSON_NAMES[name[1]], "x"), getattr(rule, verb)
    )
    fields = {name: value for name, value in fields.items() if value is not None}
    if verb in ("get", "delete"):
        path += "?" + urlencode(fields)
    else:
        body = orjson.dumps(fields)
    head = f"{verb.upper()} {path} HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer {stage.token}\r\n"
    return f"{head}Content-Length: {len(body)}\r\n\r\n".encode() + body


def be_greedy(stage: Stage, rpc: str, routine: Routine, seconds: float) -> Counter[str]:
    """Returns how often each status was the answer."""
    os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))

    async def run() -> None:
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await routine(stage, rpc)

    # It shares a core with Redis and the bystanders, whom it must delay only through the server.
    begin_giving_way()
    uvloop.run(run())
    stop_giving_way()
    return stage.answers
