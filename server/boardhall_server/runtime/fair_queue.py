"""A queue in which nobody can get ahead by adding more."""

from collections import OrderedDict, deque
from typing import Generic, TypeVar

Item = TypeVar("Item")


class FairQueue(Generic[Item]):
    """Gives out one item of each owner in rotation. An owner's own items keep their order."""

    def __init__(self) -> None:
        self._by_owner: OrderedDict[str, deque[Item]] = OrderedDict()
        self._length = 0

    def __len__(self) -> int:
        return self._length

    @property
    def owner_count(self) -> int:
        return len(self._by_owner)

    def count(self, owner: str) -> int:
        return len(self._by_owner.get(owner, ()))

    def add(self, owner: str, item: Item, *, first: bool = False) -> None:
        """With `first` it goes before the owner's other items, but before nobody else's."""
        items = self._by_owner.setdefault(owner, deque())
        items.insert(0 if first else len(items), item)
        self._length += 1

    def take(self) -> Item:
        owner, items = next(iter(self._by_owner.items()))
        item = items.popleft()
        self._length -= 1
        if items:
            self._by_owner.move_to_end(owner)
        else:
            del self._by_owner[owner]
        return item
