"""The actions that only write source files."""

import os
from dataclasses import replace
from pathlib import Path
from typing import Any

from .. import languages
from ..core.plan import Library, read_library
from ..features.emit import emit_targets, emitting
from ..judge.fronts.staleness import fingerprint
from ..languages.base import Link
from ..sources import waivers as waiver_files
from ..sources.lowering import Lowering


def linked_main(language: str, link: Link, out: Path, beside: list[Path]) -> None:
    """Writes the main file for a `binary_rule`, and those beside it."""
    found = languages.load(language)
    out.write_text(found.linked_main(link), encoding="utf-8")
    texts = found.beside_linked_main(link)
    for path in beside:
        path.write_text(texts[path.name], encoding="utf-8")


def support_types(language: str, package: str | None, out: Path) -> None:
    """Writes the file of `vector_support`."""
    out.write_text(languages.load(language).support_types(package), encoding="utf-8")


def emit(
    target: dict[str, Any],
    language: str,
    folder: Path,
    files: dict[str, str],
    sources: list[str],
    with_data: list[list[str]],
    libraries: list[list[str]],
    other_libraries: list[list[str]],
    must_have: list[str],
    vector_timeout: float,
    waivers: str | None,
    tree: str,
) -> None:
    """Writes into `tree` what `emit` would write into `folder` of the workspace.

    Files that belong outside that folder are `vector_support`'s to give. `files` maps short paths
    to paths. The suite checks `sources`, and the data that the groups of `with_data` embed.
    """
    kind, emission = emit_targets.target(language, folder, **target)
    own, others = _joined(libraries), _joined(other_libraries)
    read = set(sources)
    for group in with_data:
        lowering = Lowering(declared=files)
        lowering.library(group)
        read |= lowering.embedded
    # Only the workspace's own files can lie beside a copy of the suite.
    fingerprints = {path: fingerprint(path) for path in read if files[path] == path}
    vectors = emitting.Vectors(own, others, fingerprints, None, must_have, vector_timeout)
    if waivers:
        vectors = replace(vectors, waivers=waiver_files.read(files[waivers], waivers))
    for name, data in emitting.suite_files(kind, emission, vectors).items():
        if not name.startswith(os.pardir):
            Path(tree, name).parent.mkdir(parents=True, exist_ok=True)
            Path(tree, name).write_bytes(data)


def _joined(stored: list[list[str]]) -> Library:
    parts = [read_library(*paths) for paths in stored]
    return Library(
        [source for part in parts for source in part.sources],
        [case for part in parts for case in part.cases],
    )
