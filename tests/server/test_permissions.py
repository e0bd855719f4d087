"""Who may do what: every RPC of the descriptors, by every kind of caller, over every transport."""

import importlib
import itertools
import json
import pkgutil
import re
from functools import cached_property

import grpc
import jwt
import pytest
from google.api.annotations_pb2 import http
from google.protobuf import json_format, message_factory

from boardhall import v1
from boardhall.v1.play_service_pb2 import PlayRequest
from tests.api import Caller, grpc_channel, grpc_reason, guest
from tests.server.features.accounts.provider import Provider
from tests.server.features.apps.tenants import Operator, Tenant, reason_of, separate_server
from tests.server.features.webhooks.receiver import Receiver
from tests.server.transport import connect_calls

SECRET = "s" * 32
METHODS = {
    method.name: method
    for module in pkgutil.iter_modules(v1.__path__)
    if module.name.endswith("_pb2")
    for service in importlib.import_module(
        f"boardhall.v1.{module.name}"
    ).DESCRIPTOR.services_by_name.values()
    for method in service.methods
}
FRAME_FIELDS = {field.message_type: field.json_name for field in PlayRequest.DESCRIPTOR.fields}

# Each request is about the seat: its private match, its ticket, its profile. `expired` and
# `banned` are that same seat, so that nothing else stands in their way.
TABLE = """
                    none     seat    stranger  foreigner  key     foreign_key  expired  banned
CreateGuestSession  OK       OK      OK        OK         OK      OK           OK       OK
RefreshSession      OK       OK      OK        OK         OK      OK           OK       banned
RevokeSession       OK       OK      OK        OK         OK      OK           OK       OK
ExchangeSession     OK       OK      OK        OK         OK      OK           OK       OK
IssueSession        invalid  key     key       key        OK      OK           expired  banned
LinkSession         invalid  OK      OK        invalid    player  player       expired  banned
ListGames           OK       OK      OK        OK         OK      OK           OK       OK
Evaluate            OK       OK      OK        OK         OK      OK           OK       OK
Replay              OK       OK      OK        OK         OK      OK           OK       OK
CreateMatch         invalid  OK      OK        who        OK      who          expired  banned
JoinMatch           invalid  OK      hidden    hidden     player  player       expired  banned
GetMatch            invalid  OK      hidden    hidden     OK      hidden       expired  banned
ListMatches         invalid  OK      empty     empty      OK      empty        expired  banned
MakeMove            invalid  OK      hidden    hidden     seat    hidden       expired  banned
Resign              invalid  OK      hidden    hidden     seat    hidden       expired  banned
ClaimDraw           invalid  OK      hidden    hidden     seat    hidden       expired  banned
ClaimWin            invalid  early   hidden    hidden     seat    hidden       expired  banned
MakeOffer           invalid  OK      hidden    hidden     seat    hidden       expired  banned
AnswerOffer         invalid  OK      hidden    hidden     seat    hidden       expired  banned
UpdateSeat          invalid  OK      hidden    hidden     seat    hidden       expired  banned
LeaveMatch          invalid  OK      hidden    hidden     seat    hidden       expired  banned
AbortMatch          invalid  OK      hidden    hidden     OK      hidden       expired  banned
AdjudicateMatch     invalid  key     key       key        OK      hidden       expired  banned
OverruleMatch       invalid  key     key       key        OK      hidden       expired  banned
UpdateMatch         invalid  key     key       key        OK      hidden       expired  banned
AddTime             invalid  OK      hidden    hidden     OK      hidden       expired  banned
ListLegalMoves      invalid  OK      hidden    hidden     OK      hidden       expired  banned
ListEvents          invalid  OK      hidden    hidden     OK      hidden       expired  banned
ListFrames          invalid  OK      hidden    hidden     OK      hidden       expired  banned
WatchMatch          invalid  OK      hidden    hidden     OK      hidden       expired  banned
ExportMatch         invalid  OK      hidden    hidden     OK      hidden       expired  banned
CreateTicket        invalid  OK      OK        OK         player  player       expired  banned
ListTickets         invalid  OK      empty     empty      player  player       expired  banned
GetTicket           invalid  OK      ticket    ticket     player  player       expired  banned
CancelTicket        invalid  OK      ticket    ticket     player  player       expired  banned
WatchTicket         invalid  OK      ticket    ticket     player  player       expired  banned
GetPlayer           invalid  OK      OK        who        OK      who          expired  banned
ListPlayers         invalid  key     key       key        OK      empty        expired  banned
UpdatePlayer        invalid  OK      key       key        OK      who          expired  banned
DeletePlayer        invalid  OK      key       key        OK      who          expired  banned
WatchPlayer         invalid  OK      OK        OK         player  player       expired  banned
BanPlayer           invalid  key     key       key        OK      who          expired  banned
UnbanPlayer         invalid  key     key       key        OK      who          expired  banned
GetLeaderboard      invalid  OK      OK        who        OK      who          expired  banned
SetRating           invalid  key     key       key        OK      who          expired  banned
VoidWins            invalid  key     key       key        OK      who          expired  banned
StartSeason         invalid  key     key       key        OK      OK           expired  banned
ListSeasons         invalid  OK      OK        empty      OK      empty        expired  banned
DeleteSeason        invalid  key     key       key        OK      season       expired  banned
GetPlayerStats      invalid  OK      OK        who        OK      who          expired  banned
ListRatingHistory   invalid  OK      OK        who        OK      who          expired  banned
ExportMatches       invalid  OK      empty     empty      OK      empty        expired  banned
ExportPlayer        invalid  OK      key       key        OK      who          expired  banned
CreateTournament    invalid  key     key       key        OK      OK           expired  banned
ListTournaments     invalid  OK      key       key        OK      empty        expired  banned
GetTournament       invalid  OK      event     event      OK      event        expired  banned
UpdateTournament    invalid  key     key       key        OK      event        expired  banned
JoinTournament      invalid  OK      key       event      OK      event        expired  banned
WithdrawFromTournament invalid OK    key       key        OK      who          expired  banned
RequestBye          invalid  OK      key       key        OK      who          expired  banned
StartTournament     invalid  host    event     event      OK      event        expired  banned
CancelTournament    invalid  host    event     event      OK      event        expired  banned
ListPairings        invalid  OK      event     event      OK      event        expired  banned
ListStandings       invalid  OK      event     event      OK      event        expired  banned
WatchTournament     invalid  OK      event     event      OK      event        expired  banned
ExportTournament    invalid  OK      event     event      OK      event        expired  banned
SendMessage         invalid  OK      hidden    hidden     player  player       expired  banned
ListMessages        invalid  OK      hidden    hidden     OK      hidden       expired  banned
DeleteMessage       invalid  key     key       key        OK      hidden       expired  banned
MutePlayer          invalid  key     key       key        OK      who          expired  banned
UnmutePlayer        invalid  key     key       key        OK      who          expired  banned
BlockPlayer         invalid  OK      OK        who        player  player       expired  banned
UnblockPlayer       invalid  OK      OK        OK         player  player       expired  banned
ListBlocked         invalid  OK      empty     empty      player  player       expired  banned
FollowPlayer        invalid  OK      OK        who        player  player       expired  banned
UnfollowPlayer      invalid  OK      OK        OK         player  player       expired  banned
ListFollowing       invalid  OK      empty     empty      player  player       expired  banned
CreateReport        invalid  OK      hidden    hidden     player  player       expired  banned
GetReport           invalid  key     key       key        OK      report       expired  banned
ListReports         invalid  key     key       key        OK      empty        expired  banned
ResolveReport       invalid  key     key       key        OK      report       expired  banned
ListDeliveries      invalid  key     key       key        OK      empty        expired  banned
RetryDelivery       invalid  key     key       key        OK      delivery     expired  banned
GetCaller           invalid  key     key       key        OK      OK           expired  banned
GetFigures          invalid  key     key       key        OK      OK           expired  banned
ListAuditLog        invalid  key     key       key        OK      OK           expired  banned
CreateApp           invalid  admin   admin     admin      admin   admin        expired  banned
ListApps            invalid  admin   admin     admin      admin   admin        expired  banned
GetApp              invalid  admin   admin     admin      admin   admin        expired  banned
UpdateApp           invalid  admin   admin     admin      admin   admin        expired  banned
RotateAppKey        invalid  admin   admin     admin      admin   admin        expired  banned
RotateWebhookSecret invalid  admin   admin     admin      admin   admin        expired  banned
DeleteApp           invalid  admin   admin     admin      admin   admin        expired  banned
Play                invalid  OK      OK        OK         OK      OK           expired  banned
"""
WORDS = {
    "TOKEN_INVALID": "invalid",
    "TOKEN_EXPIRED": "expired",
    "PLAYER_BANNED": "banned",
    "APP_KEY_REQUIRED": "key",
    "OPERATOR_KEY_REQUIRED": "admin",
    "PLAYER_REQUIRED": "player",
    "NOT_A_SEAT": "seat",
    "CLAIM_REFUSED": "early",
    "MATCH_NOT_FOUND": "hidden",
    "PLAYER_NOT_FOUND": "who",
    "TOURNAMENT_NOT_FOUND": "event",
    "NOT_THE_ORGANISER": "host",
    "TICKET_NOT_FOUND": "ticket",
    "SEASON_NOT_FOUND": "season",
    "DELIVERY_NOT_FOUND": "delivery",
    "REPORT_NOT_FOUND": "report",
}
CALLERS, *_LINES = (line.split() for line in TABLE.strip().splitlines())
ROWS = {name: dict(zip(CALLERS, cells, strict=True)) for name, *cells in _LINES}

