import csv
import io
import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from boardhall_server.features.tournaments.export.spreadsheet import as_text
from boardhall_server.games.registry import GAMES
from tests.api import guest, play_out, refused
from tests.server.features.apps.tenants import Tenant, from_now, reason_of
from tests.server.features.tournaments.events import FORMAT, Event, users
from tests.server.features.tournaments.paper import passes_both_checkers
from tests.server.features.webhooks.receiver import Receiver
from tests.servers import eventually


@pytest.fixture(scope="module")
def club(server):
    return Tenant(server, "--player-tournaments", "on")


def first(messages, condition):
    return next(message for message in messages if condition(message))


def test_a_swiss_runs_to_its_end_and_is_exported(club, tmp_path):
    event = Event(club, game="chess", rounds=2, roundBreak="0s", timeControl={"initial": "300s"})
    names = ["Åse Ødegård", "=SUM(A1)", "Борис", "Di", "Ed"]
    for rating, name in zip(range(2000, 0, -100), names, strict=False):
        event.act("join", playerId=club.user(name=name).id, rating=rating)
    started = event.act("start")
    assert (started["status"], started["playerCount"]) == ("TOURNAMENT_STATUS_RUNNING", 5)
    match = club.match(event.decide_round(1)[0])
    assert (match["tournamentId"], match["round"]) == (event.id, 1)
    assert match["allowedOffers"] == {"draw": True, "takeback": False, "rematch": False}
    assert [seat["player"]["displayName"] for seat in match["seats"]] == [names[0], names[2]]
    event.decide_round(2, ranks=[1, 1])
    ended = event.finished()
    assert ended["endReason"] == "TOURNAMENT_END_COMPLETED"
    standings = event.rows("standings", withResults=True, pageSize=2)
    assert standings == event.rows("standings", withResults=True)
    assert ended["winners"] == [row["player"] for row in standings if row["rank"] == 1]
    assert sum(row["points"] for row in standings) == 6
    assert all(len(row["results"]) == 2 and len(row["tiebreaks"]) == 5 for row in standings)
    pairings = event.rows("pairings", pageSize=2)
    assert [(each["round"], each["board"]) for each in pairings] == [
        (r, b) for r in (1, 2) for b in (1, 2, 3)
    ]

    assert passes_both_checkers(trf := event.export("trf"), tmp_path)
    assert "Ase Odegard" in trf
    sheet = {row["seed"]: row for row in csv.DictReader(io.StringIO(event.export("csv")))}
    assert (sheet["2"]["name"], sheet["1"]["round_1"], sheet["5"]["round_1"]) == (
        "'=SUM(A1)",
        "W3",
        "B",
    )
    assert json.loads(event.export("json"))["pairings"] == pairings
    games = event.export("pgn")
    assert games.count('[Event "Club night"]') == 4
    assert [line[8] for line in games.splitlines() if line.startswith("[Round ")] == [*"1122"]
    with refused("INVALID_FIELD", "json, csv, trf, pgn"):
        event.export("pdn")
    onlooker = club.user()
    assert len(onlooker.get("matches", tournamentId=event.id)["matches"]) == 4
    assert onlooker.get("matches", tournamentId=event.id, playerId="me")["matches"] == []
    assert event.export("pgn", onlooker) == games
    assert all(row["player"]["externalId"] for row in standings)
    assert "user-" not in event.export("json", onlooker) + event.export("csv", onlooker)


@pytest.mark.parametrize(
    ("text", "safe"),
    [("+1", "'+1"), (" @x", "' @x"), ("a;=1", "a;'=1"), ("\t-1", "'\t'-1"), ("A-B=c", "A-B=c")],
)
def test_text_stays_text_in_a_spreadsheet(text, safe):
    assert as_text(text) == safe


@pytest.mark.parametrize("game", GAMES)
def test_every_game_has_tournaments(club, game):
    event = Event(club, "ROUND_ROBIN", game, users(club, "Ada Bo"))
    event.act("start")
    event.decide_round(1, ranks=[2, 1])
    event.finished()
    assert event.table() == [(1, "Bo", 1), (2, "Ada", 0)]


def test_dominoes_are_played_at_short_tables_too(club):
    event = Event(club, "SWISS", "dominoes", users(club, "A B C D E F G"), seatCount=4, rounds=1)
    event.act("start")
    for match, ranks in zip(event.matches_of_round(1), ([1, 2, 3, 4], [1, 2, 3]), strict=True):
        club.act(match, "adjudicate", ranks=ranks)
    event.finished()
    assert [points for _, _, points in event.table()] == [3, 3, 2, 1.5, 1, 0, 0]


