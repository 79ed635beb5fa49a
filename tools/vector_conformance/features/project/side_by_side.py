"""Runs the suites of several implementations at once, and prints their logs one after another."""

import functools
import os
import sys
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path

from ...core.errors import GREEN, HarnessStartError, InputError
from ...judge.harness.forks import forked


def run_all(suites: Mapping[str, Callable[[], int]], folder: Path) -> int:
    """Returns the exit status of the named suites. Raises InputError or Stopped."""
    logs = {name: folder / f"{number}.log" for number, name in enumerate(suites)}
    works = [functools.partial(_logged, suites[name], log) for name, log in logs.items()]
    status = GREEN
    try:
        with forked(works) as forks:
            for number, name in enumerate(suites):
                status |= forks.take(number)
                _show(name, logs.pop(name))
    except HarnessStartError as error:
        raise InputError(str(error)) from None
    finally:
        for name, log in logs.items():
            _show(name, log)
    return status


def _logged(suite: Callable[[], int], log: Path) -> Iterator[int]:
    with log.open("ab") as stream:
        for standard in (sys.stdout, sys.stderr):
            os.dup2(stream.fileno(), standard.fileno())
    status = suite()
    sys.stdout.flush()
    yield status


def _show(name: str, log: Path) -> None:
    if log.exists():
        print(f"== {name}\n", flush=True)
        sys.stdout.buffer.write(log.read_bytes())
        print(flush=True)
