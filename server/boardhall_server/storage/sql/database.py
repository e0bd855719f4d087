"""Runs SQL with a deadline, and refuses at once while the database is known to be down."""

import asyncio
import importlib
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine
from contextlib import asynccontextmanager, nullcontext
from functools import partial
from time import monotonic
from typing import Any, TypeVar
from weakref import WeakValueDictionary

import sqlalchemy as sa

from boardhall_server.errors import ArchiveUnavailableError, overloaded
from boardhall_server.runtime.logs import log
from boardhall_server.runtime.pacing import current_meter
from boardhall_server.runtime.spans import as_step
from boardhall_server.storage.sql import schema
from boardhall_server.storage.sql.engines import MOST_CONNECTIONS, create_engine, lock_for_writing
from boardhall_server.storage.sql.url import ArchiveUrl

Result = TypeVar("Result")
Work = Callable[[sa.Connection], Result]

_QUERIES_OF_A_CALLER = 2
_PROBE_SECONDS = 3
_READ_SECONDS = 5
_WRITE_SECONDS = 30
_MIGRATION_SECONDS = 3600
# A caller is charged for the database's time, but not for all of a stall that is not their doing.
_MOST_SECONDS_CHARGED = 0.1

# The pool logs a trace for each connection that an outage breaks. `Database` logs the outage once.
logging.getLogger("sqlalchemy.pool").setLevel(logging.CRITICAL)


