"""Messages on their way out, each serialised at most once in each form however many receive it.

Serialised messages of one type merge when they are joined. So a message can be put together from
parts, and a part that many messages share is serialised, and turned into JSON, only once.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, Generic, TypeVar

import orjson
from google.protobuf.message import Message

from boardhall_server.runtime.json_writer import Plain, to_plain, zero_values

Kind = TypeVar("Kind", bound=Message)
_LENGTH_DELIMITED = 2


class Rendered(Generic[Kind]):
    __slots__ = ("_binary", "_json", "_message", "_plain", "kind")

    def __init__(self, message: Kind) -> None:
        self.kind = type(message)
        self._message = message
        self._binary = self._json = b""
        self._plain: Plain | None = None

    def message(self) -> Kind:
        """A copy, which the caller may change."""
        return self.kind.FromString(self.binary())

    def binary(self) -> bytes:
        self._binary = self._binary or self._message.SerializeToString()
        return self._binary

    def plain(self) -> Plain:
        """Shared: do not change it."""
        if self._plain is None:
            self._plain = to_plain(self._message)
        return self._plain

    def json(self) -> bytes:
        self._json = self._json or orjson.dumps(self.plain())
        return self._json


class Part:
    """Some fields of a message. It can be kept for long, as it does not hold on to the message."""

    __slots__ = ("_kind", "_plain", "binary")

    def __init__(self, message: Message) -> None:
        self.binary = message.SerializeToString()
        self._kind = type(message)
        self._plain: Plain | None = None

    def plain(self) -> Plain:
        if self._plain is None:
            self._plain = to_plain(self._kind.FromString(self.binary), with_zeros=False)
        return self._plain


class Nested(Part):
    """The one field of a message that holds another."""

    __slots__ = ("_field", "_value")

    def __init__(self, field: Any, value: Rendered[Any]) -> None:
        body = value.binary()
        self.binary = field_header(field.number, len(body)) + body
        self._field = field
        self._value = value

    def plain(self) -> Plain:
        return {self._field.json_name: self._value.plain()}


class Assembled(Rendered[Kind]):
    __slots__ = ("_parts",)

    def __init__(self, kind: type[Kind], parts: Sequence[Part]) -> None:
        """No two parts may set the same field."""
        self.kind = kind
        self._parts = parts
        self._binary = b"".join([part.binary for part in parts])
        self._json = b""
        self._plain = None

    def binary(self) -> bytes:
        return self._binary

    def plain(self) -> Plain:
        if self._plain is None:
            self._plain = plain = zero_values(self.kind.DESCRIPTOR).copy()
            for part in self._parts:
                plain |= part.plain()
        return self._plain


@lru_cache(maxsize=8192)
def field_header(number: int, size: int) -> bytes:
    """What comes before a message of `size` bytes that is a field of another."""
    return varint(number << 3 | _LENGTH_DELIMITED) + varint(size)


def varint(number: int) -> bytes:
    if number < 0x80:
        return b"%c" % number
    if number < 0x4000:
        return b"%c%c" % (number & 0x7F | 0x80, number >> 7)
    return b"%c%b" % (number & 0x7F | 0x80, varint(number >> 7))
