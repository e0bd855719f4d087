"""The two boards. A square is one bit, and a set of squares is an int.

One bit is skipped after every two rows. That makes each diagonal step a fixed shift, under which a
piece that leaves by the side lands on no square. The larger board takes 54 bits, so even shifted
sets stay small ints in compiled code. Tables are indexed by a square's `bit_length()`.
"""

from typing import Final

# Directions 0 and 1 are forward for White, 2 and 3 for Black.
_DIRECTIONS: Final = ((-1, -1), (-1, 1), (1, -1), (1, 1))


class Move:
    """A plain step, or a capture as far as it has come."""

    def __init__(
        self,
        text: str,
        source: int,
        target: int,
        taken: int = 0,
        as_king: bool = False,
        goes_on: bool = False,
        cut_short: bool = False,
    ) -> None:
        self.text: Final = text
        self.source: Final = source
        self.target: Final = target
        self.taken: Final = taken
        self.as_king: Final = as_king
        """The piece captures as a king from here, whatever it set out as."""
        self.goes_on: Final = goes_on
        """There is another jump from `target`."""
        self.cut_short: Final = cut_short
        """There is another jump from `target`, or from a square where it could have landed."""


class Board:
    """The geometry of one size of board: its squares as bits, and the lines between them."""

    def __init__(self, size: int, mirrored: bool = False) -> None:
        """`mirrored` reads squares with left and right swapped, as on an Italian board."""
        half = size // 2
        squares = [1 << (at + at // size) for at in range(size * half)]
        places = {
            (at // half, 2 * (at % half) + 1 - at // half % 2): square
            for at, square in enumerate(squares)
        }
        numbers = [0] * (squares[-1].bit_length() + 1)
        for at, square in enumerate(squares):
            numbers[square.bit_length()] = at + 1
        names = [str(number) for number in numbers]

        self.size: Final = size
        self.shift: Final = half
        """A step is a shift by this or by one more: right for White, left for Black."""
        self.squares: Final = squares
        """In the order of their numbers."""
        self.numbers: Final = numbers
        self.names: Final = names
        self.all: Final = sum(squares)
        self.top_row: Final = sum(squares[:half])
        self.bottom_row: Final = sum(squares[-half:])
        self.long_diagonal: Final = sum([places[row, size - 1 - row] for row in range(size)])
        self.army: Final = half * (half - 1)
        """How many men a side starts with."""
        self.by_name: Final = {names[square.bit_length()]: square for square in squares}
        self.files: Final = {
            chr(ord("a") + file): sum([places[place] for place in places if place[1] == file])
            for file in range(size)
        }
        """The squares of each column, by its letter."""
        self.places: Final = [(0, 0)] * len(numbers)
        """Row and column, from the top left."""
        self.rays: Final[list[list[list[int]]]] = [[] for _ in numbers]
        """The squares in each direction, nearest first."""
        self.slides: Final[list[list[list[Move]]]] = [[] for _ in numbers]
        """The plain step to each square of `rays`."""
        self.slides_by_text: Final[dict[str, Move]] = {}

        for (row, column), square in places.items():
            index = square.bit_length()
            self.places[index] = (row, column)
            if mirrored:
                self.by_name[str(row * half + half - column // 2)] = square
                self.by_name[f"{chr(ord('a') + size - 1 - column)}{size - row}"] = square
            elif size == 8:
                self.by_name[self.algebraic_name(square)] = square
            for down, right in _DIRECTIONS:
                line = [(row + down * far, column + right * far) for far in range(1, size)]
                ray = [places[place] for place in line if place in places]
                slides = [
                    Move(f"{names[index]}-{names[target.bit_length()]}", square, target)
                    for target in ray
                ]
                self.rays[index].append(ray)
                self.slides[index].append(slides)
                self.slides_by_text.update({slide.text: slide for slide in slides})

    def name(self, square: int) -> str:
        return self.names[square.bit_length()]

    def algebraic_name(self, square: int) -> str:
        """`a1` is White's near left corner."""
        row, column = self.places[square.bit_length()]
        return f"{chr(ord('a') + column)}{self.size - row}"


def squares_in(squares: int) -> list[int]:
    """Each square of a set, in the order of their numbers."""
    found = []
    while squares:
        square = squares & -squares
        found.append(square)
        squares ^= square
    return found


def count(squares: int) -> int:
    total = 0
    while squares:
        squares &= squares - 1
        total += 1
    return total


SMALL: Final = Board(8)
LARGE: Final = Board(10)