# Two more kinds of caller. `acting` is an operator who names the seat's app, and `operator` is one
# who names none. Their columns follow from these rules.
OPERATORS = ["acting", "operator"]
CALLERS += OPERATORS
ABOUT_THE_DEPLOYMENT = {"GetCaller", "GetFigures", "ListAuditLog"}
for _name, _row in ROWS.items():
    _row["acting"] = "OK" if _row["key"] == "admin" else _row["key"]
    if _row["key"] == "admin" or _row["none"] == "OK" or _name in ABOUT_THE_DEPLOYMENT:
        _row["operator"] = "OK"
    else:
        _row["operator"] = "player" if _row["key"] == "player" else "key"


class World:
    def __init__(self, server, channel, provider, receiver):
        self.server, self.channel, self.provider = server, channel, provider
        hook = ("--webhook-url", receiver.url, "--webhook-type", "match.invitation")
        self.key = Tenant(server, "--guests", "on", *provider.flags, *hook)
        self.foreign_key = Tenant(server, "--guests", "on", *provider.flags[:3], "another-client")
        self.operator = Operator(server)
        self.spare_app = self.new_app()
        self.unused_seconds = itertools.count(100)
        Scene(self).invitation()
        [self.delivery] = self.key.get("deliveries")["deliveries"]

    def new_app(self):
        return {"appId": self.operator.post("admin/apps", name="spare")["app"]["id"]}


