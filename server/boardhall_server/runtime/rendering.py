"""Messages on their way out, each serialised at most once in each form however many get it."""

from collections.abc import Mapping
from functools import cache, lru_cache
from typing import Any, Generic, TypeVar

import orjson
from google.protobuf.message import Message

from boardhall_server.runtime.json_writer import to_plain

Kind = TypeVar("Kind", bound=Message)
_LENGTH_DELIMITED = 2


class Rendered(Generic[Kind]):
    """A finished message, which can be sent as protobuf or as JSON."""

    __slots__ = ("_binary", "_json", "_message", "_plain", "kind")

    def __init__(self, message: Kind) -> None:
        self.kind = type(message)
        self._message = message
        self._binary = self._json = b""
        self._plain: Mapping[str, Any] | None = None

    def plus(self, extra: Kind) -> "Rendered[Kind]":
        """This message with more fields, none of which it has set. It is not serialised again."""
        return _Plus(self, extra)

    def holding(self, field: str, inner: "Rendered[Any]") -> "Rendered[Kind]":
        """This message with `inner` as one more field. Neither is serialised again."""
        return _Holding(self, field, inner)

    def message(self) -> Kind:
        """A copy, which the caller may change."""
        return self.kind.FromString(self.binary())

    def binary(self) -> bytes:
        if not self._binary:
            self._binary = self._write_binary()
        return self._binary

    def plain(self) -> Mapping[str, Any]:
        """The JSON form, as dictionaries and lists."""
        if self._plain is None:
            self._plain = self._write_plain()
        return self._plain

    def json(self) -> bytes:
        if not self._json:
            self._json = orjson.dumps(self.plain())
        return self._json

    def _write_binary(self) -> bytes:
        return self._message.SerializeToString()

    def _write_plain(self) -> Mapping[str, Any]:
        plain: Mapping[str, Any] = to_plain(self._message)
        return plain


class Sparse(Rendered[Kind]):
    """A message of which only a few fields are meant. Its JSON leaves the others out."""

    __slots__ = ()

    def _write_plain(self) -> Mapping[str, Any]:
        plain: Mapping[str, Any] = to_plain(self._message, with_zeros=False)
        return plain


class _Plus(Rendered[Kind]):
    __slots__ = ("_base",)

    def __init__(self, base: Rendered[Kind], extra: Kind) -> None:
        Rendered.__init__(self, extra)
        self._base = base

    def _write_binary(self) -> bytes:
        # Serialised messages of one type merge when they are joined.
        return self._base.binary() + self._message.SerializeToString()

    def _write_plain(self) -> Mapping[str, Any]:
        return {**self._base.plain(), **to_plain(self._message, with_zeros=False)}


class _Holding(Rendered[Kind]):
    __slots__ = ("_base", "_field", "_inner")

    def __init__(self, base: Rendered[Kind], field: str, inner: Rendered[Any]) -> None:
        Rendered.__init__(self, base._message)
        self._base = base
        self._field = _field_of(base.kind.DESCRIPTOR, field)
        self._inner = inner

    def _write_binary(self) -> bytes:
        inner = self._inner.binary()
        return self._base.binary() + field_header(self._field[0], len(inner)) + inner

    def _write_plain(self) -> Mapping[str, Any]:
        return {**self._base.plain(), self._field[1]: self._inner.plain()}


@cache
def _field_of(descriptor: Any, name: str) -> tuple[int, str]:
    """A field's number and JSON name."""
    field = descriptor.fields_by_name[name]
    return field.number, field.json_name


@lru_cache(maxsize=8192)
def field_header(number: int, size: int) -> bytes:
    """The bytes that come before a field of `size` bytes in a serialised message."""
    return varint(number << 3 | _LENGTH_DELIMITED) + varint(size)


def varint(number: int) -> bytes:
    if number < 0x80:
        return b"%c" % number
    if number < 0x4000:
        return b"%c%c" % (number & 0x7F | 0x80, number >> 7)
    return b"%c%b" % (number & 0x7F | 0x80, varint(number >> 7))
