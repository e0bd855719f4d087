"""Outgoing WebSocket frames (RFC 6455), and their compression (RFC 7692).

`websockets` reads every frame. Writing is done here because the same result often goes to many
sockets, and is then compressed only once.
"""

import struct
import zlib
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from websockets.extensions import Extension
from websockets.extensions.permessage_deflate import (
    PerMessageDeflate,
    ServerPerMessageDeflateFactory,
)
from websockets.frames import Opcode

from boardhall_server.runtime.rendering import Rendered
from boardhall_server.transport.play import binary_frame, json_frame

# Each message is compressed by itself. A context that is kept between messages would cost every
# socket more memory than all the rest of it.
EXTENSIONS = [
    ServerPerMessageDeflateFactory(server_no_context_takeover=True, client_no_context_takeover=True)
]

_BINARY = 0x80 | Opcode.BINARY
_TEXT = 0x80 | Opcode.TEXT
_COMPRESSED_TEXT = _TEXT | 0x40
_WINDOW_BITS = 12
_SHORTEST_TO_COMPRESS = 512


def allows_compression(extensions: Sequence[Extension]) -> bool:
    """Whether the handshake agreed to messages that are compressed with our window."""
    return any(
        isinstance(each, PerMessageDeflate) and each.local_max_window_bits >= _WINDOW_BITS
        for each in extensions
    )


def binary_message(call_id: int, result: Rendered[Any]) -> bytes:
    """Protobuf is never compressed: it would shrink too little to be worth the CPU."""
    return _frame(_BINARY, binary_frame(call_id, result))


def text_message(call_id: int, result: Rendered[Any], *, may_compress: bool) -> bytes:
    start, body = json_frame(call_id, result)
    if not may_compress or len(body) < _SHORTEST_TO_COMPRESS:
        return _frame(_TEXT, b"%b%b}" % (start, body))
    # The start holds the caller's id, so it goes first in a block that is not compressed.
    stored_block = struct.pack("<BHH", 0, len(start), len(start) ^ 0xFFFF) + start
    return _frame(_COMPRESSED_TEXT, stored_block + _deflated(body))


@lru_cache(maxsize=8)
def _deflated(body: bytes) -> bytes:
    """The body and the closing brace, less the last four bytes, which RFC 7692 leaves out."""
    compressor = zlib.compressobj(level=1, wbits=-_WINDOW_BITS, memLevel=5)
    return (compressor.compress(body + b"}") + compressor.flush(zlib.Z_SYNC_FLUSH))[:-4]


def _frame(first_byte: int, payload: bytes) -> bytes:
    """A server's frame has no mask, so its header holds only its kind and length."""
    size = len(payload)
    if size < 126:
        return struct.pack("!BB", first_byte, size) + payload
    if size < 65536:
        return struct.pack("!BBH", first_byte, 126, size) + payload
    return struct.pack("!BBQ", first_byte, 127, size) + payload
