"""`scripts/generate --breaking`, run on a copy of the protos in which one thing is changed."""

import os
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest

from tests.resources import missing

ROOT = Path(__file__).parents[2]


@pytest.fixture
def checkout(tmp_path):
    if not find_spec("grpc_tools"):
        missing("the lint extra")
    if subprocess.run([ROOT / "scripts/release-commit"], capture_output=True).returncode:
        missing("the release's commit")
    shutil.copytree(ROOT / "scripts", tmp_path / "scripts")
    for source in [
        ROOT / "buf.yaml",
        *ROOT.glob("proto/**/*.proto"),
        *ROOT.glob("server/**/*.proto"),
    ]:
        (copy := tmp_path / source.relative_to(ROOT)).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(source, copy)
    return tmp_path


def change(checkout, folder, old, new):
    [source] = (path for path in (checkout / folder).rglob("*.proto") if old in path.read_text())
    source.write_text(source.read_text().replace(old, new))


def check(checkout):
    git_folder = subprocess.check_output(["git", "rev-parse", "--absolute-git-dir"], cwd=ROOT)
    return subprocess.run(
        [sys.executable, checkout / "scripts/generate", "--breaking"],
        env=os.environ | {"GIT_DIR": git_folder.decode().strip()},
        capture_output=True,
        text=True,
    )


def test_a_new_field_and_a_stored_field_with_another_name_break_nothing(checkout):
    change(checkout, "proto", "message Seat {", "message Seat { string motto = 99;")
    change(checkout, "server", "int64 turn_began = 10;", "int64 turn_start = 10;")
    result = check(checkout)
    assert result.returncode == 0, result.stdout + result.stderr


@pytest.mark.parametrize(
    ("folder", "old", "new", "named"),
    [
        ("proto", "string rematch_id = 19;", "string next_id = 19;", "rematch_id"),
        ("server", "int64 turn_began = 10;", "int64 turn_began = 99;", "MatchRecord"),
        ("server", "message RatingRecord", "message Strength", "RatingRecord"),
    ],
)
def test_a_breaking_change_is_refused_by_name(checkout, folder, old, new, named):
    change(checkout, folder, old, new)
    result = check(checkout)
    assert result.returncode == 1
    assert named in result.stdout, result.stderr
