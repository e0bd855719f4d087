"""Converts the moves of any game between protobuf and the text that its engine takes."""

from collections.abc import Callable
from time import perf_counter
from typing import Any

from boardhall.v1.game_pb2 import Move
from boardhall_engines import Chance, MalformedMoveError, RulesError, Transition
from boardhall_server.games.converter import HostedGame
from boardhall_server.games.registry import GAMES
from boardhall_server.runtime import metrics

Referee = Callable[[Any, str, Chance | None], Transition[Any]]
"""`Game.play`, or a wrapper of it."""


def move_text(hosted: HostedGame, move: Move) -> str:
    form = move.WhichOneof("move")
    if form == "text":
        return move.text
    if form != hosted.engine.info.id:
        raise MalformedMoveError(f"give the move as move.text or move.{hosted.engine.info.id}")
    return hosted.converter.read_move(move)


def _timed(hosted: HostedGame) -> Referee:
    play = hosted.engine.play
    accepted = metrics.MOVE_VALIDATION.labels(hosted.engine.info.id, "accepted")
    refused = metrics.MOVE_VALIDATION.labels(hosted.engine.info.id, "refused")

    def timed_play(state: Any, text: str, chance: Chance | None) -> Transition[Any]:
        began = perf_counter()
        try:
            transition = play(state, text, chance)
        except RulesError:
            refused.observe(perf_counter() - began)
            raise
        accepted.observe(perf_counter() - began)
        return transition

    return timed_play


TIMED_REFEREES = {game_id: _timed(hosted) for game_id, hosted in GAMES.items()}
