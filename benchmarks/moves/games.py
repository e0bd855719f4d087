"""The scripted games that every contender plays."""

from random import Random
from typing import NamedTuple

from boardhall_engines.chess import Chess


class Game(NamedTuple):
    """Legal chess moves, in UCI, that do not end the match."""

    moves: list[str]
    position: str
    """The FEN after the last move."""


def scripted_game(seed: int, plies: int = 80) -> Game:
    engine, random = Chess(), Random(seed)
    while True:
        state, moves = engine.start(engine.setup(), None).state, []
        for _ in range(plies):
            moves.append(random.choice(engine.legal_moves(state)))
            step = engine.play(state, moves[-1], None)
            if step.outcome is not None:
                break
            state = step.state
        else:
            return Game(moves, engine.position(state))
