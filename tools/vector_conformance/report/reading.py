"""Reads results files, as `run`, a Bazel test or an earlier report wrote them."""

import zipfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Literal, NotRequired

from pydantic import TypeAdapter, ValidationError
from typing_extensions import TypedDict

from ..judge.errors import InputError
from ..judge.values import show_pointer

_NAME = "results.json"


class Entry(TypedDict):
    """The verdict on one vector. `observed` is there when the answer was not the expected one."""

    id: str
    verdict: Literal["pass", "fail", "waived", "unavailable", "not-run"]
    reason: str
    observed: NotRequired[str]


class Results(TypedDict):
    """The results of one suite, or of one shard of it."""

    version: Literal[1]
    suite: str
    language: str
    problems: list[str]
    results: list[Entry]


class _Report(TypedDict):
    version: Literal[1]
    suites: list[Results]


def read(paths: Sequence[Path]) -> list[Results]:
    """Returns the results in files, and anywhere under folders. Raises InputError."""
    found: list[Results] = []
    for path in paths:
        documents = list(_under(path)) if path.is_dir() else [(path, _content(path))]
        if not documents:
            raise InputError(f"{path}: there is no {_NAME} under this folder")
        for source, data in documents:
            found += _parse(source, data)
    return found


def _under(folder: Path) -> Iterator[tuple[Path, bytes]]:
    """Other tests leave outputs too, so only files that start as ours do are taken."""
    for path in sorted([*folder.rglob(_NAME), *folder.rglob("outputs.zip")]):
        data = _content(path)
        if data.startswith(b'{"version":') and b'"suite":' in data[:40]:
            yield path, data


def _content(path: Path) -> bytes:
    if path.suffix != ".zip":
        return path.read_bytes()
    try:
        with zipfile.ZipFile(path) as archive:
            return archive.read(_NAME) if _NAME in archive.namelist() else b""
    except zipfile.BadZipFile as error:
        raise InputError(f"{path}: {error}") from None


def _parse(path: Path, data: bytes) -> list[Results]:
    try:
        document = TypeAdapter(dict[str, object]).validate_json(data.decode("utf-8-sig", "replace"))
        if "suites" in document:
            return TypeAdapter(_Report).validate_python(document)["suites"]
        return [TypeAdapter(Results).validate_python(document)]
    except ValidationError as error:
        first = error.errors()[0]
        cause = f"at {show_pointer(first['loc'])}: {first['msg']}"
        raise InputError(f"{path}: this is no results file of this release: {cause}") from None
