"""What the operator learns of a call: a log line if it was slow or failed, and its trace."""

from collections import Counter
from time import perf_counter
from typing import Any, NamedTuple

from boardhall.v1.match_pb2 import Match
from boardhall_server.errors import ApiError
from boardhall_server.runtime import delays
from boardhall_server.runtime.allowance import Allowance
from boardhall_server.runtime.logs import log
from boardhall_server.runtime.rendering import Rendered
from boardhall_server.runtime.rpc import Caller, Priority
from boardhall_server.runtime.spans import TRACING, Trace
from boardhall_server.storage.deployment import is_id
from boardhall_server.transport.authentication import Authenticator, Credentials
from boardhall_server.transport.endpoints import Endpoint
from boardhall_server.transport.request_ids import request_id

PERIOD_SECONDS = 10
MOST_LINES = 100
"""Of one kind, in a period."""
MOST_LINES_EACH = 10
_FAULTS = frozenset({"DATA_LOSS", "DEADLINE_EXCEEDED", "INTERNAL", "UNAVAILABLE"})


class Ended(NamedTuple):
    """A call that is over."""

    endpoint: Endpoint | None
    transport: str
    credentials: Credentials
    frame_id: int | None
    code: str
    reason: str
    """Empty unless it failed."""
    seconds: float = 0
    caller: Caller | None = None
    """None if it was refused before that was known."""
    owner: str = ""
    request: Any = None
    result: Any = None
    bug: Exception | None = None


class Reports:
    """Logs and traces calls, within allowances. It takes ids from a call, and nothing else.

    An error's message stays out too: it can quote a tile, or whatever the caller sent.
    """

    def __init__(self, authenticator: Authenticator, slow_seconds: float, log_all: bool) -> None:
        self._authenticator = authenticator
        self._slow_seconds = slow_seconds
        self._log_all = log_all
        self._allowance = Allowance(MOST_LINES, MOST_LINES_EACH)
        self._left_out: Counter[str] = Counter()

    def ended(self, call: Ended, trace: Trace | None = None) -> None:
        kind = self._kind_of(call)
        caller, owner = call.caller, call.owner
        if caller is None:
            # A token that was just refused is not worth a second check.
            is_refused = call.code == "UNAUTHENTICATED"
            credentials = call.credentials._replace(token="") if is_refused else call.credentials
            caller, owner = self._authenticator.whose(credentials)
        is_traced = False
        if trace is not None:
            trace.owner = owner
            is_traced = TRACING.end(trace, "" if kind == "refused" else kind)
        is_logged = bool(kind) and self._allowance.take(kind, owner)
        if not (is_logged or is_traced or self._log_all):
            if kind:
                self._left_out[call.reason or "slow"] += 1
            return
        facts = _facts(call, caller)
        if call.seconds >= self._slow_seconds:
            began = perf_counter() - call.seconds
            facts["redis_ms"] = delays.REDIS.ms_since(began)
            facts["loop_lag_ms"] = delays.EVENT_LOOP.ms_since(began)
            facts["queue_ms"] = delays.MOVE_QUEUE.ms_since(began)
        if trace is not None and is_traced:
            _describe(trace, call, facts)
            facts["trace_id"] = f"{trace.trace_id:032x}"
        self._log(call, facts, kind, is_logged)

    def refused(
        self,
        error: ApiError,
        credentials: Credentials,
        transport: str,
        endpoint: Endpoint | None = None,
        frame_id: int | None = None,
    ) -> None:
        """For an error outside the dispatcher: a bad route or frame, or a stream's end."""
        if error.reason != "RECONNECT":
            code, reason = error.code_name, error.reason
            self.ended(Ended(endpoint, transport, credentials, frame_id, code, reason))

    async def end_period(self) -> None:
        if self._left_out:
            log.info("more calls failed or were slow than are logged", counts=dict(self._left_out))
        self._left_out.clear()
        self._allowance.renew()

    def _kind_of(self, call: Ended) -> str:
        """Each kind has its own allowance, so that no flood hides a bug or a slow move."""
        if call.bug is not None:
            return "bug"
        if call.code in _FAULTS:
            return "shed" if call.reason == "OVERLOADED" else "fault"
        if call.seconds >= self._slow_seconds:
            is_move = call.endpoint is not None and call.endpoint.priority is Priority.MOVE
            return "slow move" if is_move else "slow"
        return "refused" if call.reason else ""

    def _log(self, call: Ended, facts: dict[str, str | int], kind: str, is_logged: bool) -> None:
        line: dict[str, Any] = {"code": call.code, **facts}
        if call.endpoint is not None:
            line["method"] = call.endpoint.name
        if call.reason:
            line["reason"] = call.reason
        if call.seconds:
            line["ms"] = round(call.seconds * 1000, 2)
        if not is_logged:
            if kind:
                self._left_out[call.reason or "slow"] += 1
            log.debug("call", **line)
        elif call.bug is not None:
            log.error("a call failed", **line, exc_info=call.bug)
        else:
            log.info("a call failed" if call.reason else "a call was slow", **line)


def _facts(call: Ended, caller: Caller) -> dict[str, str | int]:
    facts = {
        "request_id": request_id(call.credentials.request_id, call.frame_id),
        "transport": call.transport,
        "app": caller.app,
        "player": caller.player or (_player_of(call) if caller.app else ""),
        "match": _match_of(call),
    }
    return {name: value for name, value in facts.items() if value}


def _player_of(call: Ended) -> str:
    """Whom a key's call is about."""
    player_id: str = getattr(call.request, "player_id", "")
    return player_id if is_id(player_id) else ""


def _match_of(call: Ended) -> str:
    """Only what has the form of an id: a caller may have put an invite code in its place."""
    match_id: str = getattr(call.request, "match_id", "")
    if not match_id and isinstance(call.result, Rendered) and call.result.kind is Match:
        match_id = call.result.message().id
    return match_id if is_id(match_id) else ""


def _describe(trace: Trace, call: Ended, facts: dict[str, str | int]) -> None:
    trace.attributes = {f"boardhall.{name}": value for name, value in facts.items()}
    trace.attributes |= {"rpc.method": trace.name, "rpc.response.status_code": call.code}
    if call.reason:
        trace.attributes["error.type"] = call.reason
    if call.code in _FAULTS:
        trace.failure = call.reason
