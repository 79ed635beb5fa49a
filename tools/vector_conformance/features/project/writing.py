"""Writes vector-conformance.toml, and adds to it without touching a line that is there."""

import contextlib
import os
import re
import tomllib
from collections.abc import Sequence

from ...core.errors import InputError
from ...core.values import Json, quote
from ...sources import editing
from ...sources import reading as files
from . import reading
from .model import Implementation, Project

_HEADER = (
    "# `vector-conformance run` judges each implementation here. Paths start at this folder.\n"
)
_SUBJECT_LINE = re.compile(rb"(?m)^(?P<start>[^=#\n]*?)(adapter|harness)[ \t]*=.*\n")


def add_implementation(
    project: Project | None, language: str, adapter: str, sources: Sequence[str]
) -> str:
    """Adds a table to a project's file, or starts one here. Returns the implementation's name."""
    for each in project.implementations if project else ():
        if each.adapter and _same_files([each.adapter], [adapter]):
            return each.name
    path = (project and project.file) or reading.FILE_NAME
    old = files.read(path, path) if project else None
    vectors = [_from_project(path, source) for source in sources]
    data = old or f"{_HEADER}{_line('vectors', vectors)}\n".encode()
    top = tomllib.loads(data.decode("utf-8-sig"))
    tables = top.setdefault("implementations", {})
    folder = os.path.basename(os.path.dirname(os.path.abspath(adapter)))
    names = [
        language,
        f"{language}-{folder}",
        *(f"{language}-{n}" for n in range(2, len(tables) + 3)),
    ]
    name = next(each for each in names if each not in tables and each.isprintable())
    table: dict[str, Json] = {"language": language, "adapter": _from_project(path, adapter)}
    table["waivers"] = _new_waivers(path, tables, name, adapter)
    if project and ("vectors" not in top or not _same_files(project.sources, sources)):
        table["vectors"] = vectors
    tables[name] = table
    lines = ["", f"[implementations.{reading.toml_key(name)}]", *(_line(*e) for e in table.items())]
    new = data + _lines(data, [""] * (not data.endswith(b"\n")) + lines)
    _save(path, old, [new], top, "by hand:" + "\n".join(lines))
    return name


def add_waivers(path: str, one: Implementation) -> str:
    """Gives an implementation a waiver file, and returns its path. Raises InputError."""
    old, top = files.read(path, path), reading.document(path)
    tables = top["implementations"]
    value = tables[one.name]["waivers"] = _new_waivers(path, tables, one.name, one.adapter or path)
    line = _line("waivers", value)
    padded = old if old.endswith(b"\n") else old + _lines(old, [""])
    edits = [
        padded[: found.end()] + found["start"] + _lines(old, [line]) + padded[found.end() :]
        for found in _SUBJECT_LINE.finditer(padded)
    ]
    _save(path, old, edits, top, f"by hand, to the implementation {one.name}:\n{line}")
    return os.path.relpath(os.path.join(os.path.dirname(path), value))


def _new_waivers(path: str, tables: dict[str, Json], name: str, beside: str) -> str:
    """Names a file that nothing else has taken."""
    taken = {os.path.normpath(table.get("waivers", "")) for table in tables.values()}
    own = re.sub(r"[^\w.-]+", "-", name) + ".waivers"
    for stem in ("waivers", own, *(f"{own}-{number}" for number in range(2, 1000))):
        file = os.path.join(os.path.dirname(beside), f"{stem}.yaml")
        if not os.path.lexists(file) and _from_project(path, file) not in taken:
            break
    return _from_project(path, file)


def _save(path: str, old: bytes | None, edits: list[bytes], wanted: Json, by_hand: str) -> None:
    """Writes the first edit that says exactly what is wanted."""
    for new in edits:
        with contextlib.suppress(tomllib.TOMLDecodeError):
            if tomllib.loads(new.decode("utf-8-sig")) == wanted:
                editing.replace_file(path, old, new)
                return
    raise InputError(f"{path}: nothing can be added to it as it is written. Add {by_hand}")


def _same_files(these: Sequence[str], those: Sequence[str]) -> bool:
    return set(map(os.path.abspath, these)) == set(map(os.path.abspath, those))


def _from_project(project: str, path: str) -> str:
    return os.path.relpath(path, os.path.dirname(os.path.abspath(project)))


def _line(key: str, value: str | list[str]) -> str:
    text = quote(value) if isinstance(value, str) else f"[{', '.join(map(quote, value))}]"
    return f"{key} = {text}"


def _lines(data: bytes, lines: list[str]) -> bytes:
    end = "\r\n" if b"\r\n" in data else "\n"
    return "".join(line + end for line in lines).encode()
