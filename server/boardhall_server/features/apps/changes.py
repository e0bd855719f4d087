"""The settings that an operator can change on an app, and their checks."""

import base64
import re
import secrets
import time
from collections.abc import MutableSequence, Sequence
from dataclasses import dataclass

from boardhall_engines.errors import quoted
from boardhall_server.errors import ApiError, check_length, invalid_field
from boardhall_server.features.apps.issuers import IssuerChange, change_issuers
from boardhall_server.features.apps.model import (
    CHAT_MODES,
    FIRST_WEBHOOK_TYPES,
    FOREVER,
    KEY_PREFIX,
    WEBHOOK_TYPES,
    key_digest,
    retention_of,
    unexpired,
)
from boardhall_server.features.apps.record_pb2 import AppRecord, SecretRecord
from boardhall_server.features.apps.urls import DEFAULT_PORTS, read_url
from boardhall_server.runtime.times import DAY, HOUR, MINUTE, SECOND

_UNITS = {"d": DAY, "h": HOUR, "m": MINUTE, "s": SECOND}
_LONGEST_SPAN = 3650 * DAY
# A webhook has a signature for each secret, and many receivers refuse a header of over 8 KB.
MOST_LIVE_SECRETS = 100


@dataclass(frozen=True)
class AppChanges:
    """The changes that an operator asks for in an app's settings.

    None leaves a setting as it is. Empty text clears it.
    """

    name: str | None = None
    guests: bool | None = None
    origins: Sequence[str] | None = None
    retention: str | None = None
    issuers: Sequence[IssuerChange] | None = None
    webhook_url: str | None = None
    webhook_types: Sequence[str] | None = None
    self_deletion: bool | None = None
    ratings_by_speed: bool | None = None
    rated_guests: bool | None = None
    player_tournaments: bool | None = None
    chat: str | None = None

    def apply(self, app: AppRecord, *, from_shell: bool = False) -> None:
        """With `from_shell`, an issuer on loopback is spared the private-address check."""
        if self.name is not None:
            app.name = _read_name(self.name)
        if self.guests is not None:
            app.guests = self.guests
        if self.origins is not None:
            app.origins[:] = [_read_origin(origin) for origin in self.origins if origin]
        if self.retention is not None:
            app.retention, app.retention_chosen = _read_retention(self.retention), True
        if self.self_deletion is not None:
            app.forbids_self_deletion = not self.self_deletion
        if self.ratings_by_speed is not None:
            app.ratings_by_speed = self.ratings_by_speed
        if self.player_tournaments is not None:
            app.player_tournaments = self.player_tournaments
        if self.rated_guests is not None:
            app.bars_rated_guests = not self.rated_guests
        if self.chat is not None:
            app.chat = _read_chat(self.chat)
        if self.issuers is not None:
            change_issuers(app, self.issuers, from_shell=from_shell)
        self._apply_webhook(app)

    def _apply_webhook(self, app: AppRecord) -> None:
        if self.webhook_url:
            read_url("--webhook-url", self.webhook_url)
        is_first_receiver = self.webhook_url and not (app.webhook_url or app.webhook_secrets)
        if self.webhook_url is not None:
            app.webhook_url, app.gone_webhook_url = self.webhook_url, ""
        if self.webhook_types is not None:
            app.webhook_types[:] = _read_webhook_types(self.webhook_types)
            app.webhook_types_chosen = len(app.webhook_types) < len(WEBHOOK_TYPES)
        elif is_first_receiver and _has_default_webhook_types(app):
            app.webhook_types[:] = WEBHOOK_TYPES


def new_app_id(name: str) -> str:
    """The id has a random suffix, so a deleted app's tokens never work for a new app."""
    words = "-".join(re.findall(r"[a-z0-9]+", name.lower()))[:24].strip("-")
    return f"{words or 'app'}-{secrets.token_hex(4)}"


def add_key(app: AppRecord, overlap: int = 0, material: bytes = b"") -> str:
    """`material` is the key's 32 bytes, and is random by default."""
    key = key_text(material or secrets.token_bytes(32))
    _rotate(app.keys, key_digest(key), overlap)
    return key


