"""The command line of scripts/generate."""

import argparse
import sys
import tomllib
from pathlib import Path

from codegen import boards, compiler, javascript, openapi, python, typescript
from codegen.compiler import ROOT
from codegen.model import Api


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/generate")
    parser.add_argument("names", nargs="*", help="write only the Python of these, such as `chess`")
    parser.add_argument("--check", action="store_true", help="write nothing; fail on a stale file")
    parser.add_argument("--lint", action="store_true", help="write nothing; run buf lint")
    parser.add_argument(
        "--breaking",
        action="store_true",
        help="write nothing; run buf breaking against the release",
    )
    arguments = parser.parse_args()

    if arguments.lint and not compiler.lint():
        sys.exit(1)
    if arguments.breaking and not compiler.is_compatible():
        sys.exit("These changes would break the last release's clients, or its stored data.")
    if (arguments.lint or arguments.breaking) and not arguments.check:
        return
    wanted = _outputs(arguments.names)
    stale = [path for path, text in wanted.items() if _read(path) != text]
    orphans = [] if arguments.names else sorted(set(compiler.python_on_disk()) - set(wanted))
    if not arguments.check:
        for path in stale:
            path.write_text(wanted[path], encoding="utf-8")
        for path in orphans:
            path.unlink()
    elif stale or orphans:
        listed = "".join(f"\n  {path.relative_to(ROOT)}" for path in stale + orphans)
        sys.exit(f"Out of date; run scripts/generate:{listed}")


def _outputs(names: list[str]) -> dict[Path, str]:
    outputs = compiler.python(names)
    if not names:
        api = Api(compiler.public_descriptors())
        version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
        outputs |= {
            ROOT / "server/boardhall_server/site/openapi.json": openapi.render(api, version),
            ROOT / "clients/web/src/api.d.ts": typescript.render(api),
            ROOT / "clients/web/src/client/routes.js": javascript.routes(api),
            ROOT / "clients/web/src/client/methods.js": javascript.methods(api),
            ROOT / "clients/web/src/table/games/index.js": boards.index(api),
            ROOT / "clients/python/boardhall_client/_routes.py": python.routes(api),
            ROOT / "clients/python/boardhall_client/_blocking_calls.py": python.blocking_calls(api),
        }
    return outputs


def _read(path: Path) -> str | None:
    return path.read_text(encoding="utf-8") if path.exists() else None
