from benchmarks.archive import filling
from benchmarks.archive.databases import SQLITE, open_archive
from benchmarks.archive.specimens import play_specimens
from benchmarks.rig import CHECKOUT
from boardhall_server.storage.deployment import new_id
from boardhall_server.storage.sql import schema
from tests.server.features.archive.archives import sql


async def test_a_bulk_fill_leaves_the_rows_that_the_archiver_would(monkeypatch):
    monkeypatch.delenv("BOARDHALL_SHARDS")  # the benchmark expects the default
    specimens = await play_specimens(CHECKOUT, [("tictactoe", "standard")] * 2)
    cast = filling.Cast("default", [new_id()], new_id())
    with open_archive(SQLITE) as filled, open_archive(SQLITE) as saved:
        async with saved.store() as store:
            copies = [*filling.year_of_matches(store.lists(cast.app), specimens, cast, 300)]
            await store.save(copies)
        monkeypatch.setattr(filling, "year_of_matches", lambda *_: iter(copies))
        await filling.fill([filled], specimens, cast, len(copies))
        assert filled.match_count() == 300
        for table in (schema.matches, schema.entries, schema.tallies):
            query = f"SELECT * FROM {table} ORDER BY 1, 2, 3, 4"
            assert sql(filled.flag, query) == sql(saved.flag, query)
