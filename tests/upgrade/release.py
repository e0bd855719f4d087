"""The last release, as scripts/install-release installs it: its server and its Python SDK."""

import multiprocessing
import os
import subprocess
from pathlib import Path

from tests.api import RefusedError
from tests.failures.outages import until
from tests.forks import Family
from tests.resources import missing
from tests.servers import Server

_DEFAULT_FOLDER = Path(__file__).parents[2] / ".venv-release"
_SECONDS_TO_ANSWER = 30


def release_server(folder, **options):
    # PYTHONPATH can name this code's compiled engines, which the release must not import.
    env = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    modules = ("boardhall_server.cli.commands", "boardhall_server.replica")
    family = Family("release", release_program("python"), "boardhall_server", modules, path="")
    return Server(folder, env=env, family=family, **options)


def successor(server, **options):
    """This code, with the ports, data and flags of a server that has stopped."""
    return Server(server.folder, **server.options | options)


def release_program(name):
    folder = Path(os.environ.get("BOARDHALL_TEST_RELEASE") or _DEFAULT_FOLDER).absolute()
    if not (folder / "bin/boardhall").exists():
        missing(f"the release that scripts/install-release puts in {folder}")
    return folder / "bin" / name


class Sdk:
    """The release's SDK. It has its own process, as its packages have the same names as ours."""

    def __enter__(self):
        command = [release_program("python"), "-I", Path(__file__).with_name("sdk_process.py")]
        self._pipe, theirs = multiprocessing.Pipe()
        with theirs:
            self._process = subprocess.Popen(
                [*command, str(theirs.fileno())], pass_fds=[theirs.fileno()]
            )
        return self

    def __exit__(self, *_):
        self._process.kill()
        self._process.wait()
        self._pipe.close()

    def client(self, server, **options):
        """It neither retries nor reconnects by itself, so that it hides no fault of the server."""
        options = {"retry_for": 0, "timeout": _SECONDS_TO_ANSWER, "silence": 3600, **options}
        return Client(self, self.ask("connect", server.url, options))

    def ask(self, *request):
        self._pipe.send(request)
        if not self._pipe.poll(_SECONDS_TO_ANSWER):
            self._process.kill()  # a late answer would be taken for that of the next request
            raise AssertionError(f"no answer to {request}")
        result, error = self._pipe.recv()
        if error:
            raise RefusedError(error)
        return result


class Client:
    """Has the methods of a `BlockingClient`. A `list_` method gives all its rows at once."""

    def __init__(self, sdk, number):
        self.sdk = sdk
        self._number = number

    def __getattr__(self, method):
        def call(*arguments, **keywords):
            result = self.sdk.ask("call", self._number, method, arguments, keywords)
            return Watch(self.sdk, result) if method.startswith("watch_") else result

        return call


class Watch:
    """A stream of the SDK. It opens when its first message is asked for."""

    def __init__(self, sdk, number):
        self._generator = Client(sdk, number)

    def __next__(self):
        return self._generator.__getattr__("__next__")()

    def until(self, condition):
        """The messages up to and with the first that meets the condition."""
        return until(self, condition)

    def close(self):
        self._generator.close()
