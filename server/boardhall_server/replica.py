"""One server process, from its first port to its last call."""

import asyncio
import contextlib
import gc
import resource
import signal
from functools import partial
from time import monotonic

from starlette.routing import Router

from boardhall_server import metrics, site
from boardhall_server.errors import ConfigurationError, StoreUnavailableError
from boardhall_server.logs import log
from boardhall_server.services import Services
from boardhall_server.settings import Settings
from boardhall_server.store.connection import SignInRefusedError
from boardhall_server.store.deployment import server_info
from boardhall_server.store.store import Store, open_store
from boardhall_server.tasks import Tasks
from boardhall_server.transport.connections import Connections
from boardhall_server.transport.dispatcher import Dispatcher
from boardhall_server.transport.endpoints import bind
from boardhall_server.transport.grpc_server import GrpcServer
from boardhall_server.transport.http_server import HttpServer
from boardhall_server.transport.play import Play
from boardhall_server.transport.probes import probes
from boardhall_server.transport.rest import Rest
from boardhall_server.transport.websocket import PlaySocket

_GRACE_SECONDS = 10
_SILENCE_BEFORE_UNREADY = 2


async def serve(settings: Settings) -> None:
    """Run until SIGTERM or SIGINT."""
    if bool(settings.tls_cert) != bool(settings.tls_key):
        raise ConfigurationError("give both --tls-cert and --tls-key, or neither")
    _allow_many_connections()
    stop = asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        asyncio.get_running_loop().add_signal_handler(number, stop.set)
    async with open_store(settings) as store:
        replica = _Replica(store, settings)
        try:
            await replica.run(stop)
        finally:
            await replica.shut_down()


class _Replica:
    def __init__(self, store: Store, settings: Settings) -> None:
        self._store = store
        self._settings = settings
        self._started = False
        self._stopping = False
        self._services = Services(store, settings)
        dispatcher = Dispatcher(
            bind(self._services.handlers),
            self._services.gate,
            log_calls=settings.log_level == "debug",
        )
        self._connections = Connections(dispatcher.gate, settings)
        self._play = Play(dispatcher, self._connections, Tasks())
        self._http = HttpServer(
            Rest(dispatcher, self._connections, Router(site.routes(settings.lobby == "on"))),
            _GRACE_SECONDS,
            ws=partial(PlaySocket, self._play),
            limit_connection_max_age=settings.max_connection_seconds,
            ssl_certfile=settings.tls_cert,
            ssl_keyfile=settings.tls_key,
        )
        self._grpc = GrpcServer(self._play, settings)
        self._probes = HttpServer(probes(self._why_not_ready), 1)

    async def run(self, stop: asyncio.Event) -> None:
        settings, host = self._settings, self._settings.host
        # Without Redis the ports still open, and calls say why they fail, until it comes.
        await self._try_to_start()
        metrics_port = self._probes.start(host, settings.metrics_port, "--metrics-port")
        http_port = self._http.start(host, settings.http_port, "--http-port")
        grpc_port = await self._grpc.start()
        await self._report_health()
        self._connections.start(self._store.tasks)
        self._store.tasks.every(0.25, self._report_health)
        self._store.tasks.every(0, _measure_loop_lag)
        # What is loaded by now stays for good, so the collector need never look at it again.
        gc.freeze()
        gc.set_threshold(20_000, 20, 50)
        name = f"[{host}]" if ":" in host else host
        log.info(
            "serving",
            http=f"{'https' if settings.tls_cert else 'http'}://{name}:{http_port}",
            grpc=f"{name}:{grpc_port}",
            metrics=f"http://{name}:{metrics_port}",
            engines=metrics.ENGINES,
        )
        while not (self._started or stop.is_set()):
            await asyncio.sleep(0.25)
            await self._try_to_start()
        await stop.wait()
        log.info("stopping")
        self._stopping = True
        await self._report_health()
        await asyncio.sleep(settings.drain_seconds)

    async def shut_down(self) -> None:
        self._connections.close_all()
        await asyncio.gather(self._http.stop(), self._grpc.stop(_GRACE_SECONDS))
        await self._play.calls.finish(_GRACE_SECONDS)
        await self._store.tasks.close()
        if not self._store_is_silent():
            with contextlib.suppress(StoreUnavailableError):
                await self._store.replicas.leave()
        await self._services.close()
        await self._probes.stop()

    async def _try_to_start(self) -> None:
        try:
            policy = (await server_info(self._store.redis)).get("maxmemory_policy", "noeviction")
            await self._services.start()
        except SignInRefusedError as error:
            raise ConfigurationError(f"Redis refused the sign-in: {error.cause}") from error
        except StoreUnavailableError:
            return
        self._started = True
        self._store.jobs.last_contact = monotonic()
        if policy != "noeviction":
            log.warning("Redis may evict matches: set maxmemory-policy noeviction", policy=policy)

    def _store_is_silent(self) -> bool:
        return monotonic() - self._store.jobs.last_contact > _SILENCE_BEFORE_UNREADY

    def _why_not_ready(self) -> str:
        if self._stopping:
            return "stopping"
        return "Redis is unavailable" if self._store_is_silent() else ""

    async def _report_health(self) -> None:
        await self._grpc.set_ready(not self._why_not_ready())


async def _measure_loop_lag() -> None:
    began = monotonic()
    await asyncio.sleep(0.25)
    metrics.EVENT_LOOP_LAG.observe(max(0, monotonic() - began - 0.25))


def _allow_many_connections() -> None:
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    with contextlib.suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
