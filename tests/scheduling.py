"""How the tests share the machine's cores."""

import ctypes
import os
import platform
import struct
import sys
from collections import defaultdict
from pathlib import Path

from xdist.scheduler import LoadFileScheduling

_SCHED_SETATTR = {"x86_64": 314, "aarch64": 274}
_SLICE_NANOSECONDS = 10_000_000
_TESTS = Path(__file__).parent
# The part of the run, from 0 to 1, in which a folder's files start. A long file must not start
# late. The engines' files are short and never wait, so with them last all workers end together.
_STRETCHES = {"server": (0, 1), "engines": (0.9, 1.2)}
_USUAL_STRETCH = (0, 0.8)


def switch_processes_seldom():
    """Ask Linux to let this process and its children run for longer before another takes over.

    With more processes than cores, each otherwise spends much of its time refilling the caches.
    A policy that the user has chosen is left alone.
    """
    is_usual = sys.platform == "linux" and os.sched_getscheduler(0) == os.SCHED_OTHER
    if is_usual and (call := _SCHED_SETATTR.get(platform.machine())):
        niceness = os.getpriority(os.PRIO_PROCESS, 0)
        wish = struct.pack("IIQiIQQQ", 48, os.SCHED_BATCH, 0, niceness, 0, _SLICE_NANOSECONDS, 0, 0)
        ctypes.CDLL(None).syscall(call, 0, wish, 0)


def mix_folders(items):
    """Spread each folder's files over the run, so that those that compute meet those that wait."""
    files = defaultdict(list)
    for path in dict.fromkeys(item.path for item in items):
        files[_folder_of(path)].append(path)
    places = {}
    for folder, paths in files.items():
        first, last = _STRETCHES.get(folder, _USUAL_STRETCH)
        places |= {path: first + (last - first) * n / len(paths) for n, path in enumerate(paths)}
    items.sort(key=lambda item: places[item.path])


def _folder_of(path):
    """Only the server's subfolders count as `server`: a file beside them is a long one."""
    if not path.is_relative_to(_TESTS):
        return ""
    parts = path.relative_to(_TESTS).parts
    return "" if parts[:-1] == ("server",) else parts[0]


class ByFileAndBrowser(LoadFileScheduling):
    """A worker takes whole files. One takes all tests in Firefox, which is slow to start."""

    def _split_scope(self, nodeid):
        return "firefox" if "[firefox" in nodeid else super()._split_scope(nodeid)
