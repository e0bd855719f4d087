from boardhall_server.errors import ApiError
from boardhall_server.features.players import revocations
from boardhall_server.features.players.record_pb2 import PlayerRecord
from boardhall_server.features.players.revocations import Revocations
from boardhall_server.storage.stamps import Stored


def player(player_id, revision, *, banned):
    return Stored(b"\1" + revision.to_bytes(4), PlayerRecord(id=player_id, banned=banned))


def is_shut_out(replica, player_id):
    try:
        replica.check(player_id)
    except ApiError:
        return True
    return False


async def test_latest_revision_counts_in_whatever_order_it_is_announced(storage):
    writer, reader = Revocations(storage), Revocations(storage)
    for each in [("a", 3, False), ("a", 2, True), ("b", 4, True), ("b", 3, False)]:
        await writer.announce(player(*each[:2], banned=each[2]))
    await reader.sync()
    for replica in (writer, reader):
        assert [is_shut_out(replica, name) for name in "ab"] == [False, True]


async def test_new_replica_reads_the_whole_list_and_forgets_what_no_token_outlives(
    storage, monkeypatch
):
    monkeypatch.setattr(revocations, "_BATCH", 2)
    writer, reader = Revocations(storage), Revocations(storage)
    for name in "abcde":
        await writer.announce(player(name, 2, banned=True))
    await reader.sync()
    assert all(is_shut_out(reader, name) for name in "abcde")
    monkeypatch.setattr(revocations, "_KEPT", -60_000)
    await reader.sync()
    assert not any(is_shut_out(reader, name) for name in "abcde")
