"""Messages as proto3 JSON with zero values written out.

It gives what `json_format` gives, several times faster, for the field types that the API uses.
"""

import base64
import time
from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any

import orjson
from google.protobuf import json_format
from google.protobuf.message import Message

from boardhall_server.runtime.pacing import pause

Plain = dict[str, Any]
_Convert = Callable[[Any], Any]


def to_json(message: Message) -> bytes:
    return orjson.dumps(to_plain(message))


async def to_json_paced(message: Message) -> bytes:
    """The same as `to_json`, with a pause after each row of a page."""
    plain = zero_values(message.DESCRIPTOR).copy()
    for field, value in message.ListFields():
        if field.is_repeated and field.message_type and not _is_map(field):
            plain[field.json_name] = rows = []
            for row in value:
                rows.append(orjson.Fragment(to_json(row)))
                await pause()
        else:
            plain[field.json_name] = (_for_field(field) or _unchanged)(value)
    return orjson.dumps(plain)


def to_plain(message: Message) -> Any:
    """Dictionaries and lists, of which the empty ones are shared: do not change them."""
    return _for_message(message.DESCRIPTOR)(message)


@cache
def zero_values(descriptor: Any) -> Plain:
    """What an empty message is written as. Shared: do not change it."""
    return {
        field.json_name: (_for_field(field) or _unchanged)(field.default_value)
        for field in descriptor.fields
        if not field.has_presence
    }


def _unchanged(value: Any) -> Any:
    return value


@cache
def _for_message(descriptor: Any) -> _Convert:
    if special := _WELL_KNOWN.get(descriptor.full_name):
        return special
    fields = {field: (field.json_name, _for_field(field)) for field in descriptor.fields}
    zeros = zero_values(descriptor)

    def write(message: Message) -> Plain:
        plain = zeros.copy()
        for field, value in message.ListFields():
            key, convert = fields[field]
            plain[key] = convert(value) if convert else value
        return plain

    return write


def _is_map(field: Any) -> bool:
    return bool(field.message_type and field.message_type.GetOptions().map_entry)


@cache
def _for_field(field: Any) -> _Convert | None:
    if _is_map(field):
        return lambda pairs: {key: pairs[key] for key in sorted(pairs)}
    convert = _for_value(field)
    if not field.is_repeated:
        return convert
    if convert is None:
        return lambda values: values[:]
    return lambda values: list(map(convert, values[:]))


def _for_value(field: Any) -> _Convert | None:
    if field.message_type:
        return _for_message(field.message_type)
    if field.enum_type:
        return _EnumNames(
            {value.number: value.name for value in field.enum_type.values}
        ).__getitem__
    if field.type == field.TYPE_BYTES:
        return lambda value: base64.b64encode(value).decode()
    return str if field.cpp_type in (field.CPPTYPE_INT64, field.CPPTYPE_UINT64) else None


class _EnumNames(dict[int, str]):
    def __missing__(self, number: int) -> int:
        return number


def _fraction(nanos: int) -> str:
    return f".{nanos:09}".removesuffix("000").removesuffix("000") if nanos else ""


@lru_cache(maxsize=1024)
def _date(seconds: int) -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%S", time.gmtime(seconds))


_MILLISECONDS = [_fraction(number * 1_000_000) for number in range(1000)]


def timestamp(milliseconds: int) -> str:
    return f"{_date(milliseconds // 1000)}{_MILLISECONDS[milliseconds % 1000]}Z"


def duration(milliseconds: int) -> str:
    return f"{milliseconds // 1000}{_MILLISECONDS[milliseconds % 1000]}s"


_WELL_KNOWN: dict[str, _Convert] = {
    "google.protobuf.Any": json_format.MessageToDict,
    # The API has no negative durations.
    "google.protobuf.Duration": lambda span: f"{span.seconds}{_fraction(span.nanos)}s",
    "google.protobuf.Timestamp": lambda time: f"{_date(time.seconds)}{_fraction(time.nanos)}Z",
}
