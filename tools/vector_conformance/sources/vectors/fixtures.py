"""Checks, while lowering, that the files to which vectors refer can be read."""

import os
from collections.abc import Mapping

from ...core.references import check_target, read_fixture
from ...core.values import FlawError, Json, Place, quote
from ...toolchain import evidence


class Fixtures:
    """The fixtures of one vector file.

    Under a build system, `declared` maps the path of each file at test time to its path now.
    """

    def __init__(self, folder: str, declared: Mapping[str, str] | None = None) -> None:
        self._folder = folder
        self._declared = declared
        self.paths: set[str] = set()
        self.embedded: set[str] = set()
        self._sound: set[tuple[str, str, int]] = set()

    def check(self, kind: str, target: str, place: Place) -> None:
        """Raises FlawError unless the reference will resolve."""
        if (kind, target, len(place)) not in self._sound:
            self._read(kind, target, place)
            self._sound.add((kind, target, len(place)))

    def embed(self, target: Json, place: Place) -> Json:
        """Returns the value of a `$json` that goes into the plan. Raises FlawError."""
        check_target("$json", target, place)
        self.embedded.add(self._path(target))
        return self._read("$json", target, place)

    def _path(self, target: str) -> str:
        return os.path.normpath(os.path.join(self._folder, target))

    def _read(self, kind: str, target: str, place: Place) -> Json:
        path = self._path(target)
        self.paths.add(path)
        if self._declared is not None:
            if path not in self._declared:
                raise FlawError(
                    place,
                    f"{kind} {quote(target)} is missing or undeclared. Add the file {path} to the"
                    f" vector_library:\n    data = [{quote(os.path.normpath(target))}],",
                )
            path = self._declared[path]
        evidence.note("content", path)
        value = read_fixture(kind, target, path, place)
        evidence.note("content", path)  # After an edit in between, the two never hold together.
        return value
