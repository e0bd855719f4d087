"""Protobuf's wire format, for the few messages that every move writes.

Compiled code writes a field's bytes faster than it can set that field of a message. A message
is its fields joined in any order, each one a tag and then a value. Numbers are never negative here.
"""

from types import SimpleNamespace
from typing import Any, Final

_VARINT: Final = 0
_SIZED: Final = 2


def _encode(number: int) -> bytes:
    """Seven bits in each byte, the lowest first. All bytes but the last have their top bit set."""
    if number < 0x80:
        return b"%c" % number
    return b"%c%b" % (number & 0x7F | 0x80, _encode(number >> 7))


_SMALL: Final = [_encode(number) for number in range(1024)]
_LOW_BITS: Final = [b"%c" % (number | 0x80) for number in range(0x80)]
_NANOS: Final = [b"\x10" + _encode(number * 1_000_000) if number else b"" for number in range(1000)]


def varint(number: int) -> bytes:
    """The value of an integer, enum or bool field."""
    if number < 1024:
        return _SMALL[number]
    value = b""
    while number >= 1024:
        value += _LOW_BITS[number & 0x7F]
        number >>= 7
    return value + _SMALL[number]


def sized(value: bytes) -> bytes:
    """The value of a string, bytes or message field."""
    size = len(value)
    return (_SMALL[size] if size < 1024 else varint(size)) + value


def time(milliseconds: int) -> bytes:
    """The value of a Timestamp or Duration field."""
    return sized(b"\x08" + varint(milliseconds // 1000) + _NANOS[milliseconds % 1000])


def tags(message_type: Any) -> SimpleNamespace:
    """The tag of each field, by the field's name. A list of numbers is written packed."""
    return SimpleNamespace(**{field.name: tag(field) for field in message_type.DESCRIPTOR.fields})


def tag(field: Any) -> bytes:
    is_sized = field.is_repeated or field.cpp_type in (field.CPPTYPE_STRING, field.CPPTYPE_MESSAGE)
    return _encode(field.number << 3 | (_SIZED if is_sized else _VARINT))
