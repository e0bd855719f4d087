"""Lua scripts. They take every key as an argument and hold no rules of any game."""

import hashlib
from importlib.resources import files


class Script:
    """The file's first line declares its flags, so that a full Redis refuses a write whole."""

    def __init__(
        self, package: str | None, name: str, *, durable: bool = True, allow_oom: bool = False
    ) -> None:
        """`durable=False` is for writes that may be lost, and so never wait for replicas."""
        source = files(package or __package__).joinpath(name).read_text()
        if allow_oom:
            source = source.replace("#!lua\n", "#!lua flags=allow-oom\n", 1)
        self.source = source
        self.sha = hashlib.sha1(source.encode(), usedforsecurity=False).hexdigest()
        self.durable = durable and "no-writes" not in source.partition("\n")[0]
