import contextlib
import json
import re
import shutil
from types import SimpleNamespace

import pytest
import redis

from boardhall_server.settings import Settings
from tests.api import play, refused, start_match
from tests.deploy.chart import ROOT
from tests.deploy.pods import Release
from tests.servers import RedisServer, Server, eventually, pool_to

SERVER, VALKEY, TEST = "Deployment/boardhall", "StatefulSet/boardhall-valkey", "Pod/boardhall-test"
POSTGRES = "StatefulSet/boardhall-postgres"
MATE = "f3 e5 g4 Qh4"


@contextlib.contextmanager
def api_of(release):
    with pool_to(f"http://127.0.0.1:{release.ports['http']}") as pool:
        yield SimpleNamespace(pool=pool)


def run_documented(title, **pods):
    """Run what the operations page gives to `kubectl exec` after this comment."""
    page = (ROOT / "docs/operations.md").read_text()
    block = page.partition(f"# {title}\n")[2].partition("```")[0]
    lines = re.findall(r"^kubectl exec (?:-i )?boardhall-(\w+)-0 -- (.*)", block, re.MULTILINE)
    assert {store for store, _ in lines} == pods.keys()
    for store, line in lines:
        result = pods[store].exec(line)
        assert result.returncode == 0, f"{line}: {result.stderr}"


def sign_in(postgres, user="boardhall", password='"$ARCHIVE_PASSWORD"'):
    line = f"PGPASSWORD={password} psql -XAt -h 127.0.0.1 -U {user} -c 'SHOW is_superuser'"
    result = postgres.exec(line)
    return result.stdout + result.stderr


def has_left(valkey, match):
    return not valkey.exec(f"valkey-cli keys '*:match:{match['id']}'").stdout.strip()


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    release = Release(tmp_path_factory.mktemp("release"), {"settings": {"keepEndedSeconds": 0}})
    with (
        release.pod(VALKEY) as valkey,
        release.pod(POSTGRES) as postgres,
        release.pod(SERVER) as server,
        api_of(release) as api,
    ):
        yield SimpleNamespace(
            release=release, valkey=valkey, postgres=postgres, server=server, api=api
        )


def test_the_test_pod_plays_a_match_and_the_replica_writes_no_file(installed):
    result = installed.release.pod(TEST).run_to_end()
    assert result.returncode == 0, result.stderr
    assert re.fullmatch(r"played match \w+ to its end: END_REASON_\w+\n", result.stdout)
    assert not list(installed.server.folder.iterdir())


def test_the_container_ports_are_the_servers_defaults(installed):
    for port in installed.server.container["ports"]:
        assert port["containerPort"] == Settings.model_fields[f"{port['name']}_port"].default


def test_the_doctor_finds_no_fault_with_the_charts_valkey(installed):
    result = installed.server.exec("boardhall doctor")
    assert result.returncode == 0, result.stdout
    assert "synced on every write" in result.stdout
    assert "of 512.0 MiB used" in result.stdout


def test_valkey_wants_its_password(installed):
    client = redis.Redis("127.0.0.1", installed.release.ports["valkey"], retry=None)
    with client, pytest.raises(redis.AuthenticationError):
        client.ping()


def test_losing_valkey_fails_only_readiness_and_loses_no_move(installed):
    match, players = start_match(installed.api, "chess")
    play(match, players, "e4 e5")
    installed.valkey.kill()
    try:
        eventually(lambda: not installed.server.passes("readiness"))
        assert not installed.valkey.passes("readiness")
        assert installed.server.passes("liveness")
        assert installed.server.passes("startup")
    finally:
        installed.valkey.start()
    eventually(lambda: installed.server.passes("readiness"))
    assert play(match, players, "Nf3")["turn"] == match["turn"] + 3


def test_postgres_admits_only_its_own_role_with_the_password(installed):
    assert sign_in(installed.postgres) == "off\n"
    assert "password authentication failed" in sign_in(installed.postgres, password="wrong")
    assert "no pg_hba.conf entry" in sign_in(installed.postgres, user="postgres")


def test_play_goes_on_while_postgres_is_dead_and_it_catches_up(installed):
    installed.postgres.kill()
    try:
        assert not installed.postgres.passes("readiness")
        match, players = start_match(installed.api, "chess")
        play(match, players, MATE)
        assert installed.server.passes("readiness")
        assert not has_left(installed.valkey, match)
    finally:
        installed.postgres.start()
    assert installed.postgres.passes("startup")
    eventually(lambda: has_left(installed.valkey, match), 40)
    assert players[0].match(match)["outcome"]["reason"] == "END_REASON_CHECKMATE"