def test_a_player_is_taken_to_the_board_from_another_replica(club, other_server):
    club.await_on(other_server)
    ada, bo = users(club, "Ada Bo")
    event = Event(ada, "KNOCKOUT", players=[ada, bo])
    far = bo.via(other_server)
    with far.stream(f"{event.path}:watch") as updates, far.stream("players/me:watch") as news:
        assert next(updates)["tournament"]["yourStatus"] == "ENTRY_STATUS_ACTIVE"
        event.act("start")
        pairing = first(updates, lambda u: u.get("pairing", {}).get("currentMatchId"))["pairing"]
        match = next(news)["match"]
        assert (match["id"], match["tournamentId"]) == (pairing["currentMatchId"], event.id)
        with refused("ABORT_NOT_ALLOWED"):
            far.act(match, "abort")
        far.act(match, "resign")
        *_, last = updates
    assert last["tournament"]["winners"][0]["id"] == ada.id
    assert last["tournament"]["yourStatus"] == "ENTRY_STATUS_ELIMINATED"
    assert last["pairing"]["outcomes"] == ["PAIRING_OUTCOME_WIN", "PAIRING_OUTCOME_LOSS"]


def test_an_arena_pairs_those_who_have_its_stream_open(club):
    ada, bo, cy = users(club, "Ada Bo Cy")
    event = Event(club, "ARENA", players=[ada, bo, cy])
    event.act("start")
    with cy.stream(f"{event.path}:watch") as updates, ada.socket() as socket:
        assert "tournamentUpdate" in socket.call(id=1, watchTournament={"tournamentId": event.id})
        pairing = first(updates, lambda u: u.get("pairing", {}).get("currentMatchId"))["pairing"]
        by_id = {ada.id: ada, cy.id: cy}
        seated = [by_id[player["id"]] for player in pairing["players"]]
        play_out(ada.match({"id": pairing["currentMatchId"]}), seated)
        with bo.stream(f"{event.path}:watch") as his:
            assert first(his, lambda update: "pairing" in update)["pairing"]["board"] == 2
    assert sum(points for _, _, points in event.table()) == 2


def test_no_shows_forfeit_until_too_few_players_are_left(club):
    event = Event(
        club, players=users(club, "A B"), rounds=5, roundBreak="0s", firstMoveTimeout="0.1s"
    )
    event.act("start")
    ended = event.finished()
    assert (ended["round"], ended["endReason"]) == (2, "TOURNAMENT_END_TOO_FEW_PLAYERS")
    assert ended["winners"] == []
    for row in event.rows("standings", withResults=True):
        assert row["status"] == "ENTRY_STATUS_WITHDRAWN"
        assert {each["outcome"] for each in row["results"]} == {"PAIRING_OUTCOME_FORFEIT_LOSS"}


def test_a_player_who_gets_a_match_leaves_the_queue(club):
    ada, bo = users(club, "Ada Bo")
    event, ticket = Event(club, players=[ada, bo]), ada.post("tickets", game="chess", ttl="600s")
    event.act("start")
    event.matches_of_round(1)
    assert ada.get(f"tickets/{ticket['id']}")["status"] == "TICKET_STATUS_WITHDRAWN"


def test_only_the_key_renames_a_tournament(club):
    event = Event(ada := club.user(), name="Rude")
    for caller, name, reason in [
        (ada, "Ruder", "APP_KEY_REQUIRED"),
        (club, "", "INVALID_FIELD"),
        (club, "Cup\n001", "INVALID_FIELD"),
        (club, " Cup ", "OK"),
    ]:
        assert reason_of(caller.request, "PATCH", event.path, json={"name": name}) == reason
    assert event.get()["name"] == "Cup"


def test_manual_rounds_wait_for_the_organiser(club):
    ada, *others = users(club, "Ada Bo Cy")
    event = Event(club, players=[ada], manualRounds=True, rounds=3)
    assert reason_of(event.act, "start") == "TOO_FEW_PLAYERS"
    for player in others:
        event.act("join", player)
    assert reason_of(event.act, "start", ada) == "NOT_THE_ORGANISER"
    event.act("start", requestId="go")
    event.matches_of_round(1)
    assert reason_of(event.act, "start") == "ROUND_UNDER_WAY"
    event.act("requestBye", ada)
    event.decide_round(1)
    assert "nextRoundTime" not in event.until(unfinishedCount=0)
    assert event.act("start", requestId="go")["round"] == 1
    event.act("start")
    event.until(round=2)
    [bye] = event.rows("pairings", ada, round=2, playerId="me")
    assert (bye["outcomes"], bye["points"]) == (["PAIRING_OUTCOME_HALF_BYE"], [0.5])
    assert event.act("cancel")["endReason"] == "TOURNAMENT_END_CANCELLED"
    assert reason_of(event.act, "join", ada) == "TOURNAMENT_OVER"