class Scene:
    """Fresh for every call, unless the last was refused, so that none depends on another."""

    def __init__(self, world, kind=""):
        self.world, self.kind = world, kind
        self.seat = guest(world.server, app=world.key.app)

    @cached_property
    def opponent(self):
        return guest(self.world.server, app=self.world.key.app)

    def match(self):
        """The seat is to move, and may claim a draw."""
        position = "8/8/8/4k3/8/8/4K3/R7 w - - 100 80"
        match = self.world.key.match_of(self.seat, self.opponent, game="chess", position=position)
        return {"matchId": match["id"]}

    def invitation(self):
        seats = [{"open": True}, {"playerId": self.seat.id}]
        return {"matchId": self.opponent.post("matches", game="chess", seats=seats)["id"]}

    def offer(self):
        named = self.match()
        offered = self.opponent.post(f"matches/{named['matchId']}:offer", kind="OFFER_KIND_DRAW")
        return named | {"offerId": offered["offers"][0]["id"]}

    def ticket(self):
        """In a queue of its own, so that it is still waiting."""
        clock = {"initial": f"{next(self.world.unused_seconds)}s"}
        return {"ticketId": self.seat.post("tickets", game="chess", timeControl=clock)["id"]}

    def tournament(self, kind="ARENA"):
        """A private one, which the seat has entered."""
        settings = {"format": f"TOURNAMENT_FORMAT_{kind}", "visibility": "VISIBILITY_PRIVATE"}
        made = self.world.key.post("tournaments", name="Cup", game="chess", **settings)
        self.world.key.post(f"tournaments/{made['id']}:join", **self.player())
        return {"tournamentId": made["id"]}

    def player(self):
        return {"playerId": self.seat.id}

    def timed_match(self):
        clock = {"initial": "600s"}
        return {
            "matchId": self.world.key.match_of(self.seat, self.opponent, timeControl=clock)["id"]
        }

    def ended_match(self):
        self.world.key.post(f"matches/{(named := self.match())['matchId']}:abort")
        return named

    def cheat(self):
        self.world.key.post(f"players/{self.opponent.id}:ban")
        return {"playerId": self.opponent.id}

    def message(self):
        sent = self.seat.post(f"matches/{self.match()['matchId']}/messages", preset="hello")
        return {"matchId": sent["matchId"], "messageId": sent["id"]}

    def other(self):
        return {"playerId": self.opponent.id}

    def listed(self, verb):
        self.seat.post(f"players/{self.opponent.id}:{verb}")
        return {}

    def complaint(self):
        return self.match() | self.other() | {"cause": "REPORT_CAUSE_STALLING"}

    def report(self):
        return {"reportId": self.seat.post("reports", **self.complaint())["id"]}

    def season(self):
        self.world.key.post("leaderboards/chess:startSeason", season=self.seat.id)
        return {"game": "chess", "season": self.seat.id}

    def session(self):
        return {"refreshToken": self.seat.session["refreshToken"]}

    def identity(self):
        return {"idToken": self.world.provider.token()}

    def caller(self, kind):
        world, server = self.world, self.world.server
        match kind:
            case "none":
                return Caller(server)
            case "stranger":
                return guest(server, app=world.key.app)
            case "foreigner":
                return guest(server, app=world.foreign_key.app)
            case "key" | "foreign_key" | "operator":
                return getattr(world, kind)
            case "acting":
                return world.operator.acting_for(world.key.app)
            case "expired":
                claims = jwt.decode(self.seat.token, options={"verify_signature": False})
                return Caller(server, jwt.encode(claims | {"exp": claims["exp"] - 3600}, SECRET))
            case "banned":
                world.key.post(f"players/{self.seat.id}:ban")
        return self.seat


