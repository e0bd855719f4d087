"""How each game looks in a terminal."""

from boardhall_cli.terminal.boards import backgammon, chess, dominoes, draughts, tictactoe
from boardhall_cli.terminal.boards.drawing import Look

LOOKS: dict[str, Look] = {
    "backgammon": backgammon.LOOK,
    "chess": chess.LOOK,
    "dominoes": dominoes.LOOK,
    "draughts": draughts.LOOK,
    "tictactoe": tictactoe.LOOK,
}
