"""A match that cannot be read must not stop work on the others."""

import contextlib
from collections.abc import Iterator

from boardhall_server.errors import ApiError
from boardhall_server.runtime import metrics
from boardhall_server.runtime.logs import log


@contextlib.contextmanager
def skipping_unreadable(app: str, match_id: str) -> Iterator[None]:
    """Log and count a match that is damaged, or that only a later release can read."""
    try:
        yield
    except ApiError as error:
        if error.reason not in ("RECORD_DAMAGED", "FORMAT_UNKNOWN"):
            raise
        metrics.RECORDS_SKIPPED.labels(error.reason).inc()
        log.warning("a match was skipped", app=app, match=match_id, cause=str(error))
