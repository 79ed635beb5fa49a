"""Finds generated code below an adapter, for a compiler that does not follow imports."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from ..toolchain.inspection import code_of, is_generated
from .base import Layout

_REGISTRY = re.compile(r"\b(class|enum|struct)\s+VectorAdapters\b")


def generated_below(top: Path, layout: Layout) -> Iterator[Path]:
    """Yields the generated sources in a folder's subfolders.

    It leaves out hidden folders, links to folders, and those of another project or adapter.
    """
    for folder in sorted(top.glob("[!.]*/")):
        if folder.is_symlink() or folder.name == "node_modules" or not os.access(folder, os.X_OK):
            continue
        if layout.manifests_in(folder):
            continue
        sources = {path for each in layout.code for path in folder.glob(each) if _can_read(path)}
        generated = set(filter(is_generated, sources))
        if not any(_REGISTRY.search(code_of(path)) for path in sources - generated):
            yield from sorted(generated)
            yield from generated_below(folder, layout)


def _can_read(path: Path) -> bool:
    return path.is_file() and os.access(path, os.R_OK)
