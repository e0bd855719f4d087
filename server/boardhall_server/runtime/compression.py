"""Whether an HTTP client takes gzip."""

import re

_GZIP = re.compile(rb"gzip(?!\s*;\s*q=0(?:\.0*)?\s*(?:,|$))", re.IGNORECASE)


def takes_gzip(accepted: bytes) -> bool:
    """`accepted` is an Accept-Encoding header, in which a weight of 0 is a refusal."""
    return _GZIP.search(accepted) is not None
