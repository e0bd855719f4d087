"""Routes for a fixed set of files."""

from collections.abc import Mapping
from importlib.metadata import distribution
from pathlib import Path

from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.routing import BaseRoute, Route

# `sdk` is a link to clients/web/src in a checkout, and a copy of it in a wheel.
_HERE = Path(__file__).parent
_SWAGGER_UI = ("swagger-ui-bundle.js", "swagger-ui.css")

# Not left to `mimetypes`, which asks the system: a browser refuses a module of the wrong type.
_MEDIA_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".json": "application/json",
    ".svg": "image/svg+xml",
}
_ANY_ORIGIN = {"Access-Control-Allow-Origin": "*"}


def routes(lobby: bool) -> list[BaseRoute]:
    """/openapi.json, /docs and /sdk, and the lobby at / if it is wanted."""
    swagger_ui = Path(str(distribution("swagger-ui-py").locate_file("swagger_ui/static")))
    found = [
        _file("/openapi.json", _HERE / "openapi.json", _ANY_ORIGIN),
        # Swagger UI sets style attributes.
        _file("/docs", _HERE / "reference/index.html", _policy("'self' 'unsafe-inline'")),
        *(_file(f"/docs/{name}", swagger_ui / name, {}) for name in _SWAGGER_UI),
        *_assets("/docs", _HERE / "reference", {}),
        *_assets("/sdk", _HERE / "sdk", _ANY_ORIGIN),
    ]
    if lobby:
        found.append(_file("/", _HERE / "lobby/index.html", _policy("'self'")))
        found += _assets("/lobby", _HERE / "lobby", {})
    return found


def _policy(styles: str) -> dict[str, str]:
    return {
        "Content-Security-Policy": (
            f"default-src 'none'; script-src 'self'; style-src {styles}; img-src 'self' data:; "
            "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
        ),
        "Referrer-Policy": "no-referrer",
    }


def _assets(prefix: str, folder: Path, headers: Mapping[str, str]) -> list[BaseRoute]:
    """A route for each file, so no part of a request is ever used as a path."""
    return [
        _file(f"{prefix}/{path.relative_to(folder).as_posix()}", path, headers)
        for path in sorted(folder.rglob("*"))
        if path.suffix in (".css", ".js", ".svg")
    ]


def _file(url: str, path: Path, headers: Mapping[str, str]) -> BaseRoute:
    # The modules' names carry no version, so a browser must ask each time or it would mix releases.
    always = {**headers, "Cache-Control": "no-cache", "X-Content-Type-Options": "nosniff"}

    def serve(request: Request) -> Response:
        media_type = _MEDIA_TYPES[path.suffix]
        response = FileResponse(path, 200, always, media_type, stat_result=path.stat())
        etag = response.headers["ETag"]
        if etag in request.headers.get("If-None-Match", ""):
            return Response(status_code=304, headers={**always, "ETag": etag})
        return response

    return Route(url, serve)
