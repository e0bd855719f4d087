"""A match's record, log and request ids as one small value: archive format 1.

The value is the format's number (1 byte) and then a zlib stream of:

    the lengths of the value and of the request ids     2 x 4 bytes
    the request ids                                     5 bytes each
    the value, as Redis holds it
    the events, as `columns.py` lays them out

A match's messages are a value of their own, so that a list of matches never reads them. After the
same first byte, its stream has the fields and values of their hash:

    how many there are, and the length of each                  4 bytes each
    the fields and values, in turn
"""

import hashlib
import struct
import zlib
from collections.abc import Mapping, Sequence
from itertools import accumulate, pairwise

from boardhall_server.errors import ApiError
from boardhall_server.features.archive.columns import from_columns, to_columns
from boardhall_server.features.matches.store.archived import StoredMatch
from boardhall_server.storage.documents import RequestId
from boardhall_server.storage.stamps import damaged

OLD_REQUESTS = b"archived"
"""In a match that is back in Redis, the field of its request ids that holds the short ones."""

_FORMAT = b"\x01"
_HEAD = struct.Struct("<2I")
# Request ids are random, so they do not compress. Each keeps 40 bits of a hash of the id together
# with its request: a new request passes for one of 100 old ones once in ten billion times. Telling
# a misused id from a new one as surely would take as many bits again.
_REQUEST = 5


def pack(match: StoredMatch) -> bytes:
    value, events, requests, _ = match
    plain = _HEAD.pack(len(value), len(requests)) + requests + value + to_columns(events)
    # Little memory makes short blocks, each with codes that suit its columns. It is also quicker.
    stream = zlib.compressobj(3, zlib.DEFLATED, 12, 3)
    return _FORMAT + stream.compress(plain) + stream.flush()


def pack_messages(items: Sequence[bytes]) -> bytes:
    lengths = struct.pack(f"<{1 + len(items)}I", len(items), *map(len, items))
    return _FORMAT + zlib.compress(lengths + b"".join(items), 3)


def unpack_messages(data: bytes) -> list[bytes]:
    plain = _decompress(data)
    [count] = struct.unpack_from("<I", plain)
    ends = accumulate(struct.unpack_from(f"<{count}I", plain, 4), initial=4 + 4 * count)
    return [plain[start:end] for start, end in pairwise(ends)]


def unpack(data: bytes, *, with_events: bool = True) -> StoredMatch:
    plain = _decompress(data)
    value_size, requests_size = _HEAD.unpack_from(plain)
    start, end = _HEAD.size + requests_size, _HEAD.size + requests_size + value_size
    events = from_columns(plain[end:]) if with_events else []
    return StoredMatch(plain[start:end], events, plain[_HEAD.size : start])


def shorten_requests(seen: Mapping[bytes, bytes]) -> bytes:
    """`seen` is the hash that Redis holds: a fingerprint for each digest."""
    short = [_short(*pair) for pair in seen.items() if pair[0] != OLD_REQUESTS]
    return seen.get(OLD_REQUESTS, b"") + b"".join(short)


def has_seen(requests: bytes, request: RequestId) -> bool:
    own = _short(*request)
    return any(requests.startswith(own, at) for at in range(0, len(requests), _REQUEST))


def _decompress(data: bytes) -> bytes:
    if data[:1] > _FORMAT:
        problem = f"the archived match has format {data[0]}, which this server is too old to read"
        raise ApiError("FORMAT_UNKNOWN", problem)
    try:
        return zlib.decompress(data[1:])
    except zlib.error as error:
        raise damaged() from error


def _short(digest: bytes, fingerprint: bytes) -> bytes:
    return hashlib.blake2s(digest + fingerprint, digest_size=_REQUEST).digest()
