"""The one record that holds every app. Damage to one app's entry leaves the others readable."""

from typing import Any, NamedTuple

from google.protobuf.empty_pb2 import Empty
from google.protobuf.message import DecodeError
from google.protobuf.unknown_fields import UnknownFieldSet

from boardhall_server.errors import ApiError
from boardhall_server.features.apps.record_pb2 import AppRecord, DirectoryRecord
from boardhall_server.runtime.wire import sized, tags
from boardhall_server.storage.stamps import damaged, parse_document

RECORD_ID = "apps"


class Directory(NamedTuple):
    """The apps that could be read."""

    record: DirectoryRecord
    failure: ApiError | None = None
    """Why some or all could not."""


def read_directory(value: bytes | None) -> Directory:
    if value is None:
        return Directory(DirectoryRecord())
    try:
        record = parse_document(DirectoryRecord, value)
    except ApiError as error:
        return Directory(_salvage(value), error)
    whole = {id_: app for id_, app in record.apps.items() if app.id == id_}
    if whole and len(whole) == len(record.apps):
        return Directory(record)
    return Directory(DirectoryRecord(apps=whole), damaged())


def _salvage(value: bytes) -> DirectoryRecord:
    """Read each entry by itself. To a message with no fields, every entry is only bytes."""
    try:
        fields: Any = UnknownFieldSet(parse_document(Empty, value))
    except ApiError:
        return DirectoryRecord()
    apps: dict[str, AppRecord] = {}
    for entry in (field.data for field in fields if isinstance(field.data, bytes)):
        try:
            apps |= DirectoryRecord.FromString(tags(DirectoryRecord).apps + sized(entry)).apps
        except DecodeError:
            continue
    return DirectoryRecord(apps={id_: app for id_, app in apps.items() if app.id == id_})
