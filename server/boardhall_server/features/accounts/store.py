"""Sessions in Redis."""

from boardhall_server.errors import ApiError
from boardhall_server.features.accounts.tokens import app_of_refresh_token
from boardhall_server.features.apps.directory import AppDirectory
from boardhall_server.features.players.record_pb2 import SessionRecord
from boardhall_server.features.players.store import names_a_player
from boardhall_server.runtime.times import DAY
from boardhall_server.storage.documents import Documents
from boardhall_server.storage.keys import Shard, digest
from boardhall_server.storage.stamps import STAMP_SIZE
from boardhall_server.storage.storage import Storage
from boardhall_server.storage.unreadable import skipping_damaged

SESSION_LIFE = 180 * DAY
"""A session expires when it has not been refreshed for this long."""


def session_name(token: str) -> str:
    return digest(token)


class SessionStore:
    """Remembers which player each refresh token belongs to.

    Only a hash of the token is stored, so reading Redis does not reveal any refresh token.
    """

    def __init__(self, storage: Storage, apps: AppDirectory) -> None:
        self._storage = storage
        self._apps = apps
        self._documents = Documents(storage.redis, SessionRecord, names_a_player)

    async def add(self, token: str, player_id: str) -> None:
        shard, key = self._locate(token)
        record = SessionRecord(player=player_id)
        await self._documents.save(shard, key, None, record, [("PEXPIRE", key, SESSION_LIFE)])

    async def player_of(self, token: str) -> str | None:
        stored = None
        with skipping_damaged("session", app_of_refresh_token(token), digest(token)):
            stored = await self._documents.load(*self._locate(token))
        return stored.record.player if stored else None

    async def is_live(self, app: str, name: str) -> bool:
        app_shard = self._storage.keys.app_shard(app, name)
        key = app_shard.session(name)
        return bool(await self._storage.redis.call(app_shard.shard, "EXISTS", key))

    async def extend(self, token: str) -> None:
        shard, key = self._locate(token)
        await self._storage.redis.call(shard, "PEXPIRE", key, SESSION_LIFE)

    async def remove(self, token: str) -> None:
        shard, key = self._locate(token)
        # The record is not parsed, so that a session ends even if it cannot be read.
        if value := await self._storage.redis.call(shard, "GET", key):
            await self._documents.commit(shard, key, value[:STAMP_SIZE], b"")

    def _locate(self, token: str) -> tuple[Shard, str]:
        app = self._apps.find(app_of_refresh_token(token))
        if app is None:
            raise ApiError("TOKEN_INVALID", "this is not a refresh token")
        app_shard = self._storage.keys.app_shard(app.id, name := session_name(token))
        return app_shard.shard, app_shard.session(name)
