import asyncio
import subprocess
import sys
from itertools import accumulate

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from boardhall_server.errors import ApiError, ArchiveUnavailableError, ConfigurationError
from boardhall_server.runtime.pacing import Meter, current_meter
from boardhall_server.settings import StoreSettings
from boardhall_server.storage.sql import schema
from boardhall_server.storage.sql.database import Database
from boardhall_server.storage.sql.url import archive_url as read_url
from tests.api import play, start_match
from tests.forks import run_boardhall
from tests.server.features.apps.tenants import WIN_FOR_X
from tests.server.features.archive.archives import sql, until_evicted
from tests.servers import Server, as_flags, eventually, free_port


def url_of(text):
    return read_url(StoreSettings(archive_url=text))


@pytest.fixture
async def databases(new_archive):
    """Three replicas' connections to one empty database."""
    url = url_of(new_archive())
    opened = [Database(url) for _ in range(3)]
    yield opened
    for database in opened:
        await database.close()


async def test_replicas_that_start_together_make_the_tables_once(databases):
    await asyncio.gather(*(database.check() for database in databases))
    assert [database.problem for database in databases] == [""] * 3
    assert len({database.id for database in databases}) == 1

    def differences(connection):
        options = {"version_table": schema.version.name}
        return compare_metadata(
            MigrationContext.configure(connection, opts=options), schema.metadata
        )

    assert await databases[0].read(differences) == []


async def test_a_callers_queries_run_two_at_a_time_and_hold_up_no_other_caller(databases):
    database, log = databases[0], []
    await database.check()

    async def ask(owner):
        def query(connection):
            log.append(f"{owner} begins")
            connection.exec_driver_sql("SELECT 1")
            log.append(f"{owner} ends")

        current_meter.set(Meter(owner))
        await database.read(query)

    await asyncio.gather(*(ask("greedy") for _ in range(200)), ask("other"))
    changes = [1 if "begins" in each else -1 for each in log if "greedy" in each]
    assert (len(changes), max(accumulate(changes)), log[-1]) == (400, 2, "greedy ends")


async def test_the_wait_behind_a_callers_own_queries_is_limited_and_spares_a_locks_holder(
    databases, monkeypatch
):
    database = databases[0]
    await database.check()
    current_meter.set(meter := Meter("busy"))
    async with database._share_of("busy"), database._share_of("busy"):
        meter.locks = 1
        assert await database.read(lambda connection: "read") == "read"
        meter.locks = 0
        monkeypatch.setattr("boardhall_server.storage.sql.database._READ_SECONDS", 0)
        with pytest.raises(ApiError, match="your earlier reads") as caught:
            await database.read(lambda connection: "read")
    assert caught.value.reason == "OVERLOADED"


async def test_tables_of_a_later_release_are_left_alone(databases):
    running, starting, _ = databases
    await running.check()
    sql(running.url.postgres or str(running.url), "UPDATE boardhall_version SET version_num = '99'")
    for database in (running, starting):
        await database.check()
        with pytest.raises(ArchiveUnavailableError) as caught:
            await database.write(lambda connection: None)
        assert "upgrade Boardhall" in caught.value.cause


@pytest.mark.parametrize(
    ("text", "saying"),
    [
        ("mysql://me:hunter2@host/db", "postgresql://"),
        ("archive.sqlite", "sqlite:///PATH"),
        ("sqlite:///:memory:", "must name a file"),
        ("sqlite:///", "must name a file"),
        ("sqlite:///no/such/folder/archive.sqlite", "four slashes"),
        ("postgresql://me:hunter2/x@host/db", "percent-encode"),
        ("postgresql://me:hunter2#x@host/db", "percent-encode"),
        ("postgresql://me:hunter2?x@host/db", "percent-encode"),
        ("postgresql://me:hunter2@[host/db", "postgresql://"),
    ],
)
def test_a_bad_url_is_refused_without_showing_its_password(text, saying):
    with pytest.raises(ConfigurationError, match=saying) as caught:
        url_of(text)
    assert "hunter2" not in str(caught.value)


def test_a_url_is_shown_without_its_password():
    url = url_of(" postgres://me:hunter2@host:1/db?password=hunter2\n")
    assert str(url) == "postgresql://host:1/db"


def test_the_embedded_store_has_a_private_archive_in_its_folder(tmp_path):
    with Server(tmp_path, keep_ended_seconds=0) as server:
        match, players = start_match(server)
        ended = play(match, players, WIN_FOR_X)
        until_evicted(server)
        server.stop()
        server.start()
        assert players[0].match(match)["outcome"] == ended["outcome"]
    assert (tmp_path / "boardhall-data/archive.sqlite").stat().st_mode & 0o077 == 0


def test_no_command_and_no_server_imports_sqlalchemy_until_it_opens_an_archive():
    modules = "boardhall_cli.commands.main, boardhall_server.app.process"
    code = f"import sys, {modules}; sys.exit('sqlalchemy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_the_doctor_says_what_is_wrong_with_the_archive(archiving, new_archive):
    def verdict(**changes):
        flags = as_flags(archiving.store | changes)
        report = run_boardhall("doctor", "--skip-records", *flags).stdout
        return " ".join(report.partition("The archive")[2].split())

    assert "ok archive" in eventually(
        lambda: "used" in verdict(archive_url=new_archive()) and verdict()
    )
    assert "problem archive none is given" in verdict(archive_url="")
    assert "warning archive there is none" in verdict(archive_url="", key_prefix="unused:")
    down = f"postgresql://me:hunter2@127.0.0.1:{free_port()}/db"
    assert verdict(archive_url=down).startswith("problem archive postgresql://127.0.0.1")
