"""What a client does with a compact update, as docs/api.md describes it."""

_REPLACED = [
    "version",
    "turn",
    "activeSeats",
    "position",
    "state",
    "lastMove",
    "legalMoves",
    "updateTime",
    "deadlineTime",
    "serverTime",
]


def apply_progress(match, progress):
    assert progress.keys() <= {*_REPLACED, "clocks"}
    merged = {name: value for name, value in match.items() if name not in _REPLACED}
    merged |= {name: progress[name] for name in _REPLACED if name in progress}
    if progress["clocks"]:
        clocks = zip(match["seats"], progress["clocks"], strict=True)
        merged["seats"] = [seat | {"clock": clock} for seat, clock in clocks]
    return merged
