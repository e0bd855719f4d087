"""Tournaments, pairings and standings as a caller may see them.

Names are read from the players' own records, so a rename or a deletion shows everywhere at once.
"""

from collections.abc import Iterable, Mapping, Sequence

from boardhall.v1 import tournament_pb2 as pb
from boardhall.v1.match_pb2 import Match
from boardhall.v1.player_pb2 import Player
from boardhall_server.features.matches.service.erasure import DELETED_NAME
from boardhall_server.features.matches.store.identity import new_identity
from boardhall_server.features.matches.views.steady import write_terms
from boardhall_server.features.players.store import PlayerStore
from boardhall_server.features.tournaments.model import arena
from boardhall_server.features.tournaments.model.settings import terms_of
from boardhall_server.features.tournaments.model.tournament import (
    ARENA,
    is_over,
    points_of,
    wins_of,
)
from boardhall_server.features.tournaments.record_pb2 import (
    EntrantRecord,
    PairingRecord,
    TournamentRecord,
)
from boardhall_server.features.tournaments.store.rows import Held, in_batches, paced
from boardhall_server.features.tournaments.store.tournaments import tournament_not_found
from boardhall_server.runtime.rpc import Caller
from boardhall_server.runtime.times import write_time
from boardhall_server.storage.stamps import revision
from boardhall_server.storage.storage import Storage

People = Mapping[str, Player]
_PLAYERS_A_CALL = 100
_LATEST_RESULTS_IN_AN_ARENA = 50
_SHOWN_AS_STORED = (
    "id", "name", "format", "status", "rounds", "player_count", "max_players", "unfinished_count",
    "matches_per_pairing", "third_place", "tiebreaks", "manual_rounds", "invite_only", "end_reason",
)  # fmt: skip


def is_organiser(record: TournamentRecord, caller: Caller) -> bool:
    return caller.player in ("", record.creator)


def require_viewer(record: TournamentRecord, caller: Caller, own: EntrantRecord | None) -> None:
    if not (record.public or own is not None or is_organiser(record, caller)):
        raise tournament_not_found(record.id)


async def own_entry(held: Held, caller: Caller) -> EntrantRecord | None:
    """The caller's row, if they have one. Raises unless the caller may see the tournament."""
    own = (await held.entrants([caller.player])).get(caller.player) if caller.player else None
    require_viewer(held.record, caller, own)
    return own


class TournamentViews:
    """Builds the API's messages from stored records."""

    def __init__(self, storage: Storage, players: PlayerStore) -> None:
        self._storage = storage
        self._players = players

    def invite_code(self, app: str, tournament_id: str) -> str:
        return new_identity(self._storage.deployment, app, "entry", tournament_id).invite_code

    async def people(self, caller: Caller, ids: Iterable[str]) -> People:
        people = {}
        for batch in in_batches([*dict.fromkeys(ids)], _PLAYERS_A_CALL):
            records = await self._players.find_many(caller.app, batch)
            for id_, record in zip(batch, records, strict=True):
                people[id_] = player = Player(id=id_, display_name=DELETED_NAME, bot=False)
                if record is not None:
                    player.display_name, player.bot = record.display_name, record.bot
                    player.external_id = "" if caller.player else record.external_id
        return people

    async def tournament(
        self, held: Held, caller: Caller, own: EntrantRecord | None
    ) -> pb.Tournament:
        record = held.record
        people = await self.people(caller, filter(None, [record.creator, *record.winners]))
        view = _public_tournament(record, people)
        view.version = revision(held.stamp)
        write_time(self._storage.clock.now(held.app_shard.shard).wall, view.server_time)
        view.your_status = own.status if own is not None else pb.ENTRY_STATUS_UNSPECIFIED
        if is_organiser(record, caller):
            view.metadata.update(record.metadata)
            view.external_id = record.external_id
            if record.invite_only:
                view.invite_code = self.invite_code(caller.app, record.id)
        return view

    async def pairings(self, caller: Caller, rows: Sequence[PairingRecord]) -> list[pb.Pairing]:
        people = await self.people(caller, (player for row in rows for player in row.players))
        return [_pairing(row, people) async for row in paced(rows)]

    async def standings(
        self,
        held: Held,
        caller: Caller,
        order: Sequence[tuple[str, int]],
        offset: int = 0,
        *,
        with_results: bool = False,
    ) -> list[pb.Standing]:
        """`order` is the part of the standings from `offset`: each player with their sort key."""
        players = [player for player, _ in order]
        entrants, people = await held.entrants(players), await self.people(caller, players)
        # Those who share the first row's rank may begin before it.
        ranks = {key: await held.rows.count_before(key) + 1 for _, key in order[:1]}
        rows = []
        async for place, (player, key) in paced(enumerate(order, offset + 1)):
            if player in entrants:
                rows.append(row := _standing(held.record, entrants[player], with_results))
                row.rank = ranks.setdefault(key, place)
                row.player.CopyFrom(people[player])
        return rows


def _public_tournament(record: TournamentRecord, people: People) -> pb.Tournament:
    write_terms(terms := terms_of(record), match := Match())
    view = pb.Tournament(
        **{name: getattr(record, name) for name in _SHOWN_AS_STORED},
        round=len(record.boards),
        game=match.game,
        variant=match.variant,
        options=match.options,
        seat_count=match.seat_count,
        position=terms.position,
        time_control=match.time_control if terms.allowance else None,
        rated=terms.rated,
        visibility=match.visibility,
        allowed_offers={"draw": not terms.bars_draw, "takeback": False, "rematch": False},
        creator=people.get(record.creator),
        winners=[people[player] for player in record.winners],
    )
    times = ("create_time", "start_time", "next_round_time", "end_time")
    for name in (*times, "first_move_timeout", "duration"):
        if value := getattr(record, name):
            write_time(value, getattr(view, name))
    if record.format != ARENA and not record.manual_rounds:
        write_time(record.round_break, view.round_break)
    return view


def _pairing(row: PairingRecord, people: People) -> pb.Pairing:
    return pb.Pairing(
        round=row.round,
        board=row.board,
        players=[people[player] for player in row.players],
        match_ids=[game.match_id for game in row.games if game.match_id],
        points=row.points,
        outcomes=row.outcomes,
        finished=row.finished,
        current_match_id="" if row.finished else row.games[-1].match_id,
        third_place=row.third_place,
    )


def _standing(record: TournamentRecord, row: EntrantRecord, with_results: bool) -> pb.Standing:
    is_arena = record.format == ARENA
    view = pb.Standing(
        points=points_of(row),
        tiebreaks=[wins_of(row)] if is_arena else row.tiebreaks or [0] * len(record.tiebreaks),
        seed=row.seed,
        rating=row.rating,
        status=row.status,
        bye_rounds=row.bye_rounds,
        on_streak=is_arena and not is_over(record) and arena.is_on_streak(row),
    )
    if with_results:
        for line in row.lines[-_LATEST_RESULTS_IN_AN_ARENA * is_arena :]:
            view.results.add(
                round=line.round,
                board=line.board,
                seat=line.seat,
                opponent_ids=line.opponents,
                points=line.points,
                outcome=line.outcome,
            )
    return view
