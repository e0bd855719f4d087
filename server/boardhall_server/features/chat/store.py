"""A match's talk: numbered entries in one hash, which is archived and deleted with the match.

    count           how many entries there are
    1, 2, ...       each entry, a `MessageRecord`
    by:PLAYER       what that player's messages count for
    spectators      the same for all the spectators
    waiting         the same for all who had a seat before the start
    request:DIGEST  a request id's fingerprint, and then the number of its message

An entry is added only if the match still has the stamp that the decision was made on.
"""

from collections.abc import AsyncIterator, Sequence
from typing import NamedTuple

from google.protobuf.message import DecodeError

from boardhall_server.errors import ApiError, StoreUnavailableError
from boardhall_server.features.chat.model import BYTES_A_MESSAGE, Records, allowances_for
from boardhall_server.features.chat.record_pb2 import MessageRecord
from boardhall_server.features.matches.store import indexes
from boardhall_server.features.matches.store.matches import MatchStore
from boardhall_server.features.matches.store.messages import WRITER
from boardhall_server.features.matches.store.snapshot import MatchSnapshot, read_snapshot
from boardhall_server.features.matches.views.viewers import match_not_found
from boardhall_server.runtime.pacing import pause
from boardhall_server.runtime.paging import MAX_PAGE_SIZE
from boardhall_server.storage.documents import RequestId, Write, request_id_reused, write_past_limit
from boardhall_server.storage.keys import AppShard
from boardhall_server.storage.redis.connection import Argument
from boardhall_server.storage.redis.script import Script
from boardhall_server.storage.scanning import scan
from boardhall_server.storage.stamps import damaged, next_stamp
from boardhall_server.storage.storage import Storage
from boardhall_server.storage.unreadable import skipping_unreadable

MOST_ATTEMPTS = 100

_APPEND = Script(__package__, "append.lua")
_APPEND_PAST_LIMIT = Script(__package__, "append.lua", allow_oom=True)
_READ = Script(__package__, "read.lua")
_REQUEST = b"request:"
_ENTRY_BYTES = 300


class Talk(NamedTuple):
    """A match with some entries of its talk, as they were at one instant."""

    snapshot: MatchSnapshot
    records: Records
    last: int
    """The number of the last entry that was read. Without any, how many the talk has."""


def changed_too_often() -> StoreUnavailableError:
    return StoreUnavailableError("a match changed too often to add to its talk")


