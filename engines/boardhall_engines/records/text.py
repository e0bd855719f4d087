"""Gives a record's text one kind of line end, whichever system saved it."""

import re
from typing import Final

_LINE_END: Final = re.compile("\r\r\n|\r\n|[\r\x85\u2028\u2029]")
# Files that were joined together have byte-order marks and DOS end-of-file marks inside.
_PADDING: Final = re.compile("[\ufeff\x1a\x00]")
_SURROGATE: Final = re.compile(r"[\ud800-\udfff]")


def normalized(text: str) -> str:
    """The text with `\\n` for every line end, no byte-order marks, and valid as UTF-8."""
    return _SURROGATE.sub("\ufffd", _LINE_END.sub("\n", _PADDING.sub("", text)))
