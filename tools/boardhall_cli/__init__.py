"""The `boardhall` command."""


def main() -> None:
    # Imported here, because worker processes import this module too and need no commands.
    from boardhall_cli.commands.main import app

    app(prog_name="boardhall")
