"""The `boardhall` command."""


def main() -> None:
    # Worker processes import the entry point again, and need none of the commands.
    from boardhall_cli.commands.main import app

    app(prog_name="boardhall")
