import contextlib
import itertools
import re
import tempfile
from typing import NamedTuple

import pytest
from typer.testing import CliRunner

from boardhall_cli.commands.main import app
from boardhall_server.storage.redis import diagnostics
from boardhall_server.storage.redis.fitness import judge
from tests.server.app.test_process import failure_to_start
from tests.servers import RedisServer, as_flags, eventually, free_port


class Report(NamedTuple):
    code: int
    text: str

    @property
    def faults(self):
        """Each as `verdict check`."""
        lines = re.findall(r"^  (warning|problem) +(\w+)", self.text, re.MULTILINE)
        return [" ".join(line) for line in lines]

    def section(self, server):
        return re.search(rf":{server.port}\n((?:  .*\n)+)", self.text)[1]


def doctor(url="", **options):
    with tempfile.TemporaryDirectory() as folder:
        archive = {"archive_url": f"sqlite:///{folder}/archive.sqlite"} if url else {}
        flags = as_flags({"redis_url": url, **archive, **options})
        result = CliRunner().invoke(app, ["doctor", *flags], catch_exceptions=False)
    return Report(result.exit_code, result.output)


@pytest.fixture(autouse=True)
def round_trips_take(monkeypatch):
    """Sets the seconds that the doctor measures, so that a busy machine causes no warning."""

    def set_to(seconds):
        monkeypatch.setattr(diagnostics, "perf_counter", itertools.count(step=seconds).__next__)

    set_to(0.001)
    return set_to


@pytest.fixture
def start_redis(tmp_path_factory):
    with contextlib.ExitStack() as stack:
        yield lambda **options: stack.enter_context(
            RedisServer(tmp_path_factory.mktemp("redis"), **options)
        )


def add_replica(start_redis, master):
    master.command("CONFIG", "SET", "repl-diskless-sync-delay", 0)
    # A server that is writing its first append-only file would refuse to stop.
    replica = start_redis(appendonly="no")
    replica.command("REPLICAOF", "127.0.0.1", master.port)

    def is_online():
        listed = [each for each in master.command("INFO").values() if isinstance(each, dict)]
        return (replica.port, "online") in [
            (each.get("port"), each.get("state")) for each in listed
        ]

    eventually(is_online)
    return replica


def test_a_sound_server_passes_and_is_left_empty(own_redis):
    report = doctor(own_redis.url)
    assert (report.code, report.faults) == (0, [])
    assert report.text.endswith("no problems, no warnings\n")
    assert own_redis.command("DBSIZE") == 0


def test_a_distant_server_is_a_warning(own_redis, round_trips_take):
    round_trips_take(0.02)
    report = doctor(own_redis.url)
    assert (report.code, report.faults) == (0, ["warning reachability"])
    assert "a round trip takes 20.00 ms" in report.text


def test_the_embedded_store_passes(tmp_path):
    report = doctor(data_dir=tmp_path)
    assert (report.code, report.faults) == (0, [])
    assert "synced on every write" in report.text


@pytest.mark.parametrize(
    ("options", "faults", "remedy"),
    [
        ({"maxmemory_policy": "volatile-lru"}, ["problem eviction"], "maxmemory-policy noeviction"),
        ({"appendonly": "no"}, ["problem persistence"], "set appendonly yes"),
        ({"appendfsync": "no"}, ["warning persistence"], "appendfsync always or everysec"),
        ({"maxmemory": 1000}, ["problem memory", "problem commits"], "raise maxmemory"),
        ({"min_replicas_to_write": 1}, ["problem commits"], "lower min-replicas-to-write"),
    ],
)
def test_a_bad_setting_is_named_with_its_remedy(start_redis, options, faults, remedy):
    report = doctor(start_redis(**options).url)
    assert report.faults == faults
    assert report.code == int(faults[0].startswith("problem"))
    assert remedy in report.text


def test_without_config_only_the_sync_policy_is_unknown(start_redis, tmp_path):
    (tmp_path / "managed.conf").write_text('rename-command CONFIG ""\n')
    managed = start_redis(include=tmp_path / "managed.conf", maxmemory_policy="allkeys-lru")
    report = doctor(managed.url)
    assert report.faults == ["problem eviction", "warning persistence"]
    assert "CONFIG is disabled" in report.text


def test_memory_is_a_warning_before_it_is_full(own_redis):
    own_redis.command("SETRANGE", "ballast", 20 * 2**20, "x")
    own_redis.command("BGREWRITEAOF")
    eventually(lambda: not own_redis.command("INFO")["aof_rewrite_in_progress"])
    own_redis.command(
        "CONFIG", "SET", "maxmemory", own_redis.command("INFO")["used_memory"] * 10 // 9
    )
    report = doctor(own_redis.url)
    assert (report.code, report.faults) == (0, ["warning memory"])


@pytest.mark.parametrize(
    ("info", "check"),
    [
        ({"redis_version": "6.2.14"}, "version"),
        ({"redis_version": "unknown"}, "version"),
        ({"aof_last_write_status": "err"}, "persistence"),
        ({"rdb_last_bgsave_status": "err"}, "persistence"),
    ],
)
def test_an_old_server_and_a_failing_disk_are_problems(info, check):
    sound = {"redis_version": "10.0.0", "maxmemory_policy": "noeviction", "aof_enabled": "1"}
    findings = judge(sound | info, "always", 0)
    assert [(each.check, each.verdict) for each in findings if each.remedy] == [(check, "problem")]


