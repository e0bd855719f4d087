"""Protobuf records under compare-and-set. `stamps.py` has the form of a stored value."""

import hashlib
from collections.abc import Callable, Iterable
from typing import Generic, NamedTuple, TypeVar

from google.protobuf.empty_pb2 import Empty
from google.protobuf.message import Message

from boardhall_server.errors import ApiError, StoreUnavailableError, check_length
from boardhall_server.storage.keys import Shard
from boardhall_server.storage.overdraft import may_overdraw
from boardhall_server.storage.redis.client import Redis
from boardhall_server.storage.redis.connection import Argument
from boardhall_server.storage.redis.script import Script
from boardhall_server.storage.stamps import STAMP_SIZE, Stored, damaged, next_stamp, parse_document

Record = TypeVar("Record", bound=Message)

Write = tuple[str, str, *tuple[Argument, ...]]
"""A command, its one key, and its other arguments. Lua cannot roll back, so it must not fail."""

_COMMIT = Script(__package__, "commit.lua")
_COMMIT_PAST_LIMIT = Script(__package__, "commit.lua", allow_oom=True)
_READ = Script(__package__, "read.lua")
_NEW_DIGEST = hashlib.blake2s(digest_size=10).copy
_NEW_FINGERPRINT = hashlib.blake2s(digest_size=6).copy


class RequestId(NamedTuple):
    """Short digests of who sent which id, and of what they asked for with it."""

    digest: bytes
    fingerprint: bytes

    @classmethod
    def of(cls, caller_id: str, request_id: str, content: bytes) -> "RequestId | None":
        if not request_id:
            return None
        check_length("requestId", request_id, 128)
        digest, fingerprint = _NEW_DIGEST(), _NEW_FINGERPRINT()
        digest.update(f"{caller_id}:{request_id}".encode())
        fingerprint.update(content)
        return cls(digest.digest(), fingerprint.digest())


def request_id_reused() -> ApiError:
    return ApiError("REQUEST_ID_REUSED", "this requestId was used for a different request")


async def write_past_limit(redis: Redis, shard: Shard, writes: Iterable[Write]) -> None:
    """Make writes that lead to free space. Even a full Redis allows them."""
    await Documents(redis, Empty).commit(shard, shard.never_written, b"", b"", writes)


class Documents(Generic[Record]):
    """Reads and writes the records of one type."""

    def __init__(
        self,
        redis: Redis,
        record_type: type[Record],
        is_whole: Callable[[Record], object] | None = None,
    ) -> None:
        """`is_whole` finds damage that protobuf cannot, such as a cut between two fields."""
        self._redis = redis
        self._type = record_type
        self._is_whole = is_whole

    def parse(self, value: bytes) -> Stored[Record]:
        record = parse_document(self._type, value)
        if self._is_whole is not None and not self._is_whole(record):
            raise damaged()
        return Stored(value[:STAMP_SIZE], record)

    async def load(self, shard: Shard, key: str) -> Stored[Record] | None:
        value = await self._redis.call(shard, "GET", key)
        return None if value is None else self.parse(value)

    async def read_for(
        self, shard: Shard, key: str, requests_key: str, request: RequestId | None
    ) -> tuple[bytes | None, bool]:
        """The value, and whether it has seen this request."""
        if request is None:
            return await self._redis.call(shard, "GET", key), False
        value, seen = await self._redis.run(_READ, shard, (key, requests_key), (request.digest,))
        if seen is not None and seen != request.fingerprint:
            raise request_id_reused()
        return value, seen is not None

    async def commit(
        self,
        shard: Shard,
        key: str,
        read_stamp: bytes,
        value: bytes,
        writes: Iterable[Write] = (),
        requests_key: str = "",
        request: RequestId | None = None,
        announcement: bytes = b"",
    ) -> bool:
        """Store the value and make the writes, unless the stamp has changed or the request is old.

        An empty `read_stamp` means that the key was absent. An empty `value` deletes the record
        and its request ids, which even a full Redis allows. An `announcement` is published on the
        channel that has the key's name, with the value appended.
        """
        keys = [key, requests_key or key]
        digest, fingerprint = request or (b"", b"")
        arguments: list[Argument] = [read_stamp, value, digest, fingerprint, announcement]
        for write in writes:
            keys.append(write[1])
            arguments += (write[0], len(write) - 2, *write[2:])
        if value:
            try:
                return bool(await self._redis.run(_COMMIT, shard, keys, arguments))
            except StoreUnavailableError as error:
                if not may_overdraw(error):
                    raise
        return bool(await self._redis.run(_COMMIT_PAST_LIMIT, shard, keys, arguments))

    async def save(
        self,
        shard: Shard,
        key: str,
        before: Stored[Record] | None,
        record: Record,
        writes: Iterable[Write] = (),
    ) -> bool:
        """`commit`, for a record that has no request ids."""
        stamp = before.stamp if before else b""
        value = Stored(next_stamp(stamp), record).value()
        return await self.commit(shard, key, stamp, value, writes)
