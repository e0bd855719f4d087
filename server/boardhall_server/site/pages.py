"""The routes that serve the lobby, the console, the web SDK and the reference as static files."""

import gzip
import hashlib
from collections.abc import Mapping
from functools import lru_cache
from importlib.metadata import distribution
from pathlib import Path

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route
from starlette.types import Receive, Scope, Send

from boardhall_server.runtime.compression import takes_gzip
from boardhall_server.runtime.pacing import pause

_HERE = Path(__file__).parent
# clients/web/bundle.js writes these from the scripts of the SDK, the lobby and the console.
_BUNDLES = _HERE / "bundles"
_SWAGGER_UI = ("swagger-ui-bundle.js", "swagger-ui.css")

# `mimetypes` is not used, because its answers depend on the system. A browser refuses a module that
# has the wrong type.
_MEDIA_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".json": "application/json",
    ".svg": "image/svg+xml",
}
_ANY_ORIGIN = {"Access-Control-Allow-Origin": "*"}
_PIECE_BYTES = 32 * 1024


def routes(*, lobby: bool, console: bool) -> list[BaseRoute]:
    """The routes for /openapi.json, /docs and /sdk, and for / and /console if they are on."""
    swagger_ui = Path(str(distribution("swagger-ui-py").locate_file("swagger_ui/static")))
    found = [
        _file("/openapi.json", _HERE / "openapi.json", _ANY_ORIGIN),
        # Swagger UI sets style attributes, so its page must allow inline styles.
        _file("/docs", _HERE / "reference/index.html", _policy("'self' 'unsafe-inline'")),
        *(_file(f"/docs/{name}", swagger_ui / name, {}) for name in _SWAGGER_UI),
        *_assets("/docs", _HERE / "reference", {}, (".css", ".js")),
        *_assets("/sdk", _BUNDLES / "sdk", _ANY_ORIGIN, (".js",)),
    ]
    return found + (_lobby() if lobby else []) + (_console() if console else [])


def _lobby() -> list[BaseRoute]:
    return [
        _file("/", _HERE / "lobby/index.html", _policy("'self'")),
        _file("/lobby/main.js", _BUNDLES / "lobby/main.js", {}),
        _file("/lobby/reload.js", _HERE / "lobby/reload.js", {}),
        *_assets("/lobby", _HERE / "lobby", {}, (".css", ".svg")),
    ]


def _console() -> list[BaseRoute]:
    """The page holds a key, so no script in it may write markup, and no other window reach it."""
    headers = _policy("'self'") | {"Cross-Origin-Opener-Policy": "same-origin"}
    headers["Content-Security-Policy"] += (
        "; require-trusted-types-for 'script'; trusted-types 'none'"
    )
    return [
        _file("/console", _HERE / "console/index.html", headers),
        _file("/console/main.js", _BUNDLES / "console/main.js", {}),
        *_assets("/console", _HERE / "console", {}, (".css", ".svg")),
    ]


def _policy(styles: str) -> dict[str, str]:
    return {
        "Content-Security-Policy": (
            f"default-src 'none'; script-src 'self'; style-src {styles}; img-src 'self' data:; "
            "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
        ),
        "Referrer-Policy": "no-referrer",
    }


def _assets(
    prefix: str, folder: Path, headers: Mapping[str, str], suffixes: tuple[str, ...]
) -> list[BaseRoute]:
    """Each file gets its own route, so no part of a request is ever used as a file path."""
    return [
        _file(f"{prefix}/{path.relative_to(folder).as_posix()}", path, headers)
        for path in sorted(folder.rglob("*"))
        if path.suffix in suffixes
    ]


def _file(url: str, path: Path, headers: Mapping[str, str]) -> BaseRoute:
    # File names contain no version. A browser must check its cached copy each time, or it could mix
    # the files of two releases.
    always = {**headers, "Cache-Control": "no-cache", "X-Content-Type-Options": "nosniff"}

    async def serve(request: Request) -> Response:
        etag, plain, compressed = _contents(path)
        sent = {**always, "ETag": etag, "Vary": "Accept-Encoding"}
        if etag in request.headers.get("If-None-Match", ""):
            return Response(status_code=304, headers=sent)
        media_type = _MEDIA_TYPES[path.suffix]
        if takes_gzip(request.headers.get("Accept-Encoding", "").encode("latin-1")):
            return _InPieces(compressed, 200, {**sent, "Content-Encoding": "gzip"}, media_type)
        return _InPieces(plain, 200, sent, media_type)

    return Route(url, serve)


def _contents(path: Path) -> tuple[str, bytes, bytes]:
    """A file's ETag, its bytes, and the same compressed. They are kept until it changes."""
    return _load(path, path.stat().st_mtime_ns)


@lru_cache(maxsize=256)
def _load(path: Path, _modified: int) -> tuple[str, bytes, bytes]:
    plain = path.read_bytes()
    return f'"{hashlib.sha256(plain).hexdigest()[:32]}"', plain, gzip.compress(plain, 1)


class _InPieces(Response):
    """Starlette's own streamed answers run in another task, which would not wait behind moves."""

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await send({"type": "http.response.start", "status": 200, "headers": self.raw_headers})
        for at in range(0, len(self.body), _PIECE_BYTES):
            if at:
                await pause()
            piece = self.body[at : at + _PIECE_BYTES]
            await send({"type": "http.response.body", "body": piece, "more_body": True})
        await send({"type": "http.response.body"})
