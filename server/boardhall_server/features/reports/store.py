"""Reports in Redis. An app's reports share one shard, with their indexes."""

from collections.abc import Sequence

from boardhall.v1.report_service_pb2 import REPORT_STATUS_OPEN, REPORT_STATUS_RESOLVED, ReportStatus
from boardhall_server.features.reports.record_pb2 import ReportRecord
from boardhall_server.runtime.pacing import pause
from boardhall_server.runtime.times import DAY
from boardhall_server.storage.deployment import is_id
from boardhall_server.storage.documents import Documents, Write, write_past_limit
from boardhall_server.storage.jobs import schedule, unschedule
from boardhall_server.storage.keys import AppShard
from boardhall_server.storage.stamps import STAMP_SIZE, Stored
from boardhall_server.storage.storage import Storage
from boardhall_server.storage.timelines import Cursor, entries_after
from boardhall_server.storage.unreadable import skipping_damaged, skipping_unreadable

JOB = "report"
STATUSES = (REPORT_STATUS_OPEN, REPORT_STATUS_RESOLVED)

_KEPT = 90 * DAY
_ERASURES_A_READ = 100


def status_of(report: ReportRecord) -> ReportStatus:
    return REPORT_STATUS_RESOLVED if report.resolve_time else REPORT_STATUS_OPEN


def about(player: str, status: int) -> str:
    """The index of the reports with this status. Without a player, those about anyone."""
    return f"about:{player}:{status}"


def made_by(player: str) -> str:
    return f"by:{player}"


class ReportStore:
    """Keeps each report until it expires, or the player whom it is about is deleted."""

    def __init__(self, storage: Storage) -> None:
        self._storage = storage
        self.documents = Documents(storage.redis, ReportRecord, _is_whole)

    def app_shard(self, app: str) -> AppShard:
        return self._storage.keys.app_shard(app, f"reports:{app}")

    async def load(self, app: str, report_id: str) -> Stored[ReportRecord] | None:
        if not is_id(report_id):
            return None
        app_shard = self.app_shard(app)
        return await self.documents.load(app_shard.shard, app_shard.report(report_id))

    async def save(
        self,
        app: str,
        before: Stored[ReportRecord] | None,
        report: ReportRecord,
        also: Sequence[Write] = (),
    ) -> bool:
        """False if the report has changed since it was read, or exists already."""
        app_shard = self.app_shard(app)
        writes = _unlisting(app_shard, before.record) if before else []
        for name in _indexes(report):
            writes.append(("ZADD", app_shard.report_index(name), report.create_time, report.id))
        writes += [schedule(app_shard, JOB, report.id, _expiry(report)), *also]
        key = app_shard.report(report.id)
        return await self.documents.save(app_shard.shard, key, before, report, writes)

    async def count_open(self, app: str) -> int:
        app_shard = self.app_shard(app)
        key = app_shard.report_index(about("", REPORT_STATUS_OPEN))
        return int(await self._storage.redis.call(app_shard.shard, "ZCARD", key))

    async def page(
        self, app: str, indexes: Sequence[str], size: int, cursor: Cursor | None
    ) -> tuple[list[ReportRecord], Cursor | None]:
        """Newest first, and the cursor of the next page if there is one."""
        redis, app_shard = self._storage.redis, self.app_shard(app)
        sets = [(app_shard.shard, app_shard.report_index(name)) for name in indexes]
        ahead = sorted(await entries_after(redis, sets, cursor, size + 1), reverse=True)
        values = await redis.call_each(
            [(app_shard.shard, ("GET", app_shard.report(id_))) for _, id_ in ahead[:size]]
        )
        page = []
        for (_, report_id), value in zip(ahead, values, strict=False):
            if value is not None:
                with skipping_unreadable("report", app, report_id):
                    page.append(self.documents.parse(value).record)
                await pause()
        return page, ahead[size - 1] if len(ahead) > size else None

    async def run_job(self, app_shard: AppShard, report_id: str) -> int | None:
        stored = await self.load(app_shard.app, report_id)
        if stored is None:
            return None
        due = _expiry(stored.record)
        is_due = due <= self._storage.clock.now(app_shard.shard).wall
        return None if is_due and await self._delete(app_shard, stored) else due

    async def forget(self, app: str, player: str) -> None:
        """Delete the reports about a deleted player. Their own lose their name and their words."""
        redis, app_shard = self._storage.redis, self.app_shard(app)
        for name in (made_by(player), *(about(player, status) for status in STATUSES)):
            index = app_shard.report_index(name)
            while ids := await redis.call(app_shard.shard, "ZRANGE", index, 0, _ERASURES_A_READ):
                for report_id in map(bytes.decode, ids):
                    while not await self._erase(app_shard, report_id, player):
                        pass
                await write_past_limit(redis, app_shard.shard, [("ZREM", index, i) for i in ids])

    async def remove_unreadable(self, app_shard: AppShard, report_id: str, stamp: bytes) -> bool:
        """It cannot name its players. Lists pass over its entries in their indexes."""
        names = [app_shard.report_index(about("", status)) for status in STATUSES]
        writes: list[Write] = [("ZREM", name, report_id) for name in names]
        writes.append(unschedule(app_shard, JOB, report_id))
        key = app_shard.report(report_id)
        return await self.documents.commit(app_shard.shard, key, stamp, b"", writes)

    async def _erase(self, app_shard: AppShard, report_id: str, player: str) -> bool:
        value = await self._storage.redis.call(app_shard.shard, "GET", app_shard.report(report_id))
        if value is None:
            return True
        with skipping_damaged("report", app_shard.app, report_id):
            stored = self.documents.parse(value)
            if stored.record.player == player:
                return await self._delete(app_shard, stored)
            report = self.documents.parse(value).record
            report.reporter, report.comment = "", ""
            return await self.save(app_shard.app, stored, report)
        return await self.remove_unreadable(app_shard, report_id, value[:STAMP_SIZE])

    async def _delete(self, app_shard: AppShard, stored: Stored[ReportRecord]) -> bool:
        report = stored.record
        writes = [*_unlisting(app_shard, report), unschedule(app_shard, JOB, report.id)]
        key = app_shard.report(report.id)
        return await self.documents.commit(app_shard.shard, key, stored.stamp, b"", writes)


def _is_whole(report: ReportRecord) -> bool:
    return bool(report.id and report.player and report.create_time)


def _expiry(report: ReportRecord) -> int:
    return (report.resolve_time or report.create_time) + _KEPT


def _indexes(report: ReportRecord) -> list[str]:
    names = [about("", status_of(report)), about(report.player, status_of(report))]
    return [*names, made_by(report.reporter)] if report.reporter else names


def _unlisting(app_shard: AppShard, report: ReportRecord) -> list[Write]:
    return [("ZREM", app_shard.report_index(name), report.id) for name in _indexes(report)]
