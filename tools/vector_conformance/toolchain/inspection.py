"""Reads an adapter's source, where a harness has to know something before it can be compiled."""

import re
from collections.abc import Mapping
from pathlib import Path

from ..core.errors import InputError

# Comments and string literals of the C family. Matching both keeps one from hiding in the other.
_COMMENT_OR_STRING = re.compile(
    r'//[^\n]*|/\*.*?\*/|""".*?"""|"(?:[^"\\\n]|\\.)*+"|`[^`]*`' r"|'(?:[^'\\\n]|\\.\w*)'",
    re.DOTALL,
)


def text_of(path: Path) -> str:
    """Returns a source file's text."""
    return path.read_text(encoding="utf-8-sig", errors="replace")


def code_of(path: Path) -> str:
    """Returns a source file in a language of the C family, without its comments and strings."""
    return _COMMENT_OR_STRING.sub(" ", text_of(path))


def the_adapter(srcs: Mapping[str, Path], registry: str) -> str:
    """Returns a library's only source, or else the only one that matches. Raises InputError."""
    found = list(srcs)
    if len(found) != 1:
        found = [n for n in found if re.search(registry, text_of(srcs[n]), re.MULTILINE)]
    if len(found) != 1:
        holders = f"{len(found)} of its sources hold a registry: {', '.join(found) or 'none'}"
        raise InputError(f"Cannot tell the adapter's module ({holders}). Set `adapter_path`.")
    return found[0]
