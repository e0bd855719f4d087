"""Backgammon behind the `Game` interface."""

from typing import Final

from boardhall_engines.backgammon.board import is_listed, legal_plays
from boardhall_engines.backgammon.flow import Flow
from boardhall_engines.backgammon.notation import (
    ACTIONS,
    LOSSES,
    OFFERS,
    dice_shown_by,
    read_canonical,
    read_paths,
    read_roll,
    tidied,
    write_as_players_do,
    write_play,
)
from boardhall_engines.backgammon.positions import read_position, stated_target, write_xgid
from boardhall_engines.backgammon.routes import find_play, step_graph
from boardhall_engines.backgammon.table import (
    BEAVERS,
    CUBE,
    DICE,
    DOUBLED,
    MONEY_OPTIONS,
    MOST_POINTS,
    MOVE,
    OPENING,
    OVER,
    Table,
    decode,
    encode,
)
from boardhall_engines.chance import Chance
from boardhall_engines.errors import IllegalMoveError, InvalidSetupError
from boardhall_engines.game import Game, GameInfo, Options, Setup, Transition, Variant
from boardhall_engines.happenings import Rolled, RoundEnded, RoundStarted
from boardhall_engines.outcome import EndReason
from boardhall_engines.steps import Node, Step

_SIDES: Final = ("white", "black")
_CUBE_DEFAULTS: Final = {"cube": True, "jacoby": False, "beavers": False}
_INFO: Final = GameInfo(
    "backgammon",
    "Backgammon",
    (
        Variant("danish", "Danish", _SIDES, {"points": 0, **_CUBE_DEFAULTS}),
        Variant("tournament", "Tournament", _SIDES, {"points": 5, **_CUBE_DEFAULTS}),
    ),
    has_chance=True,
    has_agreed_draws=False,
)


