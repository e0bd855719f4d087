"""The replica's latest long waits. They tell what held up a slow call, even with tracing off."""

from collections import deque
from time import perf_counter

SHORTEST_SECONDS = 0.02


class Delays:
    """The latest waits for one thing. Those that overlap count as one."""

    def __init__(self) -> None:
        self._waits: deque[tuple[float, float]] = deque(maxlen=128)

    def note(self, seconds: float) -> None:
        """A wait that ends now. Leave out those under `SHORTEST_SECONDS`."""
        now = perf_counter()
        began = now - seconds
        while self._waits and self._waits[-1][1] > began:
            began = min(began, self._waits.pop()[0])
        self._waits.append((began, now))

    def ms_since(self, moment: float) -> int:
        """How much of the time since this `perf_counter` was spent in them."""
        waits = (ended - max(began, moment) for began, ended in self._waits if ended > moment)
        return round(1000 * sum(waits))


REDIS = Delays()
EVENT_LOOP = Delays()
MOVE_QUEUE = Delays()
