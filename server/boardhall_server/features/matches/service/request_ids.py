"""What makes two requests the same one."""

from functools import cache
from typing import Any

from boardhall_server.errors import check_length
from boardhall_server.runtime.rpc import Caller
from boardhall_server.storage.documents import RequestId


def request_id_of(request: Any, caller: Caller) -> RequestId | None:
    """For any request message with a `request_id`. A retry may bring other entropy."""
    name, has_entropy = _described(request.DESCRIPTOR)
    if has_entropy and (entropy := request.entropy):
        check_length("entropy", entropy, 128)
        request.entropy = ""
        content = request.SerializeToString(deterministic=True)
        request.entropy = entropy
    else:
        content = request.SerializeToString(deterministic=True)
    return RequestId.of(caller.player, request.request_id, name + content)


@cache
def _described(descriptor: Any) -> tuple[bytes, bool]:
    return descriptor.name.encode(), "entropy" in descriptor.fields_by_name
