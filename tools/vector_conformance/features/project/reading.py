"""Finds and reads vector-conformance.toml."""

import glob
import os
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from ...core.errors import InputError
from ...core.text import did_you_mean, one_line
from ...core.values import Json, is_number, quote
from ...judge.harness.children import MOST_JOBS
from ...languages import NAMES
from ...sources import reading
from ...sources.imports import toml_parser
from .model import Implementation, Project, words

FILE_NAME = "vector-conformance.toml"

_Read = Callable[[Json], Any]


def nearest() -> str | None:
    """Returns the project file of the current folder, or of the nearest one above it."""
    paths = (folder / FILE_NAME for folder in (Path.cwd(), *Path.cwd().parents))
    return next((os.path.relpath(path) for path in paths if os.path.lexists(path)), None)


def document(path: str) -> dict[str, Json]:
    """Returns what a project file says, unchecked. Raises InputError."""
    with reading.located(path):
        return toml_parser.load(reading.read(path, path), {"\\": "Write paths with /."})


def read(path: str) -> Project:
    """Returns a project, or refuses it with every flaw at once. Raises InputError."""
    reader = _Reader(path)
    project = reader.project(document(path))
    if reader.flaws:
        raise InputError("\n".join(f"{path}: {one_line(flaw)}" for flaw in reader.flaws))
    return project


class _Reader:
    def __init__(self, path: str) -> None:
        self.flaws: list[str] = []
        self._path = path
        self._folder = os.path.dirname(path)
        self._not_vectors: set[str] = set()
        # These may stand at the top, for every implementation, or in one of them.
        self._shared: dict[str, _Read] = {
            "vectors": self._files,
            "other_vectors": self._files,
            "base_dir": self._base_dir,
            "vector_timeout": _seconds,
            "jobs": _jobs,
            "must_have": _texts,
            "server": _command,
            "samples": _flag,
        }
        self._own: dict[str, _Read] = {
            "language": _language,
            "adapter": self._file,
            "adapter_path": _text,
            "harness": _command,
            "waivers": self._file,
        }

    def project(self, top: dict[str, Json]) -> Project:
        tables = top.pop("implementations", {})
        if not isinstance(tables, dict) or not all(isinstance(t, dict) for t in tables.values()):
            self.flaws.append("implementations: give each one a table, [implementations.NAME]")
            tables = {}
        waivers = [table.get("waivers") for table in tables.values()]
        self._not_vectors = {self._file(path) for path in waivers if path and type(path) is str}
        shared = self._table(top, "", (*self._shared, "implementations"))
        if "vectors" not in top and not (tables and all("vectors" in t for t in tables.values())):
            self.flaws.append('`vectors` is missing. Add, at the top: vectors = ["vectors/*.yaml"]')
        found = tuple(self._implementation(name, table, shared) for name, table in tables.items())
        everyones = dict.fromkeys(path for each in found for path in each.sources)
        sources = shared.get("vectors", tuple(everyones))
        return Project(
            sources, found, shared.get("base_dir"), self._path, not shared.get("samples", True)
        )

    def _implementation(
        self, name: str, table: dict[str, Json], shared: dict[str, Any]
    ) -> Implementation:
        place = f"implementations.{toml_key(name)}"
        values = {**shared, **self._table(table, f"{place}.", (*self._own, *self._shared))}
        if not name.strip() or not name.isprintable():
            self.flaws.append(f"{place}: a name is one line of text")
        is_service = "server" in table and "language" not in table
        if "adapter" in table and ("harness" in table or "language" not in table):
            self.flaws.append(f"{place}: give `language` and `adapter`, or else `harness`")
        elif not ({"adapter", "harness"} & table.keys() or is_service):
            self.flaws.append(f"{place}: `adapter` is missing, and there is no `harness`")
        sources = values.pop("vectors", ())
        values["no_samples"] = not values.pop("samples", True)
        return Implementation(name, sources, folder=os.path.abspath(self._folder), **values)

    def _table(self, table: dict[str, Json], place: str, known: tuple[str, ...]) -> dict[str, Any]:
        values = {}
        for key, value in table.items():
            try:
                if key in self._own and key not in known:
                    raise InputError("this key belongs in a table, [implementations.NAME]")
                if key not in known:
                    hint = did_you_mean(key.lower(), known) or f" Known: {', '.join(known)}"
                    raise InputError(f"unknown key.{hint}")
                values[key] = (self._shared | self._own)[key](value)
            except InputError as error:
                self.flaws.append(f"{place}{toml_key(key)}: {error}")
        return values

    def _file(self, value: Json) -> str:
        return os.path.relpath(os.path.join(self._folder, _text(value)))

    def _base_dir(self, value: Json) -> str:
        if not os.path.isdir(path := self._file(value)):
            raise InputError(f"there is no folder {path}")
        return path

    def _files(self, value: Json) -> tuple[str, ...]:
        if not (patterns := _texts(value)):
            raise InputError("the list is empty")
        return tuple(dict.fromkeys(path for each in patterns for path in self._matches(each)))

    def _matches(self, pattern: str) -> Iterator[str]:
        if os.path.isfile(self._file(pattern)):
            yield self._file(pattern)
            return
        found = sorted(map(self._file, glob.glob(pattern, root_dir=self._folder, recursive=True)))
        files = [path for path in found if os.path.isfile(path) and path not in self._not_vectors]
        if not files:
            hint = " Write paths with /." if "\\" in pattern else ""
            if os.path.isdir(self._file(pattern)):
                hint = f" For a folder, write {quote(os.path.join(pattern, '*.yaml'))}."
            raise InputError(f"{quote(pattern)} matches no file.{hint}")
        yield from files


def toml_key(name: str) -> str:
    """Spells a key, in quotes if it needs them."""
    return name if re.fullmatch(r"[A-Za-z0-9_-]+", name) else quote(name)


def _text(value: Json) -> str:
    if not isinstance(value, str) or not value.strip():
        raise InputError("this must be a string that is not empty")
    if "\0" in value:
        raise InputError("the string holds a NUL character")
    return value


def _texts(value: Json) -> tuple[str, ...]:
    items = value if isinstance(value, list) else [value]
    if not all(isinstance(item, str) for item in items):
        raise InputError("this must be a list of strings")
    return tuple(map(_text, items))


def _command(value: Json) -> str:
    words(_text(value))
    return str(value)


def _flag(value: Json) -> bool:
    if not isinstance(value, bool):
        raise InputError("it must be true or false")
    return value


def _seconds(value: Json) -> float:
    if not (is_number(value) and 0 < value < 1e9):
        raise InputError("this must be a number of seconds above 0, with no quotes")
    return float(value)


def _jobs(value: Json) -> int:
    if type(value) is not int or not 1 <= value <= MOST_JOBS:
        raise InputError(f"this must be a whole number from 1 to {MOST_JOBS}, with no quotes")
    return value


def _language(value: Json) -> str:
    if _text(value) not in NAMES:
        hint = did_you_mean(value.lower(), NAMES) or f" Known: {', '.join(NAMES)}"
        raise InputError(f"there is no language {quote(value)}.{hint}")
    return str(value)