def test_banned_and_deleted_players_are_withdrawn_and_names_follow_their_players(club):
    ada, bo, cy, di = users(club, "Ada Bo Cy Di")
    event, own = Event(club, "ROUND_ROBIN", players=[ada, bo, cy, di]), Event(bo)
    event.act("start")
    assert reason_of(event.act, "join", club.user()) == "ENTRY_REFUSED"
    club.post(f"players/{bo.id}:ban")
    club.request("DELETE", f"players/{cy.id}")
    di.request("PATCH", "players/me", json={"displayName": "Diana"})
    rows = {row["player"]["displayName"]: row["status"][13:] for row in event.rows("standings")}
    assert rows == {
        "Ada": "ACTIVE",
        "Bo": "REMOVED",
        "Deleted player": "REMOVED",
        "Diana": "ACTIVE",
    }
    assert own.get(caller=club)["status"] == "TOURNAMENT_STATUS_CANCELLED"
    assert reason_of(event.act, "join", playerId=bo.id) == "PLAYER_BANNED"
    [exported] = ada.get("players/me:export")["tournaments"]
    assert (exported["tournament"]["id"], exported["standing"]["seed"]) == (event.id, 1)


def test_a_void_match_scores_nothing_and_a_late_overrule_changes_the_winner(club):
    event = Event(club, "ROUND_ROBIN", players=users(club, "Ada Bo"))
    event.act("start")
    [match] = event.decide_round(1)
    event.finished()
    club.act(match, "overrule", void=True)
    event.until(winners=[])
    club.act(match, "overrule", ranks=[2, 1])
    [winner] = eventually(lambda: event.get()["winners"])
    assert (winner["displayName"], event.table()) == ("Bo", [(1, "Bo", 1), (2, "Ada", 0)])


def test_a_guest_is_kept_out_of_a_rated_event_if_the_app_says_so(server):
    key = Tenant(server, "--guests", "on", "--rated-guests", "off")
    visitor = guest(server, app=key.app)
    Event(key, players=[visitor])
    assert reason_of(Event(key, rated=True).act, "join", visitor) == "RATED_GUESTS_DISABLED"


def test_entries_before_the_start(club):
    ada, bo, cy = users(club, "Ada Bo Cy")
    event = Event(club, players=[ada, bo], maxPlayers=2)
    assert event.act("join", ada, requestId="once")["playerCount"] == 2
    with refused("TOURNAMENT_FULL", "2 players"):
        event.act("join", cy)
    assert reason_of(event.act, "withdraw", cy) == "NOT_ENTERED"
    event.act("withdraw", ada)
    assert event.act("join", ada, requestId="once")["playerCount"] == 1
    assert ada.get("tournaments", playerId="me")["tournaments"] == []
    event.act("join", externalId="newcomer", rating=2400)
    assert [row["rating"] for row in event.rows("standings")] == [2400, 1500]
    assert event.rows("standings", bo, playerId="me")[0]["rank"] == 2
    event.act("withdraw", playerId=bo.id)
    with refused("ENTRY_REFUSED", "removed you"):
        event.act("join", bo)
    for body in ({"rating": 3000}, {"playerId": ada.id}, {"externalId": "x"}):
        assert reason_of(event.act, "join", cy, **body) == "APP_KEY_REQUIRED"


def test_joins_on_two_replicas_never_overfill_it(club, other_server):
    club.await_on(other_server)
    event, keys = Event(club, maxPlayers=7), [club, club.via(other_server)]
    with ThreadPoolExecutor(6) as pool:
        joins = pool.map(
            lambda n: reason_of(event.act, "join", keys[n % 2], externalId=f"j{n}"), range(12)
        )
    assert sorted(joins) == ["OK"] * 7 + ["TOURNAMENT_FULL"] * 5
    assert len(event.rows("standings")) == 7


def test_a_private_tournament_exists_only_for_those_who_are_invited(club):
    ada, bo = users(club, "Ada Bo")
    event = Event(ada, visibility="VISIBILITY_PRIVATE", metadata={"note": "secret"})
    assert event.id not in str(bo.get("tournaments"))
    assert reason_of(event.get, "", bo) == "TOURNAMENT_NOT_FOUND"
    assert reason_of(event.act, "join", bo, inviteCode="wrong") == "TOURNAMENT_NOT_FOUND"
    joined = event.act("join", bo, inviteCode=event.created["inviteCode"].lower())
    assert (joined["inviteCode"], joined["metadata"], joined["creator"]["id"]) == ("", {}, ada.id)
    for player in (ada, bo):
        assert [each["id"] for each in player.get("tournaments", playerId="me")["tournaments"]] == [
            event.id
        ]
    with refused("ENTRY_REFUSED", "inviteCode"):
        Event(ada, inviteOnly=True).act("join", bo)


