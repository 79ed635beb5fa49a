"""The languages. Each is a package here, a folder of templates, and a row in languages.bzl."""

import importlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .base import Language
    from .emitter import Emitter

NAMES = ("python", "typescript", "go", "rust", "java", "csharp", "swift")


def load(name: str) -> "Language":
    """Imports one language, and no other."""
    language: Language = importlib.import_module(f".{name}.language", __name__).LANGUAGE
    return language


def load_emitter(name: str) -> "type[Emitter]":
    """Imports one language's spelling of contracts, which building a harness does not need."""
    emitter: type[Emitter] = importlib.import_module(f".{name}.contracts", __name__).Contracts
    return emitter
