"""Access to Redis: the batcher, scripts, pub/sub, the embedded server and diagnostics."""

import sys

# redis-py loads OpenTelemetry's SDK if it can, for metrics that are never turned on here. That
# would slow every start, with tracing off too. A None in `sys.modules` makes an import fail.
_SDK = "opentelemetry.sdk.metrics"
_loaded = sys.modules.setdefault(_SDK, None)  # type: ignore[arg-type]
from redis import ResponseError  # noqa: E402

if _loaded is None:
    del sys.modules[_SDK]

__all__ = ["ResponseError"]
