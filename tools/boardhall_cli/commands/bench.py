"""`boardhall bench`."""

import asyncio
import dataclasses
import signal
import sys
import time
from collections.abc import Awaitable
from typing import Annotated

import orjson
import typer
import uvloop
from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn

from boardhall_cli.commands.flags import fail
from boardhall_cli.loadtest.plan import LoadError, Plan, Transport
from boardhall_cli.loadtest.tally import Report

_BUSY_GENERATOR = 0.9
_SECONDS_BETWEEN_LINES = 10


def bench(
    url: Annotated[
        list[str] | None,
        typer.Option(
            help="The HTTP port, or for gRPC the gRPC port. Repeat it to seat the two players "
            "of each match on different replicas.",
            show_default="http://127.0.0.1:8080, or :50051",
        ),
    ] = None,
    transport: Annotated[Transport, typer.Option(help="How players connect.")] = Plan.transport,
    game: Annotated[str, typer.Option(help="The game to play.")] = Plan.game,
    variant: Annotated[str, typer.Option(help="Its variant.")] = "",
    app: Annotated[str, typer.Option(help="The id of an app that admits guests.")] = "",
    matches: Annotated[int, typer.Option(help="How many matches run at once.")] = Plan.matches,
    seconds: Annotated[float, typer.Option(help="How long to measure.")] = Plan.seconds,
    warmup: Annotated[float, typer.Option(help="Seconds of play before that.")] = Plan.warmup,
    rate: Annotated[float, typer.Option(help="Moves a second in all; 0 is flat out.")] = 0,
    subscribe: Annotated[
        bool | None,
        typer.Option(
            "--subscribe/--no-subscribe",
            help="Whether both players watch. If not, each reads the match before its turn.",
            show_default="on, except for grpc and rest",
        ),
    ] = None,
    compact: Annotated[
        bool,
        typer.Option(
            "--compact/--whole", help="Whether subscribed players get only what each move changes."
        ),
    ] = Plan.compact,
    referee: Annotated[
        bool, typer.Option("--referee", help="Work out legal moves here instead of reading them.")
    ] = False,
    seed: Annotated[int, typer.Option(help="Seeds the players' choice of moves.")] = 0,
    as_json: Annotated[bool, typer.Option("--json", help="Print one line of JSON.")] = False,
) -> None:
    """Load a server of your own with random matches. Exits with 1 if it did not keep up."""
    try:
        plan = Plan(
            urls=tuple(url or ()),
            transport=transport,
            game=game,
            variant=variant,
            app=app,
            matches=matches,
            seconds=seconds,
            warmup=warmup,
            rate=rate,
            subscribe=subscribe,
            compact=compact,
            referee=referee,
            seed=seed,
        )
        report = _run_with_progress(plan)
    except LoadError as error:
        fail(str(error))
    except asyncio.CancelledError:
        raise typer.Exit(128 + signal.SIGTERM) from None
    if as_json:
        settings = dataclasses.asdict(plan) | {"subscribe": plan.subscribed}
        typer.echo(orjson.dumps({"plan": settings, **dataclasses.asdict(report)}))
    else:
        typer.echo(_describe(plan, report))
    raise typer.Exit(0 if _kept_up(plan, report) else 1)


def _kept_up(plan: Plan, report: Report) -> bool:
    """A few late moves are allowed: every match may have been busy when the window closed."""
    is_behind = report.moves_behind > max(plan.matches, report.moves / 100)
    return report.moves > 0 and not (is_behind or report.errors or report.unfinished_matches)


def _run_with_progress(plan: Plan) -> Report:
    # Imported here so that the other commands do not load the transports.
    from boardhall_cli.loadtest import runner

    with Progress(
        TextColumn("{task.description:14}"),
        BarColumn(),
        TextColumn("{task.fields[counts]}"),
        console=Console(stderr=True),
        transient=True,
        refresh_per_second=2,
        disable=not sys.stderr.isatty(),
    ) as bar:
        task = bar.add_task("signing in", total=1, counts="")
        last_line = time.monotonic()

        def show(progress: runner.Progress) -> None:
            nonlocal last_line
            counts = f"{progress.moves:,} moves, {progress.errors:,} errors"
            bar.update(task, description=progress.stage, completed=progress.done, counts=counts)
            if bar.disable and time.monotonic() - last_line > _SECONDS_BETWEEN_LINES:
                last_line = time.monotonic()
                typer.echo(f"{progress.stage}: {progress.done:.0%}, {counts}", err=True)

        return uvloop.run(_unless_terminated(runner.run(plan, on_progress=show)))


async def _unless_terminated(run: Awaitable[Report]) -> Report:
    """SIGTERM cancels the run as Ctrl-C does, so that it ends its matches."""
    running = asyncio.ensure_future(run)
    asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, running.cancel)
    return await running


def _describe(plan: Plan, report: Report) -> str:
    pace = f"{plan.rate:,g} moves a second" if plan.rate else "flat out"
    watchers = "both players subscribed" if plan.subscribed else "nobody subscribed"
    rows = {
        "load": f"{plan.game} over {plan.transport}, {plan.matches:,} at once, {watchers}, {pace}",
        "updates": ("compact" if plan.compact else "whole matches") if plan.subscribed else "",
        "moves": f"{report.moves_per_second:,.1f} a second "
        f"({report.moves:,} in {report.seconds:.1f} s)",
        "latency": "   ".join(f"{name} {ms:.1f} ms" for name, ms in report.latency_ms.items()),
        "matches": f"{report.matches_created:,} created",
        "reads": f"{report.reads:,}, to learn legal moves" if report.reads else "",
        "errors": ", ".join(f"{n:,} {reason}" for reason, n in report.errors.items()) or "none",
        "generator": f"{report.generator_cpu:.0%} of a core",
    }
    if report.generator_cpu >= _BUSY_GENERATOR:
        rows["generator"] += ": it is the limit, so run several"
    if report.moves_behind:
        rows["behind"] = f"{report.moves_behind:,} moves were due and not sent"
    if report.unfinished_matches:
        rows["unfinished"] = f"{report.unfinished_matches:,} matches could not be ended"
    return "\n".join(f"{name:11}{text}" for name, text in rows.items() if text)
