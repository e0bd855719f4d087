import ast
from pathlib import Path

ROOT = Path(__file__).parents[2]


def compiled_modules():
    [patterns] = [
        node.value.value
        for node in ast.parse((ROOT / "setup.py").read_text()).body
        if isinstance(node, ast.Assign) and node.targets[0].id == "MOVE_PATH"
    ]
    server = ROOT / "server/boardhall_server"
    return [path for pattern in patterns.split() for path in server.glob(f"{pattern}.py")]


def awaits_while_handling(source):
    return [
        node.lineno
        for statement in ast.walk(ast.parse(source))
        if isinstance(statement, ast.Try)
        for part in [*statement.handlers, *statement.finalbody]
        for node in ast.walk(part)
        if isinstance(node, ast.Await | ast.AsyncWith | ast.AsyncFor)
    ]


def test_no_compiled_module_awaits_while_it_handles_an_exception():
    assert awaits_while_handling("try: pass\nexcept OSError: await x") == [2]
    found = {str(path): awaits_while_handling(path.read_text()) for path in compiled_modules()}
    assert len(found) > 30
    assert {path: lines for path, lines in found.items() if lines} == {}
