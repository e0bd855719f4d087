"""What a run is to do."""

from dataclasses import dataclass
from typing import Literal, NamedTuple, get_args
from urllib.parse import urlsplit

from boardhall_engines import RulesError
from boardhall_server.errors import ApiError
from boardhall_server.games.registry import find_game

Transport = Literal["websocket", "websocket-json", "grpc-play", "grpc", "rest"]

MOST_SECONDS = 3600
MOST_MATCHES = 10_000
_HTTP_PORT = 8080
_GRPC_PORT = 50051


class LoadError(Exception):
    """The run cannot be made. The message says why."""


class Address(NamedTuple):
    """The address of one port of a replica."""

    host: str
    port: int
    tls: bool

    @classmethod
    def parse(cls, url: str, bare_port: int = _HTTP_PORT) -> "Address":
        """`bare_port` is for a host that is given with neither scheme nor port."""
        try:
            if "://" in url:
                parts = urlsplit(url)
                usual_port = {"http": 80, "https": 443}.get(parts.scheme)
            else:
                parts, usual_port = urlsplit(f"//{url}"), bare_port
            if usual_port and parts.hostname and parts.path in ("", "/"):
                return cls(parts.hostname, parts.port or usual_port, parts.scheme == "https")
        except ValueError:
            pass
        raise LoadError(f"url: {url!r} is not like http://HOST:PORT or https://HOST:PORT")

    @property
    def authority(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


@dataclass(frozen=True, kw_only=True)
class Plan:
    """The settings of one run. Raises `LoadError` if they make no sense."""

    urls: tuple[str, ...] = ()
    """Players take these in turn, so with two or more a match's players use different ones."""
    transport: Transport = "websocket"
    game: str = "tictactoe"
    variant: str = ""
    app: str = ""
    matches: int = 50
    seconds: float = 10
    warmup: float = 2
    rate: float = 0
    """Moves a second, over all matches. 0 is flat out."""
    subscribe: bool | None = None
    """Whether both players watch. By default they do on a transport that is a stream."""
    compact: bool = True
    """Whether subscribed players ask for compact play, or for whole matches."""
    referee: bool = False
    """Work out legal moves with the engines, so that an unsubscribed player need not read."""
    seed: int = 0

    def __post_init__(self) -> None:
        try:
            info = find_game(self.game).engine.info
            info.variant(self.variant)
        except (ApiError, RulesError) as error:
            raise LoadError(str(error)) from None
        if self.transport not in get_args(Transport):
            raise LoadError(f"transport: give one of {', '.join(get_args(Transport))}")
        if self.referee and info.has_chance:
            raise LoadError(f"referee: only the server knows the dice or tiles of {self.game}")
        if not 1 <= self.matches <= MOST_MATCHES:
            raise LoadError(f"matches: give 1 to {MOST_MATCHES:,}")
        if not 0 < self.seconds <= MOST_SECONDS:
            raise LoadError(f"seconds: give more than 0 and at most {MOST_SECONDS}")
        if not 0 <= self.warmup <= MOST_SECONDS:
            raise LoadError(f"warmup: give 0 to {MOST_SECONDS} seconds")
        if not 0 <= self.rate < float("inf"):
            raise LoadError("rate: give a number of moves a second, or 0 for flat out")
        self.addresses()

    @property
    def subscribed(self) -> bool:
        return self.transport not in ("grpc", "rest") if self.subscribe is None else self.subscribe

    def addresses(self) -> list[Address]:
        port = _GRPC_PORT if self.transport.startswith("grpc") else _HTTP_PORT
        return [Address.parse(url, port) for url in self.urls or ["127.0.0.1"]]
