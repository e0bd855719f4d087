"""Where the server is."""

import ipaddress
import ssl
from dataclasses import dataclass
from urllib.parse import urlsplit

import httpx


@dataclass(frozen=True)
class Address:
    """A server's URL, and how to reach it."""

    url: str
    """Without a final slash."""
    tls: ssl.SSLContext | None
    may_use_proxy: bool
    """Whether the environment's proxy settings apply. A proxy cannot reach our loopback."""

    @classmethod
    def parse(cls, url: str, tls: ssl.SSLContext | None) -> "Address":
        try:
            parts = urlsplit(url)
            host = parts.hostname if parts.port != 0 else None
        except ValueError:
            host = None
        if not host or not url.startswith(("http://", "https://")) or parts.query or parts.fragment:
            raise ValueError(f"url must be like http://HOST:PORT or https://HOST, not {url!r}")
        if tls is not None and parts.scheme != "https":
            raise ValueError(f"tls is given, but {url!r} is not an https:// URL")
        if tls is None and parts.scheme == "https":
            tls = _default_tls()
        return cls(url.rstrip("/"), tls, not _is_loopback(host))

    @property
    def websocket_url(self) -> str:
        return f"ws{self.url.removeprefix('http')}/v1/play"


def _default_tls() -> ssl.SSLContext:
    """Trusts the public authorities, or those in `SSL_CERT_FILE` or `SSL_CERT_DIR`."""
    context = httpx.create_ssl_context()
    # Python 3.13 sets this flag, which refuses an authority made by plain `openssl req -x509`.
    # The certificate and the host name are still verified without it.
    context.verify_flags &= ~ssl.VERIFY_X509_STRICT
    return context


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
