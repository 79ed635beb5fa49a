"""Reads the `emit-targets` of Typra's configuration, for `emit` and `generate`."""

from collections.abc import Callable
from typing import TypeVar

from ..core.errors import InputError
from ..core.values import FlawError, Json, Place, members
from ..languages.base import Language
from ..sources import reading

Options = dict[str, Json]
Target = TypeVar("Target")


def targets(path: str, make: Callable[[Json, Options], Target | None]) -> list[Target]:
    """Returns what `make` gives for each entry and the options around it, leaving out None.

    Raises one InputError, with the place of each entry that `make` refused.
    """
    parsed = reading.parse(reading.read(path, path), path)
    place, options = _emitter_options(parsed.documents[0] if parsed.documents else None, (0,))
    made, found = [], list(parsed.flaws)
    for index, entry in members(options.get("emit-targets")):
        try:
            if (target := make(entry, options)) is not None:
                made.append(target)
        except InputError as error:
            found.append(FlawError((*place, "emit-targets", index), str(error)))
    if found:
        raise reading.refusal(path, parsed, found)
    return made


def text(entry: Json, key: str) -> str | None:
    """Returns a setting that must be a string if it is there. Raises InputError."""
    value = entry.get(key) if isinstance(entry, dict) else None
    if value is not None and not isinstance(value, str):
        raise InputError(f"`{key}` must be a string")
    return value


def folder(entry: Json, key: str) -> str:
    """Returns a setting's path from the configuration's folder. Unknown variables stay in it."""
    return (text(entry, key) or "").replace("{project-root}", ".").replace("{cwd}", ".")


def package(entry: Json, options: Options, language: Language) -> str | None:
    """Returns a target's package or namespace, if it has one. Raises InputError."""
    own = text(entry, "package-name") or text(entry, "namespace")
    return own or text(options, language.package_option)


def _emitter_options(value: Json, place: Place) -> tuple[Place, Options]:
    """Finds the object that holds `emit-targets`: the top level, or an emitter's options."""
    if isinstance(value, dict):
        if "emit-targets" in value:
            return place, value
        for key, member in value.items():
            if (found := _emitter_options(member, (*place, key)))[1]:
                return found
    return place, {}
