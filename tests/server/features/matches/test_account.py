"""What a table and a review are told of each turn: notation, forfeits, rounds' ends and frames."""

import dataclasses
from itertools import pairwise
from random import Random

import pytest

from boardhall.v1.match_pb2 import OFFER_KIND_TAKEBACK
from boardhall.v1.match_service_pb2 import Frame
from boardhall_engines import EndReason
from boardhall_engines.happenings import RoundEnded
from boardhall_server.features.matches.export.account import as_frames
from boardhall_server.features.matches.model import offers, play, seating
from boardhall_server.features.matches.model.completion import complete_after, complete_log
from boardhall_server.features.matches.model.events import Moved
from boardhall_server.features.matches.store.log import encode_event
from boardhall_server.features.matches.store.record_pb2 import MatchRecord
from boardhall_server.features.matches.store.snapshot import read_snapshot
from boardhall_server.features.matches.views.events import event_views
from boardhall_server.games.registry import GAMES
from boardhall_server.storage.stamps import STAMP_SIZE
from tests.api import pick, start_match
from tests.api import play as play_moves
from tests.server.features.matches.model.sitting import Sitting

MINUTE = {"initial": "60s"}
TO_FIVE = {"backgammon": {"points": 5}}
SETTINGS = {
    "backgammon": {"variant": "tournament", "options": {"backgammon": {"points": 25}}},
    "dominoes": {"variant": "draw", "seatCount": 3, "options": {"dominoes": {"target": 200}}},
}


def played(game, move_count, **settings):
    sitting, random = Sitting(game, **settings), Random(1)
    while not sitting.ending() and sitting.match.turn < move_count:
        moves = GAMES[game].engine.legal_moves(sitting.match.state)
        sitting.move(pick([move for move in moves if move != "double"], random))
    return sitting


@pytest.fixture(scope="module")
def backgammon():
    sitting = played("backgammon", 330, **SETTINGS["backgammon"])
    sitting.do(play.set_auto_roll, 0, True)
    for _ in range(6):
        sitting.move(sitting.view()["legalMoves"][0])
    return sitting


@pytest.fixture(scope="module")
def dominoes():
    return played("dominoes", 160, **SETTINGS["dominoes"])


def frames_of(sitting, viewer=-1, detailed=True):
    log = [encode_event(event) for event in sitting.log]
    return [*map(Frame.FromString, as_frames(sitting.snapshot.value(), log, viewer, detailed))]


def kinds(frame):
    return [event.WhichOneof("kind") for event in frame.events]


def after_a_round(**time_control):
    """Both seats have moved, and the second round has just begun."""
    sitting = Sitting("backgammon", options=TO_FIVE, timeControl=time_control)
    while not all(sitting.match.has_moved):
        sitting.move(sitting.view()["legalMoves"][0])
    sitting.move("concede")
    assert sitting.match.state.round == 2
    return sitting


def running_clock(sitting):
    return sitting.view()["seats"][sitting.match.to_act]["clock"]


@pytest.mark.parametrize(
    ("game", "settings", "moves", "written"),
    [
        ("chess", {}, "f2f3 e7e5 g2g4 d8h4", "f3 e5 g4 Qh4#"),
        ("draughts", {"variant": "russian"}, "c3-d4 f6-e5 d4:f6", "c3-d4 f6-e5 d4:f6"),
        ("draughts", {"variant": "brazilian"}, "22-18 11-15 18x11", "c3-d4 f6-e5 d4xf6"),
        ("draughts", {"variant": "international"}, "32-28", "32-28"),
        ("draughts", {"variant": "english"}, "11-15", "11-15"),
        ("tictactoe", {}, "b2", "b2"),
    ],
)
def test_every_read_has_each_move_as_players_write_it(server, game, settings, moves, written):
    match, players = start_match(server, game, **settings)
    reader, written = players[0], written.split()
    with reader.watch(match, compact=True) as stream:
        next(stream)
        ended = play_moves(match, players, moves)
        live = []
        while len(live) < len(written):
            update = next(stream)
            for event in (each for each in update["events"] if "moved" in each):
                live.append(event["moved"]["notation"])
                assert (update.get("match") or update["progress"])["lastMove"]["notation"] == live[
                    -1
                ]
    assert (live, ended["lastMove"]["notation"]) == (written, written[-1])
    assert [e["moved"]["notation"] for e in reader.events(match) if "moved" in e] == written
    for detailed in (False, True):
        frames = reader.get(f"matches/{match['id']}/frames", detailed=detailed)["frames"]
        assert [frame["lastMove"]["notation"] for frame in frames[1:]] == written
        assert bool(frames[1]["events"]) == detailed


