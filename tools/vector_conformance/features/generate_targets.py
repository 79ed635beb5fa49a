"""Works out what `generate` is asked for from Typra's configuration."""

import os
import sys
from pathlib import Path, PurePosixPath

from .. import languages
from ..contracts.request import Request
from ..core.errors import InputError
from ..core.values import FlawError, Json, members
from ..sources import reading
from .emit.emit_targets import emitter_options


def from_config(path: str, only: str | None) -> list[tuple[str, Request]]:
    """Returns each target's language and request, and prints those that it does not serve.

    Raises InputError.
    """
    parsed = reading.parse(reading.read(path, path), path)
    place, options = emitter_options(parsed.documents[0] if parsed.documents else None, (0,))
    targets, found = [], list(parsed.flaws)
    for index, entry in members(options.get("emit-targets")):
        try:
            name = _text(entry, "type") or ""
            if name.lower() not in languages.NAMES:
                print(f"{path}: the target {name!r} is not served", file=sys.stderr)
            elif only in (None, name.lower()):
                targets.append((name.lower(), _request(name.lower(), entry, options, Path(path))))
        except InputError as error:
            found.append(FlawError((*place, "emit-targets", index), str(error)))
    if found:
        raise reading.refusal(path, parsed, found)
    if not targets:
        raise InputError(f"{path}: no entry of `emit-targets` is for {only or 'our languages'}")
    return targets


def _request(language: str, entry: Json, options: dict[str, Json], config: Path) -> Request:
    out = (_text(entry, "output-dir") or "").replace("{project-root}", ".").replace("{cwd}", ".")
    if not out or "{" in out:
        raise InputError("it needs an `output-dir`, with no variable but {project-root} and {cwd}")
    emitter = languages.load_emitter(language)
    folder = PurePosixPath(os.path.relpath(config.parent / out))
    package = _text(entry, "package-name") or _text(entry, "namespace")
    package = package or _text(options, languages.load(language).package_option)
    token = _text(entry, "cancellation-token-path")
    return Request({"types": emitter.sources_in(folder, package)}, package, None, token, True)


def _text(entry: Json, key: str) -> str | None:
    value = entry.get(key) if isinstance(entry, dict) else None
    if value is not None and not isinstance(value, str):
        raise InputError(f"`{key}` must be a string")
    return value
