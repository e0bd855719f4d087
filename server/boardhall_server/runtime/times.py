"""Times and spans are whole milliseconds inside the server. These convert at its edge."""

from google.protobuf.duration_pb2 import Duration
from google.protobuf.timestamp_pb2 import Timestamp

from boardhall_server.errors import invalid_field

SECOND = 1000
MINUTE = 60 * SECOND
HOUR = 60 * MINUTE
DAY = 24 * HOUR


class Now:
    """The clock, and the total of a shard's outages. Game time is the one less the other."""

    __slots__ = ("game", "paused", "wall")

    def __init__(self, wall: int, paused: int = 0) -> None:
        self.wall = wall
        self.paused = paused
        self.game = wall - paused


def write_time(milliseconds: int, into: Timestamp | Duration) -> None:
    into.seconds = milliseconds // 1000
    into.nanos = milliseconds % 1000 * 1_000_000


def read_time(time: Timestamp | Duration) -> int:
    return time.seconds * 1000 + time.nanos // 1_000_000


def read_span(field: str, span: Duration, least: int, most: int) -> int:
    milliseconds = read_time(span)
    if not least <= milliseconds <= most:
        raise invalid_field(field, f"it must be from {least / 1000:g}s to {most // 1000}s")
    return milliseconds
