"""The matches that this replica has seen lately."""

from collections import OrderedDict

from boardhall_server.features.matches.store.snapshot import MatchSnapshot

MOST_UNWATCHED = 10_000


class MatchCache:
    """Saves a read before each commit. An entry may be out of date: the commit checks its stamp.

    A watched match stays until its last watcher leaves, so the limits on connections and
    subscriptions bound those entries. Of the others, the least recently stored goes first.
    """

    def __init__(self, most_unwatched: int = MOST_UNWATCHED) -> None:
        self._most_unwatched = most_unwatched
        self._unwatched: OrderedDict[str, MatchSnapshot] = OrderedDict()
        self._watched: dict[str, MatchSnapshot | None] = {}

    def get(self, key: str) -> MatchSnapshot | None:
        return self._watched.get(key) or self._unwatched.get(key)

    def put(self, key: str, snapshot: MatchSnapshot | None) -> None:
        """None forgets the match."""
        if key in self._watched:
            self._watched[key] = snapshot
            return
        self._unwatched.pop(key, None)
        # An ended match seldom changes again, so it is not worth a place.
        if snapshot and not snapshot.match.is_over:
            self._unwatched[key] = snapshot
            if len(self._unwatched) > self._most_unwatched:
                self._unwatched.popitem(last=False)

    def pin(self, key: str, snapshot: MatchSnapshot) -> None:
        """Keep a match from now on, because it is watched."""
        self._watched[key] = self._unwatched.pop(key, snapshot)

    def unpin(self, key: str) -> None:
        self.put(key, self._watched.pop(key))
