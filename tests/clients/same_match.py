"""Compares two views of a match that were made at different moments."""

from datetime import datetime, timedelta


def assert_same_match(one, other):
    """Both are JSON. A running clock must run out at the same moment, and all else be equal."""
    (one, its_ends), (other, other_ends) = _without_time(one), _without_time(other)
    assert one == other
    for end, other_end in zip(its_ends, other_ends, strict=True):
        assert abs(end - other_end) <= timedelta(milliseconds=2)


def _without_time(match):
    match, ends, seats = dict(match), [], []
    now = datetime.fromisoformat(match.pop("serverTime"))
    for seat in match["seats"]:
        if (clock := seat.get("clock", {})).get("running"):
            left = sum(float(clock.get(part, "0s")[:-1]) for part in ("remaining", "delay"))
            ends.append(now + timedelta(seconds=left))
            seat = seat | {"clock": "running"}
        seats.append(seat)
    return match | {"seats": seats}, ends
