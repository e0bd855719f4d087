"""Computes new ratings from a result, with openskill's Bradley-Terry model on Elo's scale.

Anyone can make accounts that lose on purpose, so a rating earns trust in stages. It is new until it
has met several opponents, and then known until it has met several who are not new. Known opponents
are enough, not only settled ones, or a community of newcomers could never settle.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

from openskill.models import BradleyTerryFull

from boardhall_server.features.matches.model.match import SeatStrength
from boardhall_server.features.ratings.record_pb2 import (
    RATING_STAGE_KNOWN,
    RATING_STAGE_NEW,
    RATING_STAGE_SETTLED,
    RatingRecord,
    RatingStage,
)
from boardhall_server.runtime.times import DAY

_MATCHES_A_STAGE = 5
_OPPONENTS_A_STAGE = 3
# Less than five matches among newcomers leave, so an honest rating is seldom changed by it.
_LEAST_DEVIATION_WHEN_KNOWN = 200
_DRIFT_IN_A_YEAR = 100
_PROVISIONAL_DROP = 1_000_000
_IMPOSSIBLE = 1e9
_FIRST_MEAN = 1500
_FIRST_DEVIATION = 350
# Between two players with well-known ratings, a gap of 400 points means odds of ten to one.
_BETA = 400 / math.log(10) / math.sqrt(2)
# Uncertainty that is added before each match, so that a long-established rating still moves by
# about 8 points.
_TAU = 8


class Estimate(NamedTuple):
    """A player's strength, and one standard deviation of that."""

    mean: float
    deviation: float


def newcomer(now: int = 0) -> RatingRecord:
    return RatingRecord(mean=_FIRST_MEAN, deviation=_FIRST_DEVIATION, begin_time=now)


def imported(mean: int, deviation: int, old: RatingRecord, now: int) -> RatingRecord:
    """The app vouches for it, so it has the stage that its deviation suggests."""
    stage = RATING_STAGE_KNOWN if deviation < _FIRST_DEVIATION else RATING_STAGE_NEW
    return RatingRecord(
        mean=mean,
        deviation=deviation,
        match_count=old.match_count,
        stage=RATING_STAGE_SETTLED if deviation < _LEAST_DEVIATION_WHEN_KNOWN else stage,
        update_time=now,
        begin_time=max(now, old.update_time + 1),
    )


def copy_for_speed(general: RatingRecord, now: int) -> RatingRecord:
    """What a player's first match at a speed is rated from."""
    return RatingRecord(
        mean=general.mean,
        deviation=general.deviation,
        stage=_stage_of(general),
        update_time=general.update_time,
        begin_time=general.begin_time,
        copy_time=max(now, general.update_time + 1),
    )


def is_whole(rating: RatingRecord) -> bool:
    return abs(rating.mean) < _IMPOSSIBLE and 0 < rating.deviation < _IMPOSSIBLE


def shown(rating: RatingRecord) -> int:
    return round(rating.mean)


def is_provisional(rating: RatingRecord) -> bool:
    return _stage_of(rating) != RATING_STAGE_SETTLED


def rank_score(rating: RatingRecord) -> float:
    """What a leaderboard is sorted by: settled ratings first, and then the provisional ones."""
    return rating.mean - _PROVISIONAL_DROP * is_provisional(rating)


def deviation_at(rating: RatingRecord, now: int) -> float:
    """The deviation grows with each whole day since the last match, up to a newcomer's."""
    days = max(0, now - rating.update_time) // DAY if rating.update_time else 0
    grown = math.hypot(rating.deviation, _DRIFT_IN_A_YEAR * math.sqrt(days / 365))
    return min(grown, _FIRST_DEVIATION)