class Database:
    """The archive's database. Every failure of it is an `ArchiveUnavailableError`."""

    def __init__(self, url: ArchiveUrl) -> None:
        self.url = url
        self.id = ""
        """Tells this archive from any other. Empty until it has been reached."""
        self.problem = ""
        """Why the last `check` failed, or empty."""
        self._engine = create_engine(url)
        # One statement needs no transaction. SQLite's driver begins none for a read anyway.
        autocommit = self._engine.execution_options(isolation_level="AUTOCOMMIT")
        self._reading_engine = self._engine if url.file else autocommit
        # The writer and the check always find a connection.
        self._readers = asyncio.Semaphore(MOST_CONNECTIONS - 2)
        self._shares: WeakValueDictionary[str, asyncio.Semaphore] = WeakValueDictionary()
        self._writer = asyncio.Lock()
        self._checked = asyncio.Event()
        self._running: set[asyncio.Task[Any]] = set()
        self._last_warning = float("-inf")

    async def check(self) -> None:
        """See whether the database answers, and migrate it if need be. Call this every second."""
        try:
            if self.problem or not self.id:
                await self._migrate()
            self.id = await self._within(_PROBE_SECONDS, self._read(_identify))
        except ArchiveUnavailableError as error:
            self.problem = error.cause
        else:
            if self.problem:
                log.info("the archive is available again")
            self.problem = ""
        self._checked.set()

    async def peek(self) -> str:
        """The archive's id, or empty if it has no tables yet. Unlike `check`, this only reads."""
        if self.url.file and self.url.file.parent.is_dir() and not self.url.file.exists():
            return ""
        found = await self._within(_PROBE_SECONDS, self._read(_version))
        return "" if found == "0" else await self._within(_PROBE_SECONDS, self._read(_identify))

    async def read(self, work: Work[Result]) -> Result:
        async def read_in_turn() -> Result:
            await self._require_available()
            async with self._readers:
                began = monotonic()
                result = await self._read(work)
            if meter:
                meter.worker_seconds += min(monotonic() - began, _MOST_SECONDS_CHARGED)
            return result

        meter = current_meter.get()
        # A caller who holds a lock does not queue, as others may be waiting for that lock.
        async with self._share_of(meter.owner) if meter and not meter.locks else nullcontext():
            return await self._as_step(work, self._within(_READ_SECONDS, read_in_turn()))

    async def write(self, work: Work[Result]) -> Result:
        """Run `work` in a transaction, while no other replica writes."""

        async def write_in_turn() -> Result:
            await self._require_available()
            return await self._write(work)

        return await self._as_step(work, self._within(_WRITE_SECONDS, write_in_turn()))

    async def close(self) -> None:
        for task in self._running:
            task.cancel()
        closing = asyncio.create_task(self._dispose())
        await asyncio.wait([closing], timeout=_PROBE_SECONDS)

    @asynccontextmanager
    async def _share_of(self, owner: str) -> AsyncIterator[None]:
        """A query's steps are not paced, so each caller runs only a few at a time."""
        share = self._shares.setdefault(owner, asyncio.Semaphore(_QUERIES_OF_A_CALLER))
        try:
            async with asyncio.timeout(_READ_SECONDS):
                await share.acquire()
        except TimeoutError:
            await self._require_available()
            raise overloaded("your earlier reads of the archive have not finished") from None
        try:
            yield
        finally:
            share.release()

    async def _as_step(self, work: Work[Result], running: Awaitable[Result]) -> Result:
        """The span is named after the method that asked. It has no SQL, and so no parameters."""
        asker = getattr(work, "__qualname__", "query").partition(".<locals>")[0]
        return await as_step(self._engine.dialect.name, asker, running)

    async def _dispose(self) -> None:
        await asyncio.gather(*self._running, return_exceptions=True)
        await self._engine.dispose()

    async def _require_available(self) -> None:
        await self._checked.wait()
        if self.problem:
            raise ArchiveUnavailableError(self.problem)

    async def _read(self, work: Work[Result]) -> Result:
        async with self._reading_engine.connect() as connection:
            return await connection.run_sync(work)

    async def _write(self, work: Work[Result]) -> Result:
        async with self._writer, self._engine.begin() as connection:
            await connection.run_sync(lock_for_writing)
            return await connection.run_sync(work)

    async def _migrate(self) -> None:
        found = await self._within(_PROBE_SECONDS, self._read(_version))
        if int(found) < int(schema.VERSION):
            # Alembic is slow to import, and is needed once for each upgrade.
            for module in ("alembic.command", "alembic.context"):
                await asyncio.to_thread(importlib.import_module, module)
            await self._within(_MIGRATION_SECONDS, self._write(partial(migrate_to, schema.VERSION)))

    async def _within(self, seconds: float, work: Coroutine[Any, Any, Result]) -> Result:
        """The work has its own task, because even its clean-up waits for a frozen database."""
        task = asyncio.create_task(work)
        self._running.add(task)
        task.add_done_callback(self._finished)
        try:
            done, _ = await asyncio.wait([task], timeout=seconds)
        finally:
            task.cancel()
        if not done or task.cancelled():
            raise self._unavailable(f"no answer in {seconds} s")
        error = task.exception()
        if error is None or isinstance(error, ArchiveUnavailableError):
            return task.result()
        # A failure to connect comes as the driver's own error, of any class.
        cause = error.orig if isinstance(error, sa.exc.DBAPIError) else error
        # PostgreSQL's DETAIL can quote a row.
        raise self._unavailable(str(cause).partition("\nDETAIL:")[0] or repr(cause)) from error

    def _finished(self, task: asyncio.Task[Any]) -> None:
        self._running.discard(task)
        if not task.cancelled():
            task.exception()  # or asyncio would log the failure of work that nobody waits for

    def _unavailable(self, cause: str) -> ArchiveUnavailableError:
        if monotonic() - self._last_warning > 5:
            self._last_warning = monotonic()
            log.warning("the archive is unavailable", archive=str(self.url), cause=cause)
        return ArchiveUnavailableError(cause)


class _NewerSchemaError(Exception):
    pass


def _version(connection: sa.Connection) -> str:
    if not sa.inspect(connection).has_table(schema.version.name):
        return "0"
    return str(connection.scalar(sa.select(schema.version)) or "0")


_IDENTIFY = sa.select(schema.archive.c.id, sa.select(schema.version).scalar_subquery())


def _identify(connection: sa.Connection) -> str:
    archive_id, found = connection.execute(_IDENTIFY).one()
    if int(found) > int(schema.VERSION):
        raise _NewerSchemaError(f"its tables have version {found}: upgrade Boardhall")
    return str(archive_id)


def migrate_to(version: str, connection: sa.Connection) -> None:
    """Another replica may have done this while this one waited for the lock. Alembic sees that."""
    from alembic import command, config

    settings = config.Config(attributes={"connection": connection})
    settings.set_main_option("script_location", f"{__package__}:migrations")
    command.upgrade(settings, version)
