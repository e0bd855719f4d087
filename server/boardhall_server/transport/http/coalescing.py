"""One write to each socket for all that one pass of the event loop sends to it."""

import asyncio
from typing import Any

from boardhall_server.runtime.logs import log


class Flusher:
    """Flushes every socket that was written to, at the end of the loop's pass."""

    def __init__(self) -> None:
        self._transports: list[Coalescing] = []

    def add(self, transport: "Coalescing") -> None:
        if not self._transports:
            asyncio.get_running_loop().call_soon(self._flush)
        self._transports.append(transport)

    def _flush(self) -> None:
        transports, self._transports = self._transports, []
        for transport in transports:
            try:
                transport.flush()
            except Exception:
                log.exception("a socket could not be written to")
                transport.abort()


class Coalescing:
    """Wraps a transport and joins its writes. `close` sends what is still waiting.

    When the peer ends its side, the loop closes the real transport. So a protocol's `eof_received`
    must close this one first.
    """

    __slots__ = ("_flusher", "_transport", "_unsent", "is_closing")

    def __init__(self, transport: asyncio.Transport, flusher: Flusher) -> None:
        self._transport = transport
        self._flusher = flusher
        self._unsent: list[bytes] = []
        self.is_closing = transport.is_closing

    def __getattr__(self, name: str) -> Any:
        return getattr(self._transport, name)

    def write(self, data: bytes) -> None:
        if not self._unsent:
            self._flusher.add(self)
        self._unsent.append(data)

    def write_eof(self) -> None:
        self.flush()
        self._transport.write_eof()

    def close(self) -> None:
        self.flush()
        self._transport.close()

    def flush(self) -> None:
        unsent, self._unsent = self._unsent, []
        if unsent and not self.is_closing():
            self._transport.write(b"".join(unsent))
