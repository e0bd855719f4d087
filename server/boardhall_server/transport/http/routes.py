"""Which endpoint a verb and a path name."""

import re
from collections.abc import Iterable

from boardhall_server.transport.endpoints import Endpoint

_VARIABLE = re.compile(r"\{(\w+)\}")


class Routes:
    """Finds a request's endpoint. Each verb has one pattern, with a group for each route."""

    def __init__(self, endpoints: Iterable[Endpoint]) -> None:
        self._groups: dict[str, dict[int, tuple[Endpoint, list[str]]]] = {}
        """By verb and group: the endpoint, and its variables, whose groups follow."""
        alternatives: dict[str, list[str]] = {}
        for endpoint in endpoints:
            routes = self._groups.setdefault(endpoint.verb, {})
            group = 1 + sum(1 + len(names) for _, names in routes.values())
            routes[group] = endpoint, _VARIABLE.findall(endpoint.path)
            pattern = _VARIABLE.sub("([^/:]+)", endpoint.path)
            alternatives.setdefault(endpoint.verb, []).append(f"({pattern})")
        self._patterns = {verb: re.compile("|".join(each)) for verb, each in alternatives.items()}

    def find(self, verb: str, path: str) -> tuple[Endpoint, dict[str, str]] | None:
        """The endpoint, and the request's fields that the path gives."""
        found = self._patterns[verb].fullmatch(path) if verb in self._patterns else None
        if found is None or (group := found.lastindex) is None:
            return None
        endpoint, names = self._groups[verb][group]
        return endpoint, {name: found[at] for at, name in enumerate(names, group + 1)}

    def verbs_for(self, path: str) -> list[str]:
        return [verb for verb, pattern in self._patterns.items() if pattern.fullmatch(path)]
