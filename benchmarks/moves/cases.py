"""The ways to play that are measured, and the targets."""

from typing import NamedTuple

from boardhall_cli.loadtest.plan import Transport

CHECKOUT, RELEASE, COLYSEUS = CONTENDERS = ("checkout", "release", "colyseus")

_TRANSPORTS: dict[Transport, str] = {
    "websocket": "Binary WebSocket",
    "websocket-json": "JSON WebSocket",
    "grpc-play": "gRPC Play",
    "grpc": "Unary gRPC",
    "rest": "REST",
}


class Case(NamedTuple):
    """One way for both players to connect and subscribe."""

    transport: Transport
    compact: bool = False
    new_guests: bool = False
    """Sign in and connect again for each match, as Colyseus's players do."""
    compression: bool | None = None
    """Whether a WebSocket offers it. By default a JSON one does and a binary one does not."""

    @property
    def title(self) -> str:
        title = f"{_TRANSPORTS[self.transport]}, {'compact' if self.compact else 'whole'}"
        compression = {None: "", True: ", compressed", False: ", uncompressed"}[self.compression]
        return title + ", new guests" * self.new_guests + compression


class Entry(NamedTuple):
    """One contender, played in one way."""

    contender: str
    case: Case

    @property
    def title(self) -> str:
        return COLYSEUS if self.contender == COLYSEUS else f"{self.contender}: {self.case.title}"


class Row(NamedTuple):
    """A case on this checkout, and how many times cheaper than each rival it should be."""

    case: Case
    targets: dict[str, float | None]
    """A rival with None is only shown."""

    def entry(self, contender: str) -> Entry:
        if contender == COLYSEUS:
            return Entry(COLYSEUS, Case("websocket", new_guests=True))
        if contender == RELEASE:
            # The release has neither compact play nor compression.
            return Entry(RELEASE, self.case._replace(compact=False, compression=None))
        return Entry(CHECKOUT, self.case)


CPU_ROWS = {
    "websocket": Row(Case("websocket", compact=True), {RELEASE: 2, COLYSEUS: 1}),
    "websocket-new-guests": Row(Case("websocket", compact=True, new_guests=True), {COLYSEUS: None}),
    "websocket-compressed": Row(Case("websocket", compact=True, compression=True), {RELEASE: None}),
    "websocket-whole": Row(Case("websocket"), {RELEASE: 1.4}),
    "json": Row(Case("websocket-json", compact=True), {RELEASE: 1.8}),
    "json-uncompressed": Row(
        Case("websocket-json", compact=True, compression=False), {RELEASE: None}
    ),
    "grpc-play": Row(Case("grpc-play", compact=True), {RELEASE: 1.5}),
    "grpc": Row(Case("grpc", compact=True), {RELEASE: 1.2}),
    "grpc-whole": Row(Case("grpc"), {RELEASE: 1.2}),
    "rest": Row(Case("rest", compact=True), {RELEASE: 1.3}),
    "rest-whole": Row(Case("rest"), {RELEASE: 1.3}),
}


class SizeRow(NamedTuple):
    """A size that is measured, and its target. A KB is 1,000 bytes."""

    title: str
    most_kb: float


SIZE_ROWS = {
    "bytes-binary": SizeRow("To one player for 60 plies, binary WebSocket", 25),
    "bytes-compressed": SizeRow("To one player for 60 plies, binary and compressed", 25),
    "bytes-sdk": SizeRow("To one player for 60 plies, web SDK", 60),
    "idle-binary": SizeRow("Memory of an idle subscribed socket, binary", 20),
    "idle-json": SizeRow("Memory of an idle subscribed socket, JSON", 20),
}
