"""Turns `--redis-url` into options for redis-py. docs/configuration.md lists the forms.

redis-py's own parser reads only each address. It has no form for Sentinel or for several hosts,
and it would cut a password at `/` or `#`.
"""

import re
import ssl
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple
from urllib.parse import unquote

from redis.asyncio import connection as redis_py

from boardhall_server.errors import ConfigurationError
from boardhall_server.runtime.tls import allow_plain_authorities

Options = Mapping[str, Any]
"""The class of a redis-py connection, and all its arguments but the address."""

_URL = re.compile(
    r"(?:(?:redis|valkey)(?P<tls>s?)(?:\+(?P<mode>sentinel|cluster))?|(?P<unix>unix))://"
    r"(?:(?P<user>[^:/?]*)(?::(?P<password>[^?]*))?@)?(?P<hosts>[^/?]*)(?P<path>[^?]*)\??(?P<query>.*)"
)
_TLS_PARAMETERS = {"ca_file", "cert_file", "key_file", "server_name"}
_PARAMETERS = {*_TLS_PARAMETERS, "sentinel_username", "sentinel_password", "db"}
# RESP2 keeps replies flat and turns maintenance notifications off. No CLIENT SETINFO is sent.
_PROTOCOL = {"protocol": 2, "driver_info": None}


class Node(NamedTuple):
    """The address of one server. With no port, `host` is the path of a Unix socket."""

    host: str
    port: int = 0

    def __str__(self) -> str:
        return f"{self.host}:{self.port}" if self.port else self.host


@dataclass(frozen=True)
class RedisUrl:
    """Where Redis is, and how to sign in to it."""

    mode: str
    """`standalone`, `sentinel` or `cluster`."""
    seeds: tuple[Node, ...]
    """The servers that the URL names. In `sentinel` mode, these are the Sentinels."""
    seed_options: Options = field(repr=False)
    master_options: Options = field(repr=False)
    master_name: str = ""


class _TlsConnection(redis_py.Connection):
    """redis-py's SSLConnection has no `server_name`, and trusts public CAs beside a `ca_file`."""

    def __init__(self, *, tls: Options, **options: Any) -> None:
        super().__init__(**options)
        self._tls = tls

    def _connection_arguments(self) -> Options:
        return {**super()._connection_arguments(), **self._tls}

    async def disconnect(self, *arguments: Any, **options: Any) -> None:
        # A normal TLS close keeps the socket open until the server answers, which it may never do.
        if self._writer is not None:
            self._writer.transport.abort()
        await super().disconnect(*arguments, **options)


def parse_url(text: str, password: str = "") -> RedisUrl:
    """Errors never repeat the URL, because it may hold a password."""
    url = _URL.fullmatch(text.strip())
    if url is None:
        raise ConfigurationError(
            "--redis-url must begin redis://, rediss://, unix://, redis+sentinel:// or "
            "redis+cluster://"
        )
    query, mode = _parameters(url["query"], tls=bool(url["tls"])), url["mode"] or "standalone"
    path = [] if url["unix"] else [part for part in url["path"].split("/") if part]
    if mode == "sentinel" and not path:
        raise ConfigurationError("--redis-url must name the master: redis+sentinel://HOSTS/NAME")
    master_name = unquote(path.pop(0)) if mode == "sentinel" else ""
    database = "/".join(path) or query.get("db", "0")
    if not database.isdecimal():
        raise ConfigurationError("--redis-url: the database must be a number")

    transport: Options = {"connection_class": redis_py.Connection}
    if url["unix"]:
        transport = {"connection_class": redis_py.UnixDomainSocketConnection}
    elif url["tls"]:
        transport = {"connection_class": _TlsConnection, "tls": _tls(query)}

    def options(user: str, secret: str, db: int) -> Options:
        # With its name given, a default user that has no password accepts any.
        user = user or ("default" if secret else "")
        return {**_PROTOCOL, **transport, "username": user, "password": secret, "db": db}

    password = unquote(url["password"] or "") or password
    master = options(unquote(url["user"] or ""), password, int(database))
    if url["unix"]:
        return RedisUrl(mode, (Node(unquote(url["path"])),), master, master)
    if mode == "sentinel":
        seed = options(query.get("sentinel_username", ""), query.get("sentinel_password", ""), 0)
        return RedisUrl(mode, _nodes(url["hosts"], 26379), seed, master, master_name)
    if mode == "standalone" and "," in url["hosts"]:
        raise ConfigurationError("--redis-url: several hosts need redis+cluster or redis+sentinel")
    return RedisUrl(mode, _nodes(url["hosts"], 6379), master, master)


def _parameters(text: str, *, tls: bool) -> dict[str, str]:
    # `parse_qsl` would turn each plus sign in a password into a space.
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


def _nodes(hosts: str, usual_port: int) -> tuple[Node, ...]:
    try:
        parsed: list[Options] = [redis_py.parse_url(f"redis://{host}") for host in hosts.split(",")]
        nodes = tuple(Node(each["host"], each.get("port", usual_port)) for each in parsed)
    except (KeyError, ValueError):
        nodes = ()
    if not nodes or not all(node.port for node in nodes):
        raise ConfigurationError("--redis-url: each host must be NAME or NAME:PORT")
    return nodes


def _tls(query: dict[str, str]) -> Options:
    try:
        context = ssl.create_default_context(cafile=query.get("ca_file"))
        if "cert_file" in query:
            context.load_cert_chain(query["cert_file"], query.get("key_file"))
    except OSError as error:
        raise ConfigurationError(f"--redis-url: cannot load its TLS files: {error}") from error
    allow_plain_authorities(context)
    return {"ssl": context, "server_hostname": query.get("server_name") or None}
