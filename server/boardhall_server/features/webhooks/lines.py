"""Tracks a replica's attempts at webhooks, and finds times for those that must wait."""

import contextlib
import random
from collections.abc import Iterator
from time import monotonic

from boardhall_server.features.apps.record_pb2 import AppRecord

_LONGEST_POSTPONEMENT_SECONDS = 300


class Line:
    """The attempts that share one limit."""

    def __init__(self) -> None:
        self.running = 0
        self._usual_seconds = 0.1
        self._booked_until = 0.0

    def book(self) -> float:
        """Reserve a time for an attempt that cannot run now. Returns the seconds until then.

        Each attempt gets a later time than the one before, so a backlog does not poll for room.
        """
        now = monotonic()
        wait = max(0, self._booked_until - now) + self._usual_seconds / self.running
        if wait > _LONGEST_POSTPONEMENT_SECONDS:
            return _LONGEST_POSTPONEMENT_SECONDS * random.uniform(0.5, 1)
        self._booked_until = now + wait
        return wait

    @contextlib.contextmanager
    def attempting(self) -> Iterator[None]:
        began = monotonic()
        self.running += 1
        try:
            yield
        finally:
            self.running -= 1
            self._usual_seconds += (monotonic() - began - self._usual_seconds) / 8
            if not self.running:
                self._booked_until = 0


class AppLine(Line):
    """All of one app's attempts, and what its receiver has asked for."""

    def __init__(self) -> None:
        super().__init__()
        self.is_changing_pause = False
        self._held_url, self._held_until = "", 0.0

    def hold(self, app: AppRecord, seconds: float) -> None:
        self._held_url, self._held_until = app.webhook_url, monotonic() + seconds

    def held_for(self, app: AppRecord) -> float:
        """The seconds by which to postpone an attempt, if the receiver has asked for a rest."""
        wait = self._held_until - monotonic()
        if wait <= 0 or app.webhook_url != self._held_url:
            return 0
        return min(wait, _LONGEST_POSTPONEMENT_SECONDS) * random.uniform(1, 1.1)
