"""Builds a Swift harness as one more target of the adapter's own package.

The package is left as it is. SwiftPM builds an overlay: links to all that the package holds, and a
copy of its manifest with the target added.
"""

import contextlib
import json
import os
import re
import shutil
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from ...toolchain.inspection import text_of
from ...toolchain.programs import call, which, write_files
from ...toolchain.templating import render
from ..base import Job

_TARGET = "VectorMain"
_RESOLVED = "Package.resolved"


def build(
    job: Job, manifest: Path, sources: Sequence[Path], generated: Mapping[str, str], core: Path
) -> Path:
    """Returns the program. SwiftPM decides what to compile. Raises BuildError."""
    root = manifest.parent
    overlay, scratch = job.out / "package" / root.name, job.out / "build"
    shared = [
        path
        for path in root.iterdir()
        if not path.match("Package*.swift") and path.name not in (".build", _RESOLVED, _TARGET)
    ]
    _link(overlay, shared)
    _link(overlay / _TARGET, sources)
    write_files(overlay / _TARGET, generated)
    values = {
        "adapter": job.main.relative_to(root),
        "core": core,
        "prepared": core.parent,
        "root": root,
        "target": _TARGET,
    }
    literals = {name: _literal(str(value)) for name, value in values.items()}
    extended = render("swift/Package.swift.j2", manifest=text_of(manifest), **literals)
    write_files(overlay, {manifest.name: extended})
    if (root / _RESOLVED).exists():
        shutil.copy2(root / _RESOLVED, overlay)
    swift = which("swift", "Install Swift 6.0 or later, with SwiftPM.")
    places: list[str | Path] = ["--package-path", overlay, "--scratch-path", scratch]
    with _watching(scratch, job.out / "sources.json") as hides_an_edit:
        if hides_an_edit:
            call([swift, "package", *places, "clean"], job.host.env)
        call([swift, "build", "--quiet", *places, "--product", _TARGET], job.host.env)
    return scratch / "debug" / _TARGET


@contextlib.contextmanager
def _watching(scratch: Path, record: Path) -> Iterator[bool]:
    """Yields whether a source has changed and kept its modification time, which SwiftPM trusts.

    The change time moves with every edit. The record holds both, as of each build's start.
    """
    recorded = json.loads(record.read_text() or "{}") if record.exists() else {}
    before = _times(scratch)
    try:
        yield any(
            path not in recorded or (modified == recorded[path][0] and changed != recorded[path][1])
            for path, (modified, changed) in before.items()
        )
    finally:
        record.write_text(json.dumps(_times(scratch) | before))


def _times(scratch: Path) -> dict[str, tuple[int, int]]:
    """Returns the modification and change times of the files that the compilers have read."""
    words: set[str] = set()
    for listing in scratch.glob("debug/*.build/**/*.d"):
        words.update(re.findall(r"(?:\\.|[^\s\\])+", os.fsdecode(listing.read_bytes())))
    paths = {Path(re.sub(r"\\(.)", r"\1", word).replace("$$", "$")) for word in words}
    files = {path.resolve() for path in paths if path.is_absolute() and path.is_file()}
    ours = scratch.parent.resolve()
    statuses = {str(file): file.stat() for file in files if not file.is_relative_to(ours)}
    return {path: (each.st_mtime_ns, each.st_ctime_ns) for path, each in statuses.items()}


def _link(folder: Path, targets: Sequence[Path]) -> None:
    """Makes these the links in a folder, and leaves alone those that are right."""
    folder.mkdir(parents=True, exist_ok=True)
    present = {path.readlink() for path in folder.iterdir() if path.is_symlink()}
    for target in present.difference(targets):
        (folder / target.name).unlink()
    for target in set(targets) - present:
        (folder / target.name).symlink_to(target)


def _literal(text: str) -> str:
    escaped = (c if c.isprintable() and c not in '"\\' else f"\\u{{{ord(c):x}}}" for c in text)
    return f'"{"".join(escaped)}"'