class Backgammon(Game[Table, Table]):
    """The referee of backgammon. Every viewer sees the whole table."""

    def __init__(self) -> None:
        super().__init__(_INFO)

    def setup(
        self,
        variant: str = "",
        options: Options | None = None,
        seat_count: int = 0,
        position: str = "",
    ) -> Setup:
        """`points` defaults to the length that the position names, or to 0 for money play.

        An option of money play is left out when it is off. Such a match is then stored as 0.1.0
        stores it, so both versions can read it and pair its tickets.
        """
        given = options or {}
        target = stated_target(position.strip())
        if target or any(given.get(name) for name in MONEY_OPTIONS):
            given = {"points": target, **given}
        setup = super().setup(variant, given, seat_count, position)
        kept = {
            name: value
            for name, value in setup.options.items()
            if name not in MONEY_OPTIONS or value is not False
        }
        return Setup(setup.variant, kept, setup.seat_count, setup.position)

    def start(self, setup: Setup, chance: Chance | None) -> Transition[Table]:
        target = setup.options["points"]
        has_cube = setup.options["cube"]
        if isinstance(target, bool | str) or not 0 <= target <= MOST_POINTS:
            raise InvalidSetupError(f"options: points must be a number from 0 to {MOST_POINTS}")
        if not isinstance(has_cube, bool):
            raise InvalidSetupError("options: cube must be true or false")
        danish = setup.variant == "danish"
        money = _money(setup.options)
        if setup.position:
            flow = Flow(read_position(setup.position, danish, has_cube, target))
        else:
            flow = Flow(Table(danish, has_cube, target))
        flow.table.money = money
        if setup.position:
            flow.resume()
        return flow.settle("", chance)

    def to_act(self, state: Table) -> int:
        return state.to_act()

    def legal_moves(self, state: Table) -> list[str]:
        if not _moves_checkers(state):
            return _actions(state)
        moves = [write_play(play) for play in _plays(state)]
        moves.extend(_actions(state))
        return moves

    def steps(self, state: Table) -> list[Node]:
        nodes = [Node()]
        if _moves_checkers(state):
            own, other = state.side(state.turn), state.side(1 - state.turn)
            nodes = step_graph(own, other, state.high, state.low)
        actions = _actions(state)
        words = [Step(action, len(nodes) + at) for at, action in enumerate(actions)]
        return [Node((*nodes[0].steps, *words)), *nodes[1:], *[Node(move=it) for it in actions]]

    def play(self, state: Table, text: str, chance: Chance | None) -> Transition[Table]:
        flow = Flow(state)
        own, other = state.side(state.turn), state.side(1 - state.turn)
        play = read_canonical(text)
        if play and _moves_checkers(state) and is_listed(own, other, state.high, state.low, play):
            flow.move(play)
            return flow.settle(text, chance)
        move = text if text in ACTIONS else tidied(text)
        if move in ACTIONS:
            _require(state, move)
            action, _, conceded = move.partition(" ")
            flow.act(action, LOSSES.index(conceded))
        elif move.startswith("roll"):
            first, second = read_roll(move)
            if chance is not None:
                raise IllegalMoveError("you cannot choose your dice: the move is just roll")
            _require(state, "roll")
            if state.phase != OPENING and first < second:
                first, second = second, first
            flow.roll(first, second)
            move = f"roll {first}{second}"
        else:
            paths, marked = read_paths(move)
            if not _moves_checkers(state):
                raise IllegalMoveError(_duty(state))
            play = find_play(own, other, state.high, state.low, paths, marked)
            flow.move(play)
            move = write_play(play)
        return flow.settle(move, chance)

    def forfeit(
        self, state: Table, seat: int, reason: EndReason, chance: Chance | None
    ) -> Transition[Table]:
        flow = Flow(state)
        flow.forfeit(seat, reason)
        return flow.settle("", None)

    def routine_move(self, state: Table) -> str:
        return "roll" if state.phase == CUBE and not state.offered else ""

    def marks(self, before: Table | None, move: str, after: Table) -> int:
        """The dice, as two decimal digits."""
        if move in ACTIONS:
            return 0
        high, low = (before.high, before.low) if before else dice_shown_by(read_canonical(move))
        return 10 * high + low

    def notation(self, move: str, marks: int) -> str:
        return write_as_players_do(move, marks // 10, marks % 10) if "/" in move else move

    def dice(self, state: Table) -> tuple[int, ...]:
        return (state.high, state.low) if state.high else ()

    def stages(self, before: Table, transition: Transition[Table]) -> list[Table]:
        move, happenings = transition.move, transition.happenings
        table = self.play(before, move, None).state if move else transition.state
        if happenings and isinstance(happenings[0], RoundEnded):
            table = decode(happenings[0].table)
        stages = [table]
        for happening in happenings:
            if isinstance(happening, RoundStarted):
                table = transition.state
            elif isinstance(happening, Rolled) and len(happening.dice) == 2:
                table = table.copy()
                table.turn, table.phase = happening.seat, MOVE
                table.high, table.low = happening.dice[0], happening.dice[1]
            stages.append(table)
        return stages

    def view(self, state: Table, viewer: int) -> Table:
        return state

    def position(self, view: Table) -> str:
        return write_xgid(view)

    def encode(self, state: Table) -> bytes:
        return encode(state)

    def decode(self, data: bytes) -> Table:
        return decode(data)


def _money(options: Options) -> int:
    money = 0
    for name, bit in MONEY_OPTIONS.items():
        value = options.get(name, False)
        if not isinstance(value, bool):
            raise InvalidSetupError(f"options: {name} must be true or false")
        if value and (options["points"] or not options["cube"]):
            raise InvalidSetupError(f"options: {name} is for money play: the cube, and points 0")
        money |= bit if value else 0
    return money


def _moves_checkers(table: Table) -> bool:
    return table.phase == MOVE and not table.offered


def _plays(table: Table) -> list[int]:
    return legal_plays(table.side(table.turn), table.side(1 - table.turn), table.high, table.low)


def _actions(table: Table) -> list[str]:
    """The legal moves that shift no checker, with the ways to give up last."""
    phase = table.phase
    if table.offered:
        return ["accept", "reject"]
    if phase == OVER:
        return []
    if phase == OPENING:
        return ["roll"]
    if phase == DOUBLED:
        return [*_answers(table), "concede"] if table.danish else _answers(table)
    concessions = ["concede"] if table.danish else OFFERS[table.rejected :]
    if phase == MOVE:
        return concessions
    return ["roll", "double", *concessions] if phase == CUBE else ["roll", *concessions]


def _answers(table: Table) -> list[str]:
    answers = ["take", "drop", "redouble"] if table.may_redouble() else ["take", "drop"]
    return [*answers, "beaver"] if table.may_beaver() else answers


def _require(table: Table, action: str) -> None:
    if action not in _actions(table):
        raise IllegalMoveError(_objection(table, action) or _duty(table))


def _objection(table: Table, action: str) -> str:
    """What speaks against an action, other than there being something else to do."""
    if table.phase == OVER or table.offered:
        return ""
    if action in OFFERS and table.danish:
        return "in the danish variant the move is just concede, and it loses a backgammon"
    if action == "redouble" and not table.danish:
        return "only the danish variant has an immediate redouble"
    if action == "beaver" and not table.money & BEAVERS:
        return "beavers are an option of money play, and this match is played without them"
    if table.phase == DOUBLED:
        raises = action in ("redouble", "beaver")
        return f"the cube stops at {1 << table.most_doublings()}" if raises else ""
    if action == "double":
        return _why_no_double(table)
    if action in ("take", "drop", "redouble", "beaver"):
        return "there is no double to answer"
    if action in ("accept", "reject"):
        return "there is no offer to concede to answer"
    if table.phase == OPENING or action == "roll":
        return ""
    if action == "concede":
        return "say what you offer: concede single, concede gammon or concede backgammon"
    return f"concede {LOSSES[table.rejected]} was rejected: this turn you may only offer more"


def _why_no_double(table: Table) -> str:
    if not table.has_cube:
        return "this match is played without the cube"
    if table.crawford:
        return "nobody may double in the Crawford round"
    if table.owner == 1 - table.turn:
        return "your opponent owns the cube"
    if table.doublings == table.most_doublings():
        return f"the cube stops at {table.cube()}"
    return "you may double only before you roll" if table.phase == MOVE else ""


def _duty(table: Table) -> str:
    """What the seat to act has to do instead."""
    if table.phase == OVER:
        return "the match is over"
    if table.offered:
        return "you must first accept or reject the offer to concede"
    if table.phase == DOUBLED:
        words = _answers(table)
        answers = f"{', '.join(words[:-1])} or {words[-1]}"
        return f"you must first answer the double to {2 * table.cube()}: {answers}"
    if table.phase == MOVE:
        return f"you have rolled {table.high}-{table.low}, and must play it"
    if table.phase == OPENING:
        return "the opening roll comes first"
    return "you must roll first" if table.phase == DICE else "you must roll or double first"
