"""Where dice, shuffles and lots come from. docs/fairness.md specifies the construction."""

import hashlib
import hmac
from typing import Protocol, TypeVar

T = TypeVar("T")


class Chance(Protocol):
    """The source of every roll and shuffle. An engine has no other."""

    def below(self, bound: int) -> int:
        """A number from 0 to `bound` - 1, each as likely as the others. `bound` is at most 256."""
        ...


class SeededChance:
    """Numbers from the bytes of HMAC-SHA256(seed, context + block number)."""

    def __init__(self, seed: bytes, context: bytes = b"") -> None:
        self._seed = seed
        self._context = context
        self._blocks = 0
        self._block = b""
        self._used = 0

    def below(self, bound: int) -> int:
        if not 1 <= bound <= 256:
            raise ValueError(f"bound must be from 1 to 256, not {bound}")
        # Bytes past the last whole multiple of the bound would favour the low numbers.
        limit = 256 - 256 % bound
        while True:
            if self._used == len(self._block):
                message = self._context + self._blocks.to_bytes(4, "big")
                self._block = hmac.digest(self._seed, message, "sha256")
                self._blocks += 1
                self._used = 0
            byte = self._block[self._used]
            self._used += 1
            if byte < limit:
                return byte % bound


def die(chance: Chance) -> int:
    return 1 + chance.below(6)


def shuffled(items: list[T], chance: Chance) -> list[T]:
    """A Fisher-Yates shuffle, from the last place to the second."""
    result = list(items)
    for place in range(len(result) - 1, 0, -1):
        other = chance.below(place + 1)
        result[place], result[other] = result[other], result[place]
    return result


def commitment(seed: bytes) -> bytes:
    """What a match publishes before play, to bind itself to its seed."""
    return hashlib.sha256(seed).digest()


def stirred(pool: bytes, entropy: bytes) -> bytes:
    """The pool after one more contribution, which may be empty."""
    return hashlib.sha256(pool + entropy).digest()
