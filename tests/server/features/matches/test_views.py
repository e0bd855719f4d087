from random import Random

import pytest
from google.protobuf.json_format import MessageToDict

from boardhall.v1.match_pb2 import OFFER_KIND_DRAW, OFFER_KIND_TAKEBACK
from boardhall_engines import EndReason
from boardhall_server.errors import ApiError
from boardhall_server.features.matches.model import offers, play
from boardhall_server.features.matches.store.snapshot import MatchSnapshot
from boardhall_server.features.matches.views.match import MatchViews
from boardhall_server.features.matches.views.viewers import APP_KEY, SPECTATOR, WEBHOOK
from boardhall_server.games.registry import GAMES
from tests.api import pick
from tests.server.features.matches.model.sitting import NOBODY, Sitting


def do_something(sitting, random):
    seat, chance = sitting.record.to_act, random.random()
    if chance < 0.1:
        sitting.do(offers.propose, seat, random.choice([OFFER_KIND_DRAW, OFFER_KIND_TAKEBACK]))
    elif chance < 0.3 and (offer := next(iter(sitting.record.offers), None)):
        sitting.do(offers.answer, 1 - offer.seat, str(offer.id), accept=random.random() < 0.5)
    elif chance < 0.35:
        sitting.do(play.set_auto_roll, seat, random.random() < 0.5)
    elif chance < 0.36:
        sitting.do(play.forfeit, seat, EndReason.RESIGNATION)
    else:
        sitting.move(pick(sitting.view()["legalMoves"], random))


@pytest.mark.parametrize("control", [None, {"initial": "600s", "delay": "1s"}])
@pytest.mark.parametrize("game", GAMES)
def test_a_view_from_kept_parts_equals_one_from_scratch_in_both_forms(game, control):
    for seed in range(3):
        random = Random(seed)
        sitting = Sitting(game, {"metadata": {"a": "b"}, "invite_code": "C"}, timeControl=control)
        while sitting.table.lineup.active and sitting.record.turn < 40:
            logged = len(sitting.log)
            try:
                do_something(sitting, random)
            except ApiError as error:
                assert error.reason == "OFFER_NOT_ALLOWED"  # noqa: PT017
            sitting.wait(random.random())
            kept = MatchViews(sitting.table, sitting.now, NOBODY, sitting.log[logged:])
            for viewer in random.sample([0, 1, SPECTATOR, APP_KEY, WEBHOOK], 5):
                fresh = MatchViews(
                    MatchSnapshot(b"", sitting.record), sitting.now, NOBODY, kept.events
                )
                update = kept.update(viewer)
                assert update.message() == fresh.update(viewer).message()
                assert update.plain() == MessageToDict(
                    update.message(), always_print_fields_with_no_presence=True
                )


def test_a_match_that_takes_over_an_id_shows_nothing_of_the_one_before():
    old, new = Sitting("tictactoe", {"invite_code": "OLD"}), Sitting("chess", {"seed": b"1" * 32})
    assert old.view()["inviteCode"] == "OLD"
    table = MatchSnapshot(b"", new.record, old.table)
    assert MatchViews(table, new.now, NOBODY).match(0).plain() == new.view(0)
