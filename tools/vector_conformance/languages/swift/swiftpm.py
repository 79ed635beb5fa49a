"""Builds a Swift harness as one more target of the adapter's own package.

The package is left as it is. SwiftPM builds an overlay: links to all that the package holds, and a
copy of its manifest with the target added.
"""

import shutil
from collections.abc import Mapping, Sequence
from pathlib import Path

from ...toolchain.freshness import guarded, listed_in
from ...toolchain.inspection import text_of
from ...toolchain.programs import call, which, write_files
from ...toolchain.templating import braced_string, render
from ..base import Job

_TARGET = "VectorMain"
_RESOLVED = "Package.resolved"


def build_in_package(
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
    literals = {name: braced_string(str(value)) for name, value in values.items()}
    extended = render("swift/harness/Package.swift.j2", manifest=text_of(manifest), **literals)
    write_files(overlay, {manifest.name: extended})
    if (root / _RESOLVED).exists():
        shutil.copy2(root / _RESOLVED, overlay)
    swift = which("swift", "Install Swift 6.0 or later, with SwiftPM.")
    places: list[str | Path] = ["--package-path", overlay, "--scratch-path", scratch]
    with guarded(
        job.out / "read.json",
        clean=lambda: scratch.exists() and call([swift, "package", *places, "clean"], job.host.env),
        read=lambda: listed_in(scratch.glob("debug/*.build/**/*.d"), job.out),
    ):
        call([swift, "build", "--quiet", *places, "--product", _TARGET], job.host.env)
    return scratch / "debug" / _TARGET


def _link(folder: Path, targets: Sequence[Path]) -> None:
    """Makes these the links in a folder, and leaves alone those that are right."""
    folder.mkdir(parents=True, exist_ok=True)
    present = {path.readlink() for path in folder.iterdir() if path.is_symlink()}
    for target in present.difference(targets):
        (folder / target.name).unlink()
    for target in set(targets) - present:
        (folder / target.name).symlink_to(target)