def test_legal_moves_say_which_of_them_would_claim_a_draw(server):
    match, players = start_match(server, "chess")
    play_moves(match, players, "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1")
    moves = players[1].get(f"matches/{match['id']}/legalMoves")["moves"]
    assert [move["text"] for move in moves if move["claimsDraw"]] == ["f6g8"]
    drawn = players[1].act(match, "claimDraw", move={"text": "f6g8"})
    assert drawn["outcome"]["reason"] == "END_REASON_THREEFOLD_REPETITION"
    assert players[0].events(match)[-2]["moved"]["notation"] == "Ng8"


def test_a_takeback_brings_back_the_notation_before_it_and_drops_its_frames():
    sitting = Sitting()
    sitting.move("e4", "d5", "Bb5+", "c6")
    sitting.do(offers.propose, 1, OFFER_KIND_TAKEBACK)
    sitting.do(offers.answer, 0, "1", accept=True)
    assert sitting.view()["lastMove"]["notation"] == "Bb5+"
    assert [frame.last_move.notation for frame in frames_of(sitting)] == ["", "e4", "d5", "Bb5+"]


def test_marks_that_the_last_release_has_moved_past_are_not_believed():
    sitting = Sitting()
    sitting.move("Nf3")
    stale = MatchRecord.FromString(sitting.snapshot.value()[STAMP_SIZE:])
    sitting.move("e5")
    kept = MatchRecord(last_marks=stale.last_marks, marked_turn=stale.marked_turn)
    sitting.match = read_snapshot(sitting.snapshot.value() + kept.SerializeToString()).match
    assert sitting.view()["lastMove"]["notation"] == "e5"


@pytest.mark.parametrize("game", ["backgammon", "dominoes"])
def test_a_log_of_the_last_release_is_completed_to_the_same_bytes(request, game):
    def as_released(event):
        kind = event.kind
        if isinstance(kind, Moved):
            kind = kind._replace(marks=None)
        elif isinstance(kind, RoundEnded):
            kind = dataclasses.replace(kind, table=b"")
        return dataclasses.replace(event, kind=kind)

    sitting = request.getfixturevalue(game)
    stored = [*map(encode_event, sitting.log)]
    start = Sitting(game, **SETTINGS[game])
    whole, later = ([*map(as_released, sitting.log)] for _ in range(2))
    assert [*map(encode_event, whole)] != stored
    complete_log(sitting.match, whole)
    complete_after(start.match, later[start.match.version :])
    assert [*map(encode_event, whole)] == [*map(encode_event, later)] == stored


def test_several_bots_have_names_of_their_own():
    def names(occupants):
        sitting = Sitting("dominoes", occupants=occupants, seatCount=len(occupants))
        return sitting.match, [seat.display_name for seat in sitting.match.seats]

    ada = seating.Occupant("p", "Ada")
    assert names([ada, seating.bot(2)])[1] == ["Ada", "Bot (level 2)"]
    match, first = names([seating.bot(1), ada, seating.bot(1), seating.bot(3)])
    assert first == ["Bot A (level 1)", "Ada", "Bot B (level 1)", "Bot C (level 3)"]
    assert names(seating.rematch_occupants(match))[1] == [*first[1:], first[0]]


def test_a_seat_says_why_it_is_out_also_if_the_last_release_stored_it():
    reasons = [EndReason.RESIGNATION, EndReason.TIMEOUT, EndReason.ABANDONED]
    sitting, shown = Sitting("dominoes", seatCount=4), []
    for seat, reason in enumerate(reasons):
        sitting.do(play.forfeit, seat, reason)
        shown = [each.get("outReason") for each in sitting.view()["seats"]]
        assert shown[seat] == f"END_REASON_{reason.name}"
    assert shown[3] is None
    chess = Sitting()
    chess.do(play.forfeit, 1, EndReason.TIMEOUT)
    for each in (sitting, chess):
        value = each.snapshot.value()
        record = MatchRecord.FromString(value[STAMP_SIZE:])
        for seat in record.seats:
            seat.ClearField("out_reason")
        released = read_snapshot(value[:STAMP_SIZE] + record.SerializeToString())
        assert released.match.seats == each.match.seats


@pytest.mark.parametrize(("seat", "why"), [(0, "END_REASON_INSUFFICIENT_MATERIAL"), (1, None)])
def test_a_flag_fall_says_why_it_is_a_draw(seat, why):
    sitting = Sitting(position="4k3/8/8/8/8/8/8/R3K3 w")
    sitting.do(play.forfeit, seat, EndReason.TIMEOUT)
    view = sitting.view()
    assert view["outcome"].get("drawReason") == why
    assert view["seats"][seat]["outReason"] == "END_REASON_TIMEOUT"


