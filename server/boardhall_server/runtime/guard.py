"""Checks where a request to an app's server goes: its address, and its certificate."""

import asyncio
import socket
import ssl
from collections.abc import Awaitable, Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from typing import Any

import httpcore
import httpx

from boardhall_server.runtime.tls import allow_plain_authorities

Resolve = Callable[[str], Awaitable[list[str]]]

_GLOBAL_UNICAST = ip_network("2000::/3")
_NAT64 = ip_network("64:ff9b::/96")
# The IETF protocol assignments, which some versions of Python treat as global, and Azure's host
# agent.
_ALSO_PRIVATE = (ip_network("192.0.0.0/24"), ip_network("168.63.129.16/32"))
_SECONDS_FOR_EACH_ADDRESS = 5


class PrivateAddressError(Exception):
    """A host's name resolves to an address that is not public."""


NETWORK_ERRORS = (
    PrivateAddressError,
    OSError,
    httpcore.NetworkError,
    httpcore.ProtocolError,
    httpcore.TimeoutException,
)
"""All that a request through a `GuardedNetwork` can raise."""


def is_public(text: str) -> bool:
    address = ip_address(text)
    if isinstance(address, IPv6Address):
        embedded = IPv4Address(address.packed[12:]) if address in _NAT64 else address.sixtofour
        if embedded:
            return is_public(str(embedded))
        return address in _GLOBAL_UNICAST and address.is_global
    special = address.is_multicast or any(address in network for network in _ALSO_PRIVATE)
    return address.is_global and not special


class Resolver:
    """Looks up host names with the system's resolver, on its own threads.

    Each name uses at most one thread. So a slow name delays neither other hosts nor connections
    to Redis.
    """

    def __init__(self) -> None:
        self._threads = ThreadPoolExecutor(64, "resolver")
        self._asking: dict[str, asyncio.Future[list[str]]] = {}

    async def __call__(self, host: str) -> list[str]:
        if (answer := self._asking.get(host)) is None:
            answer = asyncio.get_running_loop().run_in_executor(self._threads, _look_up, host)
            self._asking[host] = answer
            answer.add_done_callback(lambda _: self._asking.pop(host))
        return await asyncio.shield(answer)


def _look_up(host: str) -> list[str]:
    try:
        found = socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)
    except (OSError, UnicodeError):
        return []
    return list(dict.fromkeys(str(address[0]) for *_, address in found))


class GuardedNetwork(httpcore.AsyncNetworkBackend):
    """Opens connections, and refuses private addresses unless they are allowed.

    It connects to the same address that it checked, so a second DNS answer cannot bypass the check.
    The caller starts TLS afterwards, so the certificate is still checked against the name in the
    URL.
    """

    def __init__(
        self, resolve: Resolve, network: httpcore.AsyncNetworkBackend, *, allow_private: bool
    ) -> None:
        self._resolve = resolve
        self._network = network
        self._allow_private = allow_private

    async def connect_tcp(
        self,
        host: str,
        port: int,
        timeout: float | None = None,
        local_address: str | None = None,
        socket_options: Iterable[Any] | None = None,
    ) -> httpcore.AsyncNetworkStream:
        addresses = await self._resolve(host)
        if not (self._allow_private or all(map(is_public, addresses))):
            raise PrivateAddressError
        failure: Exception = socket.gaierror()
        for address in addresses:
            try:
                return await self._network.connect_tcp(address, port, _SECONDS_FOR_EACH_ADDRESS)
            except (httpcore.ConnectError, httpcore.ConnectTimeout) as error:
                failure = error
        raise failure


@cache
def context_for_apps() -> ssl.SSLContext:
    """For webhook receivers and identity providers. It follows `SSL_CERT_FILE`."""
    return allow_plain_authorities(httpx.create_ssl_context())
