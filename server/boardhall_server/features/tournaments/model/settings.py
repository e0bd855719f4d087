"""Reads and checks the settings of a new tournament."""

from typing import NamedTuple

from google.protobuf.message import DecodeError

from boardhall.v1 import match_pb2
from boardhall.v1 import tournament_pb2 as pb
from boardhall.v1.match_service_pb2 import CreateMatchRequest
from boardhall.v1.tournament_service_pb2 import CreateTournamentRequest, UpdateTournamentRequest
from boardhall_server.errors import ApiError, check_length, invalid_field
from boardhall_server.features.matches.model.match import Terms
from boardhall_server.features.matches.service.terms import read_metadata, read_terms
from boardhall_server.features.matches.store import records
from boardhall_server.features.matches.store.record_pb2 import Terms as TermsRecord
from boardhall_server.features.players.names import problem_of_any_name
from boardhall_server.features.tournaments.model.tournament import (
    ARENA,
    KNOCKOUT,
    OPEN,
    ROUND_ROBIN,
    SWISS,
)
from boardhall_server.features.tournaments.record_pb2 import TournamentRecord
from boardhall_server.games.registry import GAMES
from boardhall_server.runtime.times import DAY, HOUR, MINUTE, SECOND, read_span, read_time
from boardhall_server.storage.stamps import damaged


class Limits(NamedTuple):
    """How large a tournament may be."""

    players: dict[int, int]
    """By format."""
    rounds: int
    duration: int
    arena_pairings: int
    days_ahead: int
    least_first_move_timeout: int


OF_AN_APP = Limits(
    {SWISS: 1000, ROUND_ROBIN: 100, KNOCKOUT: 1024, ARENA: 10_000}, 30, DAY, 100_000, 366, 100
)
# One call by any guest must not start much work, or set a trap for those who join.
OF_A_PLAYER = Limits(
    {SWISS: 128, ROUND_ROBIN: 20, KNOCKOUT: 128, ARENA: 256}, 15, 3 * HOUR, 5000, 30, 10 * SECOND
)

FORMAT_NAMES = {
    SWISS: "a Swiss",
    ROUND_ROBIN: "a round robin",
    KNOCKOUT: "a knock-out",
    ARENA: "an arena",
}
_WITH_ROUNDS = (SWISS, ROUND_ROBIN, KNOCKOUT)
_FORMATS_BY_FIELD = {
    "rounds": (SWISS,),
    "duration": (ARENA,),
    "round_break": _WITH_ROUNDS,
    "manual_rounds": _WITH_ROUNDS,
    "third_place": (KNOCKOUT,),
    "tiebreaks": (SWISS, ROUND_ROBIN),
}
_MOST_MATCHES_PER_PAIRING = {SWISS: 1, ROUND_ROBIN: 2, KNOCKOUT: 15, ARENA: 1}
# The tie-breaks that each format allows. In this order, they are also its default.
_TIEBREAKS: dict[int, list[pb.Tiebreak]] = {
    SWISS: [
        pb.TIEBREAK_BUCHHOLZ_CUT_1,
        pb.TIEBREAK_BUCHHOLZ,
        pb.TIEBREAK_SONNEBORN_BERGER,
        pb.TIEBREAK_DIRECT_ENCOUNTER,
        pb.TIEBREAK_WINS,
    ],
    ROUND_ROBIN: [pb.TIEBREAK_DIRECT_ENCOUNTER, pb.TIEBREAK_WINS, pb.TIEBREAK_SONNEBORN_BERGER],
    KNOCKOUT: [],
    ARENA: [pb.TIEBREAK_WINS],
}
_TIEBREAKS_AT_TABLES = [pb.TIEBREAK_BUCHHOLZ, pb.TIEBREAK_WINS]


def limits_of(record: TournamentRecord) -> Limits:
    return OF_A_PLAYER if record.creator else OF_AN_APP


def terms_of(record: TournamentRecord) -> Terms:
    try:
        terms = records.read_terms(TermsRecord.FromString(record.terms))
    except DecodeError as error:
        raise damaged() from error
    records.check_terms(terms)
    return terms