@pytest.mark.parametrize(
    ("control", "free"), [(MINUTE, 4), ({"perMove": "60s"}, 4), (MINUTE | {"delay": "2s"}, 6)]
)
def test_the_pause_after_a_round_is_not_charged_and_then_ends(control, free):
    sitting = after_a_round(**control)
    assert running_clock(sitting) == {"remaining": "60s", "running": True, "delay": f"{free}s"}
    sitting.wait(free + 1)
    assert running_clock(sitting)["remaining"] == "59s"
    sitting.wait(58.9)
    assert not sitting.ending()
    sitting.wait(0.1)
    assert sitting.ending()[0] == "TIMEOUT"


def test_a_quick_move_passes_on_the_rest_of_the_pause_and_gains_no_time():
    sitting = after_a_round(**MINUTE)
    sitting.wait(1)
    sitting.send(sitting.view()["legalMoves"][0], round_trip=100, think_time=900)
    assert (sitting.clocks(), running_clock(sitting)["delay"]) == ([60, 60], "3s")
    sitting.wait(5)
    assert running_clock(sitting) == {"remaining": "58s", "running": True}


def test_a_round_of_dominoes_ends_with_its_chain_and_hands_but_nothing_hidden(dominoes):
    log = event_views("dominoes", dominoes.log, 0, -1)
    ends = [event for event in log if event.HasField("round_ended")]
    assert len(ends) > 1
    since = 0
    for event in ends:
        ended, table = event.round_ended, event.round_ended.state.dominoes
        laid = sum(each.HasField("moved") for each in log[since : event.version])
        since = event.version
        assert (len(table.chain) - 1, table.round, table.hand[:]) == (laid, ended.round, [])
        assert [seat.score for seat in table.seats] == ended.scores
        assert (table.previous_round.winner, table.HasField("seat_to_play")) == (event.seat, False)
        assert not any(seat.shown for seat in table.seats)
    for viewer in (-2, 0):
        seen = event_views("dominoes", dominoes.log, 0, viewer)[ends[0].version - 1].round_ended
        own = [f"{tile.high}-{tile.low}" for tile in seen.state.dominoes.hand]
        assert own == (seen.hands[0].tiles if viewer == 0 else [])
        assert viewer == 0 or seen.position == ends[0].round_ended.position


def test_detailed_frames_of_backgammon_are_a_true_account(backgammon):
    frames = frames_of(backgammon)
    told = [event.version for frame in frames for event in frame.events]
    log = event_views("backgammon", backgammon.log, 0, -1)
    play_events = [e.version for e in log if e.WhichOneof("kind") != "seat_changed"]
    assert told == play_events[: len(told)]
    assert len(play_events) - len(told) <= 2  # a roll that is still to be played
    assert {"passed", "round_ended", "round_started"} <= {kinds(frame)[-1] for frame in frames[1:]}
    for before, frame in pairwise(frames):
        table, last = frame.state.backgammon, kinds(frame)[-1]
        rolled = [die for event in frame.events for die in event.rolled.dice]
        if last == "round_started":
            assert (table.round, table.off) == (before.state.backgammon.round + 1, [0, 0])
            continue
        assert frame.dice == (rolled or before.state.backgammon.dice)
        if last == "passed":
            assert (table.turn_seat, table.points) == (frame.seat, before.state.backgammon.points)
        else:
            assert frame.last_move.notation.startswith("{}{}: ".format(*frame.dice))
            assert not table.dice
            assert (table.off[frame.seat] == 15) == (last == "round_ended")


def test_detailed_frames_of_dominoes_show_each_draw_and_only_the_viewers_tiles(dominoes):
    frames = frames_of(dominoes, viewer=1)
    assert {"passed", "drew_tile", "round_ended"} <= {kinds(frame)[-1] for frame in frames}
    for before, frame in pairwise(frames):
        was, now = before.state.dominoes, frame.state.dominoes
        if "round_started" not in kinds(frame):
            change = kinds(frame).count("drew_tile") - kinds(frame).count("moved")
            pairs = zip(was.seats, now.seats, strict=True)
            changes = [new.tile_count - old.tile_count for old, new in pairs]
            assert changes == [change * (seat == frame.seat) for seat in range(3)]
            assert now.round == was.round
        assert len(now.hand) == now.seats[1].tile_count
        assert all(event.seat == 1 or not event.drew_tile.tile for event in frame.events)


def test_plain_frames_are_still_one_for_each_move(backgammon):
    frames = frames_of(backgammon, detailed=False)
    assert frames[-1].position == backgammon.view()["position"]
    assert not any(frame.events or frame.dice for frame in frames)
    assert len(frames) == 1 + sum(
        isinstance(event.kind, Moved) or bool(event.automatic_move) for event in backgammon.log
    )
