"""Runs in the release's environment, and makes the calls that `release.Sdk` asks for with its SDK.

Messages are pickled, which sends their protobuf bytes. Each side reads them with its own classes.
"""

import contextlib
import sys
from multiprocessing.connection import Connection

from google.protobuf.message import Message

from boardhall_client import BlockingClient, BoardhallError


class Held:
    """The clients and open watches. The test knows each by its place in the list."""

    def __init__(self):
        self._objects = []

    def connect(self, url, options):
        return self._hold(BlockingClient(url, **options))

    def call(self, number, method, arguments, keywords):
        result = getattr(self._objects[number], method)(*arguments, **keywords)
        if method.startswith("watch_"):
            return self._hold(result)
        if method.startswith("list_") and not isinstance(result, Message):
            return [self.known_part(row) for row in result]
        return self.known_part(result)

    def known_part(self, result):
        """Later code may add fields, which a program written for the release never sees."""
        if isinstance(result, Message):
            result.DiscardUnknownFields()
        return result

    def _hold(self, held):
        self._objects.append(held)
        return len(self._objects) - 1


def main():
    test, held = Connection(int(sys.argv[1])), Held()
    with contextlib.suppress(EOFError):
        while True:
            name, *arguments = test.recv()
            try:
                test.send((getattr(held, name)(*arguments), None))
            except BoardhallError as error:
                reason = getattr(error, "reason", "") or type(error).__name__
                test.send(
                    (None, {"code": 0, "message": str(error), "details": [{"reason": reason}]})
                )


if __name__ == "__main__":
    main()
