"""The record of all apps in Redis, and the removal of a deleted app's data."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import TypeVar

from boardhall_engines.errors import quoted
from boardhall_server.errors import ApiError, ConfigurationError
from boardhall_server.features.apps.directory import SYNC_SECONDS
from boardhall_server.features.apps.model import DEFAULT_APP, new_record
from boardhall_server.features.apps.record_pb2 import AppRecord, DirectoryRecord
from boardhall_server.features.apps.records import Directory, read_directory
from boardhall_server.runtime.logs import log
from boardhall_server.storage.documents import Documents, Write
from boardhall_server.storage.keys import AppShard
from boardhall_server.storage.overdraft import freeing_space
from boardhall_server.storage.stamps import STAMP_SIZE, Stored, next_stamp
from boardhall_server.storage.storage import Storage

Result = TypeVar("Result")
AppHook = Callable[[str, str], Awaitable[None]]
"""Takes the ids of an app, and of the archive that the deployment has used, if any."""

_SCAN_COUNT = 1000


class AppStore:
    """Creates, changes and deletes apps in Redis."""

    def __init__(self, storage: Storage, delete_archived: AppHook | None = None) -> None:
        """`delete_archived` is needed to delete an app, if the deployment has an archive."""
        self._storage = storage
        self._delete_archived = delete_archived
        self._documents = Documents(storage.redis, DirectoryRecord)

    async def all(self) -> list[AppRecord]:
        _, (directory, failure) = await self._load()
        if failure:
            log.error("some apps are left out: run `boardhall doctor`", cause=str(failure))
        return sorted(directory.apps.values(), key=lambda app: app.id)

    async def directory(self) -> DirectoryRecord:
        """Raises if any part of it cannot be read."""
        _, (directory, failure) = await self._load()
        if failure:
            raise failure
        return directory

    async def update(self, app_id: str, edit: Callable[[AppRecord], Result]) -> Result:
        """`change`, for one app's record."""
        return await self.change(lambda directory: edit(live_app(directory, app_id)))

    async def require_deletable(self, app_id: str) -> None:
        if app_id == DEFAULT_APP:
            raise ConfigurationError("the default app cannot be deleted: use --default-app off")
        if await self._archive_in_use() and not self._delete_archived:
            raise ConfigurationError("this deployment has an archive: give its --archive-url too")

    async def finish_deletion(self, app_id: str) -> None:
        """Remove an app that is marked as deleted, and its data.

        The app stays listed until its data is gone, so an interrupted deletion can be run again.
        """
        app = (await self.directory()).apps.get(app_id)
        if app is None or not app.deleted:
            return
        await self.require_deletable(app_id)
        if self._delete_archived:
            await self._delete_archived(app_id, await self._archive_in_use())
        # Calls and jobs that have already started can still write, so repeat until a pass finds
        # nothing.
        removed = 1
        while removed:
            removed = sum(
                [
                    await self._empty(app_shard)
                    for app_shard in self._storage.keys.app_shards(app_id)
                ]
            )
        await self.change(lambda directory: directory.apps.pop(app_id, None))

    async def keep_readable(self, value: bytes) -> bool:
        """Drop the apps that cannot be read from `value`. Returns False if it has changed."""
        keys, directory = self._storage.keys, read_directory(value).record
        kept = Stored(next_stamp(), directory).value() if directory.apps else b""
        return await self._documents.commit(keys.home, keys.apps, value[:STAMP_SIZE], kept)

    async def _archive_in_use(self) -> str:
        keys = self._storage.keys
        return bytes(await self._storage.redis.call(keys.home, "GET", keys.archive) or b"").decode()

    async def _load(self) -> tuple[bytes, Directory]:
        value = await self._storage.redis.call(
            self._storage.keys.home, "GET", self._storage.keys.apps
        )
        directory = read_directory(value)
        if DEFAULT_APP not in directory.record.apps and not directory.failure:
            directory.record.apps[DEFAULT_APP].CopyFrom(new_record(DEFAULT_APP, DEFAULT_APP))
        return (value or b"")[:STAMP_SIZE], directory

    async def change(
        self, edit: Callable[[DirectoryRecord], Result], writes: Sequence[Write] = ()
    ) -> Result:
        """Commit the edit, then wait until every healthy replica has had time to see it.

        After a conflict, `edit` is called again.
        """
        keys = self._storage.keys
        while True:
            stamp, (directory, failure) = await self._load()
            if failure:
                problem = f"a change would lose apps, as {failure}: run `boardhall doctor`"
                raise ApiError(failure.reason, problem)
            result = edit(directory)
            before = Stored(stamp, directory)
            # A shorter retention or a deletion frees space, and the other changes are tiny.
            with freeing_space():
                saved = await self._documents.save(keys.home, keys.apps, before, directory, writes)
            if saved:
                await asyncio.sleep(1.5 * SYNC_SECONDS)
                return result

    async def _empty(self, app_shard: AppShard) -> int:
        """Remove an app's jobs and keys from one shard. Returns how many there were."""
        call, shard = self._storage.redis.call, app_shard.shard
        removed, cursor = await call(shard, "SREM", shard.queue_depths, app_shard.app), b""
        while cursor != b"0":
            cursor, pairs = await call(
                shard, "ZSCAN", shard.jobs, cursor or 0, "MATCH", f"*:{app_shard.app}:*",
                "COUNT", _SCAN_COUNT,
            )  # fmt: skip
            jobs = [job for job in pairs[::2] if job.split(b":")[1] == app_shard.app.encode()]
            removed += await call(shard, "ZREM", shard.jobs, *jobs) if jobs else 0
        cursor = b""
        while cursor != b"0":
            cursor, keys = await call(
                shard, "SCAN", cursor or 0, "MATCH", app_shard.everything(), "COUNT", _SCAN_COUNT
            )
            removed += await call(shard, "UNLINK", *keys) if keys else 0
        return int(removed)


def live_app(directory: DirectoryRecord, app_id: str) -> AppRecord:
    app = require_app(directory, app_id)
    if app.deleted:
        raise ApiError("APP_NOT_FOUND", f"{app_id} is half deleted: delete it again")
    return app


def require_app(directory: DirectoryRecord, app_id: str) -> AppRecord:
    if not app_id.isascii() or app_id not in directory.apps:
        problem = f"there is no app {quoted(app_id)}; `boardhall apps list` shows their ids"
        raise ApiError("APP_NOT_FOUND", problem)
    return directory.apps[app_id]
