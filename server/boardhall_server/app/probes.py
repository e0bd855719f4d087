"""The operator's port: /metrics, /healthz and /readyz."""

from collections.abc import Callable

from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, generate_latest
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route, Router


def probes(why_not_ready: Callable[[], str]) -> Router:
    async def scrape(request: Request) -> Response:
        return Response(generate_latest(), media_type=CONTENT_TYPE_PLAIN_0_0_4)

    async def liveness(request: Request) -> Response:
        return PlainTextResponse("ok\n")

    async def readiness(request: Request) -> Response:
        reason = why_not_ready()
        return PlainTextResponse(f"{reason or 'ok'}\n", 503 if reason else 200)

    return Router(
        [Route("/metrics", scrape), Route("/healthz", liveness), Route("/readyz", readiness)]
    )
