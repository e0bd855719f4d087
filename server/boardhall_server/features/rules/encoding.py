"""Turns the bytes of a game file into text, for `:replay` and for the command line."""

import charset_normalizer

# With every encoding allowed, a game file has too few accented letters to judge by, and Danish
# names are misread. "ascii" must be listed, or the library does not stop at clean UTF-8.
_ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "cp1251"]


class EncodingError(Exception):
    """The bytes of a file are not text in any encoding that is supported."""


def decode(data: bytes) -> str:
    # At the default threshold, the library takes dense move notation for binary data.
    match = charset_normalizer.from_bytes(data, threshold=1.0, cp_isolation=_ENCODINGS).best()
    if match is None:
        raise EncodingError(
            "it is not text in one encoding (UTF-8, UTF-16, UTF-32, Windows-1252 or "
            "Windows-1251); unpack it if it is compressed, or save it as UTF-8"
        )
    return str(match)
