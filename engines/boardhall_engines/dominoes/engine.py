"""Dominoes behind the `Game` interface."""

from typing import Final

from boardhall_engines.chance import Chance
from boardhall_engines.dominoes.moves import END_NAMES, LEFT, TEXTS, checked_end, legal, read_move
from boardhall_engines.dominoes.position import read_position, seats_in, write_position
from boardhall_engines.dominoes.rules import lay, leave, outcome, settle
from boardhall_engines.dominoes.storage import decode, encode
from boardhall_engines.dominoes.table import DEAL_DUE, OPENINGS, OVER, Rules, Table
from boardhall_engines.dominoes.tiles import NAMES, tile_of
from boardhall_engines.dominoes.validity import check_table
from boardhall_engines.dominoes.view import View
from boardhall_engines.errors import IllegalMoveError, InvalidSetupError, quoted
from boardhall_engines.game import Game, GameInfo, Setup, Transition, Variant
from boardhall_engines.happenings import DrewTile, Passed, RoundEnded
from boardhall_engines.outcome import EndReason
from boardhall_engines.steps import Node, single_steps

_SIDES: Final = ("south", "west", "north", "east")
_ROUND_ENDS: Final = ("nobody_can_play", "first_out")
_TARGETS: Final = (100, 200)


class Dominoes(Game[Table, View]):
    """The referee of block and draw dominoes. A seat's view has only its own tiles."""

    def __init__(self) -> None:
        variants = (
            _variant("block", "Block", "nobody_can_play"),
            _variant("draw", "Draw", "first_out"),
        )
        super().__init__(
            GameInfo(
                "dominoes",
                "Dominoes",
                variants,
                max_seats=4,
                has_chance=True,
                has_secrets=True,
                has_agreed_draws=False,
            )
        )

    def seats_in(self, position: str) -> int:
        return seats_in(position)

    def start(self, setup: Setup, chance: Chance | None) -> Transition[Table]:
        rules = _read_rules(setup)
        if not setup.position:
            return _settled(Table(rules), "", chance)
        table = read_position(setup.position, rules)
        check_table(table)
        return _settled(table, "", chance)

    def to_act(self, state: Table) -> int:
        return state.turn if state.turn >= 0 else max(state.starter, 0)

    def legal_moves(self, state: Table) -> list[str]:
        return [TEXTS[tile][end] for tile, end in _legal(state)]

    def steps(self, state: Table) -> list[Node]:
        return single_steps(
            [(TEXTS[tile][end], NAMES[tile], END_NAMES[end]) for tile, end in _legal(state)]
        )

    def play(self, state: Table, text: str, chance: Chance | None) -> Transition[Table]:
        tile, end = read_move(text)
        if state.turn == OVER:
            raise IllegalMoveError("the match is over")
        if state.turn == DEAL_DUE:
            raise IllegalMoveError(f"the tiles for round {state.round} have not been dealt")
        end = checked_end(tile, end, state.hands[state.turn], state.chain, state.face_up)
        table = state.copy()
        lay(table, tile, end == LEFT)
        return _settled(table, TEXTS[tile][end], chance)

    def forfeit(
        self, state: Table, seat: int, reason: EndReason, chance: Chance | None
    ) -> Transition[Table]:
        if state.turn == OVER:
            raise IllegalMoveError("the match is over")
        if seat not in state.playing():
            raise IllegalMoveError(f"seat {seat} is not in the match")
        table = state.copy()
        leave(table, seat, reason)
        return _settled(table, "", chance)

    def forfeit_reason(self, state: Table, seat: int) -> EndReason | None:
        return state.leavers.get(seat)

    def stages(self, before: Table, transition: Transition[Table]) -> list[Table]:
        happenings, table = transition.happenings, before.copy()
        if transition.move:
            tile, end = read_move(transition.move)
            lay(table, tile, end == LEFT)
        for seat, reason in transition.state.leavers.items():
            if seat not in table.leavers:
                leave(table, seat, reason)
        stages = [table]
        for happening in happenings:
            table = table.copy()
            if isinstance(happening, RoundEnded):
                table = decode(happening.table)
            elif isinstance(happening, DrewTile | Passed):
                table.turn = happening.seat
            if isinstance(happening, DrewTile):
                table.hands[happening.seat] |= 1 << tile_of(happening.tile[0], happening.tile[1])
                table.boneyard = table.boneyard[1:]
                table.lacks[happening.seat] = 0
            stages.append(table)
        return [*stages[:-1], transition.state]

    def view(self, state: Table, viewer: int) -> View:
        return View(state, viewer)

    def position(self, view: View) -> str:
        return write_position(view)

    def encode(self, state: Table) -> bytes:
        return encode(state)

    def decode(self, data: bytes) -> Table:
        return decode(data)


def _variant(variant_id: str, name: str, round_end: str) -> Variant:
    return Variant(
        variant_id, name, _SIDES, {"opening": OPENINGS[0], "round_end": round_end, "target": 100}
    )


def _read_rules(setup: Setup) -> Rules:
    return Rules(
        setup.seat_count,
        setup.variant == "draw",
        _choice(setup, "opening", OPENINGS),
        _ROUND_ENDS[_choice(setup, "round_end", _ROUND_ENDS)] == "first_out",
        _TARGETS[_choice(setup, "target", _TARGETS)],
    )


def _choice(setup: Setup, name: str, choices: tuple[object, ...]) -> int:
    value = setup.options[name]
    if value not in choices:
        known = " or ".join([str(choice) for choice in choices])
        raise InvalidSetupError(f"options: {name} must be {known}, not {quoted(str(value))}")
    return choices.index(value)


def _legal(table: Table) -> list[tuple[int, int]]:
    if table.turn < 0:
        return []
    return legal(table.hands[table.turn], table.chain, table.face_up)


def _settled(table: Table, move: str, chance: Chance | None) -> Transition[Table]:
    happenings = tuple(settle(table, chance))
    return Transition(table, move, happenings, outcome(table))
