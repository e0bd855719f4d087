"""`python -m tests.failures.sabotage FLAW serve ...`: a replica with a flaw to be found.

Each flaw is a patch to the Lua that commits, which then runs in Redis like the real script.
"""

import hashlib
import sys

from boardhall_cli import main
from boardhall_server.features.ratings import leaderboard
from boardhall_server.storage import documents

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
        leaderboard._APPLY,
        "if ARGV[at + 3] ~= '' then",
        "if at == 2 then",
    ),
}


def break_script(script, sound, flawed):
    assert script.source.count(sound) == 1, "the script has changed: bring the flaw up to date"
    script.source = script.source.replace(sound, flawed)
    script.sha = hashlib.sha1(script.source.encode(), usedforsecurity=False).hexdigest()


if __name__ == "__main__":
    break_script(*FLAWS[sys.argv.pop(1)])
    main()
