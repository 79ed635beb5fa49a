"""Runs something again whenever its project changes."""

import contextlib
import gc
import hashlib
import os
import re
import sys
from collections.abc import Callable, Collection, Generator, Sequence
from pathlib import Path

import watchfiles

from ...core.errors import InputError
from .scope import Scope, is_output_folder, is_source, scope_of

_NOISE = re.compile(r".*(\.log(\.\d+)?|\.py[co]|\.sw.|~)|\.#.*|\.DS_Store")
_POLL_MILLISECONDS = 100


class _Watcher:
    """Gathers the paths that change in some folders, with no gap when the folders do."""

    def __init__(self) -> None:
        self._folders: set[Path] = set()
        self._stream: Generator[set[tuple[watchfiles.Change, str]]] | None = None
        self._pending: set[Path] = set()

    def cover(self, folders: set[Path], anew: bool) -> None:
        """Watches these folders from now on. `anew` is for a folder that was replaced."""
        if folders == self._folders and not anew:
            return
        stream = watchfiles.watch(
            *folders,
            watch_filter=None,
            recursive=False,
            yield_on_timeout=True,
            rust_timeout=_POLL_MILLISECONDS,
            ignore_permission_denied=True,
        )
        # The new stream stands once it has yielded. Only then is the old one read a last time.
        first = {Path(path) for _, path in next(stream)}
        self._pending = first | self.changes()
        if self._stream:
            self._stream.close()
        self._folders, self._stream = folders, stream

    def changes(self) -> set[Path]:
        """Returns what changed since the last call, after a short wait."""
        pending, self._pending = self._pending, set()
        return pending | {Path(path) for _, path in (next(self._stream) if self._stream else ())}


class _Edits:
    """Tells a user's edits from the files that a run itself writes."""

    def __init__(self, outputs: Sequence[str]) -> None:
        self._outputs = {Path(path).resolve() for path in outputs}
        self._digests: dict[Path, bytes] = {}
        self.written: set[Path] = set()
        self._suspects: set[Path] = set()

    def among(self, changed: set[Path], inputs: Collection[Path]) -> set[Path]:
        """Leaves out logs, build folders, and the files that we write."""
        return {
            path
            for path in changed - self._outputs
            if path in inputs
            or not (_NOISE.fullmatch(path.name) or is_output_folder(path) or _is_our_output(path))
        }

    def during_run(self, changed: set[Path], inputs: Collection[Path], before: Scope) -> set[Path]:
        """A file that is no code is the run's own if it is new, or changes in two runs in a row."""
        changed = self.among(changed, inputs)
        sources = {path for path in changed if path in inputs or is_source(path)}
        others = changed - sources
        self.written |= (others - before.files) | (others & self._suspects)
        self._suspects = others - self.written
        # Code that a run generates again with the same content is no edit.
        known, self._digests = self._digests, {path: _digest(path) for path in sources}
        return self._suspects | {
            path
            for path, digest in self._digests.items()
            if digest != known.get(path) and (digest or path in before.files)
        }


def _digest(path: Path) -> bytes:
    try:
        return hashlib.sha256(path.read_bytes()).digest()
    except OSError:
        return b""


def _is_our_output(path: Path) -> bool:
    with contextlib.suppress(OSError):
        return any(os.path.samestat(path.stat(), os.fstat(stream)) for stream in (1, 2))
    return False


def rerun_on_change(
    job: Callable[[], int], inputs: Collection[str], outputs: Sequence[str], adapter: str | None
) -> None:
    """Runs a job until interrupted. The job may add the files that it reads to `inputs`."""
    watcher, edits = _Watcher(), _Edits(outputs)

    def survey(anew: bool = False) -> Scope:
        scope = scope_of(map(Path, inputs), Path(adapter) if adapter else None)
        watcher.cover(scope.folders, anew)
        return scope

    scope = survey()
    while True:
        watcher.changes()  # The run is about to see these.
        count = len(inputs)
        try:
            job()
        except InputError as error:
            print(error, file=sys.stderr)
        gc.collect()
        if len(inputs) != count:
            survey()
        named = {Path(path).resolve() for path in inputs}
        changed = edits.during_run(watcher.changes(), named, scope)
        print("\nWatching for changes. Ctrl-C ends it.", flush=True)
        # A program such as `tee` has just written that line to its file.
        changed = changed or edits.among(watcher.changes(), named) - edits.written
        while not changed:
            changed = edits.among(watcher.changes(), named)
        scope = survey(anew=not changed.isdisjoint(scope.folders))