REQUESTS = {
    "CreateGuestSession": lambda s: {"app": s.world.key.app},
    "RefreshSession": Scene.session,
    "RevokeSession": Scene.session,
    "ExchangeSession": lambda s: s.identity() | {"app": s.world.key.app},
    "IssueSession": lambda s: {"externalId": "someone"},
    "LinkSession": Scene.identity,
    "ListGames": lambda s: {},
    "Evaluate": lambda s: {"game": "chess"},
    "Replay": lambda s: {"game": "chess", "record": "1. e4 *"},
    "CreateMatch": lambda s: {"game": "chess", "seats": [s.player(), {"open": True}]},
    "JoinMatch": Scene.invitation,
    "LeaveMatch": Scene.invitation,
    "ListMatches": lambda s: s.match() and {},
    "MakeMove": lambda s: s.match() | {"move": {"text": "Ra2"}},
    "MakeOffer": lambda s: s.match() | {"kind": "OFFER_KIND_DRAW"},
    "AnswerOffer": Scene.offer,
    "AdjudicateMatch": lambda s: s.match() | {"ranks": [1, 2]},
    "OverruleMatch": lambda s: s.ended_match() | {"ranks": [1, 2]},
    "UpdateMatch": lambda s: s.match() | {"metadata": {"round": "2"}},
    "AddTime": lambda s: s.timed_match() | {"seat": 1, "time": "15s"},
    "SetRating": lambda s: s.player() | {"game": "chess", "rating": 1800},
    "VoidWins": Scene.cheat,
    "StartSeason": lambda s: {"game": "draughts", "season": s.seat.id},
    "ListSeasons": lambda s: s.season() and {"game": "chess"},
    "DeleteSeason": Scene.season,
    "CreateTicket": lambda s: {"game": "draughts"},
    "ListTickets": lambda s: s.ticket() and {},
    "ListPlayers": lambda s: s.world.key.user("listed") and {"externalId": "listed"},
    "UpdatePlayer": lambda s: s.player() | {"displayName": "New"},
    "WatchPlayer": lambda s: {},
    "GetLeaderboard": lambda s: {"game": "chess", "around": s.seat.id},
    "ListRatingHistory": lambda s: s.player() | {"game": "chess"},
    "ExportMatches": lambda s: s.match() and s.player() | {"singlePage": True},
    "CreateTournament": lambda s: {"name": "Cup", "game": "chess", "format": 1},
    "ListTournaments": lambda s: s.tournament() and s.player(),
    "UpdateTournament": lambda s: s.tournament() | {"name": "Plate"},
    "JoinTournament": lambda s: s.tournament() | s.player(),
    "WithdrawFromTournament": lambda s: s.tournament() | s.player(),
    "RequestBye": lambda s: s.tournament("SWISS") | s.player(),
    "SendMessage": lambda s: s.match() | {"preset": "hello"},
    "DeleteMessage": Scene.message,
    "MutePlayer": lambda s: s.player() | {"duration": "60s"},
    "BlockPlayer": Scene.other,
    "UnblockPlayer": Scene.other,
    "ListBlocked": lambda s: s.listed("block"),
    "FollowPlayer": Scene.other,
    "UnfollowPlayer": Scene.other,
    "ListFollowing": lambda s: s.listed("follow"),
    "CreateReport": Scene.complaint,
    "ListReports": lambda s: s.report() and {},
    "ListDeliveries": lambda s: {},
    "RetryDelivery": lambda s: {"deliveryId": s.world.delivery["id"]},
    "GetCaller": lambda s: {},
    "GetFigures": lambda s: {},
    "ListAuditLog": lambda s: {},
    "CreateApp": lambda s: {"name": "New"},
    "ListApps": lambda s: {},
    "UpdateApp": lambda s: s.world.spare_app | {"guests": True},
    "DeleteApp": lambda s: s.world.new_app() if s.kind in OPERATORS else {**s.world.spare_app},
    "Play": lambda s: {"id": 1, "listMatches": {}},
}
BY_FIRST_FIELD = {"match_id": Scene.match, "ticket_id": Scene.ticket, "player_id": Scene.player}
BY_FIRST_FIELD["app_id"] = lambda scene: {**scene.world.spare_app}
BY_FIRST_FIELD["tournament_id"] = Scene.tournament
BY_FIRST_FIELD["report_id"] = Scene.report


