"""Shares out the reading of sockets.

Refusing a call is cheap, but one caller can send thousands at once, and parsing them all would
hold up every move. So only a little of each caller's input is parsed at once. The rest is paced.
"""

import asyncio
from collections import deque
from typing import Protocol

from boardhall_server.runtime.logs import log
from boardhall_server.runtime.pacing import Meter, Pacer
from boardhall_server.runtime.tasks import Tasks

_PIECES_AT_ONCE = 4
# A pass of the loop is longer when more callers are in it, and each has then sent more meanwhile.
_CALLERS_FOR_ANOTHER_PIECE = 10
_MOST_UNPARSED_BYTES = 64 * 1024
# Past this for one caller, a connection that adds more than an ordinary request is closed.
_MOST_BYTES_OF_A_CALLER = 16 * 1024 * 1024
_ORDINARY_BYTES = 4096


class Parser(Protocol):
    """A connection, as the intake sees it."""

    def parse(self, data: bytes) -> None: ...

    def piece_size(self) -> int:
        """How many bytes take a fraction of a millisecond to parse, whatever they hold."""

    def hold_reading(self, is_held: bool) -> None: ...

    def turn_away(self) -> None: ...

    def eof_received(self) -> bool: ...


class _Line:
    """One caller's connections that have input, and how many bytes that is."""

    __slots__ = ("parsers", "size")

    def __init__(self) -> None:
        self.parsers: deque[Parser] = deque()
        self.size = 0


class _Unparsed:
    """What one connection has received, in order."""

    __slots__ = ("data", "is_held", "is_last", "line")

    def __init__(self, line: _Line) -> None:
        self.line = line
        self.data = bytearray()
        self.is_held = False
        self.is_last = False


class Intake:
    """Hands each connection its input: at once, or a piece at a time if its caller sends much."""

    def __init__(self, pacer: Pacer, tasks: Tasks) -> None:
        self._pacer = pacer
        self._tasks = tasks
        self._call_soon = asyncio.get_running_loop().call_soon
        self._allowance = _PIECES_AT_ONCE
        self._taken: dict[str, int] = {}
        """The pieces that each caller has sent in this pass of the loop."""
        self._unparsed: dict[Parser, _Unparsed] = {}
        self._lines: dict[str, _Line] = {}
        """The callers who have sent too much."""

    def receive(
        self, parser: Parser, caller: str, data: bytes, begins_request: bool = False
    ) -> None:
        """`caller` must be checked, or a sender could use another's share, or make up many.

        However short, an HTTP request costs as much as several frames.
        """
        if (unparsed := self._unparsed.get(parser)) is None:
            if caller not in self._lines:
                pieces = len(data) // parser.piece_size() + 1
                if self._take(caller, max(pieces, _PIECES_AT_ONCE) if begins_request else pieces):
                    parser.parse(data)
                    return
                self._lines[caller] = _Line()
                self._tasks.spawn(self._drain(caller))
            unparsed = self._unparsed[parser] = _Unparsed(self._lines[caller])
            unparsed.line.parsers.append(parser)
        unparsed.data += data
        unparsed.line.size += len(data)
        if unparsed.line.size > _MOST_BYTES_OF_A_CALLER and len(unparsed.data) > _ORDINARY_BYTES:
            self.forget(parser)
            parser.turn_away()
        elif len(unparsed.data) > _MOST_UNPARSED_BYTES:
            unparsed.is_held = True
            parser.hold_reading(True)

    def put_off_eof(self, parser: Parser) -> bool:
        """True if some input is not parsed yet. `eof_received` is called again when it is."""
        if unparsed := self._unparsed.get(parser):
            unparsed.is_last = True
        return unparsed is not None

    def forget(self, parser: Parser) -> None:
        if unparsed := self._unparsed.pop(parser, None):
            unparsed.line.size -= len(unparsed.data)

    def _take(self, caller: str, pieces: int) -> bool:
        if not self._taken:
            self._call_soon(self._end_pass)
        taken = self._taken[caller] = self._taken.get(caller, 0) + pieces
        return taken <= self._allowance

    def _end_pass(self) -> None:
        self._allowance = _PIECES_AT_ONCE + len(self._taken) // _CALLERS_FOR_ANOTHER_PIECE
        self._taken.clear()

    async def _drain(self, caller: str) -> None:
        line, meter = self._lines[caller], Meter(f"input {caller}")
        try:
            while line.parsers:
                await self._pacer.run(self._parse_a_piece(line), meter)
        finally:
            del self._lines[caller]

    async def _parse_a_piece(self, line: _Line) -> None:
        parser = line.parsers.popleft()
        if (unparsed := self._unparsed.get(parser)) is None:
            return
        piece = bytes(unparsed.data[: parser.piece_size()])
        del unparsed.data[: len(piece)]
        line.size -= len(piece)
        if unparsed.data:
            line.parsers.append(parser)
        else:
            del self._unparsed[parser]
            if unparsed.is_held:
                parser.hold_reading(False)
        # The loop does the same for a protocol that fails, and the line must go on.
        try:
            parser.parse(piece)
            if unparsed.is_last and not unparsed.data:
                parser.eof_received()
        except Exception:
            log.exception("a connection's input could not be parsed")
            parser.turn_away()
