"""`boardhall serve` and `boardhall version`."""

import platform

import typer
import uvloop

from boardhall_cli.commands.flags import with_settings
from boardhall_server.runtime import metrics
from boardhall_server.runtime.logs import configure_logs
from boardhall_server.settings import Settings


@with_settings
def serve(settings: Settings) -> None:
    """Serve gRPC, REST and the WebSocket. Each flag is also a BOARDHALL_* variable."""
    # Imported here so that the other commands, and worker processes, do not load gRPC.
    from boardhall_server.app import process

    configure_logs(settings)
    uvloop.run(process.serve(settings))


def version() -> None:
    """Print the version, and whether the engines are compiled."""
    engines = "compiled" if metrics.ENGINES == "compiled" else "plain Python"
    typer.echo(
        f"boardhall {metrics.VERSION} (engines: {engines}; Python {platform.python_version()})"
    )
