"""Tells whether an emitted suite still stands for the sources beside it."""

from __future__ import annotations

import hashlib
import os
from collections.abc import Collection, Iterable, Iterator, Mapping

from ...core import globs
from ...core.plan import Source

_AGAIN = "Run `vector-conformance emit` again."
_PIECE_BYTES = 1 << 16


def fingerprint(path: str) -> str:
    """Returns a hash of a source that a checkout with other line ends does not change."""
    digest = hashlib.sha256()
    with open(path, "rb") as stream:
        while piece := stream.read(_PIECE_BYTES):
            if piece.endswith(b"\r"):
                piece += stream.readline()
            digest.update(piece.replace(b"\r\n", b"\n") if b"\r" in piece else piece)
    return digest.hexdigest()


def stale_sources(fingerprints: Mapping[str, str], out: str, place: str) -> Iterator[str]:
    """Says which sources have changed or gone. Their paths start at the suite's folder, `out`.

    `place` is the end of the path that `out` had when it was emitted: a name for each `..`.
    """
    for path, emitted in fingerprints.items():
        source = os.path.normpath(os.path.join(out, path))
        if os.path.isfile(source):
            if fingerprint(source) != emitted:
                yield f"{path} has changed. {_AGAIN}"
        elif not _travelled(out, place, source):
            yield f"{path} was renamed or deleted. {_AGAIN}"


def new_imports(sources: Iterable[Source], known: Collection[str], out: str) -> Iterator[str]:
    """Says which files a glob of `imports` matches, that were not there to be read."""
    for source in sources:
        path = os.path.normpath(os.path.join(out, source["path"]))
        if source["path"] in known and os.path.isfile(path):
            for pattern in source.get("globs", ()):
                for found in globs.matching(os.path.dirname(path), pattern):
                    if (new := os.path.relpath(found, out)) not in known:
                        yield f"{new} is new, and {source['path']} imports it. {_AGAIN}"


def _travelled(out: str, place: str, source: str) -> bool:
    """A suite may be copied without its sources, and Bazel keeps its own copies fresh."""
    folder = os.path.dirname(source)
    if not os.path.isdir(folder) or "bazel-out" in os.path.realpath(out).split(os.sep):
        return True
    # A folder above the suite is there wherever the suite goes, so the way down from it decides.
    if os.path.commonpath([folder, out]) != folder or folder == out:
        return False
    return not f"{os.sep}{place}".endswith(os.sep + os.path.relpath(out, folder))
