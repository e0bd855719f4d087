"""scripts/generate, run on a copy of the files that it reads and writes."""

import json
import re
import runpy
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest

from tests.resources import missing

ROOT = Path(__file__).parents[2]
DOCUMENT = "server/boardhall_server/site/openapi.json"


@pytest.fixture(scope="module")
def generated(tmp_path_factory):
    tmp_path = tmp_path_factory.mktemp("generated")
    if not find_spec("grpc_tools"):
        missing("the lint extra")
    for folder in ("proto", "scripts", "clients/web/src", "clients/python"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    for name in ("buf.yaml", "pyproject.toml"):
        shutil.copy(ROOT / name, tmp_path)
    (tmp_path / DOCUMENT).parent.mkdir(parents=True)
    assert generate(tmp_path).returncode == 0
    return tmp_path


@pytest.fixture
def checkout(generated, tmp_path):
    return shutil.copytree(generated, tmp_path / "checkout")


def generate(checkout, *arguments):
    command = [sys.executable, checkout / "scripts/generate", *arguments]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def add_to_player(checkout, lines):
    source = checkout / "proto/boardhall/v1/player.proto"
    source.write_text(source.read_text().replace("message Player {", f"message Player {{\n{lines}"))


def test_check_names_stale_files_until_they_are_written_again(checkout):
    add_to_player(checkout, "// A few words.\nstring motto = 99;")
    result = generate(checkout, "--check")
    assert result.returncode == 1
    for name in ("player_pb2.py", "openapi.json", "api.d.ts"):
        assert name in result.stderr

    generate(checkout)
    assert generate(checkout, "--check").returncode == 0
    player = json.loads((checkout / DOCUMENT).read_text())["components"]["schemas"]["Player"]
    assert player["properties"]["motto"] == {"type": "string", "description": "A few words."}
    assert "motto" in player["required"]
    types = (checkout / "clients/web/src/api.d.ts").read_text()
    assert "  /** A few words. */\n  motto: string;\n" in types


def test_check_refuses_python_whose_proto_is_gone(checkout):
    (checkout / "proto/boardhall/v1/ludo_pb2.py").touch()
    assert "ludo_pb2.py" in generate(checkout, "--check").stderr


def test_lint_refuses_a_field_without_a_comment(checkout):
    assert generate(checkout, "--lint").returncode == 0
    add_to_player(checkout, "string motto = 99;")
    result = generate(checkout, "--lint")
    assert result.returncode == 1
    assert "motto" in result.stdout


def test_a_type_that_the_generators_do_not_know_is_refused_by_name(checkout):
    add_to_player(checkout, "// Many.\nint64 coins = 99;")
    assert "Player.coins" in generate(checkout).stderr


def add_rpc(checkout, option="", field="", http='option (google.api.http) = {post: "/v1/waves"};'):
    source = checkout / "proto/boardhall/v1/player_service.proto"
    opening = "service PlayerService {"
    rpc = f"// Waves.\nrpc WaveBack(WaveBackRequest) returns (Profile) {{ {option} {http} }}"
    request = f"// A wave.\nmessage WaveBackRequest {{\n{field}\n}}\n"
    source.write_text(source.read_text().replace(opening, f"{opening}\n{rpc}") + request)


def test_an_rpc_that_does_not_say_whether_it_is_safe_to_retry_is_refused(checkout):
    add_rpc(checkout)
    assert "WaveBack: say whether it is safe to retry" in generate(checkout).stderr


def test_an_rpc_that_the_sdks_could_not_send_is_refused(checkout):
    add_rpc(checkout, "option idempotency_level = IDEMPOTENT;", http="")
    assert "WaveBack: the SDKs need" in generate(checkout).stderr


@pytest.mark.parametrize(
    ("declaration", "is_safe"),
    [
        ({"option": "option idempotency_level = IDEMPOTENT;"}, True),
        ({"option": "option idempotency_level = IDEMPOTENCY_UNKNOWN;"}, False),
        ({"field": "// Any text.\nstring request_id = 1;"}, True),
    ],
)
def test_a_new_rpc_reaches_both_sdks_with_its_retry_safety(checkout, declaration, is_safe):
    add_rpc(checkout, **declaration)
    assert generate(checkout).returncode == 0
    python, web = checkout / "clients/python/boardhall_client", checkout / "clients/web/src/client"
    route = runpy.run_path(python / "_routes.py")["ROUTES"]["WaveBackRequest"]
    assert route.safe_to_retry == is_safe
    assert "blocking_call(Client.wave_back)" in (python / "_blocking_calls.py").read_text()
    route = re.search(r"  waveBack: \{.*?\n  \}", (web / "routes.js").read_text(), re.DOTALL)[0]
    assert ("safeToRetry: true" in route) == is_safe
    assert "  waveBack(request" in (web / "methods.js").read_text()
    operation = json.loads((checkout / DOCUMENT).read_text())["paths"]["/v1/waves"]["post"]
    assert operation["description"].startswith("Safe to retry" if is_safe else "Not safe")
