import re
import subprocess
from pathlib import Path

import pytest

from boardhall_server.errors import CODES
from boardhall_server.settings import Settings
from tests.resources import program

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]


def test_the_readmes_curl_commands_play_the_move_that_it_shows(server):
    program("curl")
    blocks = re.findall(r"```\w+\n(.*?)```", PAGES[0].read_text(), re.DOTALL)
    commands = blocks[1].replace("http://127.0.0.1:8080", server.url)
    result = subprocess.run(["sh", "-ec", commands], capture_output=True, text=True, timeout=60)
    assert (result.stdout, result.stderr) == (blocks[2], "")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text().lower(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", text).replace(" ", "-") for text in headings]


def test_every_setting_metric_and_error_reason_is_documented(server):
    manual = (ROOT / "docs/configuration.md").read_text() + (ROOT / "docs/api.md").read_text()
    flags = ["--" + name.replace("_", "-") for name in Settings.model_fields]
    metrics = re.findall(r"^# TYPE (boardhall_\w+)", server.probe("/metrics").text, re.MULTILINE)
    assert len(metrics) > 10
    assert [name for name in [*flags, *metrics, *CODES] if f"`{name}`" not in manual] == []


def test_each_step_in_the_path_of_a_move_names_code_that_exists():
    section = (ROOT / "docs/architecture.md").read_text().partition("## The path of a move")[2]
    steps = re.findall(r"^\| \d+ \| `(.*?)` \| `([\w.]+)`", section, re.MULTILINE)
    assert len(steps) == 12
    for path, names in steps:
        folder = "" if path.startswith(("transport/", "storage/")) else "features/matches"
        source = (ROOT / "server/boardhall_server" / folder / path).read_text()
        for name in names.split("."):
            assert re.search(rf"\b(class|def) {name}\b", source), names
