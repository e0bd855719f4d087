"""An archive's database of either kind, and a replica that moves its ended matches there."""

import asyncio
import contextlib
import sqlite3
import tempfile
from collections.abc import AsyncIterator, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from benchmarks.rig import Rig, cpu_seconds, start_rig
from boardhall_server.features.archive.store import ArchiveStore
from boardhall_server.settings import StoreSettings
from boardhall_server.storage.keys import Keys
from boardhall_server.storage.sql import schema
from boardhall_server.storage.sql.database import Database
from boardhall_server.storage.sql.url import ArchiveUrl
from tests.postgres import PostgresServer

SQLITE, POSTGRESQL = KINDS = ("sqlite", "postgresql")
KEEP_ENDED_SECONDS = 2
"""The shortest with which the archiver works in batches as large as it does by default."""
BATCH = 128
"""The most matches that the archiver writes at once."""

_DEFAULTS = StoreSettings.model_construct()
_SECONDS_TO_DRAIN = 120
_SECONDS_OF_THE_LONGEST_RUN = 86_400


class Archive(NamedTuple):
    """A SQLite file, or a database of a running PostgreSQL."""

    url: ArchiveUrl
    postgres: PostgresServer | None = None

    @property
    def flag(self) -> str:
        return self.url.postgres or str(self.url)

    def number(self, query: str) -> int:
        if self.postgres:
            return int(self.postgres.sql(query, self.flag))
        with contextlib.closing(sqlite3.connect(str(self.url.file))) as file:
            return int(file.execute(query).fetchone()[0])

    def match_count(self) -> int:
        return self.number(f"SELECT count(*) FROM {schema.matches}")

    def size(self) -> int:
        """The bytes of every table and index, with the free space in their pages."""
        if self.postgres:
            return self.number("SELECT sum(pg_total_relation_size(relid)) FROM pg_stat_user_tables")
        return self.number("PRAGMA page_count") * self.number("PRAGMA page_size")

    def server_seconds(self) -> float:
        """PostgreSQL's CPU time. SQLite's is part of the replica's."""
        return cpu_seconds(self.postgres.process.pid) if self.postgres else 0

    @contextlib.asynccontextmanager
    async def store(self) -> AsyncIterator[ArchiveStore]:
        """The server's own way in, which also creates the tables."""
        database = Database(self.url)
        try:
            await database.check()
            yield ArchiveStore(database, _DEFAULTS.key_prefix)
        finally:
            await database.close()


@contextlib.contextmanager
def open_archive(kind: str, folder: Path | None = None, **settings: str) -> Iterator[Archive]:
    """It is kept in `folder`, if one is given. PostgreSQL has its defaults, but for `settings`."""
    if kind == POSTGRESQL:
        defaults = {"fsync": "on", "shared_buffers": "128MB"}
        with PostgresServer(folder, **defaults | settings) as postgres:
            yield Archive(ArchiveUrl(postgres=postgres.url), postgres)
    else:
        with tempfile.TemporaryDirectory() as passing:
            (folder := folder or Path(passing)).mkdir(exist_ok=True)
            yield Archive(ArchiveUrl(folder / "archive.sqlite"))


def start_archiving(
    archive: Archive | None, command: Sequence[str]
) -> contextlib.AbstractContextManager[Rig]:
    """A replica from which matches soon leave Redis. With no archive, they stay."""
    flags = {
        "archive_url": archive.flag if archive else "",
        "keep_ended_seconds": KEEP_ENDED_SECONDS,
        "access_token_seconds": _SECONDS_OF_THE_LONGEST_RUN,
        "max_connection_seconds": _SECONDS_OF_THE_LONGEST_RUN,
    }
    return start_rig(command=command, flags=flags)


async def until_evicted(rig: Rig) -> None:
    """Returns when no ended match waits to be copied or to leave Redis."""
    shards = Keys(_DEFAULTS.key_prefix, _DEFAULTS.shards).shards
    queues = [key for shard in shards for key in (shard.archive_backlog, shard.leaving)]
    async with asyncio.timeout(_SECONDS_TO_DRAIN):
        while rig.redis.command("EXISTS", *queues):  # noqa: ASYNC110
            await asyncio.sleep(0.5)


def require(is_so: object, expected: str) -> None:
    """A figure means nothing unless the work behind it was done."""
    if not is_so:
        raise RuntimeError(f"the run is void: it expected {expected}")
