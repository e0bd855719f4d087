"""`FLAWS=NAME,... python -m tests.failures.sabotage serve ...`: a replica with flaws to find.

Each flaw is a patch to a Lua script, which then runs in Redis like the real one.
"""

import hashlib
import os
from pathlib import Path

from boardhall_cli import main
from boardhall_server.features.archive import archiver, evicted, queues
from boardhall_server.features.ratings import leaderboard
from boardhall_server.storage import clock, documents, stalls
from tests.forks import Family

# True of a match's seventh commit, by when it is under way.
_SEVENTH = "(KEYS[1]:find(':match:') and ARGV[2]:byte(5) == 7)"
_SIDE_WRITE = "  redis.call(ARGV[at], KEYS[key], unpack(ARGV, at + 2, last))\n"
_FIRST_WRITE = "if ARGV[3] ~= '' and"

FLAWS = {
    "acknowledges-without-writing": (
        documents._COMMIT,
        _FIRST_WRITE,
        f"if {_SEVENTH} then return 1 end\n{_FIRST_WRITE}",
    ),
    "logs-twice": (
        documents._COMMIT,
        _SIDE_WRITE,
        f"{_SIDE_WRITE} if {_SEVENTH} then {_SIDE_WRITE} end\n",
    ),
    "drops-jobs": (
        documents._COMMIT,
        _SIDE_WRITE,
        f"if not KEYS[key]:find(':jobs$') then {_SIDE_WRITE} end\n",
    ),
    "marks-without-rating": (
        leaderboard._SWAP,
        _SIDE_WRITE,
        f"if ARGV[at] == 'SET' then {_SIDE_WRITE} end\n",
    ),
    "charges-outages": (clock._BEAT, "paused = paused + silence", ""),
    "charges-stalls": (stalls._REPORT, "if ARGV[3] ~= '0' then", "if false then"),
    "never-archives": (queues._TAKE, "return taken", "return {{}, {}}"),
    "archives-a-short-log": (archiver._READ_WHOLE, "0, -1)", "0, -2)"),
    "creates-through-the-archive": (evicted._FILTER, "and 1 or 0", "and 1 or 1"),
}


def flawed(*names):
    """The arguments of a `Server` that has these flaws."""
    paths = [str(Path(__file__).parents[2]), os.environ.get("PYTHONPATH")]
    path = os.pathsep.join(filter(None, paths))
    env = os.environ | {"PYTHONPATH": path, "FLAWS": ",".join(names)}
    return {"family": Family("flawed", main=__name__, path=path), "env": env}


def break_script(script, sound, broken):
    assert script.source.count(sound) == 1, "the script has changed: bring the flaw up to date"
    script.source = script.source.replace(sound, broken)
    script.sha = hashlib.sha1(script.source.encode(), usedforsecurity=False).hexdigest()


if __name__ == "__main__":
    for name in os.environ["FLAWS"].split(","):
        break_script(*FLAWS[name])
    main()
