"""The job that sends a webhook, retries it and finally deletes it."""

import contextlib
import random
from collections import defaultdict
from http import HTTPStatus
from weakref import WeakValueDictionary

from boardhall_server.errors import ApiError, ConfigurationError
from boardhall_server.features.apps.directory import AppDirectory
from boardhall_server.features.apps.model import is_webhook_paused
from boardhall_server.features.apps.record_pb2 import AppRecord
from boardhall_server.features.apps.store import AppStore
from boardhall_server.features.webhooks.lines import AppLine, Line
from boardhall_server.features.webhooks.model import LIFE, body_of, recipient_of, wake_time
from boardhall_server.features.webhooks.record_pb2 import DeliveryRecord
from boardhall_server.features.webhooks.sender import Failure, Sender
from boardhall_server.features.webhooks.store import DeliveryStore
from boardhall_server.runtime import metrics
from boardhall_server.runtime.logs import log
from boardhall_server.runtime.times import SECOND
from boardhall_server.runtime.tracing import in_background
from boardhall_server.settings import Settings
from boardhall_server.storage.keys import AppShard
from boardhall_server.storage.storage import Storage

MOST_AT_ONCE = 32
"""The most attempts that one replica makes at once for one app."""
MOST_FOR_A_PLAYER = 8
"""Two players can move faster than a receiver answers. That must delay only their own webhooks."""
# Half of the jobs of one kind that a replica runs at once. With this many attempts running, each
# app gets only one at a time, so many slow receivers still leave room for other apps.
_CROWDED = 1000
_OVERLOADED = (429, 502, 503, 504)
"""With these answers, Retry-After is about the receiver, and not only about one webhook."""
_PAUSED = Failure(
    "the receiver answered 410, so webhooks are paused: retry one, or set the URL again",
    HTTPStatus.GONE,
)


class DeliveryJob:
    """Sends one webhook when it is due, and retries it after growing pauses.

    After the last pause, the delivery is marked as failed. It is deleted when it arrives or
    expires.
    """

    def __init__(
        self,
        storage: Storage,
        apps: AppDirectory,
        deliveries: DeliveryStore,
        sender: Sender,
        settings: Settings,
    ) -> None:
        self._storage = storage
        self._apps = apps
        self._deliveries = deliveries
        self._sender = sender
        self._pauses = [float(pause) for pause in settings.webhook_retry_seconds.split(",")]
        self._attempts: defaultdict[str, AppLine] = defaultdict(AppLine)
        self._by_player: WeakValueDictionary[str, Line] = WeakValueDictionary()
        self._all = Line()

    async def run(self, app_shard: AppShard, delivery_id: str) -> int | None:
        attempts = self._attempts[app_shard.app]
        if self._is_full(attempts):  # a backlog is put off without being read
            return self._in(app_shard, attempts.book())
        stored = await self._deliveries.load(app_shard, delivery_id)
        if stored is None:
            return None
        before, now = stored.record, self._in(app_shard, 0)
        # A first attempt is due at once, even if Redis's clock has stepped back since the event.
        if before.last_error and now < (due := wake_time(before)):
            return due
        app = self._apps.find(app_shard.app)
        if now < before.create_time + LIFE:
            if app is None or not app.record.webhook_url:
                failure: Failure | None = Failure("the app has no webhook URL")
            elif is_webhook_paused(app.record) and not before.requested:
                failure = _PAUSED
            elif not before.requested and (wait := attempts.held_for(app.record)):
                return self._in(app_shard, wait)
            else:
                line = self._by_player.setdefault(recipient_of(before) or delivery_id, Line())
                if line.running >= MOST_FOR_A_PLAYER:
                    return self._in(app_shard, line.book())
                if self._is_full(attempts):
                    return self._in(app_shard, attempts.book())
                with self._all.attempting(), attempts.attempting(), line.attempting():
                    failure = await self._attempt(app.record, delivery_id, before)
            if failure:
                after = self._after_failure(app_shard, delivery_id, before, failure)
                saved = await self._deliveries.save(app_shard, delivery_id, stored, after)
                return wake_time(after) if saved else now
            metrics.WEBHOOK_DELIVERIES.labels("delivered").inc()
        return None if await self._deliveries.delete(app_shard, delivery_id, stored) else now

    def _is_full(self, attempts: AppLine) -> bool:
        return attempts.running >= (MOST_AT_ONCE if self._all.running < _CROWDED else 1)

    async def _attempt(
        self, app: AppRecord, delivery_id: str, delivery: DeliveryRecord
    ) -> Failure | None:
        with in_background(f"webhook {delivery.type}", "CLIENT", delivery.traceparent) as trace:
            # The receiver's URL stays out, as it may hold a secret.
            trace.attributes = {
                "boardhall.app": app.id,
                "boardhall.delivery": delivery_id,
                "boardhall.attempt": delivery.attempt_count + 1,
            }
            failure = await self._sender.send(app, delivery_id, body_of(delivery))
            trace.failure = failure.cause if failure else ""
        if failure is None:
            if delivery.requested:
                self._attempts[app.id].hold(app, 0)
                await self._set_paused(app, paused=False)
        elif failure.status == HTTPStatus.GONE:
            await self._set_paused(app, paused=True)
            return failure._replace(cause=_PAUSED.cause)
        elif failure.retry_after and failure.status in _OVERLOADED:
            self._attempts[app.id].hold(app, failure.retry_after)
        return failure

    async def _set_paused(self, app: AppRecord, *, paused: bool) -> None:
        attempts = self._attempts[app.id]
        if is_webhook_paused(app) == paused or attempts.is_changing_pause:
            return

        def edit(stored: AppRecord) -> None:
            if stored.webhook_url == app.webhook_url:
                stored.gone_webhook_url = app.webhook_url if paused else ""

        attempts.is_changing_pause = True
        try:
            # If this fails, as for a deleted app, the next such answer tries again.
            with contextlib.suppress(ApiError, ConfigurationError):
                await AppStore(self._storage).update(app.id, edit)
                log.warning(
                    f"an app's webhooks are {'paused' if paused else 'resumed'}", app=app.id
                )
        finally:
            attempts.is_changing_pause = False

    def _after_failure(
        self, app_shard: AppShard, delivery_id: str, before: DeliveryRecord, failure: Failure
    ) -> DeliveryRecord:
        after = DeliveryRecord()
        after.CopyFrom(before)
        after.last_error, after.requested, after.next_attempt_time = failure.cause, False, 0
        after.attempt_count += failure is not _PAUSED
        if failure.status != HTTPStatus.GONE and before.attempt_count < len(self._pauses):
            pause = self._pauses[before.attempt_count] * random.uniform(0.9, 1.1)
            after.next_attempt_time = self._in(app_shard, max(pause, failure.retry_after))
            metrics.WEBHOOK_DELIVERIES.labels("retried").inc()
        elif failure is not _PAUSED:
            metrics.WEBHOOK_DELIVERIES.labels("failed").inc()
            log.warning(
                "a webhook was given up",
                app=app_shard.app,
                delivery=delivery_id,
                cause=failure.cause,
            )
        return after

    def _in(self, app_shard: AppShard, seconds: float) -> int:
        return self._storage.clock.now(app_shard.shard).wall + round(seconds * SECOND)
