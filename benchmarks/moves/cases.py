"""The ways to play that are measured, and the target for each."""

from typing import NamedTuple

from boardhall_cli.loadtest.plan import Transport


class Case(NamedTuple):
    """One way for both players to connect and subscribe."""

    title: str
    transport: Transport
    compact: bool = False
    deflate: bool = False
    """Offer permessage-deflate, as a browser does."""
    target: float = 1
    """How many times cheaper than the release a move should be."""

    def on_release(self) -> "Case":
        """The release has neither compact play nor compression."""
        return Case(f"{TRANSPORTS[self.transport]}, whole", self.transport)


TRANSPORTS: dict[Transport, str] = {
    "websocket": "Binary WebSocket",
    "websocket-json": "JSON WebSocket",
    "grpc-play": "gRPC Play",
    "grpc": "Unary gRPC",
    "rest": "REST",
}


def _case(transport: Transport, target: float, *, compact: bool, deflate: bool = False) -> Case:
    title = f"{TRANSPORTS[transport]}, {'compact' if compact else 'whole'}"
    return Case(title + ", deflate" * deflate, transport, compact, deflate, target)


CASES = {
    "websocket": _case("websocket", 2, compact=True),
    "websocket-whole": _case("websocket", 1.4, compact=False),
    "json": _case("websocket-json", 1.8, compact=True),
    "json-deflate": _case("websocket-json", 1.8, compact=True, deflate=True),
    "grpc-play": _case("grpc-play", 1.5, compact=True),
    "grpc": _case("grpc", 1.2, compact=True),
    "grpc-whole": _case("grpc", 1.2, compact=False),
    "rest": _case("rest", 1.3, compact=True),
    "rest-whole": _case("rest", 1.3, compact=False),
}
HEADLINE = CASES["websocket"]
"""This case should also be cheaper than Colyseus."""
