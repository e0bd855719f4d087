"""The one shape of frame that nearly all traffic has: a whole message (RFC 6455, section 5.2).

`websockets` reads every other shape, and judges whatever is wrong.
"""

import struct

from websockets.frames import Frame, Opcode
from websockets.utils import apply_mask

WHOLE_TEXT = 0x80 | Opcode.TEXT
WHOLE_BINARY = 0x80 | Opcode.BINARY
_MASKED = 0x80
_TWO_BYTE_LENGTH = 126
_EIGHT_BYTE_LENGTH = 127


def read_whole(data: bytes, start: int) -> tuple[bytes, int] | None:
    """The message under 64 KiB that a client's frame at `start` holds, and where it ends."""
    if len(data) < start + 6 or data[start] not in (WHOLE_TEXT, WHOLE_BINARY):
        return None
    size, mask = data[start + 1] - _MASKED, start + 2
    if size == _TWO_BYTE_LENGTH:
        size, mask = data[mask] << 8 | data[mask + 1], mask + 2
    elif not 0 <= size < _TWO_BYTE_LENGTH:
        return None
    end = mask + 4 + size
    if end > len(data):
        return None
    return apply_mask(data[mask + 4 : end], data[mask : mask + 4]), end


def least_size(frame: Frame) -> int:
    """Of a client's frame on the wire. It is more only if its length was written wastefully."""
    size = len(frame.data)
    return size + (6 if size < _TWO_BYTE_LENGTH else 8 if size < 65536 else 14)


def write_whole(first_byte: int, payload: bytes) -> bytes:
    """A server's frame has no mask, so its header is only its length."""
    size = len(payload)
    if size < _TWO_BYTE_LENGTH:
        return struct.pack("!BB", first_byte, size) + payload
    if size < 65536:
        return struct.pack("!BBH", first_byte, _TWO_BYTE_LENGTH, size) + payload
    return struct.pack("!BBQ", first_byte, _EIGHT_BYTE_LENGTH, size) + payload
