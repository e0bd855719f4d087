"""Deliveries in Redis. Each lies in its match's shard, which its id names, and has one job."""

import re
from collections.abc import Iterable, Sequence

from boardhall.v1.webhook_service_pb2 import (
    DELIVERY_STATUS_FAILED,
    DELIVERY_STATUS_PENDING,
    DeliveryStatus,
    WebhookEvent,
)
from boardhall_server.apps.directory import Apps
from boardhall_server.matches.model.draft import Notice, NoticeKind
from boardhall_server.matches.viewers import WEBHOOK
from boardhall_server.matches.views import Views
from boardhall_server.store.deployment import new_id
from boardhall_server.store.documents import Documents, Stored, Write
from boardhall_server.store.jobs import schedule, unschedule
from boardhall_server.store.keys import Place
from boardhall_server.store.store import Store
from boardhall_server.store.timelines import Cursor, entries_after
from boardhall_server.times import DAY, write_time
from boardhall_server.webhooks.record_pb2 import DeliveryRecord

JOB = "webhook"
STATUSES = (DELIVERY_STATUS_PENDING, DELIVERY_STATUS_FAILED)
LIFE = 7 * DAY
"""From the event, whatever becomes of it, so that no body outlives a deleted player for long."""


_TYPES = {
    NoticeKind.INVITED: "match.invitation",
    NoticeKind.STARTED: "match.started",
    NoticeKind.TURN_DUE: "match.turn_due",
    NoticeKind.ENDED: "match.finished",
}
_ID = re.compile(r"evt_([a-z0-9]{16})_[a-z0-9]{16}")


def match_id_of(delivery_id: str) -> str:
    """Empty if this is no delivery's id."""
    return found[1] if (found := _ID.fullmatch(delivery_id)) else ""


def status_of(delivery: DeliveryRecord) -> DeliveryStatus:
    return DELIVERY_STATUS_PENDING if delivery.next_attempt_time else DELIVERY_STATUS_FAILED


def wake_time(delivery: DeliveryRecord) -> int:
    end = delivery.create_time + LIFE
    return min(delivery.next_attempt_time or end, end)


class Deliveries:
    def __init__(self, store: Store, apps: Apps) -> None:
        self._store = store
        self._apps = apps
        self._documents = Documents(store.redis, DeliveryRecord)

    def follow(self, place: Place, views: Views, notice: Notice) -> Iterable[Write]:
        app, type_ = self._apps.find(place.app), _TYPES[notice.kind]
        if app is None or type_ not in app.webhook_types:
            return ()
        record = views.table.record
        if notice.seat is not None and record.seats[notice.seat].bot_level:
            return ()
        delivery_id, time = f"evt_{record.origin.id}_{new_id()}", record.update_time
        event = WebhookEvent(
            id=delivery_id, type=type_, match=views.match(WEBHOOK).message(), seat=notice.seat
        )
        write_time(time, event.time)
        delivery = DeliveryRecord(
            type=type_, create_time=time, event=event.SerializeToString(), next_attempt_time=time
        )
        return (
            (
                "SET",
                place.delivery(delivery_id),
                Stored(self._documents.next_stamp(), delivery).value(),
            ),
            ("ZADD", place.deliveries(DELIVERY_STATUS_PENDING), time, delivery_id),
            schedule(place, JOB, delivery_id, time),
        )

    def place(self, app: str, delivery_id: str) -> Place:
        return self._store.keys.place(app, match_id_of(delivery_id))

    async def load(self, place: Place, delivery_id: str) -> Stored[DeliveryRecord] | None:
        return await self._documents.load(place.shard, place.delivery(delivery_id))

    async def save(
        self, place: Place, delivery_id: str, before: Stored[DeliveryRecord], after: DeliveryRecord
    ) -> bool:
        """False if the delivery has changed since it was read."""
        writes: list[Write] = [
            *_unlist(place, delivery_id),
            ("ZADD", place.deliveries(status_of(after)), after.create_time, delivery_id),
            schedule(place, JOB, delivery_id, wake_time(after)),
        ]
        key = place.delivery(delivery_id)
        return await self._documents.save(place.shard, key, before, after, writes)

    async def delete(self, place: Place, delivery_id: str, before: Stored[DeliveryRecord]) -> bool:
        """False if the delivery has changed since it was read."""
        writes = [*_unlist(place, delivery_id), unschedule(place, JOB, delivery_id)]
        key = place.delivery(delivery_id)
        return await self._documents.commit(place.shard, key, before.stamp, b"", writes)

    async def page(
        self, app: str, statuses: Sequence[int], size: int, cursor: Cursor | None
    ) -> tuple[dict[str, DeliveryRecord], Cursor | None]:
        """Newest first, and where the next page starts."""
        sets = [
            (place.shard, place.deliveries(status))
            for place in self._store.keys.places(app)
            for status in statuses
        ]
        ahead = sorted(await entries_after(self._store.redis, sets, cursor, size + 1), reverse=True)
        places = {delivery_id: self.place(app, delivery_id) for _, delivery_id in ahead[:size]}
        values = await self._store.redis.call_each(
            [(place.shard, ("GET", place.delivery(id_))) for id_, place in places.items()]
        )
        found = zip(places, values, strict=True)
        page = {id_: self._documents.parse(value).record for id_, value in found if value}
        return page, ahead[size - 1] if len(ahead) > size else None


def _unlist(place: Place, delivery_id: str) -> list[Write]:
    return [("ZREM", place.deliveries(status), delivery_id) for status in STATUSES]
