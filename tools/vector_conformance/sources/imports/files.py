"""The files that a mapping may read."""

import base64
import functools
import os
from collections.abc import Callable, Mapping
from pathlib import PurePath

from ...core import globs
from ...core.values import Json, quote
from ...toolchain import evidence
from .. import reading
from ..json import json_parser
from ..parsed import text_of
from . import formats


class Files:
    """Finds and reads files for one vector file, by paths from its folder.

    Under a build system only the `declared` files exist. `read` gathers the files that were read,
    and `patterns` the globs.
    """

    def __init__(self, source: str, declared: Mapping[str, str] | None) -> None:
        self.read: set[str] = set()
        self.patterns: list[str] = []
        self._source = source
        self._folder = os.path.dirname(source)
        self._declared = declared
        self._roots = [evidence.real(self._folder)]

    def path(self, relative: str) -> str:
        """Returns a path from the current folder."""
        return os.path.normpath(os.path.join(self._folder, relative))

    def matching(self, pattern: str) -> list[str]:
        """Returns the files of a glob. Raises ValueError."""
        if os.path.isabs(pattern) or "\0" in pattern:
            raise ValueError(f"write {quote(pattern)} relative to the vector file's folder")
        self.patterns.append(pattern)
        fixed = PurePath(globs.fixed_part(pattern))
        top = fixed.parts[: fixed.parts.count(os.pardir) + 1]
        self._roots += [evidence.real(self.path(os.path.join("", *top)))]
        self._roots += [evidence.real(self.path(str(fixed)))]
        found = evidence.matching(self._folder, pattern, self._declared)
        if found := [path for path in found if path != self._source]:
            return [os.path.relpath(path, self._folder or os.curdir) for path in found]
        if self._declared is not None:
            raise ValueError(
                f"{quote(pattern)} matches no declared file. Add the files to the"
                f" vector_library:\n    data = glob([{quote(pattern)}]),"
            )
        is_folder = os.path.isdir(self.path(pattern)) or pattern.endswith("/")
        hint = f" To name a folder's files, write {quote(os.path.join(pattern, '*'))}."
        raise ValueError(
            f"{quote(pattern)} matches no file. It starts at the vector file's folder."
            f"{hint if is_folder else ''}"
        )

    def allowed(self, relative: Json) -> str:
        """Returns where a file is now. Raises ValueError if a mapping may not read it."""
        if not isinstance(relative, str):
            raise ValueError(f"a path must be a string, not {str(relative)[:60]}")
        if os.path.isabs(relative):
            raise ValueError(f"write {quote(relative)} relative to the vector file's folder")
        path = self.path(relative)
        if self._declared is not None:
            if path not in self._declared:
                raise ValueError(
                    f"{quote(relative)} is missing or undeclared. Add the file {path} to the"
                    f" vector_library:\n    data = [{quote(os.path.normpath(relative))}],"
                )
            return self._declared[path]
        real = evidence.real(path)
        if not any(_is_visible_in(root, real) for root in self._roots):
            raise ValueError(
                f"{quote(relative)} is outside the files that a mapping may read: those in the"
                " vector file's folder, or in a folder that `files` names, and not hidden"
            )
        evidence.note("kind", real)
        if not os.path.isfile(real):
            raise ValueError(f"{quote(relative)} is missing")
        return path

    def content(self, relative: Json) -> bytes:
        """Returns a file's bytes. Raises ValueError and InputError."""
        actual, path = self.allowed(relative), self.path(relative)
        self.read.add(path)
        return reading.read(actual, path)

    def functions(self) -> dict[str, Callable[[str], Json]]:
        """Returns the functions by which expressions read files."""
        readers = {"read_text": self._text, "read_json": self._json, "read_base64": self._base64}
        return {name: functools.lru_cache(maxsize=16)(read) for name, read in readers.items()}

    def _text(self, relative: str) -> str:
        data = self.content(relative)
        with reading.located(self.path(relative)):
            text_of(data)
        return data.decode()

    def _json(self, relative: str) -> Json:
        data, path = self.content(relative), self.path(relative)
        with reading.located(path):
            return formats.sound(json_parser.parse(data), path).documents[0]

    def _base64(self, relative: str) -> str:
        return base64.b64encode(self.content(relative)).decode()


def _is_visible_in(root: str, path: str) -> bool:
    """The way down has no `..`, and no name such as `.env` or `.git`."""
    way = os.path.relpath(path, root)
    return way == os.curdir or not any(name.startswith(".") for name in way.split(os.sep))
