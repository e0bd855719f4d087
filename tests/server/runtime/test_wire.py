from random import Random

from google.protobuf.duration_pb2 import Duration
from google.protobuf.json_format import MessageToDict

from boardhall.v1.match_pb2 import Match
from boardhall_server.runtime import json_writer
from boardhall_server.runtime.wire import sized, tags, time, varint

MATCH = tags(Match)


def test_numbers_of_every_length_are_written_as_protobuf_writes_them():
    for number in [2**bits + step for bits in range(1, 63) for step in (-1, 0, 1)]:
        written = tags(Duration).seconds + varint(number)
        assert written == Duration(seconds=number).SerializeToString()


def test_text_of_every_length_is_written_as_protobuf_writes_it():
    for size in (1, 127, 128, 1023, 1024, 16383, 16384):
        written = MATCH.start_position + sized(b"x" * size)
        assert written == Match(start_position="x" * size).SerializeToString()


def test_times_are_written_as_protobuf_writes_them_in_both_forms():
    random = Random(0)
    for milliseconds in [0, 1, 999, 1000, *(random.randrange(2**38) for _ in range(500))]:
        match = Match.FromString(
            MATCH.ttl + time(milliseconds) + MATCH.end_time + time(milliseconds)
        )
        assert match.ttl.ToMilliseconds() == match.end_time.ToMilliseconds() == milliseconds
        assert MessageToDict(match) == {
            "ttl": json_writer.duration(milliseconds),
            "endTime": json_writer.timestamp(milliseconds),
        }
