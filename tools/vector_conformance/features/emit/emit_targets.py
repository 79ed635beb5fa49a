"""Works out what `emit` is asked for, from its options or from Typra's configuration."""

import os
import re
from pathlib import Path

from ... import languages
from ...core.errors import InputError
from ...core.text import did_you_mean
from ...core.values import FlawError, Json, Place, members, quote
from ...languages.base import Emission, Language
from ...sources import reading
from ...toolchain.inspection import text_of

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
    shown = str(path)
    parsed = reading.parse(reading.read(shown, shown), shown)
    place, options = emitter_options(parsed.documents[0] if parsed.documents else None, (0,))
    targets, found = [], list(parsed.flaws)
    for index, entry in members(options.get("emit-targets")):
        try:
            if not isinstance(entry, dict) or entry.get("test-dir"):
                targets.append(_target(entry, options, path.parent, framework))
        except InputError as error:
            found.append(FlawError((*place, "emit-targets", index), str(error)))
    if found:
        raise reading.refusal(shown, parsed, found)
    if not targets:
        raise InputError(f"{shown}: no entry of `emit-targets` has a `test-dir`")
    if framework and not any(framework in language.frameworks for language, _ in targets):
        raise InputError(f"{shown}: no target's language has the framework {quote(framework)}")
    return targets


def emitter_options(value: Json, place: Place) -> tuple[Place, dict[str, Json]]:
    """Finds the object that holds `emit-targets`: the top level, or an emitter's options."""
    if isinstance(value, dict):
        if "emit-targets" in value:
            return place, value
        for key, member in value.items():
            if (found := emitter_options(member, (*place, key)))[1]:
                return found
    return place, {}


def _target(entry: Json, options: dict[str, Json], folder: Path, framework: str | None) -> Target:
    def text(key: str) -> str | None:
        value = entry.get(key) if isinstance(entry, dict) else None
        if value is not None and not isinstance(value, str):
            raise InputError(f"`{key}` must be a string")
        return value

    name = (text("type") or "").lower()
    if name not in languages.NAMES:
        raise InputError(f"`type` must name a language.{did_you_mean(name, languages.NAMES)}")
    test_dir = (text("test-dir") or "").replace("{project-root}", ".").replace("{cwd}", ".")
    if "{" in test_dir:
        raise InputError("`test-dir` can hold no variable but {project-root} and {cwd}")
    out, language = Path(os.path.normpath(folder / test_dir)), languages.load(name)
    package = text("package-name") or text("namespace") or options.get(language.package_option)
    if framework not in language.frameworks:
        framework = text("test-framework") or _framework_in_use(language, out)
    return target(name, out, framework, text("vector-adapter-path"), package)


def _framework_in_use(language: Language, out: Path) -> str | None:
    """Returns the framework that the nearest manifest above a folder names, if any does."""
    out = Path(os.path.abspath(out))
    for folder in (out, *out.parents):
        found = [path for name in language.layout.manifests for path in folder.glob(name)]
        text = "".join(map(text_of, filter(Path.is_file, found)))
        for framework in language.frameworks[1:]:
            if re.search(rf'"{re.escape(framework)}["\s/]', text):
                return framework
        if (folder / ".git").exists():
            break
    return None
