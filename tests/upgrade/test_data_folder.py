"""This code opens a data folder that the release wrote. The client is always the release's SDK."""

import contextlib
from random import Random

import pytest
import redis

from boardhall.v1.match_pb2 import MATCH_STATUS_ACTIVE, MatchStatus
from boardhall.v1.outcome_pb2 import END_REASON_AGREEMENT, END_REASON_NO_SHOW
from boardhall_server.features.matches.store.record_pb2 import MatchRecord
from boardhall_server.features.matches.store.snapshot import next_snapshot, read_snapshot
from boardhall_server.storage.stamps import parse_document
from tests.api import RefusedError, refused
from tests.server.features.webhooks.receiver import Receiver
from tests.server.storage.sample import holds
from tests.servers import eventually
from tests.upgrade.data_folder import Upgrade
from tests.upgrade.shown import differences, rough_differences
from tests.upgrade.studio import VARIANTS, is_rated, waits_for_a_player


@pytest.fixture(scope="module")
def upgrade(tmp_path_factory, sdk):
    with contextlib.ExitStack() as stack:
        receiver = stack.enter_context(Receiver())
        yield Upgrade(stack, tmp_path_factory.mktemp("upgrade"), sdk, receiver)


def named(upgrade, beginning):
    """The matches whose names begin so, as they are now."""
    names = [name for name in upgrade.matches if name.startswith(beginning)]
    assert names
    return {name: upgrade.studio.app.get_match(upgrade.matches[name].id) for name in names}


def act_on_both(upgrade, match, seat, method, *arguments, **keywords):
    """The answer or refusal must be that of the release, which serves a copy of the same folder."""

    def answer(studio):
        try:
            return studio.act(match, seat, method, *arguments, **keywords)
        except RefusedError as refusal:
            return refusal.reason

    ours, theirs = answer(upgrade.studio), answer(upgrade.not_upgraded)
    assert not unplanned(upgrade, match, ours, theirs), (match.game, method, arguments)
    return match if isinstance(ours, str) else ours


def unplanned(upgrade, match, ours, theirs):
    """The differences, less a planned one: the release keeps increments after a takeback."""
    found = rough_differences(ours, theirs)
    if found and match.time_control.HasField("increment"):
        events = upgrade.studio.seated(match, 0).list_events(match.id)
        if any(event.HasField("taken_back") for event in events):
            times = ("/remaining", "/deadlineTime")
            return {path: values for path, values in found.items() if not path.endswith(times)}
    return found


def any_call(match, random):
    """A seat and a call that is not a plain move. The rules refuse many of them."""
    calls = [
        ("make_offer", "OFFER_KIND_DRAW", {}),
        ("make_offer", "OFFER_KIND_TAKEBACK", {}),
        ("make_offer", "OFFER_KIND_REMATCH", {}),
        ("make_move", match.last_move.text or "a1", {"entropy": "again"}),
        ("make_move", "e4", {"expected_turn": match.turn + 1}),
        ("claim_draw", {}),
        ("update_seat", {"auto_roll": True}),
        ("leave_match", {}),
    ]
    for offer in match.offers:
        calls += [("answer_offer", offer.id, {"accept": accept}) for accept in (True, False)] * 4
    method, *arguments, keywords = random.choice(calls)
    return random.randrange(len(match.seats)), method, arguments, keywords


def test_doctor_can_read_every_record(upgrade):
    report = upgrade.server.run("doctor")
    assert (report.returncode, "can be read" in report.stdout) == (0, True), report.stdout
    assert "warning  records" not in report.stdout


def test_every_game_has_matches_in_every_state(upgrade):
    matches = [read["app"]["match"] for read in upgrade.before["matches"].values()]
    stored = {(m.game, MatchStatus.Name(m.status), m.HasField("time_control")) for m in matches}
    assert stored >= {
        (game, f"MATCH_STATUS_{status}", timed)
        for game in VARIANTS
        for status in ("WAITING", "ACTIVE", "FINISHED")
        for timed in (True, False)
    }


def test_each_match_has_the_same_view_events_frames_and_exports(upgrade):
    assert not differences(upgrade.after["matches"], upgrade.before["matches"])