class MessageStore:
    """Adds, reads and deletes messages, whether their match is in Redis or in the archive."""

    def __init__(self, storage: Storage, matches: MatchStore) -> None:
        self._storage = storage
        self._matches = matches

    async def read(self, app_shard: AppShard, match_id: str, after: int = 0) -> AsyncIterator[Talk]:
        """The entries that follow this number, a page at a time. There is always one page."""
        key = app_shard.match(match_id)
        keys, archived = (key, app_shard.messages(match_id)), None
        while True:
            end = after + MAX_PAGE_SIZE
            if archived is None:
                reply = await self._storage.redis.run(
                    _READ, app_shard.shard, keys, (after + 1, end)
                )
                value, count, entries = reply
                if value is None:
                    value, archived = await self._from_archive(app_shard, match_id)
            if archived is not None:
                count = int(archived.get(b"count", 0))
                entries = [archived.get(b"%d" % n) for n in range(after + 1, min(count, end) + 1)]
            records = {
                number: _parse(entry or b"", app_shard, match_id)
                for number, entry in enumerate(entries, after + 1)
            }
            after = min(count, end)
            yield Talk(read_snapshot(value, self._matches.cache.get(key)), records, after)
            if after == count:
                return
            await pause()

    async def find_repeat(self, app_shard: AppShard, match_id: str, request: RequestId) -> int:
        """The number of the message that this request has made, or 0."""
        field, shard = _REQUEST + request.digest, app_shard.shard
        seen, is_in_redis = await self._storage.redis.call_each(
            [
                (shard, ("HGET", app_shard.messages(match_id), field)),
                (shard, ("EXISTS", app_shard.match(match_id))),
            ]
        )
        if not (seen or is_in_redis):
            seen = (await self._from_archive(app_shard, match_id))[1].get(field)
        if seen and not seen.startswith(request.fingerprint):
            raise request_id_reused()
        return int(seen.removeprefix(request.fingerprint)) if seen else 0

    async def add(
        self,
        app_shard: AppShard,
        snapshot: MatchSnapshot,
        message: MessageRecord,
        request: RequestId | None,
    ) -> int:
        """The message's number, or 0 if the match has changed or has seen the request.

        Listeners on this replica are not told: that is up to the caller.
        """
        entry, player = message.SerializeToString(), message.player
        self._storage.headroom.take(_ENTRY_BYTES + len(entry))
        arguments: list[Argument] = [entry, self._storage.presence.own_id]
        arguments += (_REQUEST + request.digest, request.fingerprint) if request else ("", "")
        arguments.append(-(-len(message.text.encode()) // BYTES_A_MESSAGE) or 1)
        for allowance in (allowances := allowances_for(message, snapshot.match)):
            arguments += allowance.counter, allowance.most
        index = app_shard.match_index(indexes.of_writer(player))
        listing: Write = ("ZADD", index, "NX", message.time, snapshot.match.id)
        number = await self._append(_APPEND, app_shard, snapshot, arguments, [listing])
        if number < 0:
            raise allowances[-1 - number].refusal()
        return number

    async def delete(self, app_shard: AppShard, match_id: str, number: int) -> str | None:
        """Its writer, or "" if it was deleted before. None if there never was such a message."""
        for _ in range(MOST_ATTEMPTS):
            talk = await anext(self.read(app_shard, match_id, max(0, number - 1)))
            if (record := talk.records.get(number)) is None or record.deletes:
                return None
            if not record.player or await self._delete(app_shard, talk, [number], []):
                return record.player
        raise changed_too_often()

    async def erase_player(self, app: str, player: str) -> None:
        """In the matches that Redis holds."""
        for app_shard in self._storage.keys.app_shards(app):
            command = "ZSCAN", app_shard.match_index(indexes.of_writer(player))
            async for pairs in scan(self._storage.redis, app_shard.shard, command):
                for match_id in map(bytes.decode, pairs[::2]):
                    await self.erase_from_match(app_shard, match_id, player)

    async def erase_from_archive(self, app: str, player: str) -> bool:
        """Returns whether the archive still had any. It loses them when it is next written."""
        cursor, written_in = None, self._matches.archive.written_in
        while page := await written_in(app, player, MAX_PAGE_SIZE, cursor):
            for _, match_id in page:
                await self.erase_from_match(
                    self._matches.app_shard(app, match_id), match_id, player
                )
            cursor = page[-1]
        return cursor is not None

    async def erase_from_match(self, app_shard: AppShard, match_id: str, player: str) -> None:
        unlist: Write = ("ZREM", app_shard.match_index(indexes.of_writer(player)), match_id)
        try:
            with skipping_unreadable("match", app_shard.app, match_id):
                await self._erase(app_shard, match_id, player, unlist)
        except ApiError as error:
            if error.reason != "MATCH_NOT_FOUND":
                raise
            # A replica of 0.1.0 deletes a match without its messages.
            writes: list[Write] = [unlist, ("DEL", app_shard.messages(match_id))]
            await write_past_limit(self._storage.redis, app_shard.shard, writes)

    async def _erase(self, app_shard: AppShard, match_id: str, player: str, unlist: Write) -> None:
        counter = app_shard.messages(match_id), WRITER + player.encode()
        for _ in range(MOST_ATTEMPTS):
            await self._matches.archive.bring_back(app_shard, match_id)
            sent = await self._storage.redis.call(app_shard.shard, "HGET", *counter)
            pages = [talk async for talk in self.read(app_shard, match_id)]
            numbers = [
                number
                for talk in pages
                for number, record in talk.records.items()
                if record.player == player
            ]
            if not (sent or numbers):
                return
            # The counter is past this limit if the player has just sent another.
            guard = counter[1], int(sent or 0)
            writes: list[Write] = [("HDEL", *counter), unlist]
            if await self._delete(app_shard, pages[-1], numbers, writes, guard):
                return
        raise changed_too_often()

    async def _delete(
        self,
        app_shard: AppShard,
        talk: Talk,
        numbers: Sequence[int],
        writes: list[Write],
        guard: tuple[Argument, int] = ("", 0),
    ) -> bool:
        key = app_shard.messages(talk.snapshot.match.id)
        entry = MessageRecord(deletes=numbers).SerializeToString()
        emptied: list[Write] = [("HSET", key, number, b"") for number in numbers]
        arguments = [entry, "", "", "", 0, *guard, "", 0]
        script, writes = _APPEND_PAST_LIMIT, emptied + writes
        return await self._append(script, app_shard, talk.snapshot, arguments, writes) > 0

    async def _append(
        self,
        script: Script,
        app_shard: AppShard,
        snapshot: MatchSnapshot,
        arguments: list[Argument],
        writes: list[Write],
    ) -> int:
        match, shard, archive = snapshot.match, app_shard.shard, self._matches.archive
        key, stamp = app_shard.match(match.id), snapshot.stamp
        if match.is_over:
            stamp = next_stamp(stamp)
            writes.append(("SETRANGE", key, 0, stamp))
            writes += archive.on_commit(app_shard, match.id, self._storage.clock.now(shard).wall)
        keys, arguments = [key, app_shard.messages(match.id)], [snapshot.stamp, *arguments]
        for write in writes:
            keys.append(write[1])
            arguments += (write[0], len(write) - 2, *write[2:])
        number: int = await self._storage.redis.run(script, shard, keys, arguments)
        if match.is_over and number > 0:
            self._matches.cache.put(key, snapshot._replace(stamp=stamp))
        elif match.is_over and number == 0:
            await archive.bring_back(app_shard, match.id)
        return number

    async def _from_archive(
        self, app_shard: AppShard, match_id: str
    ) -> tuple[bytes, dict[bytes, bytes]]:
        stored = await self._matches.archive.load_with_messages(app_shard, match_id)
        if stored is None:
            raise match_not_found(match_id)
        return stored.value, dict(zip(stored.messages[::2], stored.messages[1::2], strict=True))


def read_entry(entry: bytes) -> MessageRecord:
    try:
        return MessageRecord.FromString(entry)
    except DecodeError:
        raise damaged() from None


def _parse(entry: bytes, app_shard: AppShard, match_id: str) -> MessageRecord:
    """An entry that is damaged counts as a deleted message."""
    with skipping_unreadable("messages", app_shard.app, match_id):
        return read_entry(entry)
    return MessageRecord()
