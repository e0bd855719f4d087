import pytest

from boardhall_server.errors import ApiError
from boardhall_server.features.matches.store.log import decode_events
from boardhall_server.features.matches.store.record_pb2 import EventRecord, MatchRecord
from boardhall_server.features.matches.store.snapshot import read_snapshot
from boardhall_server.features.matches.views.events import event_views
from boardhall_server.storage.stamps import STAMP_SIZE
from tests.server.features.matches.model.sitting import Sitting

FIELD_100 = b"\xa2\x06\x05later"


def stored(sitting):
    return MatchRecord.FromString(sitting.snapshot.value()[STAMP_SIZE:])


def restore(sitting, record):
    sitting.snapshot = read_snapshot(sitting.snapshot.stamp + record.SerializeToString())
    sitting.match = sitting.snapshot.match


@pytest.mark.parametrize(
    "part",
    [lambda r: r, lambda r: r.terms, lambda r: r.origin, lambda r: r.seats[1]],
    ids=["match", "terms", "origin", "seat"],
)
def test_a_field_that_a_later_release_added_survives_moves(part):
    sitting = Sitting()
    part(record := stored(sitting)).MergeFromString(FIELD_100)
    restore(sitting, record)
    sitting.move("e4", "e5")
    assert part(stored(sitting)).SerializeToString().endswith(FIELD_100)
    assert sitting.snapshot.value().count(FIELD_100) == 1


@pytest.mark.parametrize(
    "change", [{"terms": {"game": "go"}}, {"state": b"\x09"}, {"outcome": {"reason": 999}}]
)
def test_a_match_that_only_a_later_release_can_read_is_refused_by_name(change):
    sitting = Sitting()
    (record := stored(sitting)).MergeFrom(MatchRecord(**change))
    with pytest.raises(ApiError) as caught:
        restore(sitting, record)
    assert caught.value.reason == "FORMAT_UNKNOWN"


def test_an_event_of_a_later_kind_keeps_its_place_in_the_log():
    events = decode_events([EventRecord(time=5000, seat=1).SerializeToString() + FIELD_100])
    [view] = event_views("chess", events, 6, 0)
    assert (view.version, view.seat, view.time.seconds, view.WhichOneof("kind")) == (7, 1, 5, None)
