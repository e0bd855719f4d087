"""The two installations of Boardhall that are compared."""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

_ROOT = Path(__file__).parents[2]
_DESCRIBE = """
import json, sys, boardhall_engines, boardhall_server
print(json.dumps([sys.version, boardhall_engines.COMPILED, boardhall_server.__path__[0]]))
"""


class Install(NamedTuple):
    """A Python environment that has Boardhall in it."""

    python: str
    version: str
    compiled: bool
    server_folder: str

    @classmethod
    def of(cls, python: str) -> "Install":
        python = os.path.abspath(python)
        # The server runs outside the checkout, so ask from there too.
        with tempfile.TemporaryDirectory() as folder:
            answer = subprocess.check_output([python, "-c", _DESCRIBE], cwd=folder)
        return cls(python, *json.loads(answer))

    @property
    def command(self) -> tuple[str, ...]:
        return (str(Path(self.python).with_name("boardhall")),)

    @property
    def web_sdk(self) -> Path:
        return next(Path(self.server_folder, "site").glob("**/sdk/index.js"))

    def describe(self) -> str:
        engines = "compiled" if self.compiled else "plain Python"
        return f"Python {self.version}; engines {engines}; server in {self.server_folder}"


def release_like(checkout: Install, python: str | None) -> Install:
    """The release, on the same interpreter and with engines compiled alike.

    It is installed unless `python` names an environment that has it.
    """
    if python is None:
        wanted = {
            "PYTHON": checkout.python,
            "BOARDHALL_COMPILE": "required" if checkout.compiled else "off",
        }
        # The upgrade tests use the plain one, so a compiled one gets a folder of its own.
        folder = _ROOT / (".venv-release-compiled" if checkout.compiled else ".venv-release")
        install = [_ROOT / "scripts" / "install-release", folder]
        subprocess.run(install, env=os.environ | wanted, stdout=subprocess.DEVNULL, check=True)
        python = f"{folder}/bin/python"
    release = Install.of(python)
    if (release.version, release.compiled) != (checkout.version, checkout.compiled):
        sys.exit(
            "The two cannot be compared.\n"
            f"checkout: {checkout.describe()}\nrelease: {release.describe()}"
        )
    return release