def add_webhook_secret(app: AppRecord, overlap: int = 0, material: bytes = b"") -> str:
    secret = material or secrets.token_bytes(32)
    _rotate(app.webhook_secrets, secret, overlap)
    return webhook_secret_text(secret)


def key_text(material: bytes) -> str:
    return KEY_PREFIX + base64.urlsafe_b64encode(material).decode().rstrip("=")


def webhook_secret_text(secret: bytes) -> str:
    return "whsec_" + base64.b64encode(secret).decode()


def read_span(flag: str, text: str, least: int = 0) -> int:
    found = re.fullmatch(r"([0-9]{1,9})([dhms])", "0s" if text == "0" else text)
    if found is None or not least <= int(found[1]) * _UNITS[found[2]] <= _LONGEST_SPAN:
        problem = f"give a span from {write_span(least)} to 3650d, such as 90s, 15m, 12h or 30d"
        raise invalid_field(flag, problem)
    return int(found[1]) * _UNITS[found[2]]


def write_span(span: int) -> str:
    exact = (f"{span // size}{unit}" for unit, size in _UNITS.items() if span and span % size == 0)
    return next(exact, "0s")


def write_retention(app: AppRecord) -> str:
    retention = retention_of(app)
    return "forever" if retention == FOREVER else write_span(retention)


def _rotate(stored: MutableSequence[SecretRecord], value: bytes, overlap: int) -> None:
    """Add a secret, and let the earlier ones expire after `overlap` milliseconds.

    An earlier secret that is already due to expire sooner keeps that time.
    """
    end = int(time.time() * 1000) + overlap
    earlier = [
        SecretRecord(value=secret.value, expire_time=min(secret.expire_time or end, end))
        for secret in (unexpired(stored) if overlap else ())
    ]
    if len(earlier) >= MOST_LIVE_SECRETS:
        problem = f"only {MOST_LIVE_SECRETS} can work at once; wait until one expires, or give 0"
        raise invalid_field("--overlap", problem)
    del stored[:]
    stored.extend([SecretRecord(value=value), *earlier])


def _read_retention(text: str) -> int:
    if text.strip().lower() in ("forever", ""):
        return FOREVER
    try:
        return read_span("--retention", text, least=SECOND)
    except ApiError as error:
        raise ApiError(error.reason, f"{error}, or forever", field=error.field) from None


def _read_chat(text: str) -> str:
    if (mode := text.strip().lower()) not in (*CHAT_MODES, ""):
        raise invalid_field("--chat", f"{quoted(text)} is not one of {', '.join(CHAT_MODES)}")
    return mode


def _read_webhook_types(names: Sequence[str]) -> Sequence[str]:
    for unknown in set(names) - {*WEBHOOK_TYPES, "all", ""}:
        problem = f"{quoted(unknown)} is not one of {', '.join(WEBHOOK_TYPES)}"
        raise invalid_field("--webhook-type", problem)
    chosen = [name for name in WEBHOOK_TYPES if name in names]
    return chosen if chosen and "all" not in names else WEBHOOK_TYPES


def _has_default_webhook_types(app: AppRecord) -> bool:
    return not app.webhook_types_chosen and set(app.webhook_types) >= set(FIRST_WEBHOOK_TYPES)


def _read_name(name: str) -> str:
    check_length("name", name, 64)
    if not name.strip() or not name.isprintable():
        raise invalid_field("name", "it must be printable, and not empty")
    return name.strip()


def _read_origin(text: str) -> str:
    """The origin in the form that a browser sends.

    Any scheme is allowed, because hybrid apps have origins such as capacitor://localhost.
    """
    origin = text.lower().removesuffix("/")
    found = re.fullmatch(r"([a-z][a-z0-9+.-]*)://([a-z0-9._-]+|\[[0-9a-f:]+\])(:[0-9]+)?", origin)
    if found is None:
        raise invalid_field("--origin", f"{quoted(text)} is not of the form https://HOST[:PORT]")
    return origin.removesuffix(f":{DEFAULT_PORTS.get(found[1])}")
