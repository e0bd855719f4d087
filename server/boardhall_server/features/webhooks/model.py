"""The rules about a delivery that need no I/O: its id, its status and its times."""

import re
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime

import orjson
from google.protobuf.message import DecodeError

from boardhall.v1.webhook_service_pb2 import (
    DELIVERY_STATUS_FAILED,
    DELIVERY_STATUS_PENDING,
    DeliveryStatus,
    WebhookEvent,
)
from boardhall_server.features.webhooks.record_pb2 import DeliveryRecord
from boardhall_server.runtime.json_writer import to_plain
from boardhall_server.runtime.times import DAY, LATEST_TIME

STATUSES = (DELIVERY_STATUS_PENDING, DELIVERY_STATUS_FAILED)
LIFE = 7 * DAY
"""A delivery is deleted this long after its event, even if it never arrived.

Its body names players, and those names must not stay for long after a player is deleted.
"""
_LONGEST_RETRY_AFTER_SECONDS = 86400
_MATCH_ID = re.compile(r"evt_([a-z0-9]{16})_[a-z0-9]{16}")
_SHARD_ID = re.compile(r"evt_([0-9]{1,4})_[a-z0-9]{16}")


def match_id_of(delivery_id: str) -> str:
    """The match in the id of a delivery whose type 0.1.0 knows. Empty for any other text."""
    return found[1] if (found := _MATCH_ID.fullmatch(delivery_id)) else ""


def shard_number_of(delivery_id: str) -> int | None:
    """The shard in the id of a delivery of a later type. None for any other text."""
    return int(found[1]) if (found := _SHARD_ID.fullmatch(delivery_id)) else None


def json_of(event: WebhookEvent) -> bytes:
    """The keys are sorted, because the order of a protobuf map differs between processes."""
    return orjson.dumps(to_plain(event), option=orjson.OPT_SORT_KEYS)


def body_of(delivery: DeliveryRecord) -> bytes:
    """The same bytes for every attempt."""
    return delivery.body or json_of(WebhookEvent.FromString(delivery.event))


def recipient_of(delivery: DeliveryRecord) -> str:
    """The player in the event's `seat`, or "" if it has none."""
    if delivery.body:
        plain = orjson.loads(delivery.body)
        seat = plain["match"]["seats"][plain["seat"]] if "seat" in plain else {}
        return str(seat.get("player", {}).get("id", ""))
    event = WebhookEvent.FromString(delivery.event)
    return event.match.seats[event.seat].player.id if event.HasField("seat") else ""


def is_whole(delivery: DeliveryRecord) -> bool:
    try:
        has_event = bool(
            orjson.loads(delivery.body)
            if delivery.body
            else WebhookEvent.FromString(delivery.event).id
        )
    except (DecodeError, orjson.JSONDecodeError):
        return False
    times = delivery.create_time, delivery.next_attempt_time
    return has_event and all(0 <= time < LATEST_TIME for time in times)


def read_retry_after(value: str, now: datetime) -> float:
    """The seconds that a Retry-After header asks for, as a number or a date. 0 if it is neither."""
    try:
        if re.fullmatch(r"[0-9]+(\.[0-9]+)?", value):
            seconds = float(value)
        else:
            date = parsedate_to_datetime(value)
            seconds = (date.replace(tzinfo=date.tzinfo or UTC) - now).total_seconds()
    except (ValueError, OverflowError):
        return 0
    return max(0, min(seconds, _LONGEST_RETRY_AFTER_SECONDS))


def status_of(delivery: DeliveryRecord) -> DeliveryStatus:
    return DELIVERY_STATUS_PENDING if delivery.next_attempt_time else DELIVERY_STATUS_FAILED


def wake_time(delivery: DeliveryRecord) -> int:
    """When the delivery's job must run next: to make an attempt, or to delete it."""
    end = delivery.create_time + LIFE
    return min(delivery.next_attempt_time or end, end)
