"""Finds the files that a glob names, on disk or among those that a build system declares."""

from __future__ import annotations

import glob
import os
from collections.abc import Iterable
from fnmatch import fnmatchcase
from itertools import takewhile


def matching(folder: str, pattern: str, declared: Iterable[str] | None = None) -> list[str]:
    """Returns the paths, sorted. `**` is any run of folders, and no wildcard matches `.name`."""
    whole = os.path.normpath(os.path.join(glob.escape(folder), pattern))
    if declared is None:
        return sorted(set(filter(os.path.isfile, glob.glob(whole, recursive=True))))
    steps = whole.split(os.sep)
    return sorted(path for path in declared if _fits(path.split(os.sep), steps))


def fixed_part(pattern: str) -> str:
    """Returns the part of a glob before its first name with a wildcard."""
    steps = os.path.normpath(pattern).split(os.sep)
    return os.sep.join(takewhile(lambda step: glob.escape(step) == step, steps))


def _fits(names: list[str], steps: list[str]) -> bool:
    if not names or not steps:
        return not names and not steps
    is_hidden = names[0].startswith(".") and not steps[0].startswith(".")
    if steps[0] != "**":
        return not is_hidden and fnmatchcase(names[0], steps[0]) and _fits(names[1:], steps[1:])
    return _fits(names, steps[1:] or ["*"]) or (not is_hidden and _fits(names[1:], steps))
