"""Keeps gRPC from standing still while the passes of the event loop are long.

Its thread writes a byte to a socket for each event. The loop handles all waiting events in a
pass, but reads only one byte. Under load the socket fills, and the thread then sleeps for about
200 passes. For those seconds no call and no frame gets in, and players lose on time.
"""

import asyncio
import contextlib
import gc
import socket
from functools import partial

from boardhall_server.runtime.tasks import Tasks

_SECONDS_BETWEEN_READS = 0.05
_MOST_BYTES = 4096


def drop_spare_wake_ups(tasks: Tasks) -> None:
    """Call this once a gRPC server exists, and before the collector freezes it.

    gRPC has no public way to the socket. If a later version hides it, this does nothing, and
    a test shows whether that version needs it.
    """
    for holder in gc.get_referrers(asyncio.get_running_loop()):
        if isinstance(wake_ups := getattr(holder, "read_socket", None), socket.socket):
            tasks.every(_SECONDS_BETWEEN_READS, partial(_read_all_but_one, wake_ups))


async def _read_all_but_one(wake_ups: socket.socket) -> None:
    """The last byte makes gRPC handle the events that the others stood for."""
    with contextlib.suppress(BlockingIOError):
        if (spare := len(wake_ups.recv(_MOST_BYTES, socket.MSG_PEEK)) - 1) > 0:
            wake_ups.recv(spare)
