"""The sorted sets that list a shard's matches by their latest change. Commits keep them exact."""

from boardhall.v1.match_pb2 import SEAT_STATUS_INVITED
from boardhall_server.features.matches.store.snapshot import MatchSnapshot
from boardhall_server.storage.documents import Write
from boardhall_server.storage.keys import AppShard


def of_app(status: int) -> str:
    return f"all:{status}"


def of_public(status: int) -> str:
    return f"public:{status}"


def of_unfinished(player: str) -> str:
    """Short enough to read whole, so moves do not pay to keep it in order."""
    return f"unfinished:{player}"


def of_invitations(player: str) -> str:
    return f"invited:{player}"


def of_lapsed_invitations(player: str) -> str:
    """Never listed. It leads to the seats that still hold the name of a player who is deleted."""
    return f"lapsed:{player}"


def of_ended(player: str) -> str:
    return f"ended:{player}"


def index_writes(
    app_shard: AppShard, before: MatchSnapshot | None, after: MatchSnapshot | None
) -> list[Write]:
    if before and after and before.lineup.active and after.lineup.active:
        old, new = [], _general_indexes(after)
    else:
        old, new = _all_indexes(before), _all_indexes(after)
    writes: list[Write] = []
    if after:
        time, match_id = after.record.update_time, after.settled.id
        writes += [("ZADD", app_shard.match_index(name), time, match_id) for name in new]
    if before and old:
        match_id = before.settled.id
        writes += [
            ("ZREM", app_shard.match_index(name), match_id) for name in old if name not in new
        ]
    return writes


def _general_indexes(table: MatchSnapshot) -> list[str]:
    status = table.record.status
    return [of_app(status), of_public(status)] if table.settled.public else [of_app(status)]


def _all_indexes(table: MatchSnapshot | None) -> list[str]:
    if table is None:
        return []
    names, over = _general_indexes(table), table.lineup.over
    for player, status in zip(table.lineup.players, table.lineup.statuses, strict=True):
        if status == SEAT_STATUS_INVITED:
            names.append((of_lapsed_invitations if over else of_invitations)(player))
        elif player:
            names.append((of_ended if over else of_unfinished)(player))
    return names
