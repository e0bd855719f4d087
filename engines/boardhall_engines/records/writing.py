"""Writes the tag pairs and movetext that PGN and PDN share."""

import re
from datetime import UTC, timedelta
from math import ceil
from typing import Final

from boardhall_engines.outcome import EndReason, Outcome
from boardhall_engines.records.model import Heading

_WIDTH: Final = 79
_CALLED_OFF: Final = (EndReason.ABORTED, EndReason.EXPIRED)
_TERMINATIONS: Final = {
    EndReason.TIMEOUT: "time forfeit",
    EndReason.ADJUDICATION: "adjudication",
    EndReason.NO_SHOW: "abandoned",
    EndReason.ABANDONED: "abandoned",
    EndReason.ABORTED: "abandoned",
    EndReason.EXPIRED: "abandoned",
}
_UNPRINTABLE: Final = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ufeff]+")


def write_game(tags: dict[str, str], movetext: list[str]) -> str:
    """Tags, then the items of movetext in lines of 79 columns. An item is never split.

    A tag must fit on its line, so line breaks and other control characters become a space.
    """
    lines = [f'[{name} "{_escaped(value)}"]' for name, value in tags.items()]
    lines.append("")
    line = ""
    for item in movetext:
        if line and len(line) + 1 + len(item) > _WIDTH:
            lines.append(line)
            line = ""
        line = f"{line} {item}" if line else item
    return "\n".join([*lines, line, ""])


def _escaped(value: str) -> str:
    return _UNPRINTABLE.sub(" ", value).replace("\\", "\\\\").replace('"', '\\"')


def clock_comment(left: timedelta) -> str:
    """`{[%clk 0:04:58.3]}`: the mover's time left, cut to tenths of a second."""
    seconds, tenths = divmod(max(0, left // timedelta(milliseconds=100)), 10)
    fraction = f".{tenths}" if tenths else ""
    return f"{{[%clk {seconds // 3600}:{seconds // 60 % 60:02}:{seconds % 60:02}{fraction}]}}"


def match_tags(heading: Heading, outcome: Outcome | None, white_seat: int = 0) -> dict[str, str]:
    """The tags that do not depend on the game. `Result` has seat 0's score first."""
    began = heading.start_time.astimezone(UTC) if heading.start_time.tzinfo else heading.start_time
    names = [name or "?" for name in [*heading.players, "", ""]]
    if outcome is None or outcome.reason in _CALLED_OFF or not _has_first_place(outcome):
        result = "*"
    else:
        result = "1/2-1/2" if outcome.winner is None else "1-0" if outcome.winner == 0 else "0-1"
    ending = "unterminated" if outcome is None else _TERMINATIONS.get(outcome.reason, "normal")
    return {
        "Event": heading.event or ("Rated game" if heading.rated else "Casual game"),
        "Site": "Boardhall",
        "Date": began.strftime("%Y.%m.%d"),
        "Round": heading.round or "-",
        "White": names[white_seat],
        "Black": names[1 - white_seat],
        "Result": result,
        "GameId": heading.match_id,
        "UTCDate": began.strftime("%Y.%m.%d"),
        "UTCTime": began.strftime("%H:%M:%S"),
        **_rating_tags(heading, white_seat),
        **time_control_tags(heading),
        "Termination": ending,
    }


def _has_first_place(outcome: Outcome) -> bool:
    """A voided match has no standings, and a double forfeit no rank 1."""
    return any(standing.rank == 1 for standing in outcome.standings)


def _rating_tags(heading: Heading, white_seat: int) -> dict[str, str]:
    tags = {}
    for colour, seat in (("White", white_seat), ("Black", 1 - white_seat)):
        if heading.ratings and heading.ratings[seat] is not None:
            tags[f"{colour}Elo"] = str(heading.ratings[seat])
            if heading.rating_changes and (change := heading.rating_changes[seat]) is not None:
                tags[f"{colour}RatingDiff"] = format(change, "+d")
    return tags


def time_control_tags(heading: Heading) -> dict[str, str]:
    """`TimeControl` in whole seconds: `300+2`, `1/86400` or `-`. It has no form for a delay."""
    if heading.time_per_move:
        form, times = "1/{}", [heading.time_per_move]
    elif heading.initial_time is None:
        return {"TimeControl": "-"}
    elif heading.increment:
        form, times = "{}+{}", [heading.initial_time, heading.increment]
    else:
        form, times = "{}", [heading.initial_time]
    tags = {"TimeControl": form.format(*[ceil(time.total_seconds()) for time in times])}
    if any(time.microseconds for time in times):
        tags["ExactTimeControl"] = form.format(*[_seconds(time) for time in times])
    if heading.delay:
        tags["TimeDelay"] = _seconds(heading.delay)
    return tags


def _seconds(time: timedelta) -> str:
    return f"{time.total_seconds():.3f}".rstrip("0").rstrip(".")
