"""The support files that lie in a project, for its own build and its editor."""

import shlex
from pathlib import Path

from ..core.errors import InputError
from ..toolchain import cache
from ..toolchain.inspection import is_generated, text_of
from .base import Language


def texts(language: Language, adapter: Path, adapter_path: str | None = None) -> dict[Path, str]:
    """Returns the files as they should be. Raises InputError if another file is in the way."""
    files = language.support_files(adapter, adapter_path)
    for path in files:
        if (path.exists() or path.is_symlink()) and not is_generated(path):
            raise InputError(f"{path} has the name of a support file. Move it, or delete it.")
    return {path: text() for path, text in files.items()}


def note(language: Language, adapter: Path, adapter_path: str | None, stamp: Path) -> str:
    """Says which files are out of date, if any. `stamp` remembers that none was."""
    files = language.support_files(adapter, adapter_path)
    found = list(filter(is_generated, files))
    state = cache.digest(adapter_path or "", *map(str, found), *found)
    if not found or (stamp.exists() and stamp.read_text() == state):
        return ""
    if stale := [str(path) for path in found if text_of(path) != files[path]()]:
        words = [
            "vector-conformance",
            "init",
            "--language",
            language.name,
            "--support",
            str(adapter),
        ]
        words += ["--adapter-path", adapter_path] if adapter_path else []
        return (
            f"NOTE Out of date, and not used by this run: {', '.join(stale)}\n"
            f"  Emit again if `emit` wrote it, or else run: {shlex.join(words)}\n"
        )
    stamp.write_text(state)
    return ""
