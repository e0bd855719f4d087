"""Whole matches, played through again for a file or for stepping. This runs in a worker process."""

from datetime import UTC, datetime, timedelta

import orjson

from boardhall.v1.match_pb2 import Match
from boardhall.v1.match_service_pb2 import Frame, MatchExport
from boardhall_engines import REFEREE
from boardhall_engines.records.model import Heading, Transcript
from boardhall_server.features.matches.model.draft import is_over, is_rated, setup_of
from boardhall_server.features.matches.model.happenings import read_outcome
from boardhall_server.features.matches.model.history import replay_record
from boardhall_server.features.matches.store.record_pb2 import EventRecord, MatchRecord
from boardhall_server.features.matches.views.events import event_views
from boardhall_server.features.matches.views.parts import write_played, write_table
from boardhall_server.games.registry import GAMES
from boardhall_server.runtime.json_writer import to_plain


def as_json(record: MatchRecord, events: list[EventRecord], match: Match, viewer: int) -> str:
    # The seed is public at the end, and every deal follows from it.
    viewer = REFEREE if is_over(record) else viewer
    export = MatchExport(match=match, events=event_views(record.terms.game, events, 0, viewer))
    return orjson.dumps(to_plain(export), option=orjson.OPT_INDENT_2).decode() + "\n"


def as_record(record: MatchRecord, events: list[EventRecord]) -> str:
    """For a match that has started, of a game that has a file format, and so no secrets."""
    terms, history = record.terms, replay_record(record, events)
    records = GAMES[terms.game].records
    assert records is not None
    assert history.start is not None
    heading = Heading(
        match_id=record.origin.id,
        players=tuple(seat.display_name for seat in record.seats),
        start_time=datetime.fromtimestamp(record.start_time / 1000, UTC),
        rated=is_rated(record),
        initial_time=_span(terms.initial),
        increment=_span(terms.increment),
        delay=_span(terms.delay),
        time_per_move=_span(terms.per_move),
    )
    outcome = read_outcome(record.outcome) if record.outcome.standings else None
    return records.write(
        Transcript(heading, setup_of(terms), history.start, history.plies, outcome)
    )


def as_frames(
    record: MatchRecord, events: list[EventRecord], viewer: int, first: int, count: int
) -> list[Frame]:
    game, history = record.terms.game, replay_record(record, events)
    if history.start is None:
        return []
    steps = [(0, history.start), *((ply.seat, ply.transition) for ply in history.plies)]
    frames = []
    for seat, transition in steps[first : first + count]:
        frames.append(frame := Frame())
        write_table(GAMES[game], transition.state, viewer, frame)
        if transition.move:
            write_played(game, seat, transition.move, frame.last_move)
    return frames


def _span(milliseconds: int) -> timedelta | None:
    return timedelta(milliseconds=milliseconds) if milliseconds else None