def request_for(method, scene):
    return (REQUESTS.get(method.name) or BY_FIRST_FIELD[method.input_type.fields[0].name])(scene)


def verdict(method, response):
    """A list that the caller may ask for, but that shows them nothing, is `empty`."""
    lists = {"ListMatches": "matches", "ListTickets": "tickets", "ListDeliveries": "deliveries"}
    lists["ExportMatches"], lists["ListPlayers"] = "records", "players"
    lists["ListSeasons"] = "seasons"
    lists["ListTournaments"], lists["ListReports"] = "tournaments", "reports"
    lists["ListBlocked"] = lists["ListFollowing"] = "contacts"
    return "empty" if method.name in lists and not response.get(lists[method.name]) else "OK"


def is_subscription(method):
    return method.server_streaming and not method.name.startswith("Export")


def over_rest(world, method, caller, request):
    rule = method.GetOptions().Extensions[http]
    verb = rule.WhichOneof("pattern")
    fields = method.input_type.fields_by_name
    path = re.sub(r"\{(\w+)\}", lambda n: request.pop(fields[n[1]].json_name), getattr(rule, verb))
    content = {"json" if rule.body else "params": request}
    with world.server.http.stream(verb.upper(), path, headers=caller.headers, **content) as reply:
        if is_subscription(method) and reply.is_success:
            return "OK"
        body = json.loads(reply.read())
    return body["error"]["details"][0]["reason"] if reply.is_error else verdict(method, body)


