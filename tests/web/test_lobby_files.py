"""How the lobby, the SDK and the reference are served and shipped."""

import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from boardhall_server.site import pages
from tests.resources import missing, program
from tests.web.node import WEB

ROOT = Path(__file__).parents[2]
SITE = Path(pages.__file__).parent


def test_the_lobby_allows_scripts_from_its_own_origin_only(server):
    policy = server.http.get("/").headers["Content-Security-Policy"]
    assert "default-src 'none'; script-src 'self';" in policy
    assert "unsafe" not in policy


def test_any_origin_may_import_the_sdk_and_keep_it_until_it_changes(server):
    first = server.http.get("/sdk/index.js")
    assert first.headers["Content-Type"].startswith("text/javascript")
    again = server.http.get("/sdk/index.js", headers={"If-None-Match": first.headers["ETag"]})
    assert (first.status_code, again.status_code) == (200, 304)
    for response in (first, again):
        assert response.headers["Access-Control-Allow-Origin"] == "*"


@pytest.mark.parametrize("path", ["/sdk/%2e%2e/package.json", "/lobby/..%2fpages.py", "/sdk/"])
def test_no_other_file_is_served(server, path):
    assert server.http.get(path).status_code == 404


def test_switching_the_lobby_off_leaves_the_sdk_and_the_reference(start_server):
    http = start_server(lobby="off").http
    paths = ["/", "/lobby/main.js", "/sdk/index.js", "/docs", "/openapi.json"]
    assert [http.get(path).status_code for path in paths] == [404, 404, 200, 200, 200]


def test_the_bundles_are_current(tmp_path):
    def contents(folder):
        return {path.relative_to(folder): hash(path.read_bytes()) for path in folder.rglob("*.js")}

    if not (WEB / "node_modules/rolldown").is_dir():
        missing("the packages of clients/web (npm ci)")
    subprocess.run([program("node"), WEB / "bundle.js", tmp_path], check=True)
    assert contents(SITE / "bundles") == contents(tmp_path), "run `npm run bundle` in clients/web"


def test_a_wheel_holds_every_file_that_is_served(tmp_path, monkeypatch):
    for folder in ("proto", "engines", "server", "clients"):
        skipped = shutil.ignore_patterns("node_modules", "__pycache__")
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=skipped)
    for name in ("pyproject.toml", "setup.py", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, tmp_path)
    subprocess.run(
        [sys.executable, "-c", "from setuptools import build_meta; build_meta.build_wheel('dist')"],
        cwd=tmp_path,
        env=os.environ | {"BOARDHALL_COMPILE": "off"},
        capture_output=True,
        check=True,
    )
    with zipfile.ZipFile(next(tmp_path.glob("dist/*.whl"))) as wheel:
        shipped = {name.removeprefix("boardhall_server/site/") for name in wheel.namelist()}
    served = []
    monkeypatch.setattr(pages, "_file", lambda _url, path, _headers: served.append(path))
    pages.routes(lobby=True, console=True)
    wanted = {str(path.relative_to(SITE)) for path in served if path.is_relative_to(SITE)}
    assert {"bundles/sdk/table/index.js", "lobby/index.html", "openapi.json"} < wanted <= shipped
