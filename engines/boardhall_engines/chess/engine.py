"""Chess behind the `Game` interface."""

from typing import Final

from boardhall_engines.chance import Chance
from boardhall_engines.chess.arrays import USUAL_ARRAY, drawn_array, starting_fen
from boardhall_engines.chess.board import (
    CASTLING,
    NOWHERE,
    SQUARE_NAMES,
    extra_of,
    source_of,
    target_of,
)
from boardhall_engines.chess.fen import read_fen, write_fen
from boardhall_engines.chess.notation import move_names
from boardhall_engines.chess.reading import read_move
from boardhall_engines.chess.san import marks_of, spelled
from boardhall_engines.chess.state import (
    CLAIM_HALFMOVES,
    CLAIM_REPETITIONS,
    State,
    decode_state,
    encode_state,
)
from boardhall_engines.chess.walls import is_walled
from boardhall_engines.errors import ClaimRefusedError, IllegalMoveError
from boardhall_engines.game import Game, GameInfo, Options, Setup, Transition, Variant
from boardhall_engines.outcome import EndReason, drawn, win_for
from boardhall_engines.steps import Node, Step

STANDARD: Final = "standard"
CHESS960: Final = "chess960"
_SIDES: Final = ("white", "black")
INFO: Final = GameInfo(
    "chess",
    "Chess",
    (Variant(STANDARD, "Standard", _SIDES, {}), Variant(CHESS960, "Chess960", _SIDES, {})),
)

_USUAL_START: Final = read_fen(starting_fen(USUAL_ARRAY), False)


class Chess(Game[State, State]):
    """The referee of chess and Chess960."""

    def __init__(self) -> None:
        super().__init__(INFO)

    def setup(
        self,
        variant: str = "",
        options: Options | None = None,
        seat_count: int = 0,
        position: str = "",
    ) -> Setup:
        """A FEN that has only the board gets White to move."""
        if "/" in position and len(position.split()) == 1:
            position = f"{position.strip()} w"
        return super().setup(variant, options, seat_count, position)

    def start(self, setup: Setup, chance: Chance | None) -> Transition[State]:
        chess960 = setup.variant == CHESS960
        if setup.position:
            return _judged(read_fen(setup.position, chess960), "")
        if not chess960:
            return Transition(_USUAL_START)
        array = USUAL_ARRAY if chance is None else drawn_array(chance)
        return Transition(read_fen(starting_fen(array), True))

    def to_act(self, state: State) -> int:
        return state.position.turn

    def legal_moves(self, state: State) -> list[str]:
        if state.over:
            return []
        names = move_names(state.chess960)
        return [names[move] for move in state.position.legal_moves()]

    def steps(self, state: State) -> list[Node]:
        position = state.position
        names = move_names(state.chess960)
        steps: list[Step] = []
        for move in [] if state.over else position.legal_moves():
            name = names[move]
            taken = position.captured_square(source_of(move), target_of(move))
            captured = "" if taken == NOWHERE or extra_of(move) == CASTLING else SQUARE_NAMES[taken]
            steps.append(Step(name, len(steps) + 1, name[:2], name[2:4], captured))
        return [Node(tuple(steps)), *[Node(move=step.text) for step in steps]]

    def play(self, state: State, text: str, chance: Chance | None) -> Transition[State]:
        if state.over:
            raise IllegalMoveError("the game is over")
        move = read_move(state.position, text, state.chess960)
        return _judged(state.after(move), move_names(state.chess960)[move])

    def claim_draw(self, state: State, text: str) -> Transition[State]:
        if state.over:
            raise ClaimRefusedError("the game is over")
        claimed = state
        name = ""
        if text.strip():
            move = read_move(state.position, text, state.chess960)
            claimed = state.after(move)
            name = move_names(state.chess960)[move]
        reason = claimed.claimable_draw()
        if reason is None:
            raise ClaimRefusedError(_groundless(state, claimed, name))
        return Transition(claimed.ended(), name, (), claimed.outcome() or drawn(reason))

    def claiming_moves(self, state: State) -> list[str]:
        # A position cannot stand for the third time until eight moves after its first.
        if state.over or state.halfmoves < 7:
            return []
        names = move_names(state.chess960)
        claiming = []
        for move in state.position.legal_moves():
            after = state.after(move)
            if after.claimable_draw() is not None and after.outcome() is None:
                claiming.append(names[move])
        return claiming

    def marks(self, before: State | None, move: str, after: State) -> int:
        return marks_of(before, move, after)

    def notation(self, move: str, marks: int) -> str:
        return spelled(move, marks)

    def forfeit(
        self, state: State, seat: int, reason: EndReason, chance: Chance | None
    ) -> Transition[State]:
        out_of_time = reason in (EndReason.TIMEOUT, EndReason.ABANDONED)
        if out_of_time and not state.could_be_won_by(1 - seat):
            return Transition(state.ended(), outcome=drawn(reason))
        return Transition(state.ended(), outcome=win_for(1 - seat, reason))

    def resumed(self, state: State) -> State:
        return state.ended(over=False) if state.over and is_walled(state.position) else state

    def view(self, state: State, viewer: int) -> State:
        return state

    def position(self, view: State) -> str:
        return write_fen(view)

    def encode(self, state: State) -> bytes:
        return encode_state(state)

    def decode(self, data: bytes) -> State:
        return decode_state(data)


def _judged(state: State, move: str) -> Transition[State]:
    outcome = state.outcome()
    return Transition(state if outcome is None else state.ended(), move, (), outcome)


def _groundless(state: State, claimed: State, move: str) -> str:
    times = "once" if claimed.repetitions == 1 else "twice"
    stood = f"after {move} the position would have stood" if move else "the position has stood"
    advice = "; claim without naming a move" if state.claimable_draw() is not None else ""
    return (
        f"{stood} {times}, with {claimed.halfmoves // 2} moves each since a capture or pawn move: "
        f"a claim takes {CLAIM_REPETITIONS} times or {CLAIM_HALFMOVES // 2} moves{advice}"
    )