def over_grpc(world, method, caller, request):
    path = f"/{method.containing_service.full_name}/{method.name}"
    message = json_format.ParseDict(request, message_factory.GetMessageClass(method.input_type)())
    data, options = message.SerializeToString(), {"metadata": caller.metadata, "timeout": 30}
    try:
        if method.client_streaming:
            list(world.channel.stream_stream(path)(iter([data]), **options))
        elif is_subscription(method):
            call = world.channel.unary_stream(path)(data, **options)
            next(call)
            call.cancel()
        else:
            [answer] = world.channel.unary_stream(path)(data, **options)
            response = message_factory.GetMessageClass(method.output_type).FromString(answer)
            return verdict(method, json_format.MessageToDict(response))
    except grpc.RpcError as error:
        return grpc_reason(error)
    return "OK"


def over_connect(world, method, caller, request):
    """gRPC-Web differs only in its framing, so each method takes one of the two."""
    forms = ("connect+proto" if method.server_streaming else "proto", "grpc-web")
    with connect_calls.opened(caller, method.name, forms[method.index % 2], request) as answer:
        for message in answer:
            return verdict(method, json_format.MessageToDict(message))
    return answer.reason


def over_websocket(world, method, caller, request):
    with Caller(world.server).socket() as socket:
        frame = socket.call(authenticate=caller.sign_in())
        if "authenticated" in frame and method.name != "Play":
            frame = socket.call(id=1, **{FRAME_FIELDS[method.input_type]: request})
    if "error" in frame:
        return frame["error"]["details"][0]["reason"]
    return verdict(method, frame.get("matches", {}))


def give_news(caller):
    """So that an open player's stream has a first message to prove it."""
    if caller.session:
        seats = [{"open": True}, {"botLevel": 1}]
        reason_of(caller.post, "matches", game="chess", seats=seats, fixedSeats=True)


def transports_of(method):
    if method.name == "Play":
        return [over_grpc, over_websocket]
    has_frame = method.input_type in FRAME_FIELDS
    return [over_rest, over_grpc, over_connect] + [over_websocket] * has_frame


@pytest.fixture(scope="module")
def world(tmp_path_factory, redis_url):
    options = {"token_secrets": SECRET, "private_webhooks": "on", "webhook_retry_seconds": "9999"}
    options["archive_url"] = f"sqlite:///{tmp_path_factory.mktemp('archive')}/archive.sqlite"
    with (
        Provider() as provider,
        Receiver(status=500) as receiver,
        separate_server(tmp_path_factory.mktemp("server"), redis_url, **options) as server,
        grpc_channel(server) as channel,
    ):
        yield World(server, channel, provider, receiver)


def prepare(world, method, kind):
    scene = Scene(world, kind)
    request, caller = request_for(method, scene), scene.caller(kind)
    if method.name == "WatchPlayer":
        give_news(caller)
    return request, caller


def test_every_rpc_has_a_row():
    assert ROWS.keys() == METHODS.keys()


@pytest.mark.parametrize("name", METHODS)
def test_rpc_answers_each_kind_of_caller_as_the_table_says(world, name):
    method = METHODS[name]
    unchanged = {}
    for call in transports_of(method):
        seen = {}
        for kind in CALLERS:
            request, caller = unchanged.pop(kind, None) or prepare(world, method, kind)
            outcome = call(world, method, caller, {**request})
            if outcome not in ("OK", "empty"):
                unchanged[kind] = request, caller
            seen[kind] = WORDS.get(outcome, outcome)
        # A connection belongs to one app, so it refuses an operator who names none as it signs in.
        expected = ROWS[name] | ({"operator": "key"} if call is over_websocket else {})
        assert seen == expected, call.__name__


def test_stranger_may_watch_a_public_match_and_do_nothing_more(world):
    players = [world.key.user(), world.key.user()]
    match = world.key.match_of(*players, visibility="VISIBILITY_PUBLIC")
    stranger = world.key.user()
    assert stranger.match(match)["inviteCode"] == ""
    claims = ("claimDraw", "claimWin")
    for verb in ("move", "resign", *claims, "offer", "answerOffer", "updateSeat", "abort"):
        assert reason_of(stranger.act, match, verb) == "NOT_A_SEAT"
    assert reason_of(world.foreign_key.user().match, match) == "MATCH_NOT_FOUND"
