import contextlib
import gc
import os
import signal
import sys
import uuid

import pytest

from tests.forks import Family
from tests.postgres import PostgresServer
from tests.scheduling import ByFileAndBrowser, mix_folders, switch_processes_seldom
from tests.servers import RedisServer, Server
from tests.topologies import executable, shared_store


def pytest_configure():
    # A shell starts a background job with SIGINT ignored, which the tests' children would inherit.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    # Container images often set this. Each of the hundreds of processes that the tests start would
    # then compile all its imports again, which costs more than most tests do.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    sys.dont_write_bytecode = False
    switch_processes_seldom()
    Server.in_tests = True
    # An idle replica polls each shard, and about eight replicas are running at any time.
    os.environ.setdefault("BOARDHALL_SHARDS", "4")


def pytest_xdist_auto_num_workers():
    """More than there are cores, as many tests wait for a failover or a deadline in a server."""
    return min(3 * (os.cpu_count() or 1), 8)


def pytest_xdist_make_scheduler(config, log):
    return ByFileAndBrowser(config, log)


def pytest_collect_file():
    # Nearly all that collecting the tests makes will stay, so looking for garbage is wasted.
    gc.disable()


@pytest.hookimpl(trylast=True)  # after pytest has grouped the tests by their fixtures
def pytest_collection_modifyitems(items):
    mix_folders(items)


def pytest_collection_finish():
    # Every full collection would otherwise walk all the imported modules and thousands of tests.
    gc.freeze()
    gc.set_threshold(50_000)
    gc.enable()


@pytest.fixture(scope="session")
def redis_url(tmp_path_factory):
    """The Redis that most tests share. They leave it running and keep to their own keys.

    BOARDHALL_TEST_STORE chooses its kind: redis, valkey, cluster or sentinel.
    """
    with shared_store(tmp_path_factory.mktemp("redis")) as redis:
        yield redis.url


@pytest.fixture(scope="session")
def postgres():
    """The PostgreSQL that tests share. They leave it running, and each makes its own database."""
    with PostgresServer() as running:
        yield running


@pytest.fixture(scope="module")
def server(tmp_path_factory, redis_url):
    """The replica that most tests share. Its data stays, but idle it would slow other files."""
    with Server(tmp_path_factory.mktemp("server"), redis_url=redis_url) as running:
        yield running


@pytest.fixture(scope="module")
def other_server(tmp_path_factory, redis_url):
    """A second replica beside `server`, with another hash seed."""
    folder = tmp_path_factory.mktemp("server")
    with Server(folder, family=Family("other"), redis_url=redis_url) as running:
        yield running


@pytest.fixture
def start_server(tmp_path, redis_url):
    """Starts replicas for this test alone. They share their keys with each other only."""
    store = {"redis_url": redis_url, "key_prefix": f"{uuid.uuid4().hex[:8]}:"}
    with contextlib.ExitStack() as stack:
        yield lambda **options: stack.enter_context(Server(tmp_path, **store | options))


@pytest.fixture
def own_redis(tmp_path):
    """A Redis that this test may stop, fill or search."""
    with RedisServer(tmp_path / "redis", executable(), appendfsync="always") as redis:
        yield redis
