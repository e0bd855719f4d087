"""A year of one app's matches, written to both databases in bulk.

The rows come from the server's own code, in order of time. To save time, most matches share
their packed log with others. Those that a measured call can return each have their own.
"""

import contextlib
import sqlite3
import sys
import time
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice
from random import Random
from typing import Any, NamedTuple

import asyncpg
import sqlalchemy as sa

from benchmarks.archive.databases import Archive
from benchmarks.archive.specimens import Specimen
from boardhall.v1.outcome_pb2 import RESULT_DRAW, RESULT_LOSS, RESULT_WIN
from boardhall_server.features.archive.lists import Lists
from boardhall_server.features.archive.model import Copy
from boardhall_server.features.matches.store.archived import StoredMatch
from boardhall_server.runtime.times import DAY
from boardhall_server.storage.deployment import new_id
from boardhall_server.storage.sql import schema
from boardhall_server.storage.stamps import next_stamp

RARE_VARIANT = ("draughts", "brazilian")
RARE_METADATA = ("event", "final")
VARIANTS = [
    RARE_VARIANT,
    *[("chess", "standard")] * 5,
    ("chess", "chess960"),
    ("draughts", "international"),
    ("backgammon", "tournament"),
    ("dominoes", "draw"),
    ("tictactoe", "standard"),
]
"""Each but the first is played equally often."""

RARE_MATCHES = 25
MATCHES_OF_A_REGULAR = 200
DEVOTEE_ONE_IN = 50
PAGE = 20
_MATCHES_OF_ANYONE_ELSE = 100
_SPAN = 365 * DAY
_BULK = 20_000

Rows = dict[sa.Table, list[tuple[Any, ...]]]


class Cast(NamedTuple):
    """The app and the players whose calls are measured."""

    app: str
    regulars: list[str]
    """Each has as many matches in a small archive as in a large one."""
    devotee: str
    """Has a fixed share of all the matches."""


async def fill(
    archives: Sequence[Archive], specimens: Sequence[Specimen], cast: Cast, count: int
) -> None:
    for archive in archives:
        async with archive.store() as store:
            lists = store.lists(cast.app)
    copies = year_of_matches(lists, specimens, cast, count)
    tallies: defaultdict[tuple[int, int], Counter[int]] = defaultdict(Counter)
    for first in range(0, count, _BULK):
        print(f"filling: {first} of {count}", file=sys.stderr)
        rows: Rows = {schema.matches: [], schema.entries: []}
        for copy in islice(copies, _BULK):
            row = copy.row
            rows[schema.matches].append((*row, copy.data))
            for in_list, result, is_tallied, rating in copy.entries:
                key = in_list, row.kind, row.update_time, row.id
                rows[schema.entries].append((*key, result, rating, row.end_time))
                if is_tallied:
                    tallies[in_list, row.kind][result] += 1
        await _insert(archives, rows)
    totals = [(*key, n[RESULT_WIN], n[RESULT_DRAW], n[RESULT_LOSS]) for key, n in tallies.items()]
    await _insert(archives, {schema.tallies: totals})
    for archive in archives:
        if archive.postgres:
            archive.postgres.sql("VACUUM ANALYZE")  # or autovacuum would, while calls are timed


def year_of_matches(
    lists: Lists, specimens: Sequence[Specimen], cast: Cast, count: int
) -> Iterator[Copy]:
    """Three in four are rated, and one in three is public."""
    random, began = Random(1), int(time.time() * 1000) - _SPAN
    crowd = [new_id() for _ in range(2 * count // _MATCHES_OF_ANYONE_ELSE)]
    seats = cast.regulars * MATCHES_OF_A_REGULAR
    regular_of = dict(zip(random.sample(range(count), len(seats)), seats, strict=True))
    rare = set(random.sample(range(count), RARE_MATCHES))
    shared = [each.copy(lists, each.match.copy(), random).data for each in specimens]
    no_log = StoredMatch(next_stamp(), [], b"")
    for number in range(count):
        one, other = random.sample(crowd, 2)
        players = [regular_of.get(number, one), other if number % DEVOTEE_ONE_IN else cast.devotee]
        which = 0 if number in rare else random.randrange(1, len(specimens))
        match = specimens[which].between(players, began + _SPAN * number // count)
        match.terms = match.terms._replace(
            rated=random.random() < 3 / 4, public=random.random() < 1 / 3
        )
        if number in rare:
            match.origin = match.origin._replace(metadata=(RARE_METADATA,))
        if number in rare or number in regular_of or number >= count - 2 * PAGE * DEVOTEE_ONE_IN:
            yield specimens[which].copy(lists, match, random)
        else:
            copy = Copy(lists, match, no_log)
            copy.data = shared[which]
            yield copy


async def _insert(archives: Sequence[Archive], rows: Rows) -> None:
    for archive in archives:
        if archive.postgres:
            connection = await asyncpg.connect(archive.flag)
            for table, records in rows.items():
                await connection.copy_records_to_table(table.name, records=records)
            await connection.close()
            continue
        with contextlib.closing(sqlite3.connect(str(archive.url.file))) as file:
            file.executescript(
                "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -1000000"
            )
            for table, records in rows.items():
                marks = ", ".join("?" * len(table.columns))
                file.executemany(f"INSERT INTO {table} VALUES ({marks})", records)
            file.commit()
