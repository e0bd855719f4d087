"""The Python SDK's route table, and the blocking client's list of methods."""

import re

from codegen.model import Api

_HEADER = "# Written by scripts/generate from proto/boardhall/v1. Do not edit.\n"
_ROUTES = '''"""How each RPC is sent, by the name of its request."""

from typing import NamedTuple


class Route(NamedTuple):
    """What the protos say about sending one RPC."""

    verb: str
    path: str
    has_body: bool
    """Whether the request goes in the body, not the query."""
    anonymous: bool
    """Whether it needs no token."""
    safe_to_retry: bool
    """Whether it may be sent again when its outcome is not known."""


ROUTES = {
'''
_BLOCKING_CALLS = '''"""Every RPC has a line here, so `Client` must have a method for each."""

from boardhall_client._bridge import Bridge, blocking_call, blocking_stream
from boardhall_client._client import Client


class BlockingCalls(Bridge):
    """Every call of the API, without `await`."""

'''


def routes(api: Api) -> str:
    rows = {}
    for method in api.methods:
        if method.request in rows:
            raise SystemExit(f"{method.name}: it needs a request message of its own")
        path = re.sub(r"\{\w+\}", lambda field: _snake_case(field[0]), method.path)
        rows[method.request] = (
            f'    "{method.request}": Route(\n'
            f'        verb="{method.verb}",\n'
            f'        path="{path}",\n'
            f"        has_body={method.has_body},\n"
            f"        anonymous={not method.callers},\n"
            f"        safe_to_retry={method.safe_to_retry},\n"
            "    ),\n"
        )
    return _HEADER + _ROUTES + "".join(rows.values()) + "}\n"


def blocking_calls(api: Api) -> str:
    rows = []
    for method in api.methods:
        name = _snake_case(method.name)
        is_paged_list = name.startswith("list_") and api.messages[method.request].field("pageToken")
        kind = "stream" if method.streams or is_paged_list else "call"
        rows.append(f"    {name} = blocking_{kind}(Client.{name})\n")
    return _HEADER + _BLOCKING_CALLS + "".join(rows)


def _snake_case(name: str) -> str:
    return re.sub(r"(?<=[a-z0-9])([A-Z])", r"_\1", name).lower()
