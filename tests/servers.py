"""Real Redis and Boardhall processes on loopback. Each is ended by the test that started it."""

import contextlib
import functools
import itertools
import json
import os
import random
import signal
import socket
import subprocess
import sys
import time
from datetime import datetime
from pathlib import Path

import httpx
import redis
import urllib3

from tests.forks import USUAL, Fork, run_boardhall
from tests.resources import program

FROM_SCRATCH = (sys.executable, "-m", "boardhall_cli")


def _own_ports():
    """Each test process has its own share, below the ports of outgoing connections."""
    first = 10_000 + 2000 * (int(os.environ.get("PYTEST_XDIST_WORKER", "gw10")[2:]) % 11)
    return itertools.cycle(random.SystemRandom().sample(range(first, first + 2000), 2000))


_PORTS = _own_ports()


def free_port():
    while True:
        port = next(_PORTS)
        with contextlib.suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port


def eventually(condition, seconds=20, longest_pause=0.03):
    """The first true value that `condition` gives."""
    deadline, pause = time.monotonic() + seconds, 0.004
    while not (value := condition()):
        assert time.monotonic() < deadline, f"still false after {seconds} s"
        time.sleep(pause)
        pause = min(2 * pause, longest_pause)
    return value


def after(timestamp):
    """Returns once every replica's clock is past this time from the API."""
    # A replica reads Redis's clock with an error of up to 10 ms.
    moment = datetime.fromisoformat(timestamp).timestamp() + 0.011
    eventually(lambda: time.time() > moment)


def pool_to(url, **options):
    """The connections on which a `Caller` sends its requests."""
    return urllib3.connection_from_url(url, timeout=30, maxsize=20, **options)


def with_startup_file(env):
    """The environment, with which Python also runs startup/sitecustomize.py."""
    paths = [env.get("PYTHONPATH"), str(Path(__file__).with_name("startup"))]
    return {**env, "PYTHONPATH": os.pathsep.join(filter(None, paths))}


class Process:
    process = None

    def __enter__(self):
        try:
            return self.start()
        except BaseException:
            self.kill()
            raise

    def __exit__(self, *_):
        self.stop()

    def stop(self):
        """SIGTERM. Returns the exit code."""
        if self.process.poll() is None:
            self.resume()
            self.process.terminate()
        try:
            return self.process.wait(30)
        finally:
            self.kill()

    def kill(self):
        if self.process is not None:
            self.process.kill()
            self.process.wait()

    def pause(self):
        self.process.send_signal(signal.SIGSTOP)

    def resume(self):
        self.process.send_signal(signal.SIGCONT)


class RedisServer(Process):
    """Starts again on the same port and data. Options are directives: `appendfsync="always"`."""

    def __init__(self, folder, executable=None, **options):
        folder.mkdir(parents=True, exist_ok=True)
        self.folder = folder
        self.executable = executable or program("redis-server", "valkey-server")
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}"
        self.options = {"appendonly": "yes", "save": "", **options}

    def start(self):
        command = [self.executable, "--bind", "127.0.0.1", "--port", str(self.port)]
        for name, value in self.options.items():
            command += ["--" + name.replace("_", "-"), str(value)]
        with (self.folder / "redis.log").open("a") as log:
            self.process = subprocess.Popen(command, cwd=self.folder, stdout=log, stderr=log)
        eventually(self._answers)
        return self

    def command(self, *words):
        password = self.options.get("requirepass")
        with redis.Redis.from_url(self.url, password=password, socket_timeout=10) as client:
            return client.execute_command(*words)

    def _answers(self):
        assert self.process.poll() is None, (self.folder / "redis.log").read_text()
        with contextlib.suppress(redis.ConnectionError):
            return self.command("PING")


class Server(Process):
    """`boardhall serve`, which starts again on the same ports. Options are flags: `lobby="off"`."""

    in_tests = False
    """pytest turns this on. A benchmark must not, as it changes memory use and priorities.

    A server with no command of its own is then forked, to start sooner. Every server
    then runs startup/sitecustomize.py.
    """
    network = ""
    """The file of the network namespace in which a forked server runs, if not in this one."""

    def __init__(self, folder, command=None, env=None, family=USUAL, **options):
        folder.mkdir(parents=True, exist_ok=True)
        self.folder = folder
        self._family = family
        self._forked = self.in_tests and command is None
        self.command = command or (family.python, "-m", family.main)
        self.env = os.environ if env is None else env
        if self.in_tests:
            self.env = with_startup_file(self.env)
        self.options = {
            "http_port": free_port(),
            "grpc_port": free_port(),
            "metrics_port": free_port(),
            "rate_limits": "off",
            "workers": 1,
            **options,
        }
        self.url = f"http://127.0.0.1:{self.options['http_port']}"
        self.websocket_url = f"ws://127.0.0.1:{self.options['http_port']}/v1/play"
        self.grpc_address = f"127.0.0.1:{self.options['grpc_port']}"
        self.metrics_url = f"http://127.0.0.1:{self.options['metrics_port']}"
        self.log_file = folder / f"boardhall-{self.options['http_port']}.log"
        self.http = self.pool = None

    def start(self):
        starts = self.log().count('"serving"')
        fork = functools.partial(Fork, network=self.network, family=self._family)
        launch, command = (fork, ()) if self._forked else (subprocess.Popen, self.command)
        with open(os.devnull) as nothing, self.log_file.open("a") as log:
            self.process = launch(
                [*command, "serve", *as_flags(self.options)],
                cwd=self.folder,
                env=self.env,
                stdin=nothing,
                stdout=log,
                stderr=log,
            )
        eventually(
            lambda: self.process.poll() is not None or self.log().count('"serving"') > starts, 60
        )
        assert self.process.poll() is None, self.log()
        self.http = httpx.Client(base_url=self.url, timeout=30, trust_env=False, verify=False)
        self.pool = pool_to(self.url)
        return self

    def kill(self):
        super().kill()
        if self.http is not None:
            self.http.close()
            self.pool.close()

    def __exit__(self, *details):
        super().__exit__(*details)
        errors = [line for line in self.log().splitlines() if '"level": "error"' in line]
        assert not errors, "\n".join(json.loads(line).get("exception", line) for line in errors[:3])

    @property
    def store(self):
        """The options that say where its data is."""
        names = ("redis_url", "data_dir", "key_prefix", "shards", "archive_url")
        return {name: self.options[name] for name in names if name in self.options}

    def run(self, *words):
        """Another `boardhall` command, on this server's store."""
        if self._forked:
            options = {"cwd": self.folder, "env": self.env, "family": self._family}
            return run_boardhall(*words, *as_flags(self.store), **options)
        return subprocess.run(
            [*self.command, *words, *as_flags(self.store)],
            cwd=self.folder,
            env=self.env,
            capture_output=True,
            text=True,
            timeout=60,
        )

    def log(self):
        return self.log_file.read_text() if self.log_file.exists() else ""

    def probe(self, path):
        return self.http.get(self.metrics_url + path)


def as_flags(options):
    return [f"--{name.replace('_', '-')}={value}" for name, value in options.items()]
