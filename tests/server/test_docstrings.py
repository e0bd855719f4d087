import ast
from pathlib import Path

import pytest

SERVER = Path(__file__).parents[2] / "server/boardhall_server"


def unexplained_classes(source):
    """The public classes whose docstring does not begin with a whole sentence on one line."""
    return [
        node.name
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.ClassDef)
        and not node.name.startswith("_")
        and not (ast.get_docstring(node) or "").partition("\n")[0].endswith(".")
    ]


@pytest.mark.parametrize(
    ("source", "found"),
    [
        ("class Clock: ...", ["Clock"]),
        ('class Clock:\n    """Tells\n    the time."""', ["Clock"]),
        ('class Clock:\n    """Tells the time."""', []),
        ("class _Clock: ...", []),
    ],
)
def test_a_class_without_a_summary_line_is_found(source, found):
    assert unexplained_classes(source) == found


def test_every_public_class_says_what_it_is_for():
    files = [path for path in SERVER.rglob("*.py") if "_pb2" not in path.name]
    assert files
    assert [
        f"{path.relative_to(SERVER)}: {name}"
        for path in files
        for name in unexplained_classes(path.read_text(encoding="utf-8"))
    ] == []
