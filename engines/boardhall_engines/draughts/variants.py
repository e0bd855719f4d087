"""What sets the kinds of draughts apart, as values."""

from dataclasses import dataclass, replace
from typing import Final

from boardhall_engines.draughts.board import LARGE, SMALL, Board
from boardhall_engines.errors import InvalidSetupError
from boardhall_engines.game import GameInfo, Options, Setup, Variant

NUMBERS: Final = 0
LETTERS_AND_COLON: Final = 1
LETTERS_AND_X: Final = 2
"""How a variant's players write a capture: `22x15`, `c3:e5` or `c3xe5`. The numbers are stored."""


@dataclass(frozen=True)
class Ending:
    """Material that must be turned into a win within so many plies. Both sides have a king."""

    plies: int
    fewest_pieces: int = 2
    most_pieces: int = 40
    """Both bounds count the pieces of both sides."""
    against_lone_king: bool = True
    fewest_kings: int = 1
    """Of the side that plays against the lone king."""
    on_long_diagonal: bool = False
    """The lone king has the long diagonal to itself."""
    lapses: bool = True
    """The count stops when the position no longer fits."""
    restarts: bool = False
    """A capture or a crowning starts the count again."""
    replaces_quiet_count: bool = False
    """While it runs, `Rules.quiet_plies` does not draw the game."""


def _balance(plies: int, fewest_pieces: int) -> Ending:
    """FMJD-64 7.2.6. It is not clear that 7.2.5 may cut such an ending short, so it does not."""
    return Ending(
        plies,
        fewest_pieces,
        fewest_pieces + 1,
        against_lone_king=False,
        restarts=True,
        replaces_quiet_count=True,
    )


@dataclass(frozen=True)
class Rules:
    """The ways in which the variants of draughts differ."""

    variant: str
    board: Board
    white_starts: bool
    men_capture_backward: bool
    kings_fly: bool
    kings_land_anywhere: bool
    quiet_plies: int
    """This many in a row with no capture and no man moved draw the game."""
    must_take_most: bool = False
    crowns_in_passing: bool = False
    """A man that touches the far row in a capture goes on as a king."""
    lone_kings_draw: bool = False
    huffing: bool = False
    endings: tuple[Ending, ...] = ()
    script: int = NUMBERS


DANISH: Final = Rules(
    "danish",
    SMALL,
    white_starts=False,
    men_capture_backward=False,
    kings_fly=True,
    kings_land_anywhere=False,
    quiet_plies=80,
    lone_kings_draw=True,
)
ENGLISH: Final = Rules(
    "english",
    SMALL,
    white_starts=False,
    men_capture_backward=False,
    kings_fly=False,
    kings_land_anywhere=False,
    quiet_plies=80,
)
RUSSIAN: Final = Rules(
    "russian",
    SMALL,
    white_starts=True,
    men_capture_backward=True,
    kings_fly=True,
    kings_land_anywhere=True,
    quiet_plies=30,
    crowns_in_passing=True,
    script=LETTERS_AND_COLON,
    endings=(
        Ending(30, fewest_kings=3),
        _balance(60, fewest_pieces=4),
        _balance(120, fewest_pieces=6),
        Ending(10, fewest_pieces=4, most_pieces=4, on_long_diagonal=True),
        Ending(10, most_pieces=3),
    ),
)
BRAZILIAN: Final = replace(
    RUSSIAN, variant="brazilian", must_take_most=True, crowns_in_passing=False, script=LETTERS_AND_X
)
INTERNATIONAL: Final = replace(
    BRAZILIAN,
    variant="international",
    board=LARGE,
    script=NUMBERS,
    quiet_plies=50,
    endings=(
        Ending(32, fewest_pieces=4, most_pieces=4, lapses=False),
        Ending(10, most_pieces=3, lapses=False),
    ),
)

RULE_SETS: Final[list[Rules]] = [
    DANISH,
    replace(DANISH, huffing=True),
    replace(DANISH, kings_land_anywhere=True),
    replace(DANISH, kings_land_anywhere=True, huffing=True),
    ENGLISH,
    RUSSIAN,
    BRAZILIAN,
    INTERNATIONAL,
]
"""Stored states name their rules by a place in this list, so it may only be appended to."""


def options_of(rules: Rules) -> Options:
    if rules.variant != DANISH.variant:
        return {}
    landing = "anywhere" if rules.kings_land_anywhere else "directly_behind"
    return {"huffing": rules.huffing, "king_landing": landing}


def rules_for(setup: Setup) -> Rules:
    if not isinstance(setup.options.get("huffing", False), bool):
        raise InvalidSetupError("options: huffing is true or false")
    for rules in RULE_SETS:
        if rules.variant == setup.variant and options_of(rules) == setup.options:
            return rules
    raise InvalidSetupError("options: king_landing is directly_behind or anywhere")


def _variant(rules: Rules) -> Variant:
    sides = ("white", "black") if rules.white_starts else ("black", "white")
    return Variant(rules.variant, rules.variant.title(), sides, options_of(rules))


INFO: Final = GameInfo(
    "draughts",
    "Draughts",
    tuple([_variant(rules) for rules in (DANISH, ENGLISH, RUSSIAN, BRAZILIAN, INTERNATIONAL)]),
)
