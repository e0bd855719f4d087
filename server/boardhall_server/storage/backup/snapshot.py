"""Takes a backup during play.

Redis forks for its snapshot while the archive's write lock is held, and the archive is copied as it
was under that lock. So the two show one moment: a match that had left Redis by then is in the copy,
and the copy knows nothing that Redis did not.
"""

import asyncio
import fcntl
import sqlite3
import tempfile
from contextlib import ExitStack, closing
from pathlib import Path
from typing import IO

from boardhall_server.errors import ConfigurationError
from boardhall_server.settings import StoreSettings
from boardhall_server.storage.backup import file
from boardhall_server.storage.deployment import server_info
from boardhall_server.storage.redis import ResponseError
from boardhall_server.storage.redis.client import Redis
from boardhall_server.storage.sql.url import archive_url
from boardhall_server.storage.storage import open_storage

STORE_FILES = ("appendonlydir", "appendonly.aof")
"""Where the embedded store's data is. The second is a snapshot that it has yet to load."""
_LOCK_SECONDS = 60


def archive_file(settings: StoreSettings) -> Path:
    """Refuses the stores that are not Boardhall's own to back up."""
    url = archive_url(settings)
    if settings.redis_url or url is None or url.file is None:
        raise ConfigurationError(
            "this command is for the embedded store with a SQLite archive. Use the tools of your "
            "Redis and PostgreSQL, in the order that docs/operations.md gives"
        )
    return url.file


async def back_up(settings: StoreSettings, output: IO[bytes], scratch: Path) -> None:
    """A copy of the archive lies in `scratch` meanwhile."""
    archive, folder = archive_file(settings), settings.data_dir
    if not any((folder / name).exists() for name in STORE_FILES):
        raise ConfigurationError(f"{folder} holds no store: give the server's --data-dir")
    with ExitStack() as stack:
        # Redis has one name for its snapshot, so backups take turns.
        fcntl.flock(stack.enter_context((folder / "backup.lock").open("w")), fcntl.LOCK_EX)
        files = {file.STORE: folder / "dump.rdb"}
        stack.callback(files[file.STORE].unlink, missing_ok=True)
        reader = stack.enter_context(closing(_connect(archive))) if archive.exists() else None
        async with open_storage(settings, share=True) as storage:
            redis, keys = storage.redis, storage.keys
            while not await _begin_snapshot(redis, archive, reader):  # noqa: ASYNC110
                await asyncio.sleep(0.2)
            await _finish_snapshot(redis, folder)
            used = await redis.call(keys.home, "GET", keys.archive)
        if used and not (reader and _is_archive(reader, used.decode())):
            problem = "is another" if reader else "is missing"
            raise ConfigurationError(
                f"the store has an archive, but {archive} {problem}: "
                "give the server's --archive-url, or see `boardhall doctor`"
            )
        version = 0
        if reader:
            copies = stack.enter_context(tempfile.TemporaryDirectory(".tmp", "backup-", scratch))
            files[file.ARCHIVE] = Path(copies, file.ARCHIVE)
            version = _copy(reader, files[file.ARCHIVE])
        file.write(output, files, version)


def _connect(archive: Path) -> sqlite3.Connection:
    return sqlite3.connect(archive, _LOCK_SECONDS, isolation_level=None)


async def _begin_snapshot(redis: Redis, archive: Path, reader: sqlite3.Connection | None) -> bool:
    """False if Redis is busy with another child process. `reader` is left at the same moment."""
    with ExitStack() as stack:
        if reader:
            stack.enter_context(closing(_connect(archive))).execute("BEGIN IMMEDIATE")
        try:
            await redis.call(redis.keys.home, "BGSAVE")
        except ResponseError as error:
            if "in progress" in str(error) or "child process" in str(error):
                return False
            raise ConfigurationError(f"the store cannot start a snapshot: {error}") from error
        if reader:
            reader.execute("BEGIN")
            reader.execute("SELECT count(*) FROM sqlite_master").fetchall()
    return True


async def _finish_snapshot(redis: Redis, folder: Path) -> None:
    while (info := await server_info(redis))["rdb_bgsave_in_progress"] == "1":  # noqa: ASYNC110
        await asyncio.sleep(0.05)
    if info["rdb_last_bgsave_status"] != "ok":
        raise ConfigurationError(f"the store could not write its snapshot: see {folder}/store.log")


def _has_tables(archive: sqlite3.Connection) -> bool:
    query = "SELECT 1 FROM sqlite_master WHERE name = 'boardhall_version'"
    return bool(archive.execute(query).fetchall())


def _is_archive(archive: sqlite3.Connection, its_id: str) -> bool:
    query = "SELECT id FROM boardhall_archive"
    return _has_tables(archive) and archive.execute(query).fetchall() == [(its_id,)]


def _copy(reader: sqlite3.Connection, path: Path) -> int:
    """Returns the version of the archive's tables, or 0 if it has none yet."""
    with closing(sqlite3.connect(path)) as copy:
        reader.backup(copy)
        reader.close()
        if not _has_tables(copy):
            return 0
        return int(copy.execute("SELECT version_num FROM boardhall_version").fetchone()[0])
