"""Runs uvicorn inside our process, which handles signals and the order of shutdown itself."""

import asyncio
import contextlib
import socket
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import uvicorn
from starlette.types import ASGIApp

from boardhall_server.errors import ConfigurationError
from boardhall_server.transport.authentication import Credentials
from boardhall_server.transport.http.coalescing import Flusher
from boardhall_server.transport.http.connection import HttpConnection
from boardhall_server.transport.intake import Intake
from boardhall_server.transport.newcomers import Newcomers

_BACKLOG = 4096


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config) -> None:
        super().__init__(config)
        self.stopping = asyncio.Event()

    async def main_loop(self) -> None:
        """uvicorn's own wakes ten times a second, to see whether it should stop."""
        while not self.stopping.is_set():
            await self.on_tick(0)  # renews the Date header
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self.stopping.wait(), 1)

    @contextlib.contextmanager
    def capture_signals(self) -> Iterator[None]:
        yield


class HttpServer:
    """One HTTP port."""

    def __init__(
        self,
        app: ASGIApp,
        grace_seconds: int,
        newcomers: Newcomers,
        intake: Intake,
        sender: Callable[[Credentials], str],
        **options: Any,
    ) -> None:
        defaults: dict[str, Any] = {
            "interface": "asgi3",
            "http": partial(HttpConnection, Flusher(), newcomers, intake, sender),
            "ws": "none",
            "lifespan": "off",
            "log_config": None,
            "access_log": False,
            "proxy_headers": False,
            "server_header": False,
            "backlog": _BACKLOG,
            # Longer than the usual 60 s of a load balancer, so that it is the one to close.
            "timeout_keep_alive": 75,
        }
        config = uvicorn.Config(app, **defaults | options)
        try:
            config.load()
        except OSError as error:
            raise ConfigurationError(f"cannot load --tls-cert and --tls-key: {error}") from error
        self._server = _Server(config)
        self._grace_seconds = grace_seconds
        self._serving: asyncio.Task[None] | None = None

    def start(self, host: str, port: int, flag: str) -> int:
        """Returns the port."""
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        try:
            listener = socket.create_server(
                (host, port), family=family, backlog=_BACKLOG, dualstack_ipv6=host == "::"
            )
        except OSError as error:
            cause = str(error.strerror).partition(" (")[0].lower()
            raise ConfigurationError(
                f"cannot listen on {host}:{port} ({cause}): change --host or {flag}"
            ) from error
        self._serving = asyncio.create_task(self._server.serve([listener]))
        return int(listener.getsockname()[1])

    async def stop(self) -> None:
        """Give the calls under way their time. Then drop them, and their callers retry."""
        self._server.stopping.set()
        if self._serving is None:
            return
        # uvicorn has a timeout for this, but it logs an error and answers 500.
        await asyncio.wait([self._serving], timeout=self._grace_seconds)
        self._server.force_exit = True
        for connection in list(self._server.server_state.connections):
            if isinstance(connection, HttpConnection):
                connection.turn_away()
        await self._serving
        for call in self._server.server_state.tasks:
            call.cancel()