def test_a_backup_is_restored_into_a_new_install_as_documented(installed, tmp_path):
    archived, pair = start_match(installed.api, "chess")
    play(archived, pair, MATE)
    eventually(lambda: has_left(installed.valkey, archived))
    match, players = start_match(installed.api, "chess")
    at_backup = play(match, players, "f3 e5")
    run_documented("Back up", valkey=installed.valkey, postgres=installed.postgres)
    play(match, players, "e4")

    release = Release(tmp_path, {})
    with release.pod(VALKEY) as valkey, release.pod(POSTGRES) as postgres:
        valkey.exec("valkey-cli set left-over 1")
        shutil.copy(installed.valkey.folder / "boardhall.rdb", valkey.folder)
        shutil.copy(installed.postgres.folder / "boardhall.dump", postgres.folder)
        run_documented("Restore", valkey=valkey, postgres=postgres)
        valkey.process.wait(30)
        valkey.start()
        assert valkey.exec("valkey-cli exists left-over").stdout == "0\n"
        with release.pod(SERVER), api_of(release) as api:
            players = [player.via(api) for player in players]
            # The new install signs with a secret of its own, but sessions are in the backup.
            with refused("TOKEN_INVALID"):
                players[0].match(match)
            players = [renewed(player) for player in players]
            assert players[0].match(match)["state"] == at_backup["state"]
            assert renewed(pair[0].via(api)).match(archived)["turn"] == 4
            assert play(match, players, "g4 Qh4")["status"] == "MATCH_STATUS_FINISHED"
        valkey.kill()
        valkey.start()
        with release.pod(SERVER), api_of(release) as api:
            assert players[0].via(api).match(match)["status"] == "MATCH_STATUS_FINISHED"

        postgres.stop()
        postgres.env["ARCHIVE_PASSWORD"] = "a 'new' \\ pässword;\n"
        (postgres.folder / "cluster").chmod(0o2770)  # as fsGroup leaves it
        assert sign_in(postgres.start()) == "off\n"


def renewed(player):
    session = player.post("sessions:refresh", refreshToken=player.session["refreshToken"])
    return type(player)(player.server, session["accessToken"], session)


def test_a_snapshot_is_restored_into_an_empty_data_folder(tmp_path):
    with (
        RedisServer(tmp_path / "redis") as store,
        Server(tmp_path, redis_url=store.url) as server,
    ):
        match, players = start_match(server)
        play(match, players, "a1 b1 a2 b2")
        store.command("SAVE")
    (tmp_path / "restored").mkdir()
    shutil.copy(store.folder / "dump.rdb", tmp_path / "restored/appendonly.aof")
    with Server(tmp_path, data_dir="restored") as server:
        players = [player.via(server) for player in players]
        assert play(match, players, "a3")["status"] == "MATCH_STATUS_FINISHED"


def test_a_replica_on_an_external_redis_drains_before_it_stops(tmp_path):
    password = 'a "quoted": $(password)@/'
    with RedisServer(tmp_path / "redis", requirepass=password) as external:
        values = {
            "valkey": {"enabled": False},
            "externalRedis": {"url": external.url, "password": password},
            "postgres": {"enabled": False},
            "settings": {"drainSeconds": 3},
        }
        release = Release(tmp_path, values)
        with release.pod(SERVER) as server, api_of(release) as api:
            match, players = start_match(api)
            server.process.terminate()
            eventually(lambda: not server.passes("readiness"))
            assert players[0].move(match, "b2")["turn"] == match["turn"] + 1
            grace = release.objects[SERVER]["spec"]["template"]["spec"]
            assert server.process.wait(grace["terminationGracePeriodSeconds"]) == 0


def test_the_test_pod_says_why_it_cannot_play(installed, tmp_path):
    def complaint(app):
        release = Release(tmp_path, {"test": {"app": app}})
        release.ports = installed.release.ports
        result = release.pod(TEST).run_to_end()
        assert result.returncode == 1
        return result.stderr

    created = installed.server.exec("boardhall apps create members --guests off --json")
    assert "no replica answered" in Release(tmp_path, {}).pod(TEST).run_to_end().stderr
    assert "set the value test.app to an app that admits guests" in complaint("absent")
    app = json.loads(created.stdout)["id"]
    eventually(lambda: re.search("guest.*: set the value test.app", complaint(app)))
