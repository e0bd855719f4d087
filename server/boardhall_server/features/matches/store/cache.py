"""The matches that this replica has seen lately."""

from collections import OrderedDict
from collections.abc import Callable
from time import monotonic

from boardhall_server.features.matches.store.snapshot import MatchSnapshot

MOST_UNWATCHED = 10_000
SECONDS_IN_PLAY = 5.0


class MatchCache:
    """Saves a read before each commit. An entry may be out of date: the commit checks its stamp.

    A watched match stays until its last watcher leaves, so the limits on connections and
    subscriptions bound those entries. Of the others, the least recently stored goes first, unless
    it is still in play. With more in play than fit, each would otherwise go just before its move.
    """

    def __init__(
        self, most_unwatched: int = MOST_UNWATCHED, clock: Callable[[], float] = monotonic
    ) -> None:
        self._most_unwatched = most_unwatched
        self._clock = clock
        self._unwatched: OrderedDict[str, tuple[MatchSnapshot, float]] = OrderedDict()
        """Each with the time when it was stored."""
        self._watched: dict[str, MatchSnapshot | None] = {}

    def get(self, key: str) -> MatchSnapshot | None:
        if snapshot := self._watched.get(key):
            return snapshot
        return entry[0] if (entry := self._unwatched.get(key)) else None

    def put(self, key: str, snapshot: MatchSnapshot | None) -> None:
        """None forgets the match."""
        if key in self._watched:
            self._watched[key] = snapshot
            return
        self._unwatched.pop(key, None)
        # An ended match seldom changes again, so it is not worth a place.
        if snapshot is None or snapshot.match.is_over:
            return
        now = self._clock()
        if len(self._unwatched) >= self._most_unwatched:
            if now - next(iter(self._unwatched.values()))[1] < SECONDS_IN_PLAY:
                return
            self._unwatched.popitem(last=False)
        self._unwatched[key] = snapshot, now

    def pin(self, key: str, snapshot: MatchSnapshot) -> None:
        """Keep a match from now on, because it is watched."""
        self._watched[key] = self._unwatched.pop(key, (snapshot, 0.0))[0]

    def unpin(self, key: str) -> None:
        self.put(key, self._watched.pop(key))