def test_lists_are_filtered_and_paged_and_a_create_acts_once(server):
    key = Tenant(server)
    ids = [
        Event(key, kind, game).id for kind in ("SWISS", "ARENA") for game in ("chess", "draughts")
    ]
    named = Event(key, externalId="cup", requestId="one", startTime=(start := from_now(hours=1)))
    assert Event(key, externalId="cup", requestId="one", startTime=start).id == named.id
    assert reason_of(Event, key, externalId="cup") == "EXTERNAL_ID_TAKEN"
    named.act("cancel")

    def listed(**query):
        found, token = [], None
        while token != "":
            page = key.get("tournaments", pageSize=2, pageToken=token or "", **query)
            found, token = (
                found + [each["id"] for each in page["tournaments"]],
                page["nextPageToken"],
            )
        return found

    assert listed() == [named.id, *ids[::-1]]
    assert listed(game="chess", format=FORMAT + "ARENA") == [ids[2]]
    assert listed(status="TOURNAMENT_STATUS_CANCELLED") == listed(externalId="cup") == [named.id]
    assert Event(key, requestId="two").id == Event(key, requestId="two").id
    assert reason_of(Event, key, "ARENA", requestId="two") == "REQUEST_ID_REUSED"
    with refused("APP_KEY_REQUIRED", "players cannot create"):
        Event(key.user())
    assert Event(guest(server)).created["maxPlayers"] == 128


def test_a_player_runs_three_tournaments_at_a_time(club):
    ada = club.user()
    with ThreadPoolExecutor(5) as pool:
        made = [*pool.map(lambda _: reason_of(Event, ada), range(5))].count("OK")
    assert made <= 3
    for _ in range(3 - made):
        Event(ada)
    assert reason_of(Event, ada) == "TOO_MANY_TOURNAMENTS"
    ada.post(f"tournaments/{ada.get('tournaments', playerId='me')['tournaments'][0]['id']}:cancel")
    Event(ada)


@pytest.mark.parametrize(
    ("kind", "settings", "saying"),
    [
        ("SWISS", {"name": " "}, "name: it is required"),
        ("SWISS", {"name": "Cup\n001"}, "name: it cannot hold a control"),
        ("UNSPECIFIED", {}, "format: give one of"),
        ("SWISS", {"maxPlayers": 1001}, "from 2 to 1000"),
        ("ARENA", {"maxPlayers": 10_001}, "from 2 to 10000"),
        ("ARENA", {"rounds": 3}, "rounds: an arena does not have"),
        ("SWISS", {"matchesPerPairing": 2}, "in a Swiss it must be 1"),
        ("SWISS", {"manualRounds": True, "roundBreak": "1s"}, "not both"),
        ("KNOCKOUT", {"game": "dominoes", "seatCount": 4}, "only a Swiss"),
        ("ROUND_ROBIN", {"tiebreaks": ["TIEBREAK_BUCHHOLZ"]}, "takes TIEBREAK_DIRECT"),
        ("SWISS", {"allowedOffers": {"rematch": True}}, "no takebacks or rematches"),
        ("SWISS", {"game": "dominoes", "position": "x"}, "every tile"),
        ("SWISS", {"startTime": "2999-01-01T00:00:00Z"}, "within 366 days"),
    ],
)
def test_bad_settings_are_named(club, kind, settings, saying):
    with refused("INVALID_FIELD", saying):
        Event(club, kind, **settings)


@pytest.mark.parametrize(
    "settings", [{"maxPlayers": 129}, {"rounds": 16}, {"firstMoveTimeout": "1s"}]
)
def test_a_players_tournament_has_lower_limits(club, settings):
    Event(club, **settings)
    with refused("INVALID_FIELD", *settings):
        Event(club.user(), **settings)


def test_the_app_hears_of_rounds_and_the_end_and_limits_stop_no_match(start_server):
    server = start_server(private_webhooks="on", rate_limits="on", match_limit="1/3600s")
    types = "--webhook-type tournament.round_started --webhook-type tournament.finished"
    with Receiver() as receiver:
        key = Tenant(
            server, "--player-tournaments", "on", "--webhook-url", receiver.url, *types.split()
        )
        ada, bo = users(key, "Ada Bo")
        event = Event(ada, "KNOCKOUT", players=[ada, bo], matchesPerPairing=3)
        assert reason_of(ada.post, "matches", game="chess") == "RATE_LIMITED"
        event.act("start")
        for count in (1, 2):
            eventually(lambda count=count: len(event.rows("pairings")[0]["matchIds"]) == count)
            bo.act(event.matches_of_round(1)[0], "resign")
        eventually(lambda: len(receiver.accepted()) == 2)
    sent = {each["type"]: each["tournament"] for each in receiver.accepted().values()}
    assert sent["tournament.round_started"]["round"] == 1
    assert sent["tournament.finished"]["winners"] == [ada.session["player"]]
