"""A page of a match's log, as one viewer may see it."""

from collections.abc import Sequence

from boardhall.v1.event_pb2 import Event
from boardhall_server.features.matches.store.log import decode_events
from boardhall_server.features.matches.views.events import event_views
from boardhall_server.runtime.pacing import pause

_EVENTS_A_STEP = 8


async def event_page(game: str, log: Sequence[bytes], after: int, viewer: int) -> list[Event]:
    """`log` holds the stored events that follow version `after`."""
    views = []
    for first in range(0, len(log), _EVENTS_A_STEP):
        events = decode_events(log[first : first + _EVENTS_A_STEP])
        views += event_views(game, events, after + first, viewer)
        await pause()
    return views
