"""Works out what `generate` is asked for from Typra's configuration."""

import os
import sys
from pathlib import Path, PurePosixPath

from .. import languages
from ..contracts.request import Request
from ..core.errors import InputError
from ..core.values import Json
from . import typra_config
from .typra_config import Options, text


def from_config(path: str, only: str | None) -> list[tuple[str, Request]]:
    """Returns each target's language and request, and prints those that it does not serve.

    Raises InputError.
    """

    def target(entry: Json, options: Options) -> tuple[str, Request] | None:
        name = text(entry, "type") or ""
        if name.lower() not in languages.NAMES:
            print(f"{path}: the target {name!r} is not served", file=sys.stderr)
        elif only in (None, name.lower()):
            return name.lower(), _request(name.lower(), entry, options, Path(path))
        return None

    targets = typra_config.targets(path, target)
    if not targets:
        raise InputError(f"{path}: no entry of `emit-targets` is for {only or 'our languages'}")
    return targets


def _request(language: str, entry: Json, options: Options, config: Path) -> Request:
    out = typra_config.folder(entry, "output-dir")
    if not out or "{" in out:
        raise InputError("it needs an `output-dir`, with no variable but {project-root} and {cwd}")
    emitter = languages.load_emitter(language)
    folder = PurePosixPath(os.path.relpath(config.parent / out))
    package = typra_config.package(entry, options, languages.load(language))
    token = text(entry, "cancellation-token-path")
    return Request({"types": emitter.sources_in(folder, package)}, package, None, token, True)
