"""One chess referee step in Boardhall and in its peers.

The peers load and store a FEN, their cheapest form. So they do not count repetitions, which
Boardhall stores and counts.
"""

from collections.abc import Callable
from random import Random

import chess
import pyspiel
import rust_chess

from boardhall_engines.chess import Chess
from boardhall_engines.chess.state import State

ENGINE = Chess()
GAMES = 20
PLIES = 80

Turn = tuple[State, str]
Batch = Callable[[], int]


def contenders() -> dict[str, Batch]:
    turns = [turn for seed in range(GAMES) for turn in _random_game(Random(seed))]
    fens = [(ENGINE.position(state), move) for state, move in turns]
    spiel = pyspiel.load_game("chess")

    def open_spiel_step(fen: str, move: str) -> tuple[object, ...]:
        state = spiel.new_initial_state(fen)
        state.apply_action_with_legality_check(state.parse_move_to_action(move))
        board = state.board()
        as_move = pyspiel.chess.action_to_move
        replies = [as_move(action, board).to_lan() for action in state.legal_actions()]
        return state.is_terminal(), replies, board.to_fen()

    return {
        "boardhall": _ours(turns),
        "python-chess": lambda: len([_python_chess_step(fen, move) for fen, move in fens]),
        "open-spiel": lambda: len([open_spiel_step(fen, move) for fen, move in fens]),
        "rust-chess": lambda: len([_rust_chess_step(fen, move) for fen, move in fens]),
    }


def early_and_late() -> tuple[Batch, Batch]:
    """Moves 10 and 400 of games with no captures, so the late boards are just as full."""
    games = [_long_game(Random(seed)) for seed in range(GAMES)]
    return _ours([game[18] for game in games] * 50), _ours([game[798] for game in games] * 50)


def _ours(turns: list[Turn]) -> Batch:
    stored = [(ENGINE.encode(state), move) for state, move in turns]
    return lambda: len([_our_step(data, move) for data, move in stored])


def _our_step(data: bytes, move: str) -> tuple[object, ...]:
    played = ENGINE.play(ENGINE.decode(data), move, None)
    return played.outcome, ENGINE.legal_moves(played.state), ENGINE.encode(played.state)


def _python_chess_step(fen: str, move: str) -> tuple[object, ...]:
    board = chess.Board(fen)
    board.push_uci(move)
    return board.outcome(), [reply.uci() for reply in board.legal_moves], board.fen()


def _rust_chess_step(fen: str, move: str) -> tuple[object, ...]:
    # Looking for repetitions in a board that was loaded from a FEN aborts the process.
    board = rust_chess.Board(fen, rust_chess.RepetitionDetectionMode.NONE)
    board.make_move(rust_chess.Move(move))
    status = board.get_status()
    return status, [reply.get_uci() for reply in board.generate_legal_moves()], board.get_fen()


def _random_game(random: Random) -> list[Turn]:
    state = ENGINE.start(ENGINE.setup(), None).state
    turns: list[Turn] = []
    while len(turns) < PLIES and (moves := ENGINE.legal_moves(state)):
        move = random.choice(moves)
        turns.append((state, move))
        state = ENGINE.play(state, move, None).state
    return turns


def _long_game(random: Random) -> list[Turn]:
    """After the opening a pawn moves only to avoid the 75-move rule, so history stays long."""
    state = ENGINE.start(ENGINE.setup(), None).state
    turns: list[Turn] = []
    while len(turns) < 800:
        pawn_is_due = len(turns) < 8 or state.halfmoves >= 130
        moves = [step.text for step in ENGINE.steps(state)[0].steps if not step.captured]
        random.shuffle(moves)
        for move in moves:
            after = ENGINE.play(state, move, None).state
            if not (after.over or after.position.check) and (after.halfmoves == 0) == pawn_is_due:
                break
        else:
            return _long_game(random)
        turns.append((state, move))
        state = after
    return turns
