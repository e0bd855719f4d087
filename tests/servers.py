"""Real Redis and Boardhall processes on loopback. Each is ended by the test that started it."""

import contextlib
import itertools
import json
import os
import random
import signal
import socket
import subprocess
import sys
import time

import httpx
import redis

from tests.resources import program


def _own_ports():
    """Each test process has its own share, below the ports of outgoing connections."""
    first = 10_000 + 2000 * (int(os.environ.get("PYTEST_XDIST_WORKER", "gw4")[2:]) % 5)
    return itertools.cycle(random.SystemRandom().sample(range(first, first + 2000), 2000))


_PORTS = _own_ports()


def free_port():
    while True:
        port = next(_PORTS)
        with contextlib.suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port


def eventually(condition, seconds=20):
    """The first true value that `condition` gives."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"still false after {seconds} s"
        time.sleep(0.03)
    return value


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

    def __init__(
        self, folder, command=(sys.executable, "-m", "boardhall_cli"), env=None, **options
    ):
        folder.mkdir(parents=True, exist_ok=True)
        self.folder = folder
        self.command = command
        self.env = os.environ if env is None else env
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
        self.http = None

    def start(self):
        starts = self.log().count('"serving"')
        with self.log_file.open("a") as log:
            self.process = subprocess.Popen(
                [*self.command, "serve", *as_flags(self.options)],
                cwd=self.folder,
                env=self.env,
                stdout=log,
                stderr=log,
            )
        eventually(
            lambda: self.process.poll() is not None or self.log().count('"serving"') > starts, 60
        )
        assert self.process.poll() is None, self.log()
        self.http = httpx.Client(base_url=self.url, timeout=30, trust_env=False, verify=False)
        return self

    def kill(self):
        super().kill()
        if self.http is not None:
            self.http.close()

    def __exit__(self, *details):
        super().__exit__(*details)
        errors = [line for line in self.log().splitlines() if '"level": "error"' in line]
        assert not errors, "\n".join(json.loads(line).get("exception", line) for line in errors[:3])

    def run(self, *words):
        """Another `boardhall` command, on this server's store."""
        names = ("redis_url", "data_dir", "key_prefix", "shards")
        store = as_flags({name: self.options[name] for name in names if name in self.options})
        return subprocess.run(
            [*self.command, *words, *store],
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
