"""Every metric. A label holds only names that the server chose: never an id or a caller's text."""

from importlib.metadata import version

from prometheus_client import Counter, Gauge, Histogram, disable_created_metrics

from boardhall_engines import COMPILED

disable_created_metrics()  # type: ignore[no-untyped-call]

VALIDATION_MICROSECONDS = [5, 10, 25, 50, 100, 250, 500, 1000, 2500, 10_000, 50_000]
_CALL_SECONDS = [0.00025, 0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 2.5, 10]
_LATE_SECONDS = [0.001, 0.005, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10]

VERSION = version("boardhall")
ENGINES = "compiled" if COMPILED else "python"
Gauge(
    "boardhall_build_info", "The version, and how the engines run.", ["version", "engines"]
).labels(VERSION, ENGINES).set(1)

MOVE_VALIDATION = Histogram(
    "boardhall_move_validation_seconds",
    "The engine's time to check and apply one move. The result is accepted or refused.",
    ["game", "result"],
    buckets=[count / 1e6 for count in VALIDATION_MICROSECONDS],
)
REQUESTS = Histogram(
    "boardhall_request_seconds",
    "The time to answer a call, or to open a stream.",
    ["method", "transport", "code"],
    buckets=_CALL_SECONDS,
)
REDIS = Histogram(
    "boardhall_redis_seconds", "The round trip of a batch of Redis commands.", buckets=_CALL_SECONDS
)
COMMIT_CONFLICTS = Counter(
    "boardhall_commit_conflicts", "Commits that lost a race and were decided again."
)
MATCHES_STARTED = Counter("boardhall_matches_started", "Matches that began play.", ["game"])
MATCHES_FINISHED = Counter(
    "boardhall_matches_finished", "Matches that finished or were aborted.", ["game", "reason"]
)
SHED = Counter("boardhall_shed", "Calls that were refused with OVERLOADED.", ["method"])
JOBS_PARKED = Counter(
    "boardhall_jobs_parked", "Jobs that failed so often that they now wait for a day.", ["kind"]
)
RECORDS_SKIPPED = Counter(
    "boardhall_records_skipped", "Unreadable records that were passed over.", ["reason"]
)
READY = Gauge("boardhall_ready", "1 while /readyz passes, or else 0.")
STORE_MEMORY = Gauge(
    "boardhall_store_memory_ratio",
    "The fullest Redis master's memory over its maxmemory, or 0 if none has a limit.",
)
STORE_FULL = Gauge("boardhall_store_full", "1 while Redis has no room for anything new, or else 0.")
ARCHIVE_BACKLOG = Gauge(
    "boardhall_archive_backlog",
    "Ended matches whose latest change is not archived yet. Every replica reports the same total.",
)
OPEN_STREAMS = Gauge("boardhall_open_streams", "Long-lived connections.", ["transport"])
QUEUE_DEPTH = Gauge(
    "boardhall_queue_depth", "Waiting tickets. Every replica reports the same total.", ["game"]
)
QUEUE_WAIT = Histogram(
    "boardhall_queue_wait_seconds",
    "How long a ticket waited to be paired.",
    ["game"],
    buckets=[0.01, 0.1, 0.5, 1, 2.5, 5, 10, 30, 60, 300, 3600],
)
DEADLINE_LATENESS = Histogram(
    "boardhall_deadline_lateness_seconds",
    "How long after a seat's deadline the server acted on it.",
    buckets=_LATE_SECONDS,
)
WEBHOOK_DELIVERIES = Counter(
    "boardhall_webhook_deliveries", "Attempts, by result: delivered, retried or failed.", ["result"]
)
EVENT_LOOP_LAG = Histogram(
    "boardhall_event_loop_lag_seconds", "How late a timer fired.", buckets=_LATE_SECONDS
)
MOVE_QUEUE = Histogram(
    "boardhall_move_queue_seconds",
    "How long the first move in the queue had waited, four times a second. 0 with no queue.",
    buckets=_LATE_SECONDS,
)


def open_streams() -> int:
    """Over all transports."""
    return round(sum(sample.value for each in OPEN_STREAMS.collect() for sample in each.samples))
