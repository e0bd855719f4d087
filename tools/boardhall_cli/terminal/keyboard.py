"""Lines from standard input, for an event loop."""

import asyncio
import contextlib
import os
import sys
import threading


class Keyboard:
    """Reads lines from standard input without blocking the event loop.

    It uses a thread, because an event loop cannot wait on a plain file. It reads only when a line
    is asked for.
    """

    def __init__(self) -> None:
        self.is_terminal = sys.stdin is not None and sys.stdin.isatty()
        self._unread = b""

    async def line(self) -> str | None:
        """The next line, or None at the end of the input."""
        while b"\n" not in self._unread and (data := await _read()):
            self._unread += data
        if not self._unread:
            return None
        line, _, self._unread = self._unread.partition(b"\n")
        return line.decode(errors="replace").strip()


async def _read() -> bytes:
    loop = asyncio.get_running_loop()
    chunks: asyncio.Queue[bytes] = asyncio.Queue()

    def read() -> None:
        # Avoid sys.stdin: if this thread holds its lock, the interpreter cannot exit cleanly.
        try:
            data = os.read(0, 4096) if sys.stdin is not None else b""
        except OSError:
            data = b""
        with contextlib.suppress(RuntimeError):
            loop.call_soon_threadsafe(chunks.put_nowait, data)

    threading.Thread(target=read, daemon=True).start()
    return await chunks.get()
