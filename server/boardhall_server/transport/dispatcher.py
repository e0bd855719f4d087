"""One call, on any transport: authentication, the handler, error mapping, metrics and the log."""

from collections.abc import Awaitable, Callable
from functools import cache
from time import perf_counter
from typing import Any

from google.protobuf.message import Message
from prometheus_client import Histogram

from boardhall_engines import RulesError
from boardhall_server.errors import ApiError
from boardhall_server.runtime import metrics
from boardhall_server.runtime.logs import log
from boardhall_server.runtime.rendering import Rendered
from boardhall_server.runtime.rpc import Sink
from boardhall_server.transport.authentication import Authenticator, Credentials
from boardhall_server.transport.endpoints import Endpoint


class Dispatcher:
    """Runs the calls of every transport."""

    def __init__(
        self, endpoints: list[Endpoint], authenticator: Authenticator, *, log_calls: bool
    ) -> None:
        self.endpoints = endpoints
        self.authenticator = authenticator
        self._log_calls = log_calls

    async def call(
        self,
        endpoint: Endpoint,
        request: Message | Callable[[], Awaitable[Message]],
        credentials: Credentials,
        transport: str,
        sink: Sink | None = None,
    ) -> Any:
        """The `Rendered` response or, for a stream, its `Unsubscribe`. Raises only `ApiError`.

        If `request` is a function, it is called to read the request after authorisation.
        """
        began = perf_counter()
        code = "CANCELLED"
        result: Any
        try:
            caller = self.authenticator.authorize(endpoint, credentials)
            message = await request() if callable(request) else request
            if admission := self.authenticator.admit(message, caller, credentials):
                await admission
            if sink is None:
                answer = await endpoint.handler(message, caller)
                result = answer if isinstance(answer, Rendered) else Rendered(answer)
            else:
                result = await endpoint.handler(message, caller, sink)
            code = "OK"
            return result
        except Exception as cause:
            error = _as_api_error(cause, endpoint)
            code = error.code_name
            raise error from None
        finally:
            seconds = perf_counter() - began
            _request_seconds(endpoint.name, transport, code).observe(seconds)
            if self._log_calls:
                ms = round(seconds * 1000, 2)
                log.debug("call", method=endpoint.name, transport=transport, code=code, ms=ms)


@cache
def _request_seconds(method: str, transport: str, code: str) -> Histogram:
    """`labels` takes a lock and builds a key on each call, so its result is kept."""
    return metrics.REQUESTS.labels(method, transport, code)


def _as_api_error(cause: Exception, endpoint: Endpoint) -> ApiError:
    if isinstance(cause, ApiError):
        return cause
    if isinstance(cause, RulesError):
        # An engine's set-up errors begin with the field that they are about.
        field = str(cause).partition(":")[0] if cause.reason == "INVALID_FIELD" else ""
        return ApiError(cause.reason, str(cause), field=field)
    log.error("a call failed", method=endpoint.name, exc_info=cause)
    return ApiError("INTERNAL", "the server failed; its log has the cause")
