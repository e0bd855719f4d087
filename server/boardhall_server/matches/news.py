"""A player's own stream: invitations, matches found and turns due."""

from collections.abc import Iterable

from boardhall.v1 import player_service_pb2 as pb
from boardhall_server.errors import ApiError
from boardhall_server.matches.listing import Listing, Query
from boardhall_server.matches.model.draft import Notice, NoticeKind
from boardhall_server.matches.store import MatchStore
from boardhall_server.matches.table import Table
from boardhall_server.matches.viewers import viewer_of
from boardhall_server.matches.views import Views
from boardhall_server.rendering import Rendered
from boardhall_server.rpc import Access, Caller, Sink, Unsubscribe, rpc
from boardhall_server.store.documents import Write
from boardhall_server.store.keys import Place
from boardhall_server.store.store import Store

_KINDS = {
    NoticeKind.INVITED: pb.NEWS_KIND_INVITATION,
    NoticeKind.STARTED: pb.NEWS_KIND_MATCH_FOUND,
    NoticeKind.TURN_DUE: pb.NEWS_KIND_TURN_DUE,
}
_KINDS_BY_NUMBER = {b"%d" % kind: kind for kind in _KINDS.values()}
_MOST_OPEN = 200


def publish_news(place: Place, views: Views, notice: Notice) -> Iterable[Write]:
    """A commit can publish only in its own shard, so a player has a channel in each."""
    if (kind := _KINDS.get(notice.kind)) is None:
        return ()
    message, players = f"{kind} {views.table.settled.id}", views.table.lineup.players
    told = players if notice.seat is None else [players[notice.seat]]
    return [("SPUBLISH", place.news(player), message) for player in told if player]


class News:
    def __init__(self, store: Store, matches: MatchStore, listing: Listing) -> None:
        self.store = store
        self.matches = matches
        self.listing = listing
        matches.followers.append(publish_news)

    @rpc(Access.PLAYER)
    async def watch_player(
        self, request: pb.WatchPlayerRequest, caller: Caller, sink: Sink
    ) -> Unsubscribe:
        reader = _Reader(self, caller, sink)
        try:
            await reader.subscribe()
            await reader.send_what_is_open()
        except BaseException:
            reader.unsubscribe()
            raise
        return reader.unsubscribe


class _Reader:
    def __init__(self, news: News, caller: Caller, sink: Sink) -> None:
        self._news = news
        self._caller = caller
        self._sink = sink
        self._places: list[Place] = []
        self._unread: dict[bytes, None] = {}
        """In order of arrival. An empty message stands for a gap."""
        self._reading = False
        self._queries = {
            pb.NEWS_KIND_INVITATION: Query(caller.app, caller.player, invited=True),
            pb.NEWS_KIND_TURN_DUE: Query(caller.app, caller.player, my_turn=True),
        }

    async def subscribe(self) -> None:
        store = self._news.store
        for place in store.keys.places(self._caller.app):
            await store.pubsub.subscribe(place.shard, place.news(self._caller.player), self)
            self._places.append(place)

    def unsubscribe(self) -> None:
        self._unread.clear()
        while self._places:
            place = self._places.pop()
            self._news.store.pubsub.unsubscribe(place.shard, place.news(self._caller.player), self)

    def on_message(self, message: bytes) -> None:
        self._unread[message] = None
        if not self._reading:
            self._reading = True
            self._news.store.tasks.spawn(self._read())

    def on_gap(self) -> None:
        self.on_message(b"")

    async def send_what_is_open(self) -> None:
        for kind, query in self._queries.items():
            tables, _ = await self._news.listing.page(query, _MOST_OPEN)
            for table in tables:
                self._send(kind, table)

    async def _read(self) -> None:
        try:
            while self._unread:
                del self._unread[message := next(iter(self._unread))]
                await (self._send_news(message) if message else self.send_what_is_open())
        except ApiError as error:
            self._sink.close(error)
        finally:
            self._reading = False

    async def _send_news(self, message: bytes) -> None:
        number, _, name = message.partition(b" ")
        matches, match_id, kind = self._news.matches, name.decode(), _KINDS_BY_NUMBER.get(number)
        table = await matches.find(matches.place(self._caller.app, match_id), match_id)
        if table is not None and kind is not None:
            query = self._queries.get(kind) or Query(self._caller.app, self._caller.player)
            if query.admits(table.record):
                self._send(kind, table)

    def _send(self, kind: pb.NewsKind, table: Table) -> None:
        matches = self._news.matches
        views = matches.views(matches.place(self._caller.app, table.settled.id), table)
        match = views.match(viewer_of(table, self._caller)).message()
        self._sink.send(Rendered(pb.WatchPlayerResponse(kind=kind, match=match)))