def read_settings(request: CreateTournamentRequest, creator: str, now: int) -> TournamentRecord:
    """The record of a new tournament, without its id. `creator` is empty for the app."""
    limits, kind = OF_A_PLAYER if creator else OF_AN_APP, request.format
    title = _read_name(request.name)
    _check_format_and_id(request, creator)
    given = {field.name: field.json_name for field, _ in request.ListFields()}
    for name, formats in _FORMATS_BY_FIELD.items():
        if name in given and kind not in formats:
            raise invalid_field(given[name], f"{FORMAT_NAMES[kind]} does not have this setting")
    if request.manual_rounds and "round_break" in given:
        raise invalid_field("roundBreak", "give it or manualRounds, not both")

    def span(name: str, least: int, most: int, default: int) -> int:
        if name not in given:
            return default
        return read_span(given[name], getattr(request, name), least, most)

    def count(name: str, least: int, most: int, default: int) -> int:
        value: int = getattr(request, name)
        if name in given and not least <= value <= most:
            whose = " that a player creates" if creator else ""
            allowed = f"from {least} to {most}" if most > least else least
            raise invalid_field(given[name], f"in {FORMAT_NAMES[kind]}{whose} it must be {allowed}")
        return value or default

    terms, most_players = _read_terms(request), limits.players[kind]
    first_move = MINUTE if terms.initial else terms.per_move or 10 * MINUTE
    least_first_move = limits.least_first_move_timeout
    return TournamentRecord(
        name=title,
        format=kind,
        terms=records.terms_record(terms).SerializeToString(),
        game=terms.game,
        seat_count=terms.seat_count,
        public=terms.public,
        invite_only=request.invite_only or not terms.public,
        creator=creator,
        external_id=request.external_id,
        metadata=dict(read_metadata(request.metadata)),
        create_time=now,
        first_move_timeout=span(
            "first_move_timeout", least_first_move, 30 * DAY, max(first_move, least_first_move)
        ),
        rounds=1 if kind == ARENA else count("rounds", 1, limits.rounds, 0),
        duration=span("duration", SECOND, limits.duration, HOUR) if kind == ARENA else 0,
        round_break=span("round_break", 0, 30 * DAY, 10 * SECOND),
        manual_rounds=request.manual_rounds,
        matches_per_pairing=count("matches_per_pairing", 1, _MOST_MATCHES_PER_PAIRING[kind], 1),
        third_place=request.third_place,
        tiebreaks=_read_tiebreaks(request, terms),
        max_players=count("max_players", 2, most_players, most_players),
        status=OPEN,
        start_time=_read_start_time(request, limits, now),
    )


def update(record: TournamentRecord, request: UpdateTournamentRequest, now: int) -> None:
    if request.HasField("start_time"):
        if record.status != OPEN:
            raise invalid_field("startTime", "the tournament has started, or was cancelled")
        record.start_time = _read_start_time(request, OF_AN_APP, now)
    elif not request.name:
        raise invalid_field("name", "give a name or a startTime")
    if request.name:
        record.name = _read_name(request.name)


def _read_name(given: str) -> str:
    if not (name := given.strip()):
        raise invalid_field("name", "it is required")
    check_length("name", given, 100)
    if problem := problem_of_any_name(name):
        raise invalid_field("name", problem)
    return name


def _check_format_and_id(request: CreateTournamentRequest, creator: str) -> None:
    if request.format not in FORMAT_NAMES:
        names = ", ".join(map(pb.TournamentFormat.Name, FORMAT_NAMES))
        raise invalid_field("format", f"give one of {names}")
    if creator and request.external_id:
        raise ApiError("APP_KEY_REQUIRED", "only an app key can set externalId")
    check_length("externalId", request.external_id, 128)


def _read_terms(request: CreateTournamentRequest) -> Terms:
    offers = request.allowed_offers
    if offers.takeback or offers.rematch:
        raise invalid_field("allowedOffers", "a tournament has no takebacks or rematches")
    if request.position and request.game in GAMES and GAMES[request.game].engine.info.has_secrets:
        raise invalid_field("position", "whoever has played it once would know every tile")
    as_match = CreateMatchRequest(
        game=request.game,
        variant=request.variant,
        options=request.options,
        seat_count=request.seat_count,
        time_control=request.time_control if request.HasField("time_control") else None,
        rated=request.rated,
        visibility=request.visibility or match_pb2.VISIBILITY_PUBLIC,
        allowed_offers=offers,
    )
    terms = read_terms(as_match, position=request.position)
    if terms.seat_count > 2 and request.format != SWISS:
        raise invalid_field("seatCount", "only a Swiss takes tables of more than two")
    return terms._replace(bars_takeback=True, bars_rematch=True)


def _read_tiebreaks(request: CreateTournamentRequest, terms: Terms) -> list[pb.Tiebreak]:
    allowed = _TIEBREAKS_AT_TABLES if terms.seat_count > 2 else _TIEBREAKS[request.format]
    chosen = list(request.tiebreaks)
    if len(set(chosen) & set(allowed)) < len(chosen):
        names = ", ".join(map(pb.Tiebreak.Name, allowed))
        raise invalid_field("tiebreaks", f"this tournament takes {names}, each at most once")
    return chosen or allowed


def _read_start_time(
    request: CreateTournamentRequest | UpdateTournamentRequest, limits: Limits, now: int
) -> int:
    """A time that has passed means now."""
    if not request.HasField("start_time"):
        return 0
    if (time := read_time(request.start_time)) > now + limits.days_ahead * DAY:
        raise invalid_field("startTime", f"it must lie within {limits.days_ahead} days")
    return max(time, now)