@pytest.mark.parametrize(
    ("rule", "faults"),
    [
        ("-config", ["warning persistence"]),
        ("-info", ["problem access"]),
        ("-@scripting", ["problem commits"]),
        ("resetkeys", ["problem commits", "problem records"]),
        ("resetchannels", ["problem commits"]),
        ("-scan", ["problem records"]),
    ],
)
def test_a_user_who_lacks_a_right_is_told(own_redis, rule, faults):
    own_redis.command("ACL", "SETUSER", "games", "on", ">sesame", "+@all", "~*", "&*", rule)
    assert doctor(own_redis.url.replace("//", "//games:sesame@")).faults == faults


@pytest.mark.parametrize("command", ["TIME", "WAIT"])
@pytest.mark.parametrize(
    "refusal", ["user default on nopass +@all ~* &* -{}", 'rename-command {} ""']
)
def test_a_refused_command_fails_doctor_and_stops_serve(start_redis, tmp_path, command, refusal):
    (tmp_path / "managed.conf").write_text(refusal.format(command) + "\n")
    url = start_redis(include=tmp_path / "managed.conf").url
    report = doctor(url)
    assert (report.code, report.faults) == (1, ["problem commits"])
    assert f"allow {command}" in report.text
    assert f"allow {command}" in failure_to_start(tmp_path, redis_url=url)
    assert doctor(url, wait_replicas=0).code == (command == "TIME")


def test_any_other_command_that_a_script_may_not_run_stops_serve(own_redis, tmp_path):
    own_redis.command("ACL", "SETUSER", "default", "-hsetnx")
    assert "Redis refused" in failure_to_start(tmp_path, redis_url=own_redis.url)


def test_a_wrong_password_is_named_and_not_repeated(start_redis):
    report = doctor(start_redis(requirepass="right").url, redis_password="hunter2")
    assert (report.code, report.faults) == (1, ["problem reachability"])
    assert "--redis-password" in report.text
    assert "hunter2" not in report.text


@pytest.mark.parametrize("form", ["redis://{}", "redis+cluster://{}", "redis+sentinel://{}/games"])
def test_a_stopped_server_is_a_problem(own_redis, form):
    own_redis.stop()
    report = doctor(form.format(f"127.0.0.1:{own_redis.port}"))
    assert (report.code, report.faults[-1]) == (1, "problem reachability")
    assert f":{own_redis.port}: " in report.text


def test_a_malformed_url_is_a_usage_error():
    report = doctor("localhost")
    assert report.code == 2
    assert "--redis-url must begin" in report.text


def test_the_shard_count_must_be_the_stored_one(start_server, redis_url):
    prefix = start_server(shards=3).options["key_prefix"]
    report = doctor(redis_url, key_prefix=prefix)
    assert "problem shards" in report.faults
    assert "use --shards 3" in report.text
    assert "problem shards" not in doctor(redis_url, key_prefix=prefix, shards=3).faults


def test_replicas_are_counted_against_wait_replicas(start_redis):
    master = start_redis()
    assert doctor(master.url, wait_replicas=1).faults == ["problem replicas"]
    replica = add_replica(start_redis, master)
    assert doctor(master.url).faults == []
    assert "a failover can lose acknowledged moves" in doctor(master.url, wait_replicas=0).text
    assert "writes fail while any server is down" in doctor(master.url, wait_replicas=1).text
    add_replica(start_redis, master)
    assert doctor(master.url, wait_replicas=1).faults == []
    assert f"use its master, 127.0.0.1:{master.port}" in doctor(replica.url).text


def test_every_master_of_a_cluster_is_examined(start_redis):
    masters = [start_redis(cluster_enabled="yes", cluster_port=free_port()) for _ in range(3)]
    for number, slots in enumerate([(0, 5000), (5001, 16382), (16383, 16383)]):
        master = masters[number]
        master.command("CLUSTER", "SET-CONFIG-EPOCH", number + 1)
        master.command("CLUSTER", "ADDSLOTSRANGE", *slots)
    for master in masters[1:]:
        masters[0].command(
            "CLUSTER", "MEET", "127.0.0.1", master.port, master.options["cluster_port"]
        )
    eventually(lambda: all("state:ok" in str(each.command("CLUSTER", "INFO")) for each in masters))
    masters[1].command("CONFIG", "SET", "appendonly", "no")
    masters[2].command("CONFIG", "SET", "maxmemory-policy", "allkeys-lru")
    url = f"redis+cluster://127.0.0.1:{masters[0].port}"

    report = doctor(url)
    assert report.faults == ["problem persistence", "problem eviction", "warning shards"]
    assert "set appendonly yes" in report.section(masters[1])
    assert "allkeys-lru" in report.section(masters[2])
    assert "leaves 1 of 3 masters with none" in report.text
    assert "use a redis+cluster:// URL" in doctor(masters[0].url).text

    masters[1].kill()
    report = doctor(url)
    assert "problem  reachability" in report.section(masters[1])
    assert "allkeys-lru" in report.section(masters[2])


class Sentinel(RedisServer):
    def __init__(self, folder, master, quorum):
        super().__init__(folder)
        (folder / "sentinel.conf").write_text(
            f"sentinel monitor games 127.0.0.1 {master.port} {quorum}\n"
        )
        launcher = folder / "launch"
        launcher.write_text(f'#!/bin/sh\nexec "{self.executable}" sentinel.conf --sentinel "$@"\n')
        launcher.chmod(0o700)
        self.executable, self.options = launcher, {}


@pytest.mark.parametrize(("quorum", "faults"), [(1, []), (2, ["problem quorum"])])
def test_sentinel_leads_to_the_master_and_needs_a_quorum(tmp_path, own_redis, quorum, faults):
    with Sentinel(tmp_path / "sentinel", own_redis, quorum) as sentinel:
        report = doctor(f"redis+sentinel://127.0.0.1:{sentinel.port}/games")
        assert report.faults == faults
        assert "noeviction" in report.section(own_redis)
        assert "use a redis+sentinel://" in doctor(sentinel.url).text
