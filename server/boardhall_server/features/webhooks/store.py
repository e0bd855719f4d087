"""Webhook deliveries in Redis."""

from collections.abc import Sequence
from hashlib import sha256
from typing import cast

from boardhall.v1.webhook_service_pb2 import DELIVERY_STATUS_PENDING, WebhookEvent
from boardhall_server.features.apps.directory import AppDirectory
from boardhall_server.features.apps.model import FIRST_WEBHOOK_TYPES, WEBHOOK_TYPES
from boardhall_server.features.webhooks.model import (
    STATUSES,
    is_whole,
    json_of,
    match_id_of,
    shard_number_of,
    status_of,
    wake_time,
)
from boardhall_server.features.webhooks.record_pb2 import DeliveryRecord
from boardhall_server.runtime.spans import TRACING
from boardhall_server.runtime.times import write_time
from boardhall_server.storage.deployment import as_id, new_id
from boardhall_server.storage.documents import Documents, Write
from boardhall_server.storage.jobs import schedule, unschedule
from boardhall_server.storage.keys import AppShard
from boardhall_server.storage.stamps import Stored, next_stamp
from boardhall_server.storage.storage import Storage
from boardhall_server.storage.timelines import Cursor, entries_after
from boardhall_server.storage.unreadable import skipping_unreadable

JOB = "webhook"
LATER_TYPES_JOB = "webhook-later"
"""For the types that 0.1.0 does not know. It would send them without their new fields."""


class DeliveryStore:
    """Keeps each webhook until it has arrived or expired.

    A delivery is stored in the shard of the commit that it reports, which its id leads to. Each
    delivery has exactly one job.
    """

    def __init__(self, storage: Storage, apps: AppDirectory) -> None:
        self._storage = storage
        self._apps = apps
        self._documents = Documents(storage.redis, DeliveryRecord, is_whole)

    def announce(self, app_shard: AppShard, event: WebhookEvent, once: str = "") -> Sequence[Write]:
        """The writes that store a delivery, if the app has asked for the event's type.

        The event gets its id here, and the present time if it has no time. `once` is for a job that
        may run twice: events with the same `once` get the same id.
        """
        if event.type not in WEBHOOK_TYPES:
            raise ValueError(f"{event.type} is missing from WEBHOOK_TYPES")
        app = self._apps.find(app_shard.app)
        if app is None or event.type not in app.webhook_types:
            return ()
        now = self._storage.clock.now(app_shard.shard).wall
        if not event.HasField("time"):
            write_time(now, event.time)
        time = event.time.ToMilliseconds()
        delivery = DeliveryRecord(type=event.type, create_time=time, next_attempt_time=time)
        if TRACING.is_on:
            delivery.traceparent = TRACING.traceparent()
        name = as_id(sha256(once.encode()).digest()) if once else new_id()
        if event.type in FIRST_WEBHOOK_TYPES:
            event.id = f"evt_{event.match.id}_{name}"
            delivery.event = event.SerializeToString()
        else:
            # 0.1.0 takes this for no id at all, so its `:retry` cannot send the delivery either.
            event.id = f"evt_{app_shard.shard.number}_{name}"
            delivery.body, delivery.match_id = json_of(event), event.match.id
        return (
            ("SET", app_shard.delivery(event.id), Stored(next_stamp(), delivery).value()),
            ("ZADD", app_shard.deliveries(DELIVERY_STATUS_PENDING), time, event.id),
            schedule(app_shard, _job_of(event.id), event.id, now),
        )

    async def add(self, app_shard: AppShard, event: WebhookEvent, once: str) -> None:
        """Store a delivery that goes with no other change, unless it is there already."""
        if writes := self.announce(app_shard, event, once):
            (_, key, *value), *others = writes
            await self._documents.commit(app_shard.shard, key, b"", cast(bytes, value[0]), others)

    def app_shard(self, app: str, delivery_id: str) -> AppShard | None:
        """None if the text is not a delivery id."""
        keys, number = self._storage.keys, shard_number_of(delivery_id)
        if number is not None and number < len(keys.shards):
            return keys.app_shards(app)[number]
        return keys.app_shard(app, match_id) if (match_id := match_id_of(delivery_id)) else None

    async def load(self, app_shard: AppShard, delivery_id: str) -> Stored[DeliveryRecord] | None:
        return await self._documents.load(app_shard.shard, app_shard.delivery(delivery_id))

    async def save(
        self,
        app_shard: AppShard,
        delivery_id: str,
        before: Stored[DeliveryRecord],
        after: DeliveryRecord,
    ) -> bool:
        """False if the delivery has changed since it was read."""
        writes: list[Write] = [
            *_unlist(app_shard, delivery_id),
            ("ZADD", app_shard.deliveries(status_of(after)), after.create_time, delivery_id),
            schedule(app_shard, _job_of(delivery_id), delivery_id, wake_time(after)),
        ]
        key = app_shard.delivery(delivery_id)
        return await self._documents.save(app_shard.shard, key, before, after, writes)

    async def delete(
        self, app_shard: AppShard, delivery_id: str, before: Stored[DeliveryRecord]
    ) -> bool:
        """False if the delivery has changed since it was read."""
        key, writes = app_shard.delivery(delivery_id), removal_writes(app_shard, delivery_id)
        return await self._documents.commit(app_shard.shard, key, before.stamp, b"", writes)

    async def page(
        self, app: str, statuses: Sequence[int], size: int, cursor: Cursor | None
    ) -> tuple[dict[str, DeliveryRecord], Cursor | None]:
        """Deliveries by id, newest first, and the cursor of the next page if there is one."""
        sets = [
            (app_shard.shard, app_shard.deliveries(status))
            for app_shard in self._storage.keys.app_shards(app)
            for status in statuses
        ]
        ahead = sorted(
            await entries_after(self._storage.redis, sets, cursor, size + 1), reverse=True
        )
        app_shards = {
            id_: app_shard for _, id_ in ahead[:size] if (app_shard := self.app_shard(app, id_))
        }
        values = await self._storage.redis.call_each(
            [
                (app_shard.shard, ("GET", app_shard.delivery(id_)))
                for id_, app_shard in app_shards.items()
            ]
        )
        page = {}
        for delivery_id, value in zip(app_shards, values, strict=True):
            if value is not None:
                with skipping_unreadable("delivery", app, delivery_id):
                    page[delivery_id] = self._documents.parse(value).record
        return page, ahead[size - 1] if len(ahead) > size else None


def removal_writes(app_shard: AppShard, delivery_id: str) -> list[Write]:
    """What goes with a delivery when it is deleted."""
    job = unschedule(app_shard, _job_of(delivery_id), delivery_id)
    return [*_unlist(app_shard, delivery_id), job]


def _job_of(delivery_id: str) -> str:
    return JOB if shard_number_of(delivery_id) is None else LATER_TYPES_JOB


def _unlist(app_shard: AppShard, delivery_id: str) -> list[Write]:
    return [("ZREM", app_shard.deliveries(status), delivery_id) for status in STATUSES]
