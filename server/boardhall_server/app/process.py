"""One replica: it starts, serves until it is told to stop, and shuts down in order."""

import asyncio
import codecs
import contextlib
import fcntl
import os
import resource
import signal
from functools import partial
from time import monotonic

import httpcore
from starlette.routing import Router

from boardhall_server import site
from boardhall_server.app.probes import health_routes, probes
from boardhall_server.app.wiring import Services
from boardhall_server.errors import ConfigurationError, StoreUnavailableError
from boardhall_server.runtime import delays, metrics
from boardhall_server.runtime.garbage import Collector
from boardhall_server.runtime.guard import context_for_apps
from boardhall_server.runtime.logs import log
from boardhall_server.runtime.tasks import Tasks
from boardhall_server.runtime.tracing import tracing
from boardhall_server.settings import Settings
from boardhall_server.storage.deployment import server_info
from boardhall_server.storage.redis import ResponseError
from boardhall_server.storage.redis.connection import SignInRefusedError, describe
from boardhall_server.storage.redis.disks import warn_of_failing_disks
from boardhall_server.storage.storage import Storage, open_storage
from boardhall_server.storage.turnstile import Turnstile
from boardhall_server.transport import reports
from boardhall_server.transport.dispatcher import Dispatcher
from boardhall_server.transport.downloads import Downloads
from boardhall_server.transport.grpc.server import GrpcServer
from boardhall_server.transport.http.rest import Rest
from boardhall_server.transport.http.server import HttpServer
from boardhall_server.transport.newcomers import Newcomers
from boardhall_server.transport.play import PlayHost
from boardhall_server.transport.websocket.connection import PlaySocket

_GRACE_SECONDS = 10
_USUAL_MOST_FILES = 32_768
_HEALTH_SECONDS = 0.25
# Count checks, not elapsed time, so that a busy or frozen process does not blame Redis.
_SILENT_CHECKS_BEFORE_UNREADY = 8


async def serve(settings: Settings) -> None:
    """Run until SIGTERM or SIGINT."""
    if bool(settings.tls_cert) != bool(settings.tls_key):
        raise ConfigurationError("give both --tls-cert and --tls-key, or neither")
    _allow_many_connections()
    stop = asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        asyncio.get_running_loop().add_signal_handler(number, stop.set)
    async with tracing(settings), open_storage(settings) as storage:
        replica = _Replica(storage, settings)
        try:
            await replica.run(stop)
        finally:
            await replica.shut_down()


