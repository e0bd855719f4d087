"""The calls that make, list and resolve reports."""

from collections.abc import Sequence

from boardhall.v1 import report_service_pb2 as pb
from boardhall.v1.match_pb2 import SEAT_STATUS_OPEN
from boardhall.v1.player_pb2 import Player
from boardhall.v1.webhook_service_pb2 import WebhookEvent
from boardhall_engines.errors import quoted
from boardhall_server.errors import ApiError, check_length, invalid_field
from boardhall_server.features.apps.announcing import Announce
from boardhall_server.features.audit.trail import note_about, note_changed, note_unchanged
from boardhall_server.features.chat import model as chat
from boardhall_server.features.chat.store import MessageStore
from boardhall_server.features.limits.buckets import Buckets
from boardhall_server.features.matches.service.request_ids import request_id_of
from boardhall_server.features.matches.store.matches import MatchStore
from boardhall_server.features.matches.views.viewers import require_viewer
from boardhall_server.features.players.model import as_player, named_player
from boardhall_server.features.players.names import as_one_line
from boardhall_server.features.players.store import PlayerStore
from boardhall_server.features.reports.record_pb2 import ReportRecord
from boardhall_server.features.reports.store import STATUSES, ReportStore, about, made_by, status_of
from boardhall_server.runtime import paging
from boardhall_server.runtime.pacing import pause
from boardhall_server.runtime.rpc import Access, Caller, rpc
from boardhall_server.runtime.times import write_time
from boardhall_server.storage.deployment import is_id, new_id
from boardhall_server.storage.documents import request_id_reused
from boardhall_server.storage.stamps import Stored
from boardhall_server.storage.storage import Storage

MOST_OPEN = 10_000

_LONGEST_COMMENT = 1000
_MOST_MESSAGES = 20
_MOST_IN_A_PAGE = 25
_REPORT_BYTES = 1000
_CAUSES = frozenset(pb.ReportCause.values()) - {pb.REPORT_CAUSE_UNSPECIFIED}


