import subprocess
import sys
from random import Random

import pytest

from boardhall_server.features.ratings.model import is_provisional, newcomer, rate, shown
from boardhall_server.features.ratings.record_pb2 import RatingRecord


def changes(*ranks):
    return [shown(rating) - 1500 for rating in rate([newcomer() for _ in ranks], ranks)]


def test_a_first_win_gains_what_the_loser_loses():
    assert changes(1, 2) == [117, -117]
    assert changes(2, 1) == [-117, 117]


def test_a_draw_pulls_two_ratings_together():
    assert changes(1, 1) == [0, 0]
    high, low = rate([RatingRecord(mean=mean, deviation=80) for mean in (1800, 1400)], [1, 1])
    assert 1400 < low.mean < high.mean < 1800


@pytest.mark.parametrize(
    "ranks", [(3, 1, 2), (1, 1, 3), (4, 2, 1, 3), (2, 4, 2, 1), (3, 1, 3, 1), (2, 2, 1, 2)]
)
def test_a_better_rank_gains_more_and_a_shared_rank_gains_the_same(ranks):
    seats = list(zip(ranks, changes(*ranks), strict=True))
    for rank, change in seats:
        for other_rank, other_change in seats:
            assert (rank < other_rank) == (change > other_change)
    assert abs(sum(change for _, change in seats)) <= 1


def test_a_rating_is_provisional_until_its_tenth_match():
    ratings, provisional = [newcomer(), newcomer()], []
    for _ in range(11):
        ratings = rate(ratings, [1, 1])
        provisional.append(is_provisional(ratings[0]))
    assert provisional == [True] * 9 + [False] * 2


def test_odds_of_ten_to_one_settle_near_400_points_and_ratings_keep_moving():
    random, ratings, gaps = Random(1), [newcomer(), newcomer()], []
    for _ in range(3000):
        ratings = rate(ratings, [1, 2] if random.random() < 10 / 11 else [2, 1])
        gaps.append(ratings[0].mean - ratings[1].mean)
    assert 380 < sum(gaps[200:]) / len(gaps[200:]) < 500
    assert 40 < ratings[0].deviation < 100


def test_a_server_starts_without_importing_openskill():
    check = "import sys, boardhall_server.app.wiring; sys.exit('openskill' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], timeout=60).returncode == 0
