"""Works out what `emit` is asked for, from its options or from Typra's configuration."""

import functools
import os
import re
from pathlib import Path

from ... import languages
from ...core.errors import InputError
from ...core.text import did_you_mean
from ...core.values import Json, quote
from ...languages.base import Emission, Language
from ...toolchain.inspection import text_of
from .. import typra_config
from ..typra_config import Options

Target = tuple[Language, Emission]


def target(
    name: str,
    out: Path,
    framework: str | None,
    adapter_path: str | None,
    package: str | None,
    declared: list[str] | None = None,
) -> Target:
    """Returns one target. Raises InputError."""
    language = languages.load(name)
    if framework and framework not in language.frameworks:
        choices = " or ".join(language.frameworks)
        raise InputError(f"There is no framework {quote(framework)} for {name}. Use {choices}.")
    framework = framework or language.frameworks[0]
    return language, Emission(out, framework, adapter_path, package, declared)


def from_config(path: Path, framework: str | None = None) -> list[Target]:
    """Returns the `emit-targets` that have a `test-dir`. Raises InputError.

    `framework` is for each target whose language has it.
    """
    targets = typra_config.targets(
        str(path), lambda entry, options: _target(entry, options, path.parent, framework)
    )
    if not targets:
        raise InputError(f"{path}: no entry of `emit-targets` has a `test-dir`")
    if framework and not any(framework in language.frameworks for language, _ in targets):
        raise InputError(f"{path}: no target's language has the framework {quote(framework)}")
    return targets


def _target(entry: Json, options: Options, folder: Path, framework: str | None) -> Target | None:
    if isinstance(entry, dict) and not entry.get("test-dir"):
        return None
    text = functools.partial(typra_config.text, entry)
    name = (text("type") or "").lower()
    if name not in languages.NAMES:
        raise InputError(f"`type` must name a language.{did_you_mean(name, languages.NAMES)}")
    test_dir = typra_config.folder(entry, "test-dir")
    if "{" in test_dir:
        raise InputError("`test-dir` can hold no variable but {project-root} and {cwd}")
    out, language = Path(os.path.normpath(folder / test_dir)), languages.load(name)
    package = typra_config.package(entry, options, language)
    if framework not in language.frameworks:
        framework = text("test-framework") or _framework_in_use(language, out)
    return target(name, out, framework, text("vector-adapter-path"), package)


def _framework_in_use(language: Language, out: Path) -> str | None:
    """Returns the framework that the nearest manifest above a folder names, if any does."""
    out = Path(os.path.abspath(out))
    for folder in (out, *out.parents):
        text = "".join(map(text_of, language.layout.manifests_in(folder)))
        for framework in language.frameworks[1:]:
            if re.search(rf'"{re.escape(framework)}["\s/]', text):
                return framework
        if (folder / ".git").exists():
            break
    return None
