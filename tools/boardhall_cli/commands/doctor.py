"""`boardhall doctor`."""

import asyncio
from collections import Counter

import typer

from boardhall_cli.commands.flags import with_settings
from boardhall_server.settings import StoreSettings
from boardhall_server.storage.redis.diagnostics import Diagnostics
from boardhall_server.storage.redis.fitness import Finding, Verdict
from boardhall_server.storage.storage import open_storage

_COLOURS = {Verdict.OK: "green", Verdict.WARNING: "yellow", Verdict.PROBLEM: "red"}


@with_settings
def doctor(settings: StoreSettings) -> None:
    """Check the configured Redis and say what to change. Exits with 1 if there is a problem."""
    verdicts = asyncio.run(_examine(settings))
    problems, warnings = verdicts[Verdict.PROBLEM], verdicts[Verdict.WARNING]
    typer.echo(f"{_count(problems, 'problem')}, {_count(warnings, 'warning')}")
    if problems:
        raise typer.Exit(1)


async def _examine(settings: StoreSettings) -> Counter[Verdict]:
    verdicts: Counter[Verdict] = Counter()
    async with open_storage(settings, share=True) as storage:
        async for title, findings in Diagnostics(storage.redis).sections():
            typer.secho(title, bold=True)
            for finding in findings:
                _show(finding)
                verdicts[finding.verdict] += 1
    return verdicts


def _show(finding: Finding) -> None:
    verdict = typer.style(f"{finding.verdict:8}", fg=_COLOURS[finding.verdict])
    typer.echo(f"  {verdict} {finding.check:13} {finding.seen}")
    if finding.remedy:
        typer.echo(f"{'':25}-> {finding.remedy}")


def _count(number: int, noun: str) -> str:
    return f"{number or 'no'} {noun}{'' if number == 1 else 's'}"
