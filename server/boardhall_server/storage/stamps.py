"""The form of a stored value: a 12-byte stamp, and then a protobuf message.

The stamp holds the format version (1 byte), a revision (4) and random bytes (7): after a failover a
revision can be used again, but a stamp cannot.
"""

from random import randbytes
from typing import Generic, TypeVar

from google.protobuf.message import DecodeError, Message

from boardhall_server.errors import ApiError

Record = TypeVar("Record", bound=Message)

STAMP_SIZE = 12
_FORMAT = b"\x01"


def revision(stamp: bytes) -> int:
    return int.from_bytes(stamp[1:5])


class Stored(Generic[Record]):
    """A record as it was read from Redis, with the stamp that a change to it must name."""

    __slots__ = ("record", "stamp")

    def __init__(self, stamp: bytes, record: Record) -> None:
        self.stamp = stamp
        self.record = record

    def value(self) -> bytes:
        return self.stamp + self.record.SerializeToString()


def next_stamp(previous: bytes = b"") -> bytes:
    return _FORMAT + (revision(previous) + 1).to_bytes(4) + randbytes(7)


def parse_document(record_type: type[Record], value: bytes) -> Record:
    if len(value) < STAMP_SIZE:
        raise damaged()
    if value[:1] != _FORMAT:
        raise ApiError(
            "FORMAT_UNKNOWN",
            f"the record has format {value[0]}, which this server is too old to read",
        )
    try:
        return record_type.FromString(value[STAMP_SIZE:])
    except DecodeError as error:
        raise damaged() from error


def damaged() -> ApiError:
    return ApiError("RECORD_DAMAGED", "the stored record is damaged, and cannot be read")