def test_a_stored_match_keeps_every_field_when_it_is_read_and_written(upgrade):
    [socket] = upgrade.not_upgraded.server.folder.rglob("*.sock")
    with redis.Redis(unix_socket_path=str(socket)) as store:
        values = [store.get(key) for key in store.keys("*:match:*")]
    assert len(values) >= len(upgrade.matches)
    for value in values:
        written = next_snapshot(None, read_snapshot(value).match).value()
        record = parse_document(MatchRecord, written)
        for seat in record.seats:
            seat.ClearField("out_reason")  # worked out on reading
        assert record == parse_document(MatchRecord, value)


@pytest.mark.parametrize(
    "part", ["lists", "profiles", "leaderboards", "tickets", "listed tickets", "deliveries"]
)
def test_all_else_reads_as_it_did(upgrade, part):
    before = upgrade.before[part]
    assert before
    assert all(before.values() if isinstance(before, dict) else before)
    assert not differences(upgrade.after[part], before)


def test_apps_keep_their_settings_and_both_keys_of_a_rotation(upgrade, sdk):
    kept = {"30d": "forever", "90d": "90d"}
    expected = [app | {"retention": kept[app["retention"]]} for app in upgrade.before["apps"]]
    assert holds(upgrade.after["apps"], expected), upgrade.after["apps"]
    ada = upgrade.studio.ids[0]
    for key in (upgrade.app["key"], upgrade.newer_key):
        assert sdk.client(upgrade.server, token=key).issue_session("id of Ada").player.id == ada


def test_a_deadline_moves_by_no_more_than_the_time_that_has_passed(upgrade):
    for name, read in upgrade.before["matches"].items():
        before, after = read["app"]["match"], upgrade.after["matches"][name]["app"]["match"]
        passed = after.server_time.ToMilliseconds() - before.server_time.ToMilliseconds()
        moved = after.deadline_time.ToMilliseconds() - before.deadline_time.ToMilliseconds()
        assert 0 <= moved <= passed, name


def test_sessions_go_on_unless_they_were_revoked_or_banned(upgrade, sdk):
    def resume(session):
        return sdk.client(upgrade.server, refresh_token=session.refresh_token).get_player()

    ada = upgrade.studio.sessions[0]
    assert resume(ada).id == ada.player.id
    with refused("TOKEN_INVALID"):
        resume(upgrade.signed_out)
    with refused("PLAYER_BANNED"):
        resume(upgrade.banned)
    with refused("PLAYER_BANNED"):
        sdk.client(upgrade.server, token=upgrade.banned.access_token).get_player()


def test_a_request_that_the_release_served_does_not_act_again(upgrade):
    studio = upgrade.studio
    matches = {match.id: match for match in studio.app.list_matches()}
    for client, method, arguments, keywords, match_id in upgrade.requests:
        answer = getattr(client, method)(*arguments, **keywords)
        assert (answer.id, answer.version) == (match_id, matches[match_id].version), method
    assert len(studio.app.list_matches()) == len(matches)

    client, _, (match_id, _), keywords, _ = next(r for r in upgrade.requests if r[1] == "make_move")
    with refused("REQUEST_ID_REUSED"):
        client.make_move(match_id, "another move", **keywords)


def test_a_stream_resumes_from_a_token_that_the_release_gave(upgrade):
    app, seen = upgrade.studio.app, upgrade.last_seen
    watch = app.watch_match(seen.match.id, resume_token=seen.resume_token)
    updates = watch.until(lambda update: update.HasField("match"))
    watch.close()
    missed = app.list_events(seen.match.id, after_version=seen.match.version)
    assert [event.moved.text for event in missed[:2]] == ["e2e4", "e7e5"]
    assert [event for update in updates for event in update.events] == missed
    assert not any(update.reset for update in updates)


