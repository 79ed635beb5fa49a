"""Measures a command with every process that it starts, even one that it does not wait for."""

import contextlib
import ctypes
import os
import resource
import subprocess
import tempfile
import time
from collections.abc import Mapping
from pathlib import Path

import workloads
from measuring import Cost

_PR_SET_CHILD_SUBREAPER = 36
_SAMPLE_SECONDS = 0.02


def cost_of_tree(command: str, folder: Path, env: Mapping[str, str]) -> Cost:
    """Runs a shell command, which must succeed. Memory is the peak of the processes' sum."""
    cost: Cost = workloads.apart(_measure, command, folder, {**os.environ, **env})
    return cost


def _measure(command: str, folder: Path, env: Mapping[str, str]) -> Cost:
    """This process adopts the orphans, so it must have no other children."""
    if ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0):
        raise OSError("cannot adopt orphans")
    with tempfile.TemporaryFile("w+", errors="replace") as log:
        started, peak = time.monotonic(), 0
        child = subprocess.Popen(command, shell=True, cwd=folder, env=env, stdout=log, stderr=log)
        while child.poll() is None:
            peak = max(peak, sum(map(_resident, _descendants(os.getpid()))))
            time.sleep(_SAMPLE_SECONDS)
        wall = time.monotonic() - started
        with contextlib.suppress(ChildProcessError):
            while True:
                os.wait()
        if child.returncode:
            log.seek(0)
            raise SystemExit(f"{command} ended with {child.returncode}:\n{log.read()[-3000:]}")
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return Cost(usage.ru_utime + usage.ru_stime, wall, peak / 2**20)


def _descendants(pid: int) -> list[int]:
    children: list[int] = []
    with contextlib.suppress(OSError):
        for thread in os.listdir(f"/proc/{pid}/task"):
            children += map(int, Path(f"/proc/{pid}/task/{thread}/children").read_text().split())
    return [each for child in children for each in (child, *_descendants(child))]


def _resident(pid: int) -> int:
    try:
        return int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * resource.getpagesize()
    except OSError:
        return 0
