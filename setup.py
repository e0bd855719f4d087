"""Compile the engines and the path of a move with mypyc, if possible. pyproject.toml has the rest.

BOARDHALL_COMPILE=off skips the compiler, and BOARDHALL_COMPILE=required makes its failure fatal.
"""

import os
import sys
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import BaseError, CCompilerError

MODE = os.environ.get("BOARDHALL_COMPILE", "auto")
if MODE not in ("auto", "off", "required"):
    sys.exit(f"BOARDHALL_COMPILE must be auto, off or required, not {MODE!r}")

# The server's modules that every move runs through. docs/architecture.md says what they must avoid.
MOVE_PATH = """
    features/matches/model/*
    features/matches/service/request_ids features/matches/store/cache features/matches/store/indexes
    features/matches/store/log features/matches/store/matches features/matches/store/records
    features/matches/store/snapshot features/matches/store/timing features/matches/store/wake_times
    features/matches/streams/channel features/matches/views/* games/moves
    runtime/json_writer runtime/rendering runtime/spans runtime/tasks runtime/times runtime/wire
    storage/arrivals storage/clock storage/documents storage/keys storage/locks
    storage/redis/client storage/stalls storage/stamps storage/turnstile
    transport/authentication transport/dispatcher transport/intake transport/play
    transport/websocket/frames
"""


class AllOrNothing(build_ext):
    """Leave no extension behind unless all were built: each one needs the shared library."""

    def run(self) -> None:
        self.parallel = os.cpu_count()
        try:
            super().run()
        except (BaseError, CCompilerError, OSError) as error:
            if MODE == "required":
                raise
            for output in self.get_outputs():
                Path(output).unlink(missing_ok=True)
            self.extensions = []
            print(f"Boardhall will run as plain Python: {error}", file=sys.stderr)


def modules_in(package: str, pattern: str) -> list[str]:
    paths = [path for path in Path(package).glob(f"{pattern}.py") if path.name != "__init__.py"]
    return sorted(map(str, paths)) or sys.exit(f"setup.py: {package} has no module {pattern}")


def extensions() -> list[Extension]:
    # An editable install is never compiled, as a stale extension would hide the source.
    if MODE == "off" or not {"bdist_wheel", "build_ext"} & set(sys.argv):
        return []
    from mypyc.build import mypycify

    # The libraries may not be installed here. Their types are never used, so every build is alike.
    os.environ["MYPYPATH"] = os.pathsep.join(["proto", "engines", "server"])
    options = ["--config-file=", "--no-site-packages", "--ignore-missing-imports"]
    options.append("--follow-imports=silent")
    groups = {"engines/boardhall_engines": ["**/*"], "server/boardhall_server": MOVE_PATH.split()}
    found: list[Extension] = []
    for package, patterns in groups.items():
        modules = [module for pattern in patterns for module in modules_in(package, pattern)]
        name = f"{Path(package).name}.native"
        found += mypycify([*options, *modules], group_name=name, debug_level="0")
    return found


setup(ext_modules=extensions(), cmdclass={"build_ext": AllOrNothing})
