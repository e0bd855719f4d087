"""Page sizes and tokens, for every list."""

import base64
import re

from boardhall_server.errors import invalid_field

MAX_PAGE_SIZE = 100
_CURSOR = re.compile(rb"(\d{1,15}):([\w.-]{0,80})")


def page_size(requested: int, default: int = 20) -> int:
    if requested < 0:
        raise invalid_field("pageSize", "it cannot be negative")
    return min(requested or default, MAX_PAGE_SIZE)


def page_token(number: int, name: str = "") -> str:
    """A cursor: an offset or a time, and a name to break ties."""
    return base64.urlsafe_b64encode(f"{number}:{name}".encode()).decode().rstrip("=")


def read_page_token(token: str) -> tuple[int, str]:
    try:
        cursor = _CURSOR.fullmatch(base64.urlsafe_b64decode(token + "=="))
    except ValueError:
        cursor = None
    if cursor is None:
        raise invalid_field("pageToken", "this is not a nextPageToken that the server gave")
    return int(cursor[1]), cursor[2].decode()