class _Replica:
    """The services, and the three ports that they are served on."""

    def __init__(self, storage: Storage, settings: Settings) -> None:
        self._storage = storage
        self._settings = settings
        self._started = False
        self._stopping = False
        self._polls_seen = 0
        self._silent_checks = 0
        self._services = Services(storage, settings)
        dispatcher = Dispatcher(
            self._services.endpoints,
            self._services.authenticator,
            storage.pacer,
            log_calls=settings.log_level == "debug",
            slow_seconds=settings.slow_call_seconds,
        )
        self._reports = dispatcher.reports
        self._connections = self._services.connections
        self._play = PlayHost(dispatcher, self._connections, Tasks())
        downloads = Downloads(dispatcher, self._connections)
        files = site.routes(lobby=settings.lobby == "on", console=settings.console == "on")
        pages = Router([*health_routes(self._why_not_ready), *files])
        intake, sender = self._play.intake, dispatcher.authenticator.sender
        self._http = HttpServer(
            Rest(dispatcher, self._connections, downloads, pages),
            _GRACE_SECONDS,
            self._play.newcomers,
            intake,
            sender,
            ws=partial(PlaySocket, self._play),
            limit_connection_max_age=settings.max_connection_seconds,
            timeout_keep_alive=settings.keep_alive_seconds,
            ssl_certfile=settings.tls_cert,
            ssl_keyfile=settings.tls_key,
        )
        self._grpc = GrpcServer(self._play, downloads, self._storage.arrivals, settings)
        self._probes = HttpServer(probes(self._why_not_ready), 1, Newcomers(), intake, sender)

    async def run(self, stop: asyncio.Event) -> None:
        settings, host = self._settings, self._settings.host
        await _load_what_requests_to_apps_need()
        # The ports open even if Redis is not there yet. Until it is, calls say why they fail.
        await self._try_to_start()
        metrics_port = self._probes.start(host, settings.metrics_port, "--metrics-port")
        http_port = self._http.start(host, settings.http_port, "--http-port")
        grpc_port = await self._grpc.start()
        await self._report_health()
        self._connections.start(self._storage.tasks)
        self._storage.tasks.every(_HEALTH_SECONDS, self._report_health)
        self._storage.tasks.spawn(warn_of_failing_disks(self._storage.redis))
        self._storage.tasks.every(10, partial(warn_of_failing_disks, self._storage.redis))
        self._storage.tasks.every(reports.PERIOD_SECONDS, self._reports.end_period)
        self._storage.tasks.every(0, partial(_measure_lag, self._storage.arrivals.turnstile))
        Collector(self._storage.arrivals.seconds_behind).start(self._storage.tasks)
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
        await self._reports.end_period()
        # A cancelled job still waits for its worker, so the workers are stopped first.
        self._services.stop_workers()
        await self._storage.tasks.close()
        if not self._store_is_silent():
            with contextlib.suppress(StoreUnavailableError):
                await self._storage.arrivals.withdraw()
                await self._storage.presence.leave()
        await self._services.close()
        await self._probes.stop()

    async def _try_to_start(self) -> None:
        try:
            policy = (await server_info(self._storage.redis)).get("maxmemory_policy", "noeviction")
            await self._services.start()
        except SignInRefusedError as error:
            raise ConfigurationError(f"Redis refused the sign-in: {error.cause}") from error
        except StoreUnavailableError:
            return
        except ResponseError as error:
            problem = f"Redis refused a command that Boardhall needs: {describe(error)}"
            raise ConfigurationError(problem) from error
        self._started = True
        self._silent_checks = 0
        if policy != "noeviction":
            log.warning("Redis may evict matches: set maxmemory-policy noeviction", policy=policy)

    def _store_is_silent(self) -> bool:
        return not self._started or self._silent_checks > _SILENT_CHECKS_BEFORE_UNREADY

    def _why_not_ready(self) -> str:
        if self._stopping:
            return "stopping"
        return "Redis is unavailable" if self._store_is_silent() else ""

    async def _report_health(self) -> None:
        polls = self._storage.jobs.poll_count
        self._silent_checks = self._silent_checks + 1 if polls == self._polls_seen else 0
        self._polls_seen = polls
        metrics.READY.set(ready := not self._why_not_ready())
        await self._grpc.set_ready(ready)


async def _measure_lag(turnstile: Turnstile) -> None:
    began = monotonic()
    await asyncio.sleep(0.25)
    metrics.EVENT_LOOP_LAG.observe(lag := max(0, monotonic() - began - 0.25))
    if lag >= delays.SHORTEST_SECONDS:
        delays.EVENT_LOOP.note(lag)
    metrics.MOVE_QUEUE.observe(waited := max(0, monotonic() - turnstile.waiting_since()))
    if waited >= delays.SHORTEST_SECONDS:
        delays.MOVE_QUEUE.note(waited)


async def _load_what_requests_to_apps_need() -> None:
    """The first webhook or sign-in would otherwise do it, and stall every move for 50 ms."""
    codecs.lookup("idna")
    await httpcore.AnyIOBackend().sleep(0)
    with contextlib.suppress(OSError):  # a bad SSL_CERT_FILE fails only those requests
        context_for_apps()


def _allow_many_connections() -> None:
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    with contextlib.suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    # Linux stalls a process for 10 ms or more each time that its table of open files has to grow.
    with contextlib.suppress(OSError), open(os.devnull) as anything:
        os.close(fcntl.fcntl(anything, fcntl.F_DUPFD_CLOEXEC, min(most, _USUAL_MOST_FILES) - 1))
