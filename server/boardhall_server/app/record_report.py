"""What `boardhall doctor` says about the stored records and the parked jobs."""

from collections.abc import Sequence
from datetime import UTC, datetime

from boardhall_server.app.inspection import Inspection, Unreadable
from boardhall_server.errors import StoreUnavailableError
from boardhall_server.storage.jobs import ParkedJob, parked_jobs
from boardhall_server.storage.redis import ResponseError
from boardhall_server.storage.redis.connection import describe
from boardhall_server.storage.redis.fitness import Finding, Verdict
from boardhall_server.storage.storage import Storage


async def report_records(
    storage: Storage, *, remove_damaged: bool, remove: Sequence[str]
) -> list[Finding]:
    """`remove` holds ids. A record that can be read is never removed."""
    findings: list[Finding] = []
    try:
        findings += await _records(storage, remove_damaged, remove)
        for shard in storage.keys.shards:
            findings += map(_parked, await parked_jobs(storage.redis, shard))
    except (StoreUnavailableError, ResponseError) as error:
        cause = error.cause if isinstance(error, StoreUnavailableError) else describe(error)
        remedy = "fix that, and run this again"
        findings.append(Finding("records", Verdict.PROBLEM, f"not finished: {cause}", remedy))
    return findings


async def _records(storage: Storage, remove_damaged: bool, named: Sequence[str]) -> list[Finding]:
    inspection = Inspection(storage)
    found = await inspection.find()
    chosen = [
        record
        for record in found
        if record.id in named or (remove_damaged and record.is_safe_to_remove)
    ]
    removed = {record.id for record in await inspection.remove(chosen)}
    findings = [Finding("records", Verdict.OK, f"{inspection.examined - len(found):,} can be read")]
    for record in found:
        is_gone = record.id in removed
        findings.append(
            Finding("records", Verdict.OK, f"{record.id} was removed") if is_gone else _left(record)
        )
    for id_ in sorted(set(named) - {record.id for record in found}):
        seen = f"{id_} was not removed: no unreadable record has this id"
        findings.append(
            Finding("records", Verdict.PROBLEM, seen, "give the id as it is shown here")
        )
    return findings


def _left(record: Unreadable) -> Finding:
    seen, by_id = f"{record.id}: {record.error}", f"--remove {record.id}"
    if record.is_newer:
        remedy = f"upgrade Boardhall; if no release can read it, use {by_id}"
        return Finding("records", Verdict.WARNING, seen, remedy)
    how = f"{by_id}, though {record.caution}" if record.caution else "--remove-damaged"
    return Finding("records", Verdict.PROBLEM, seen, f"restore a backup, or use {how}")


def _parked(job: ParkedJob) -> Finding:
    due = datetime.fromtimestamp(job.due // 1000, UTC)
    seen = f"{job.name} has failed {job.failures} times, and runs next at {due:%F %T} UTC"
    return Finding(
        "jobs", Verdict.WARNING, seen, "find its name in the replicas' logs for the cause"
    )
