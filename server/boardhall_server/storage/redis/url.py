"""Redis URLs. docs/configuration.md lists the forms."""

import re
import ssl
from dataclasses import dataclass, field, replace
from urllib.parse import unquote

from boardhall_server.errors import ConfigurationError

_URL = re.compile(
    r"(?P<scheme>[a-z+]+)://(?:(?P<user>[^:/?]*)(?::(?P<password>[^?]*))?@)?"
    r"(?P<hosts>[^/?]*)(?P<path>[^?]*)\??(?P<query>.*)"
)
_SCHEME = re.compile(r"(?:redis|valkey)(?P<tls>s?)(?:\+(?P<mode>sentinel|cluster))?|unix")
_HOST = re.compile(r"(?:\[(?P<v6>[^]]+)\]|(?P<name>[^:]+))(?::(?P<port>\d{1,5}))?")
_TLS_PARAMETERS = {"ca_file", "cert_file", "key_file", "server_name"}
_PARAMETERS = {*_TLS_PARAMETERS, "sentinel_username", "sentinel_password", "db"}


@dataclass(frozen=True)
class Node:
    """One server and how to sign in to it. With no port, `host` is a Unix socket's path."""

    host: str
    port: int = 0
    username: str = ""
    password: str = field(default="", repr=False)
    database: int = 0
    tls: ssl.SSLContext | None = field(default=None, repr=False)
    server_name: str = ""
    """What its certificate must name, if not `host`: Cluster and Sentinel give out addresses."""

    def __str__(self) -> str:
        return f"{self.host}:{self.port}" if self.port else self.host

    def at(self, host: str, port: int) -> "Node":
        return replace(self, host=host, port=port)


@dataclass(frozen=True)
class RedisUrl:
    mode: str
    """`standalone`, `sentinel` or `cluster`."""
    seeds: tuple[Node, ...]
    """The servers that the URL names: with `sentinel`, the sentinels."""
    template: Node
    """How to sign in to a data server."""
    master_name: str = ""


def parse_url(text: str, password: str = "") -> RedisUrl:
    """Errors never repeat the URL, as it may hold a password."""
    url = _URL.fullmatch(text.strip())
    scheme = _SCHEME.fullmatch(url["scheme"]) if url else None
    if url is None or scheme is None:
        raise ConfigurationError(
            "--redis-url must begin redis://, rediss://, unix://, redis+sentinel:// or "
            "redis+cluster://"
        )
    query = _parameters(url["query"], tls=bool(scheme["tls"]))
    mode = scheme["mode"] or "standalone"
    path = [] if scheme[0] == "unix" else [part for part in url["path"].split("/") if part]
    if mode == "sentinel" and not path:
        raise ConfigurationError("--redis-url must name the master: redis+sentinel://HOSTS/NAME")
    master_name = unquote(path.pop(0)) if mode == "sentinel" else ""
    database = "/".join(path) or query.get("db", "0")
    if not database.isdecimal():
        raise ConfigurationError("--redis-url: the database must be a number")
    template = Node(
        host="",
        username=unquote(url["user"] or ""),
        password=unquote(url["password"] or "") or password,
        database=int(database),
        tls=_tls_context(query) if scheme["tls"] else None,
        server_name=query.get("server_name", ""),
    )
    if scheme[0] == "unix":
        return RedisUrl(mode, (template.at(unquote(url["path"]), 0),), template)
    seed, usual_port = template, 6379
    if mode == "sentinel":
        user, secret = query.get("sentinel_username", ""), query.get("sentinel_password", "")
        seed, usual_port = replace(template, username=user, password=secret, database=0), 26379
    seeds = tuple(seed.at(*_address(host, usual_port)) for host in url["hosts"].split(","))
    if mode == "standalone" and len(seeds) > 1:
        raise ConfigurationError("--redis-url: several hosts need redis+cluster or redis+sentinel")
    return RedisUrl(mode, seeds, template, master_name)


def _parameters(text: str, *, tls: bool) -> dict[str, str]:
    # Not `parse_qsl`, which would make a space of each plus sign in a password.
    pairs = (pair.partition("=") for pair in text.split("&") if pair)
    query = {name: unquote(value) for name, _, value in pairs}
    if query.keys() - _PARAMETERS:
        raise ConfigurationError(
            f"--redis-url takes only {', '.join(sorted(_PARAMETERS))}; "
            "in a password, write ? as %3F and & as %26"
        )
    if not tls and (unused := query.keys() & _TLS_PARAMETERS):
        raise ConfigurationError(f"--redis-url: {min(unused)} needs TLS, so begin it with rediss")
    return query


def _address(text: str, usual_port: int) -> tuple[str, int]:
    host = _HOST.fullmatch(text)
    if host is None or not 0 < int(host["port"] or usual_port) < 65536:
        raise ConfigurationError("--redis-url: each host must be NAME or NAME:PORT")
    return host["v6"] or host["name"], int(host["port"] or usual_port)


def _tls_context(query: dict[str, str]) -> ssl.SSLContext:
    try:
        context = ssl.create_default_context(cafile=query.get("ca_file"))
        if "cert_file" in query:
            context.load_cert_chain(query["cert_file"], query.get("key_file"))
    except OSError as error:
        raise ConfigurationError(f"--redis-url: cannot load its TLS files: {error}") from error
    return context