def rate(
    players: Sequence[str], ratings: Sequence[RatingRecord], ranks: Sequence[int], now: int
) -> list[RatingRecord]:
    """The ratings after a match, by seat. Rank 1 is best."""
    before = [Estimate(rating.mean, deviation_at(rating, now)) for rating in ratings]
    known = [seat for seat, rating in enumerate(ratings) if _stage_of(rating) != RATING_STAGE_NEW]
    after = estimate(before, ranks)
    if 0 < len(known) < len(ratings):
        among_known = estimate([before[seat] for seat in known], [ranks[seat] for seat in known])
        for seat, trusted in zip(known, among_known, strict=True):
            after[seat] = _between(trusted, after[seat], _weight_of_newcomers(ratings[seat]))
    updated = []
    for seat, (old, (mean, deviation)) in enumerate(zip(ratings, after, strict=True)):
        new = RatingRecord()
        new.CopyFrom(old)
        new.stage, new.mean, new.deviation = _stage_of(old), mean, deviation
        new.match_count, new.update_time = old.match_count + 1, now
        witnesses = known if seat in known else range(len(players))
        _advance(new, [players[other] for other in witnesses if other != seat])
        updated.append(new)
    return updated


def strength_of(rating: RatingRecord, now: int) -> SeatStrength:
    is_new = _stage_of(rating) == RATING_STAGE_NEW
    return SeatStrength(rating.mean, deviation_at(rating, now), rating.match_count, is_new)


def rate_again(seats: Sequence[SeatStrength], ranks: Sequence[int]) -> list[Estimate]:
    """What `rate` would have given these seats for another result."""
    ratings = [
        RatingRecord(
            mean=mean,
            deviation=deviation,
            match_count=count,
            stage=RATING_STAGE_NEW if is_new else RATING_STAGE_SETTLED,
        )
        for mean, deviation, count, is_new in seats
    ]
    rated = rate([""] * len(seats), ratings, ranks, 0)
    return [Estimate(rating.mean, rating.deviation) for rating in rated]


def shifted(rating: RatingRecord, points: int, matches: int = 0) -> RatingRecord:
    new = RatingRecord()
    new.CopyFrom(rating)
    new.stage, new.mean = _stage_of(rating), rating.mean + points
    new.match_count = max(0, rating.match_count + matches)
    return new


def estimate(before: Sequence[Estimate], ranks: Sequence[int]) -> list[Estimate]:
    """The plain Bradley-Terry update: each seat wins, loses or draws against each other seat."""
    if len(before) == 1:
        return list(before)
    # With the default gamma, deviations stay high and ratings swing for dozens of matches.
    model = BradleyTerryFull(beta=_BETA, tau=_TAU, gamma=lambda *_: 1.0)
    teams = [[model.rating(*each)] for each in before]
    rated = model.rate(teams, ranks=[float(rank) for rank in ranks])
    return [Estimate(new.mu, new.sigma) for [new] in rated]


def _stage_of(rating: RatingRecord) -> RatingStage:
    """0.1.0 kept no opponents, so its ratings are placed by their matches alone."""
    if rating.stage:
        return rating.stage
    if rating.match_count >= 2 * _MATCHES_A_STAGE:
        return RATING_STAGE_SETTLED
    return RATING_STAGE_KNOWN if rating.match_count >= _MATCHES_A_STAGE else RATING_STAGE_NEW


def _advance(rating: RatingRecord, opponents: Sequence[str]) -> None:
    """Count a match toward the next stage. `opponents` are those who count at this one."""
    if rating.stage == RATING_STAGE_SETTLED or not opponents:
        return
    met = [*dict.fromkeys([*rating.stage_opponents, *opponents])]
    rating.stage_opponents[:] = met[:_OPPONENTS_A_STAGE]
    rating.stage_matches += 1
    if rating.stage_matches < _MATCHES_A_STAGE or len(met) < _OPPONENTS_A_STAGE:
        return
    rating.stage_opponents[:], rating.stage_matches = [], 0
    if rating.stage == RATING_STAGE_NEW:
        # Any number of matches against one or two accomplices must not make a rating look certain.
        rating.stage = RATING_STAGE_KNOWN
        rating.deviation = max(rating.deviation, _LEAST_DEVIATION_WHEN_KNOWN)
    else:
        rating.stage = RATING_STAGE_SETTLED


def _weight_of_newcomers(rating: RatingRecord) -> float:
    """These weights have a finite sum, so no number of fresh accounts can carry a rating far."""
    return min(1, (_MATCHES_A_STAGE / (rating.match_count + 1)) ** 2)


def _between(start: Estimate, end: Estimate, share: float) -> Estimate:
    return Estimate(*(low + share * (high - low) for low, high in zip(start, end, strict=True)))
