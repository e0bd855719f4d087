"""Runs `boardhall` in a fork of a process that has already imported it.

The imports take a second, which is most of what a short test costs.
"""

import atexit
import contextlib
import ctypes
import functools
import gc
import importlib
import json
import os
import runpy
import select
import signal
import socket
import subprocess
import sys
import tempfile
import warnings
from typing import NamedTuple

_MODULES = (
    "boardhall_cli.commands.main",
    "boardhall_server.app.process",
    # The server imports these only when it needs them.
    "alembic.command",
    "alembic.context",
    "anyio._backends._asyncio",
    "boardhall_server.features.archive.store",
    "sqlalchemy.dialects.postgresql",
    "sqlalchemy.dialects.sqlite",
    "websockets.asyncio.client",
)
_NUMBER_SIZE = 4


class Family(NamedTuple):
    """Forks of one process. They share its imports and its hash seed."""

    name: str = ""
    python: str = sys.executable
    main: str = "boardhall_cli"
    modules: tuple[str, ...] = _MODULES
    """What is imported before the forks."""
    path: str = os.environ.get("PYTHONPATH", "")


USUAL = Family()


class Fork:
    """A running `boardhall` command, with the part of `subprocess.Popen` that the tests use."""

    def __init__(
        self,
        words,
        stdin,
        stdout,
        stderr,
        cwd=".",
        env=None,
        strict=False,
        network="",
        family=USUAL,
    ):
        """With `strict`, warnings are errors. `network` is the file of a namespace to run in."""
        self.args = [str(word) for word in words]
        self.returncode = None
        self._keeper, theirs = socket.socketpair()
        with theirs:
            descriptors = [file.fileno() for file in (theirs, stdin, stdout, stderr)]
            socket.send_fds(_template(family), [b"."], descriptors)
        request = [self.args, os.path.abspath(cwd), dict(env or os.environ), strict, network]
        self._keeper.sendall(json.dumps(request).encode() + b"\n")
        self.pid = self._read_number()

    def poll(self):
        with contextlib.suppress(subprocess.TimeoutExpired):
            return self.wait(0)

    def wait(self, timeout=None):
        if self.returncode is None:
            waiting = select.poll()
            waiting.register(self._keeper, select.POLLIN)
            if not waiting.poll(None if timeout is None else timeout * 1000):
                raise subprocess.TimeoutExpired(self.args, timeout)
            self.returncode = self._read_number()
            self._keeper.close()
        return self.returncode

    def send_signal(self, number):
        if self.poll() is None:
            with contextlib.suppress(ProcessLookupError):
                os.kill(self.pid, number)

    def terminate(self):
        self.send_signal(signal.SIGTERM)

    def kill(self):
        self.send_signal(signal.SIGKILL)

    def _read_number(self):
        data = self._keeper.recv(_NUMBER_SIZE, socket.MSG_WAITALL)
        assert data, "the process that starts `boardhall` has died"
        return int.from_bytes(data, signed=True)


def run_boardhall(*words, lines="", timeout=120, **options):
    """Like `subprocess.run`, with `lines` piped in and the output captured. Warnings are errors."""
    theirs, ours = os.pipe()
    with tempfile.TemporaryFile("w+") as stdout, tempfile.TemporaryFile("w+") as stderr:
        with open(theirs) as stdin:
            process = Fork(words, stdin, stdout, stderr, strict=True, **options)
        try:
            with contextlib.suppress(BrokenPipeError), open(ours, "w") as pipe:
                pipe.write(lines)
            process.wait(timeout)
        finally:
            process.kill()
            process.wait()
        stdout.seek(0)
        stderr.seek(0)
        return subprocess.CompletedProcess(words, process.returncode, stdout.read(), stderr.read())


@functools.cache
def _template(family):
    """A socket to the process that is forked. That process ends when the socket closes."""
    ours, theirs = socket.socketpair()
    with theirs:
        # -P keeps the modules beside this file from hiding others of the same name.
        command = [family.python, "-P", __file__, family.main, *family.modules]
        process = subprocess.Popen(
            command, stdin=theirs, env=os.environ | {"PYTHONPATH": family.path}
        )
    atexit.register(process.wait)
    atexit.register(ours.close)
    return ours


def _fork_for_each_request():
    """Returns only in a new process, with its request."""
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    with socket.socket(fileno=os.dup(0)) as requests:
        while descriptors := socket.recv_fds(requests, 1, 4)[1]:
            if os.fork() == 0:
                return _fork_and_keep(*descriptors)
            for descriptor in descriptors:
                os.close(descriptor)
    sys.exit()


def _fork_and_keep(to_test, *streams):
    """Only a parent can learn an exit code, so this process stays to report its child's."""
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    for number, stream in enumerate(streams):
        os.dup2(stream, number)
        os.close(stream)
    with socket.socket(fileno=to_test) as test, test.makefile() as lines:
        request = json.loads(lines.readline())
        if (pid := os.fork()) == 0:
            return request
        test.sendall(pid.to_bytes(_NUMBER_SIZE, signed=True))
        code = os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
        test.sendall(code.to_bytes(_NUMBER_SIZE, signed=True))
    os._exit(0)


def _become_boardhall(words, cwd, env, strict, network, *, exit_codes):
    if network:
        with open(network) as namespace:
            assert ctypes.CDLL(None).setns(namespace.fileno(), 0) == 0
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(env)
    if strict:
        warnings.simplefilter("error")
    main, sys.argv[1:] = sys.argv[1], words
    try:
        runpy.run_module(main, run_name="__main__", alter_sys=True)
    except SystemExit as leaving:
        exit_codes.append(leaving.code or 0)
        raise


def _exit_early(exit_codes):
    """Python would now free every module, which costs a fork more than most commands do."""
    if not (exit_codes and isinstance(exit_codes[0], int)):
        return
    gc.collect()  # what was left open still gives its warning
    for stream in (sys.stdout, sys.stderr):
        with contextlib.suppress(OSError, ValueError):
            stream.flush()
    os._exit(exit_codes[0])


if __name__ == "__main__":
    atexit.register(_exit_early, codes := [])  # first, so that it runs last
    runpy.run_path(os.path.join(os.path.dirname(__file__), "startup/sitecustomize.py"))
    with warnings.catch_warnings(action="error"):
        for module in sys.argv[2:]:
            importlib.import_module(module)
    gc.freeze()  # or each fork's collector would touch, and so copy, all of this memory
    _become_boardhall(*_fork_for_each_request(), exit_codes=codes)
