"""One call, on any transport: authentication, admission, the handler, errors and reports."""

from collections.abc import Awaitable, Callable, Coroutine
from functools import cache
from math import inf
from time import perf_counter
from typing import Any, TypeAlias

from google.protobuf.message import Message
from prometheus_client import Histogram

from boardhall.v1.play_service_pb2 import PlayRequest
from boardhall_engines import RulesError
from boardhall_server.errors import ApiError, drop_frames
from boardhall_server.runtime import metrics
from boardhall_server.runtime.pacing import Meter, Pacer, current_meter, pause
from boardhall_server.runtime.rendering import Rendered
from boardhall_server.runtime.rpc import Caller, Sink, Unread
from boardhall_server.runtime.spans import TRACING, Trace, as_step
from boardhall_server.transport.admission import Admission
from boardhall_server.transport.authentication import Authenticator, Credentials
from boardhall_server.transport.endpoints import Endpoint
from boardhall_server.transport.reports import Ended, Reports

Request: TypeAlias = Message | Callable[[], Awaitable[Message | Unread]]
"""A request, or a function that reads it. That is called only once the call is admitted."""


class Dispatcher:
    """Runs the calls of every transport."""

    def __init__(
        self,
        endpoints: list[Endpoint],
        authenticator: Authenticator,
        pacer: Pacer,
        *,
        log_calls: bool,
        slow_seconds: float = inf,
    ) -> None:
        self.endpoints = endpoints
        self.authenticator = authenticator
        self._limits = authenticator.limits
        self.pacer = pacer
        self._admission = Admission(self.pacer, limit_callers=self._limits is not None)
        self.reports = Reports(authenticator, slow_seconds, log_calls)
        self._seconds_to_report = 0.0 if log_calls else slow_seconds

    async def call(
        self,
        endpoint: Endpoint,
        request: Request,
        credentials: Credentials,
        transport: str,
        sink: Sink | None = None,
        *,
        as_json: bool = False,
        frame: PlayRequest | None = None,
    ) -> Any:
        """The `Rendered` response, an `Unsubscribe` or a `FilePart`. Raises only `ApiError`."""
        began = perf_counter()
        code, reason, owner = "CANCELLED", "", ""
        caller: Caller | None = None
        message: Any = None
        result: Any = None
        bug: Exception | None = None
        received: list[Message | Unread] | None = None
        trace = _begin_trace(endpoint, credentials, frame) if TRACING.is_on else None
        try:
            caller = self.authenticator.authorize(endpoint, credentials)
            owner = caller.player or self.authenticator.owner(endpoint, caller, credentials)
            if trace is not None:
                trace.owner = owner
                request = _as_step_if_unread(request)
            lane = self._admission.lane(endpoint.priority)
            if place := lane.enter(owner):
                await as_step("wait", "for the caller's other calls", lane.wait(owner, place))
            is_moving = False
            try:
                if endpoint.is_paced:
                    received = []
                    work = self._serve(
                        endpoint, request, caller, credentials, sink, as_json, received
                    )
                    result = await self._paced(work, caller, owner)
                else:
                    message = await request() if callable(request) else request
                    # Not earlier, or a request that never arrives would slow all other calls.
                    is_moving = True
                    self.pacer.moves_under_way += 1
                    result = await endpoint.handler(message, caller)
            finally:
                self.pacer.moves_under_way -= is_moving
                lane.leave(owner)
            code = "OK"
            return result
        except Exception as cause:
            # No variable may keep a refusal. It holds this frame, and a flood of them would leave
            # so many cycles that the collector stalls every move.
            if isinstance(cause, RulesError):
                code, reason = "INVALID_ARGUMENT", cause.reason
                drop_frames(cause)
                raise _as_api_error(cause) from None
            if not isinstance(cause, ApiError):
                code, reason, bug = "INTERNAL", "INTERNAL", cause
                raise ApiError("INTERNAL", "the server failed; its log has the cause") from None
            code, reason = cause.code_name, cause.reason
            if reason == "OVERLOADED":
                metrics.SHED.labels(endpoint.name).inc()
            drop_frames(cause)
            raise
        finally:
            seconds = perf_counter() - began
            _request_seconds(endpoint.name, transport, code).observe(seconds)
            if reason or seconds >= self._seconds_to_report or trace is not None:
                call = Ended(
                    endpoint,
                    transport,
                    credentials,
                    None if frame is None else frame.id,
                    code,
                    reason,
                    seconds,
                    caller,
                    owner,
                    received[0] if received else message,
                    result,
                    bug,
                )
                self.reports.ended(call, trace)

    async def _paced(self, work: Coroutine[Any, Any, Any], caller: Caller, owner: str) -> Any:
        """Run the work behind moves, and charge the caller for the CPU time that it takes."""
        meter = Meter(owner)
        outer = current_meter.set(meter)
        try:
            if self._limits:
                self._limits.require_work_left(owner)
            return await self.pacer.run(work, meter)
        finally:
            work.close()
            current_meter.reset(outer)
            if self._limits:
                self._limits.charge_work(caller, meter)

    async def _serve(
        self,
        endpoint: Endpoint,
        request: Request,
        caller: Caller,
        credentials: Credentials,
        sink: Sink | None,
        as_json: bool,
        received: list[Message | Unread],
    ) -> Any:
        """The request is put in `received`, for the report."""
        message = await request() if callable(request) else request
        received.append(message)
        await pause()
        await self.authenticator.admit(endpoint, message, caller, credentials)
        if sink is not None:
            return await endpoint.handler(message, caller, sink)
        answer = await endpoint.handler(message, caller)
        if endpoint.is_download:
            return answer
        rendered: Rendered[Any] = answer if isinstance(answer, Rendered) else Rendered(answer)
        await rendered.prepare(as_json=as_json)
        return rendered


@cache
def _request_seconds(method: str, transport: str, code: str) -> Histogram:
    """`labels` takes a lock and builds a key on each call, so its result is kept."""
    return metrics.REQUESTS.labels(method, transport, code)


def _begin_trace(endpoint: Endpoint, credentials: Credentials, frame: PlayRequest | None) -> Trace:
    """A Play connection can last an hour, so its own traceparent is only linked to."""
    name = f"{endpoint.service}/{endpoint.name}"
    if frame is None:
        return TRACING.begin(name, "SERVER", credentials.traceparent)
    return TRACING.begin(name, "SERVER", frame.traceparent, credentials.traceparent)


def _as_step_if_unread(request: Request) -> Request:
    if not callable(request):
        return request
    read = request
    return lambda: as_step("read", "request", read())


def _as_api_error(cause: RulesError) -> ApiError:
    # An engine's set-up errors begin with the field that they are about.
    field = str(cause).partition(":")[0] if cause.reason == "INVALID_FIELD" else ""
    return ApiError(cause.reason, str(cause), field=field)
