"""The web SDK as npm would publish it."""

import json
import shutil
import subprocess

import pytest

from tests.resources import missing, program
from tests.web.node import WEB

APPLICATION = """
import { Boardhall, BoardhallError, type Match } from "boardhall";
import "boardhall/table";

const client = await Boardhall.guest({ url: location.origin, displayName: "Ada" });
const match: Match = await client.createMatch({ game: "chess", seats: [{}, { botLevel: 1 }] });
for await (const update of client.watchMatch({ matchId: match.id })) {
  const turn: number | undefined = update.match?.turn;
  await client.makeMove({ matchId: match.id, move: { text: "e4" }, expectedTurn: turn })
    .catch((error) => console.log(error instanceof BoardhallError && error.reason));
}
const table = document.createElement("boardhall-table");
document.body.append(Object.assign(table, { client }));
"""
TSC = ["tsc", "--strict", "--noEmit", "--module", "esnext", "--target", "es2022"]


def run(folder, name, *arguments):
    tool = WEB / "node_modules/.bin" / name
    command = [tool if tool.exists() else program(name), *arguments]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)


def succeed(folder, *command):
    result = run(folder, *command)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


@pytest.fixture(scope="module", autouse=True)
def _development_tools():
    if not (WEB / "node_modules").exists():
        missing("clients/web/node_modules, which `npm ci` makes,")


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    """An application that has installed the packed SDK."""
    source = tmp_path_factory.mktemp("source") / "web"
    shutil.copytree(WEB, source, ignore=shutil.ignore_patterns("node_modules", "types", "*.tgz"))
    (source / "node_modules").symlink_to(WEB / "node_modules")
    succeed(source, "npm", "pack")

    folder = tmp_path_factory.mktemp("application")
    (folder / "package.json").write_text('{"private": true, "type": "module"}')
    (folder / "index.html").write_text('<script type="module" src="/main.ts"></script>')
    (folder / "main.ts").write_text(APPLICATION)
    succeed(folder, "npm", "install", "--offline", "--no-audit", *source.glob("*.tgz"))
    return folder


@pytest.mark.parametrize(
    "path", ["benchmarks/colyseus/new.mjs", "clients/web/src/client/new.js", "elsewhere/new.cjs"]
)
def test_a_new_file_is_linted_wherever_it_is(path):
    command = [program("npm"), "run", "lint", "--", "--stdin", "--stdin-filename", path]
    result = subprocess.run(command, cwd=WEB, input="misspelt();", capture_output=True, text=True)
    assert result.returncode == 1
    assert "no-undef" in result.stdout


def test_the_lock_file_names_no_registry():
    packages = json.loads((WEB / "package-lock.json").read_text())["packages"]
    assert [name for name, package in packages.items() if "resolved" in package] == []


def test_the_package_brings_no_other(project):
    installed = json.loads((project / "package-lock.json").read_text())["packages"]
    assert set(installed) == {"", "node_modules/boardhall"}


def test_vite_bundles_the_client_and_the_table(project):
    succeed(project, "vite", "build")
    bundle = "".join(path.read_text() for path in (project / "dist").rglob("*.js"))
    assert "/v1/play" in bundle
    assert "customElements.define" in bundle


def test_an_application_passes_strict_type_checks(project):
    succeed(project, *TSC, "main.ts")


@pytest.mark.parametrize(
    ("right", "wrong"),
    [("botLevel: 1", "botLevl: 1"), ("match?.turn", "match?.position"), ("makeMove", "move")],
)
def test_the_types_catch_a_mistake(project, right, wrong):
    (project / "wrong.ts").write_text(APPLICATION.replace(right, wrong))
    result = run(project, *TSC, "wrong.ts")
    assert result.returncode != 0
    assert result.stdout.startswith("wrong.ts(")
