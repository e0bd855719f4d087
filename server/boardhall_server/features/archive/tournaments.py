"""Ended tournaments in SQL. Their records and rows are bytes here, as Redis held them."""

from collections.abc import Callable, Collection, Sequence
from typing import Any

import sqlalchemy as sa

from boardhall_server.features.archive.lists import Lists
from boardhall_server.features.matches.store.query import END_OF_TIME
from boardhall_server.storage.sql.database import Database
from boardhall_server.storage.sql.schema import deletions, tournaments
from boardhall_server.storage.sql.schema import tournament_entries as entries
from boardhall_server.storage.sql.schema import tournament_rows as rows
from boardhall_server.storage.stamps import STAMP_SIZE, revision
from boardhall_server.storage.timelines import Cursor

Row = tuple[str, bytes, int | None]
"""A row's name, its value, and its sort key if it is in the standings."""

_ROWS_A_STATEMENT = 200


class ArchivedRows:
    """Reads the rows of one archived tournament."""

    def __init__(self, database: Database, tournament_id: str) -> None:
        self._database = database
        self._id = tournament_id

    @property
    def _is_own(self) -> sa.ColumnElement[bool]:
        """Not made in advance, because most tournaments are read only in Redis."""
        return rows.c.tournament_id == self._id

    async def get(self, names: Sequence[str]) -> list[bytes | None]:
        wanted = sa.select(rows.c.name, rows.c.value).where(self._is_own, rows.c.name.in_(names))
        found = dict(await _all(self._database, wanted))
        return [found.get(name) for name in names]

    async def in_order(self, offset: int, count: int) -> list[tuple[str, int]]:
        listed = sa.select(rows.c.name, rows.c.sort_key)
        listed = listed.where(self._is_own, rows.c.sort_key.is_not(None))
        listed = listed.order_by(rows.c.sort_key, rows.c.name)
        return await _all(self._database, listed.offset(min(offset, 2**30)).limit(count))

    async def count_before(self, sort_key: int) -> int:
        count = sa.select(sa.func.count()).where(self._is_own, rows.c.sort_key < sort_key)
        return int((await _all(self._database, count))[0][0])


class TournamentArchive:
    """Writes, finds, lists and deletes archived tournaments."""

    def __init__(self, database: Database, lists: Callable[[str], Lists]) -> None:
        self._database = database
        self._lists = lists

    def rows(self, tournament_id: str) -> ArchivedRows:
        return ArchivedRows(self._database, tournament_id)

    async def values(self, app: str, ids: Collection[str], kept_after: int) -> dict[str, bytes]:
        """The records, of those that ended after `kept_after`."""
        found = sa.select(tournaments.c.id, tournaments.c.value).where(
            tournaments.c.id.in_(ids),
            tournaments.c.app == self._lists(app).app,
            tournaments.c.end_time > kept_after,
        )
        return dict(await _all(self._database, found))

    async def entries(
        self, app: str, player: str, public: bool, count: int, cursor: Cursor | None
    ) -> set[Cursor]:
        """The `count` newest of a player's, the public or all tournaments before the cursor."""
        order = entries.c.create_time, entries.c.tournament_id
        time, id_ = cursor or (END_OF_TIME, "")
        found = sa.select(*order).where(
            entries.c.list == self._lists(app).of_tournaments(player, public),
            sa.tuple_(*order) < sa.tuple_(sa.literal(time, sa.BigInteger), sa.literal(id_)),
        )
        return set(await _all(self._database, found.order_by(*map(sa.desc, order)).limit(count)))

    async def save(
        self,
        app: str,
        tournament_id: str,
        value: bytes,
        its_rows: Sequence[Row],
        *,
        create_time: int,
        end_time: int,
        public: bool,
        players: Collection[str],
    ) -> bool:
        """A copy replaces only an earlier revision. False if another tournament has its id."""
        lists = self._lists(app)
        is_own = tournaments.c.id == tournament_id

        def save(connection: sa.Connection) -> bool:
            if connection.scalar(sa.select(deletions).where(deletions.c.list == lists.of_app())):
                return True
            if held := connection.execute(sa.select(tournaments).where(is_own)).first():
                if held.create_time != create_time:
                    return False
                if revision(held.value) >= revision(value):
                    return True
                _delete(connection, tournament_id)
            times = {"create_time": create_time, "end_time": end_time}
            row = {"id": tournament_id, "app": lists.app, "value": value}
            connection.execute(tournaments.insert(), row | times)
            _add_rows(connection, tournament_id, its_rows)
            names = [("", False), *[("", True)] * public, *((each, False) for each in players)]
            entry = {"create_time": create_time, "tournament_id": tournament_id}
            _insert(
                connection, entries, names, lambda n: entry | {"list": lists.of_tournaments(*n)}
            )
            return True

        return await self._database.write(save)

    async def amend(
        self, tournament_id: str, read_stamp: bytes, value: bytes, changed: Sequence[Row]
    ) -> bool:
        """Replace the record and some rows, unless the stamp has changed."""
        is_own = tournaments.c.id == tournament_id

        def amend(connection: sa.Connection) -> bool:
            held = connection.scalar(sa.select(tournaments.c.value).where(is_own))
            if held is None or held[:STAMP_SIZE] != read_stamp:
                return False
            connection.execute(tournaments.update().where(is_own).values(value=value))
            is_changed = rows.c.name.in_([name for name, _, _ in changed])
            connection.execute(
                rows.delete().where(rows.c.tournament_id == tournament_id, is_changed)
            )
            _add_rows(connection, tournament_id, changed)
            return True

        return await self._database.write(amend)

    async def delete_ended(self, app: str, before: int) -> None:
        ended = sa.select(tournaments.c.id).where(
            tournaments.c.app == self._lists(app).app, tournaments.c.end_time < before
        )

        def delete_one(connection: sa.Connection) -> None:
            if tournament_id := connection.scalar(ended.limit(1)):
                _delete(connection, tournament_id)

        while await _all(self._database, ended.limit(1)):
            await self._database.write(delete_one)


async def _all(database: Database, statement: sa.Executable) -> list[Any]:
    return await database.read(lambda c: [*map(tuple, c.execute(statement))])


def _add_rows(connection: sa.Connection, tournament_id: str, new: Sequence[Row]) -> None:
    def as_columns(row: Row) -> dict[str, Any]:
        return {"tournament_id": tournament_id, "name": row[0], "value": row[1], "sort_key": row[2]}

    _insert(connection, rows, new, as_columns)


def _insert(
    connection: sa.Connection,
    table: sa.Table,
    items: Sequence[Any],
    as_columns: Callable[[Any], dict[str, Any]],
) -> None:
    """In batches, because the event loop gets a turn only between two statements."""
    for first in range(0, len(items), _ROWS_A_STATEMENT):
        batch = items[first : first + _ROWS_A_STATEMENT]
        connection.execute(table.insert(), [*map(as_columns, batch)])


def _delete(connection: sa.Connection, tournament_id: str) -> None:
    connection.execute(tournaments.delete().where(tournaments.c.id == tournament_id))
    for table in (rows, entries):
        connection.execute(table.delete().where(table.c.tournament_id == tournament_id))
