from collections import defaultdict
from itertools import combinations, cycle, islice
from random import Random

import pytest

from boardhall_server.features.ratings import model
from boardhall_server.features.ratings.model import (
    deviation_at,
    is_provisional,
    newcomer,
    rank_score,
    shown,
)
from boardhall_server.features.ratings.record_pb2 import RatingRecord
from boardhall_server.runtime.times import DAY

NOW = 20_000 * DAY


def rate(ratings, ranks, now=NOW):
    return model.rate("abcd"[: len(ranks)], ratings, ranks, now)


class Community(defaultdict):
    def __init__(self):
        super().__init__(newcomer)

    def play(self, *players, ranks=(1, 2)):
        ratings = model.rate(players, [self[player] for player in players], ranks, NOW)
        self.update(zip(players, ratings, strict=True))

    def draw_in_turn(self, players, count):
        for pair in islice(cycle(combinations(players, 2)), count):
            self.play(*pair, ranks=(1, 1))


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


def test_a_new_community_of_four_settles_in_twelve_matches_each():
    community = Community()
    community.draw_in_turn("abcd", 18)
    assert all(map(is_provisional, community.values()))
    community.draw_in_turn("abcd", 6)
    assert not any(map(is_provisional, community.values()))


def test_a_newcomer_among_settled_players_settles_with_the_tenth_match():
    community, provisional = Community(), []
    community.draw_in_turn("abcd", 24)
    for opponent in "abcabcabcab":
        community.play("newcomer", opponent)
        provisional.append(is_provisional(community["newcomer"]))
    assert provisional == [True] * 9 + [False] * 2


def test_two_opponents_are_never_enough():
    community = Community()
    community.draw_in_turn("abcd", 24)
    for opponent in "ab" * 50:
        community.play("farmer", opponent)
    assert is_provisional(community["farmer"])


def test_fresh_accounts_settle_nobody_and_soon_give_nothing():
    community = Community()
    community.draw_in_turn("abcd", 24)
    for number in range(1000):
        community.play("farmer", f"guest {number}")
    assert is_provisional(community["farmer"])
    assert rank_score(community["farmer"]) < min(rank_score(community[each]) for each in "abcd")
    assert community["farmer"].mean < 2100


@pytest.mark.parametrize("accomplices", [2, 100])
def test_a_farmed_rating_is_mostly_gone_by_the_time_that_it_settles(accomplices):
    community = Community()
    community.draw_in_turn("abcd", 240)
    for number in range(100):
        community.play("farmer", f"guest {number % accomplices}")
    assert community["farmer"].mean > 1950
    opponents = cycle("abcd")
    while is_provisional(community["farmer"]):
        community.play(next(opponents), "farmer")
    assert community["farmer"].mean < 1700


def test_at_a_mixed_table_a_veteran_is_rated_against_the_other_veterans():
    veteran = RatingRecord(mean=1500, deviation=60, match_count=500)
    alone = rate([veteran, veteran], [1, 2])
    *mixed, fresh = rate([veteran, veteran, newcomer()], [2, 3, 1])
    assert list(map(shown, mixed)) == list(map(shown, alone)) == [1509, 1491]
    assert shown(fresh) > 1700


def test_deviation_grows_with_time_away_and_the_next_match_moves_the_rating_more():
    steady = RatingRecord(mean=1500, deviation=60, match_count=100, update_time=NOW)
    days = [0, 0.9, 30, 365, 36_500]
    assert [round(deviation_at(steady, NOW + day * DAY)) for day in days] == [60, 60, 66, 117, 350]
    soon, late = (rate([steady, steady], [1, 2], NOW + day * DAY)[0] for day in (0, 365))
    assert late.mean - 1500 > 3 * (soon.mean - 1500)
    assert deviation_at(late, NOW + 365 * DAY) < 117


@pytest.mark.parametrize("match_count", [1, 9, 10, 500])
def test_a_rating_of_the_last_release_keeps_its_standing(match_count):
    stored = RatingRecord(mean=1700, deviation=90, match_count=match_count)
    assert (is_provisional(stored), deviation_at(stored, NOW)) == (match_count < 10, 90)
    assert is_provisional(rate([stored, newcomer()], [1, 2])[0]) == (match_count < 10)


def test_odds_of_ten_to_one_settle_near_400_points_and_ratings_keep_moving():
    random, ratings, gaps = Random(1), [newcomer(), newcomer()], []
    for _ in range(3000):
        ratings = rate(ratings, [1, 2] if random.random() < 10 / 11 else [2, 1])
        gaps.append(ratings[0].mean - ratings[1].mean)
    assert 380 < sum(gaps[200:]) / len(gaps[200:]) < 500
    assert 40 < ratings[0].deviation < 100
