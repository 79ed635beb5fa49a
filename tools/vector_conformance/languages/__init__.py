"""The languages. Each is a package here, a folder of templates, and a row in languages.bzl."""

import importlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .base import Language

NAMES = ("python", "typescript", "go", "rust", "java", "csharp", "swift")


def load(name: str) -> "Language":
    """Imports one language, and no other."""
    language: Language = importlib.import_module(f".{name}.language", __name__).LANGUAGE
    return language