def test_active_matches_play_on_to_the_end_just_as_they_would_on_the_release(upgrade):
    random, studios = Random(2), (upgrade.studio, upgrade.not_upgraded)
    for name, match in named(upgrade, "active").items():
        for offer in match.offers:
            match = act_on_both(upgrade, match, 1, "answer_offer", offer.id, accept=True)
        assert (match.outcome.reason == END_REASON_AGREEMENT) == ("a draw on offer" in name)
        for is_move in (False, True, False, True, True):
            if match.status != MATCH_STATUS_ACTIVE:
                break
            if is_move:
                seat, move = upgrade.studio.choose(match, random)
                before = match.turn
                match = act_on_both(upgrade, match, seat, "make_move", move, entropy=move)
                assert match.turn > before, name
            else:
                seat, method, arguments, keywords = any_call(match, random)
                match = act_on_both(upgrade, match, seat, method, *arguments, **keywords)
        for _ in match.seats[1:]:
            if match.status == MATCH_STATUS_ACTIVE:
                match = act_on_both(upgrade, match, match.active_seats[0], "resign")
        assert match.HasField("outcome"), name

        ours, theirs = (
            [
                studio.once(match, lambda now: is_rated(now) == now.rated),
                studio.seated(match, 0).list_events(match.id),
                studio.seated(match, 1).list_frames(match.id),
            ]
            for studio in studios
        )
        assert not unplanned(upgrade, match, ours, theirs), name
    for game in VARIANTS:
        ours, theirs = (studio.app.get_leaderboard(game) for studio in studios)
        assert ours == theirs != upgrade.before["leaderboards"][game]


def test_a_waiting_match_starts_when_its_last_seat_is_taken(upgrade):
    studio = upgrade.studio
    _, bjorn, chen, _ = studio.players.values()
    for name, match in named(upgrade, "waiting").items():
        if name == "waiting for an invited player":
            started = bjorn.join_match(match.id)
        elif name != "waiting for its time":
            started = chen.join_match(invite_code=upgrade.matches[name].invite_code)
        else:
            continue
        assert (started.id, started.fairness) == (match.id, match.fairness)
        assert studio.play(started, Random(3), 2).turn == 2, name


def test_bots_go_on_answering(upgrade):
    studio, random = upgrade.studio, Random(4)
    for name, match in named(upgrade, "bot").items():
        while waits_for_a_player(match):
            match = studio.play(match, random, 1)
        assert studio.once(match, waits_for_a_player).turn > match.turn, name


def test_a_rematch_that_was_on_offer_can_be_accepted(upgrade):
    studio = upgrade.studio
    [match] = named(upgrade, "ended with a rematch on offer").values()
    studio.act(match, 1, "answer_offer", match.offers[0].id, accept=True)
    rematch = studio.app.get_match(studio.once(match, lambda now: now.rematch_id).rematch_id)
    assert [seat.player for seat in rematch.seats] == [seat.player for seat in match.seats][::-1]


@pytest.mark.parametrize("game", VARIANTS)
def test_a_ticket_that_was_waiting_is_paired_with_a_new_one(upgrade, game):
    studio, waiting = upgrade.studio, upgrade.tickets[game]
    _, _, chen, dee = studio.players.values()
    match = dee.find_match(game, **upgrade.ticket_terms)
    assert {seat.player.id for seat in match.seats} == set(studio.ids[2:])
    assert eventually(lambda: chen.get_ticket(waiting.id).match_id) == match.id
    assert chen.create_ticket(game, request_id=game, **upgrade.ticket_terms).match_id == match.id


def test_jobs_that_the_release_scheduled_are_run(upgrade):
    guest = upgrade.guest
    assert (
        eventually(lambda: guest.get_match(upgrade.overdue.id).outcome.reason) == END_REASON_NO_SHOW
    )
    match_id = eventually(lambda: guest.get_ticket(upgrade.bot_ticket.id).match_id)
    assert any(seat.bot_level for seat in guest.get_match(match_id).seats)
    eventually(lambda: upgrade.due_webhook in upgrade.receiver.accepted())


def test_undelivered_webhooks_arrive_signed_and_with_the_same_body(upgrade):
    app, receiver = upgrade.hooked.app, upgrade.receiver
    undelivered = upgrade.before["deliveries"]
    assert len({each.type for each in undelivered}) == 4
    assert len({each.status for each in undelivered}) == 2
    for delivery in undelivered:
        app.retry_delivery(delivery.id)
    eventually(lambda: not app.list_deliveries())

    refused_bodies = {
        each.event["id"]: each.body for each in receiver.attempts if each.status != 200
    }
    arrived = [each for each in receiver.attempts if each.status == 200]
    bodies = {each.verified(upgrade.webhook_secret)["id"]: each.body for each in arrived}
    assert bodies.keys() == {upgrade.due_webhook, *(each.id for each in undelivered)}
    assert bodies == refused_bodies
