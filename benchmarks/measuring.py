"""Measures programs, and prints tables."""

import os
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

ADAPTERS = Path(__file__).absolute().with_name("adapters")


class Cost(NamedTuple):
    """CPU seconds of a program and all that it waited for, and the largest one's memory."""

    cpu: float
    wall: float
    megabytes: float

    def cells(self) -> list[str]:
        return [f"{self.cpu:.2f}", f"{self.wall:.2f}", f"{self.megabytes:.0f}"]


class Options(NamedTuple):
    languages: list[str]
    sizes: list[int]
    repeats: int
    scratch: Path

    def best(self, measure: Callable[[], Cost]) -> Cost:
        """Returns the cheapest of some runs: on a shared machine, noise only adds."""
        return min(measure() for _ in range(self.repeats))


def adapter_of(language: str, root: Path = ADAPTERS) -> Path:
    (main,) = (root / language).rglob("*[Aa]dapters.*")
    return main


def cost_of(*command: str | Path, status: int = 0, cwd: Path | None = None) -> Cost:
    """Runs a program, which must end with the given status."""
    with tempfile.TemporaryFile("w+", errors="replace") as log:
        started = time.monotonic()
        child = subprocess.Popen(command, cwd=cwd, stdout=log, stderr=log)
        _, code, usage = os.wait4(child.pid, 0)
        wall, child.returncode = time.monotonic() - started, os.waitstatus_to_exitcode(code)
        if child.returncode != status:
            log.seek(0)
            raise SystemExit(f"{command} ended with {child.returncode}:\n{log.read()[-3000:]}")
    return Cost(usage.ru_utime + usage.ru_stime, wall, usage.ru_maxrss / 1024)


def edited(path: Path) -> Path:
    """Changes a file, so that nothing of it comes from the cache."""
    with path.open("a") as stream:
        stream.write("\n")
    return path


def heading(title: str, *columns: str) -> None:
    print(f"\n## {title}\n")
    row(*columns)
    row(*["---"] * len(columns))


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)
