"""A tournament run by the model alone, with results from a seeded source."""

import contextlib
import io
import sys
from random import Random
from unittest.mock import patch

from gacrux.pairingchecker import pairingchecker
from gacrux.tiebreakchecker import tiebreakchecker

from boardhall.v1 import tournament_pb2 as pb
from boardhall.v1.tournament_service_pb2 import CreateTournamentRequest
from boardhall_server.features.tournaments.export import trf
from boardhall_server.features.tournaments.model import entries, planning, rounds, scoring
from boardhall_server.features.tournaments.model.rounds import Step, next_step
from boardhall_server.features.tournaments.model.settings import read_settings
from boardhall_server.features.tournaments.model.tournament import (
    ACTIVE,
    SWISS,
    Draft,
    complete_rounds,
    points_of,
    sort_key,
)

WIN, LOSS, DRAW = (1, 2), (2, 1), (1, 1)
# The checker takes the tie-break rules that were in force at the start.
NOW = 1_800_000_000_000
SIZES = range(2, 66)


class Paper(Draft):
    """Players are called 1, 2, 3 and so on, in seed order."""

    def __init__(self, kind, count, game="tictactoe", seed=0, **settings):
        request = CreateTournamentRequest(name="Test", format=kind, game=game, **settings)
        super().__init__(read_settings(request, "", NOW), NOW)
        self.random = Random(f"{count} {seed}")
        for number in range(1, count + 1):
            self.join(str(number), 3000 - number)

    def join(self, player, rating=0):
        entries.join(self, player, rating, by_app=True)

    def withdraw(self, player):
        entries.withdraw(self, player, by_app=False)

    def active(self):
        return [player for player, each in self.entrants.items() if each.status == ACTIVE]

    def next_round(self):
        """Take the server's steps. Gives the new round's pairings, or none at the end."""
        if self.record.status == pb.TOURNAMENT_STATUS_OPEN:
            rounds.start(self)
        while (step := next_step(self.record)[0]) is not Step.PUT_AWAY:
            assert step in (Step.RANK, Step.PAIR, Step.FINISH), step
            if step is Step.RANK:
                self.rank()
            elif step is Step.FINISH:
                rounds.finish(self, pb.TOURNAMENT_END_COMPLETED)
            elif self.record.format == SWISS and self.record.active_count < 2:
                rounds.finish(self, pb.TOURNAMENT_END_TOO_FEW_PLAYERS)
            elif plan := self._plan():
                list(rounds.open_round(self, plan))
                return self.of_round(len(self.record.boards))
            else:
                rounds.finish(self, pb.TOURNAMENT_END_NO_LEGAL_PAIRING)
        return []

    def rank(self):
        done = complete_rounds(self.record)
        rounds.set_places(self, planning.places(self.record, [*self.entrants.values()], done))
        rounds.name_winners(self)
        self.record.rankings_done = self.record.rankings_asked

    def skip_ranking(self):
        """In place of `rank`, where ranking after every round would take most of the time."""
        self.record.rankings_done = self.record.rankings_asked

    def of_round(self, number):
        return [each for (its_round, _), each in self.pairings.items() if its_round == number]

    def result(self, pairing, ranks=(), absent=(), game=-1):
        """In the match's seat order. For a game that has one already, it is an overrule."""
        index = game % len(pairing.games)
        version = pairing.games[index].version + 1
        absent = absent or [False] * len(ranks)
        scoring.record_result(self, pairing, index, scoring.Result("m", version, 0, ranks, absent))

    def play_at_random(self, pairings):
        for pairing in self.random.sample(pairings, len(pairings)):
            while not pairing.finished:
                count = len(pairing.players)
                absent = [self.random.random() < 0.06 for _ in range(count)]
                scores = [9 if each else self.random.randrange(count) for each in absent]
                ranks = [1 + sum(other < score for other in scores) for score in scores]
                if self.random.random() < 0.02:
                    self.result(pairing)
                else:
                    self.result(pairing, [count] * count if all(absent) else ranks, absent)
        for player in self.active():
            if self.random.random() < 0.02:
                self.withdraw(player)

    def points(self):
        return {player: points_of(each) for player, each in self.entrants.items()}

    def order(self):
        return sorted(self.entrants, key=lambda p: sort_key(self.record, self.entrants[p]))

    def trf(self):
        return trf.write(self.record, [*self.entrants.values()], {p: p for p in self.entrants})

    def assert_books_balance(self):
        record = self.record
        assert record.unfinished_count == sum(not p.finished for p in self.pairings.values())
        assert record.active_count == len(self.active())
        assert sum(record.boards) == len(self.pairings)
        in_order = [*map(self.points().get, self.order())]
        assert in_order == sorted(in_order, reverse=True)

    def _plan(self):
        if self.record.format == SWISS:
            return planning.swiss_round(self.record, [*self.entrants.values()])
        return planning.fixed_round(self)


def players_of(pairings):
    return [[*map(int, pairing.players)] for pairing in pairings]


def checker_says(checker, text, folder, *flags):
    """The verdict of one of gacrux's commands on a TRF file."""
    (path := folder / "event.trf").write_bytes(text.encode("ascii"))
    words = ["checker", "-i", str(path), "-c", "-dT", *map(str, flags)]
    with patch.object(sys, "argv", words), contextlib.redirect_stdout(io.StringIO()) as printed:
        checker().common_main()
    verdict = printed.getvalue().strip().splitlines()[-1]
    assert verdict in ("Check: True", "Check: False"), printed.getvalue()
    return verdict == "Check: True"


def passes_both_checkers(text, folder, *tiebreak_flags):
    return checker_says(pairingchecker, text, folder) and checker_says(
        tiebreakchecker, text, folder, *tiebreak_flags
    )
