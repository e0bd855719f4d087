"""Outgoing WebSocket frames (RFC 6455), and their compression (RFC 7692).

`websockets` reads every frame. Writing is done here because its compressor would cost each socket
more memory than all the rest of it, and would compress one update again for every spectator.
"""

import struct
import zlib
from collections.abc import Sequence
from functools import lru_cache
from typing import Final

from websockets.extensions import Extension
from websockets.extensions.permessage_deflate import (
    PerMessageDeflate,
    ServerPerMessageDeflateFactory,
)
from websockets.frames import Opcode

EXTENSIONS: Final = [ServerPerMessageDeflateFactory(client_no_context_takeover=True)]
BINARY: Final = 0x80 | Opcode.BINARY
TEXT: Final = 0x80 | Opcode.TEXT

_COMPRESSED: Final = 0x40
_WINDOW_BITS: Final = 12
_SHORTEST_TO_COMPRESS: Final = 256
_LONGEST_TO_SHARE: Final = 16 * 1024


class FrameWriter:
    """Makes one socket's frames, and compresses them if its handshake allows that.

    One update is much like the one before it. So the previous message is kept, and is the
    dictionary for the next. The client's inflater has the same bytes at the end of its window.
    """

    __slots__ = ("_compresses", "_previous", "_uses_previous")

    def __init__(self, extensions: Sequence[Extension] = ()) -> None:
        self._compresses = self._uses_previous = False
        self._previous = b""
        for agreed in extensions:
            if isinstance(agreed, PerMessageDeflate):
                self._compresses = agreed.local_max_window_bits >= _WINDOW_BITS
                self._uses_previous = not agreed.local_no_context_takeover
                if self._uses_previous:
                    del agreed.encoder

    def frame(self, kind: int, message: bytes, is_secret: bool = False) -> bytes:
        """`kind` is `BINARY` or `TEXT`."""
        if self._compresses and len(message) >= _SHORTEST_TO_COMPRESS and not is_secret:
            previous = self._previous
            if self._uses_previous:
                self._previous = message[-(1 << _WINDOW_BITS) :]
            deflate = _shared_deflate if len(message) <= _LONGEST_TO_SHARE else _deflate
            kind, message = kind | _COMPRESSED, deflate(message, previous)
        # A server's frame has no mask, so its header holds only its kind and length.
        size = len(message)
        if size < 126:
            return struct.pack("!BB", kind, size) + message
        if size < 65536:
            return struct.pack("!BBH", kind, 126, size) + message
        return struct.pack("!BBQ", kind, 127, size) + message


def _deflate(message: bytes, previous: bytes) -> bytes:
    """RFC 7692 leaves out the last four bytes, which are always the same."""
    compressor = zlib.compressobj(1, zlib.DEFLATED, -_WINDOW_BITS, 5, zdict=previous)
    return (compressor.compress(message) + compressor.flush(zlib.Z_SYNC_FLUSH))[:-4]


_shared_deflate = lru_cache(maxsize=32)(_deflate)
"""The spectators of a match are sent the same messages, apart from a few different call ids."""
