"""One referee step of International draughts, here and in py-draughts.

py-draughts stores its four bitboards and two counters as they are, which is far cheaper than its
FEN. It keeps no history, so it does not count repetitions as Boardhall does.
"""

from collections.abc import Callable
from random import Random
from struct import Struct

import draughts

from boardhall_engines.draughts import Draughts
from boardhall_engines.draughts.state import State

_ENGINE = Draughts()
_POSITIONS = 2000
_THEIR_FORM = Struct("<QQQQ?H")


def contenders() -> dict[str, Callable[[], int]]:
    random = Random(1)
    turns: list[tuple[State, str]] = []
    while len(turns) < _POSITIONS:
        turns += _random_game("international", random)
    del turns[_POSITIONS:]
    # Moves are spelled as py-draughts lists them, since it knows only one route to each result.
    theirs = []
    for state, move in turns:
        board = draughts.StandardBoard.from_fen(_ENGINE.position(state))
        board.halfmove_clock = state.quiet_plies
        spellings = {_ENGINE.play(state, str(own), None).move: own for own in board.legal_moves}
        theirs.append((_store(board), str(spellings[move])))
    return {"boardhall": _our_steps(turns), "py-draughts": lambda: _their_steps(theirs)}


def early_and_late() -> tuple[Callable[[], int], Callable[[], int]]:
    """Plies 10 and 400 of the same Danish games. Moves are chosen to make the games long."""
    random = Random(2)
    games: list[list[tuple[State, str]]] = []
    while len(games) < 20:
        game = _random_game("danish", random, dawdle=True)
        if len(game) >= 400:
            games.append(game)
    early, late = ([game[ply - 1] for game in games] * 50 for ply in (10, 400))
    return _our_steps(early), _our_steps(late)


def _random_game(variant: str, random: Random, dawdle: bool = False) -> list[tuple[State, str]]:
    turns = []
    transition = _ENGINE.start(_ENGINE.setup(variant), None)
    while transition.outcome is None:
        state = transition.state
        moves = _ENGINE.legal_moves(state)
        random.shuffle(moves)
        move = max(moves, key=lambda move: _delay(state, move)) if dawdle else moves[0]
        turns.append((state, move))
        transition = _ENGINE.play(state, move, None)
    return turns


def _delay(state: State, move: str) -> tuple[bool, bool, bool]:
    """Prefer a move that does not end the game, offers no capture, and moves a man late."""
    after = _ENGINE.play(state, move, None)
    replies = _ENGINE.legal_moves(after.state)
    moved_a_king = after.state.quiet_plies > 0
    return bool(replies), "x" not in "".join(replies), moved_a_king == (state.quiet_plies < 60)


def _our_steps(turns: list[tuple[State, str]]) -> Callable[[], int]:
    stored = [(_ENGINE.encode(state), move) for state, move in turns]

    def run() -> int:
        for data, move in stored:
            state = _ENGINE.play(_ENGINE.decode(data), move, None).state
            _ENGINE.legal_moves(state)
            _ENGINE.encode(state)
        return len(stored)

    return run


def _their_steps(stored: list[tuple[bytes, str]]) -> int:
    board = draughts.StandardBoard()
    for data, move in stored:
        *pieces, white, board.halfmove_clock = _THEIR_FORM.unpack(data)
        board.white_men, board.white_kings, board.black_men, board.black_kings = pieces
        board.turn = draughts.Color.WHITE if white else draughts.Color.BLACK
        board._moves_stack.clear()
        board.push_uci(move)
        _ = [] if board.is_draw else [str(reply) for reply in board.legal_moves]
        _store(board)
    return len(stored)


def _store(board: draughts.StandardBoard) -> bytes:
    pieces = board.white_men, board.white_kings, board.black_men, board.black_kings
    return _THEIR_FORM.pack(*pieces, board.turn == draughts.Color.WHITE, board.halfmove_clock)