class ReportService:
    """Takes players' reports, and gives them to the app."""

    def __init__(
        self,
        storage: Storage,
        reports: ReportStore,
        matches: MatchStore,
        messages: MessageStore,
        players: PlayerStore,
        announce: Announce,
        limit: Buckets | None,
    ) -> None:
        self._storage = storage
        self._reports = reports
        self._matches = matches
        self._messages = messages
        self._players = players
        self._announce = announce
        self._limit = limit

    @rpc("ReportService.CreateReport", Access.PLAYER)
    async def create_report(self, request: pb.CreateReportRequest, caller: Caller) -> pb.Report:
        app, report = caller.app, _read_report(request, caller)
        report.id, report.create_time = new_id(), self._players.now()
        if request_id := request_id_of(request, caller):
            cause = ("report", app, caller.player, request.request_id)
            report.id = self._storage.deployment.derive_id(*cause)
            report.request_fingerprint = request_id.fingerprint
        while (stored := await self._reports.load(app, report.id)) is None:
            if await self._add(report, request.message_ids, caller):
                return (await self._shown([report], caller))[0]
        if stored.record.request_fingerprint != report.request_fingerprint:
            raise request_id_reused()
        return (await self._shown([stored.record], caller))[0]

    @rpc("ReportService.GetReport", Access.APP_KEY)
    async def get_report(self, request: pb.GetReportRequest, caller: Caller) -> pb.Report:
        stored = await self._load(caller.app, request.report_id)
        return (await self._shown([stored.record], caller))[0]

    @rpc("ReportService.ListReports", Access.APP_KEY)
    async def list_reports(
        self, request: pb.ListReportsRequest, caller: Caller
    ) -> pb.ListReportsResponse:
        if request.status not in pb.ReportStatus.values():
            raise invalid_field("status", f"{request.status} is no status")
        size = min(paging.page_size(request.page_size), _MOST_IN_A_PAGE)
        cursor = paging.read_page_token(request.page_token) if request.page_token else None
        if request.player_id and not is_id(request.player_id):
            return pb.ListReportsResponse()
        indexes = [about(request.player_id, s) for s in STATUSES if request.status in (0, s)]
        reports, cursor = await self._reports.page(caller.app, indexes, size, cursor)
        page = pb.ListReportsResponse(next_page_token=paging.page_token(*cursor) if cursor else "")
        for report in await self._shown(reports, caller):
            page.reports.append(report)
            await pause()
        return page

    @rpc("ReportService.ResolveReport", Access.APP_KEY)
    async def resolve_report(self, request: pb.ResolveReportRequest, caller: Caller) -> pb.Report:
        while True:
            stored, report = await self._load(caller.app, request.report_id), ReportRecord()
            report.CopyFrom(stored.record)
            note_about(report.player)
            if report.resolve_time:
                if not request.request_id:
                    note_unchanged()
                break
            report.resolve_time, report.note = self._players.now(), request.note
            if await self._reports.save(caller.app, stored, report):
                break
        note_changed(report)
        return (await self._shown([report], caller))[0]

    async def made_by(self, caller: Caller) -> list[pb.Report]:
        """For the player's export."""
        index = made_by(caller.player)
        reports, _ = await self._reports.page(caller.app, [index], paging.MAX_PAGE_SIZE, None)
        return await self._shown(reports, caller)

    async def _add(self, report: ReportRecord, message_ids: Sequence[str], caller: Caller) -> bool:
        """False if a retry of the same request came first."""
        app = caller.app
        await self._copy_messages(report, message_ids, caller)
        await self._players.get(app, report.player)
        if await self._reports.count_open(app) >= MOST_OPEN:
            problem = f"the app has {MOST_OPEN} open reports, and must resolve some first"
            raise ApiError("TOO_MANY_REPORTS", problem)
        self._storage.headroom.take(_REPORT_BYTES + 2 * report.ByteSize())
        if self._limit:
            await self._limit.take_exactly(caller.player)
        [for_app] = await self._shown([report], Caller(app))
        event = WebhookEvent(type="report.created", report=for_app)
        webhook = self._announce(self._reports.app_shard(app), event)
        return await self._reports.save(app, None, report, webhook)

    async def _copy_messages(
        self, report: ReportRecord, message_ids: Sequence[str], caller: Caller
    ) -> None:
        """A block hides nothing here, as a player often blocks first and reports afterwards."""
        app_shard, said = self._matches.app_shard(caller.app, report.match_id), {}
        async for talk in self._messages.read(app_shard, report.match_id):
            match = talk.snapshot.match
            viewer = require_viewer(match, caller)
            for number, record in talk.records.items():
                if record.player == report.player and chat.may_read(record, match, viewer, ()):
                    said[number] = record
        seated = [seat.player for seat in match.seats if seat.status != SEAT_STATUS_OPEN]
        if not said and report.player not in seated:
            raise invalid_field("playerId", "that player has no seat and no message in this match")
        for number in (
            map(chat.number_of, message_ids) if message_ids else [*said][-_MOST_MESSAGES:]
        ):
            if number not in said:
                problem = f"that player has no message {number} in this match"
                raise ApiError("MESSAGE_NOT_FOUND", problem, field="messageIds")
            report.messages[number].CopyFrom(said[number])

    async def _load(self, app: str, report_id: str) -> Stored[ReportRecord]:
        if stored := await self._reports.load(app, report_id):
            return stored
        raise ApiError("REPORT_NOT_FOUND", f"there is no report {quoted(report_id)}")

    async def _shown(self, reports: Sequence[ReportRecord], caller: Caller) -> list[pb.Report]:
        ids = {player for each in reports for player in (each.player, each.reporter)} - {""}
        found = filter(None, await self._players.find_many(caller.app, [*ids]))
        players = {each.id: as_player(each, for_app=not caller.player) for each in found}
        shown = []
        for report in reports:
            player = players.get(report.player) or Player(id=report.player)
            shown.append(_show(report, player, players.get(report.reporter), caller))
            await pause()
        return shown


def _read_report(request: pb.CreateReportRequest, caller: Caller) -> ReportRecord:
    for field, value in (("playerId", request.player_id), ("matchId", request.match_id)):
        if not value:
            raise invalid_field(field, "it is required")
    if named_player(request.player_id, caller) == caller.player:
        raise invalid_field("playerId", "it must be another player, not yourself")
    if request.cause not in _CAUSES:
        raise invalid_field("cause", f"give one of {', '.join(pb.ReportCause.keys()[1:])}")
    check_length("comment", request.comment, _LONGEST_COMMENT)
    if len(request.message_ids) > _MOST_MESSAGES:
        raise invalid_field("messageIds", f"a report can name {_MOST_MESSAGES} messages")
    return ReportRecord(
        player=request.player_id,
        reporter=caller.player,
        match_id=request.match_id,
        cause=request.cause,
        comment="\n".join(map(as_one_line, request.comment.splitlines())).strip(),
    )


def _show(
    report: ReportRecord, player: Player, reporter: Player | None, caller: Caller
) -> pb.Report:
    shown = pb.Report(
        id=report.id,
        player=player,
        reporter=reporter,
        match_id=report.match_id,
        cause=report.cause,
        comment=report.comment,
        status=status_of(report),
        note="" if caller.player else report.note,
    )
    # The copies are for the app alone, as they include what a block hides from the reporter.
    for number in () if caller.player else sorted(report.messages):
        shown.messages.append(chat.show(report.match_id, number, report.messages[number], player))
    write_time(report.create_time, shown.create_time)
    if report.resolve_time:
        write_time(report.resolve_time, shown.resolve_time)
    return shown
