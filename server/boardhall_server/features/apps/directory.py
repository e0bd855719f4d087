"""The apps that this replica knows."""

import time
from collections.abc import Callable

from boardhall_engines.errors import quoted
from boardhall_server.errors import ApiError, StoreUnavailableError
from boardhall_server.features.apps.model import (
    DEFAULT_APP,
    FOREVER,
    App,
    key_digest,
    key_id,
    new_record,
)
from boardhall_server.features.apps.records import RECORD_ID, read_directory
from boardhall_server.runtime.rpc import Caller
from boardhall_server.storage.stamps import STAMP_SIZE
from boardhall_server.storage.storage import Storage
from boardhall_server.storage.unreadable import note_skipped

SYNC_SECONDS = 0.2
_SECONDS_BETWEEN_FAILURES = 10


class AppDirectory:
    """Looks up apps and app keys in a copy that this replica keeps in memory.

    The copy is refreshed in the background, so no call waits for Redis to find its app.
    """

    def __init__(self, storage: Storage, *, default_app: bool) -> None:
        self._storage = storage
        self._default_app = default_app
        self._is_partial = False
        self._read_again = 0.0
        self._stamp: bytes | None = None
        self._apps: dict[str, App] = {}
        self._keys: dict[bytes, tuple[Caller, int]] = {}
        self._operators: frozenset[bytes] = frozenset()
        self.on_change: list[Callable[[], None]] = []

    def start(self) -> None:
        self._storage.tasks.every(SYNC_SECONDS, self.sync)

    async def sync(self) -> None:
        keys = self._storage.keys
        stamp = await self._storage.redis.call(keys.home, "GETRANGE", keys.apps, 0, STAMP_SIZE - 1)
        if stamp != self._stamp or (self._is_partial and time.monotonic() > self._read_again):
            self._adopt(await self._storage.redis.call(keys.home, "GET", keys.apps))

    def require_loaded(self) -> None:
        """Refuse the call before the first load, when any app or key would look unknown."""
        if self._stamp is None:
            raise StoreUnavailableError("Redis has not been reached yet")

    def ids(self) -> list[str]:
        return list(self._apps)

    def find(self, app_id: str) -> App | None:
        app = self._apps.get(app_id)
        if app is None:
            self.require_loaded()
        return app

    def named(self, app_id: str) -> App:
        """The app that a request names, or the default app if `app_id` is empty."""
        app = self.find(app_id or DEFAULT_APP)
        if app is None:
            raise ApiError("APP_NOT_FOUND", f"there is no app {quoted(app_id or DEFAULT_APP)}")
        return app

    def verify_key(self, key: str) -> Caller:
        found = self._keys.get(key_digest(key))
        if found is None or 0 < found[1] <= time.time() * 1000:
            self.require_loaded()
            raise ApiError("TOKEN_INVALID", "the app key is unknown, or has been replaced")
        return found[0]

    def verify_operator(self, key: str, app_id: str) -> Caller:
        """`app_id` is the app that the operator acts for, if any."""
        if (digest := key_digest(key)) not in self._operators:
            self.require_loaded()
            raise ApiError("TOKEN_INVALID", "the operator key is unknown, or has been revoked")
        app, actor = app_id and self.named(app_id).id, f"operator:{key_id(digest)}"
        return Caller(app, actor=actor, is_operator=True, seed=key_digest(f"seed {key}"))

    def retention(self, app_id: str) -> int:
        """How long a match is kept after its end, in milliseconds."""
        app = self._apps.get(app_id)
        return app.retention if app else FOREVER

    def retentions(self) -> dict[str, int]:
        """The retention of every app, by its id."""
        return {app.id: app.retention for app in self._apps.values()}

    def _adopt(self, value: bytes | None) -> None:
        directory, failure = read_directory(value)
        records = dict(directory.apps)
        self._is_partial = failure is not None
        if failure:
            self._note_failure(failure)
            # An app that cannot be read keeps its last known settings, and never gets defaults.
            records = {app.id: app.record for app in self._apps.values()} | records
            if not records and self._stamp is None:
                raise StoreUnavailableError("no app can be read: run `boardhall doctor`")
        else:
            records.setdefault(DEFAULT_APP, new_record(DEFAULT_APP, DEFAULT_APP))
        if not self._default_app:
            records.pop(DEFAULT_APP, None)
        self._apps = {id_: App.of(record) for id_, record in records.items() if not record.deleted}
        self._keys = {
            key.value: (Caller(app.id, actor=f"key:{key_id(key.value)}"), key.expire_time)
            for app in self._apps.values()
            for key in app.record.keys
        }
        self._operators = frozenset(key.digest for key in directory.operator_keys)
        self._stamp = (value or b"")[:STAMP_SIZE]
        for callback in self.on_change:
            callback()

    def _note_failure(self, failure: ApiError) -> None:
        if time.monotonic() > self._read_again:
            self._read_again = time.monotonic() + _SECONDS_BETWEEN_FAILURES
            note_skipped(RECORD_ID, failure)
