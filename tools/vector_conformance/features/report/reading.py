"""Reads results files, as `run`, a Bazel test or an earlier report wrote them."""

import zipfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Literal, NotRequired

import orjson
from pydantic import TypeAdapter, ValidationError
from typing_extensions import TypedDict

from ...core.errors import InputError
from ...core.values import show_pointer
from . import events

_NAME = "results.json"
# Files of 24b46b3 have no `stale`.
_STALE_REASON = "the vector passes, so its waiver is stale: remove the waiver"


class Entry(TypedDict):
    """The verdict on one vector. `observed` is there when the answer was not the expected one."""

    id: str
    verdict: Literal["pass", "fail", "waived", "unavailable", "not-run"]
    reason: str
    observed: NotRequired[str]
    stale: NotRequired[bool]
    features: NotRequired[list[str]]
    place: NotRequired[str]
    description: NotRequired[str]
    input: NotRequired[str]
    expected: NotRequired[str]
    rerun: NotRequired[str]


class Results(TypedDict):
    """The results of one suite, or of one shard of it.

    `broken` says why a build has no whole results for it. `language` is then empty, if unknown.
    """

    version: Literal[1, 2]
    suite: str
    language: str
    implementation: NotRequired[str]
    partial: NotRequired[bool]
    shard: NotRequired[tuple[int, int]]
    broken: NotRequired[str]
    problems: list[str]
    results: list[Entry]


class _Report(TypedDict):
    version: Literal[1, 2]
    suites: list[Results]


def is_stale(entry: Entry) -> bool:
    """Tells whether a vector fails only because it passes and has a waiver."""
    return entry.get("stale", entry["reason"] == _STALE_REASON)


def read(paths: Sequence[Path], may_be_old: bool = False) -> list[Results]:
    """Returns the results in files, and anywhere under folders. Raises InputError.

    Bazel's test logs hold results of earlier builds too, so they need `may_be_old`.
    """
    found: list[Results] = []
    for path in paths:
        documents = list(_under(path)) if path.is_dir() else [(path, _content(path))]
        if not may_be_old and _in_test_logs(path, [source for source, _ in documents]):
            raise InputError(
                f"{path}: Bazel's test logs keep the results of suites that no longer build, and"
                f" of old shards. Give the build's event file instead:\n{events.RECIPE}"
            )
        if not documents:
            raise InputError(f"{path}: there is no {_NAME} under this folder")
        for source, data in documents:
            if events.is_event_file(data):
                found += [each for suite in events.suites(source, data) for each in _built(suite)]
            else:
                found += _parse(source, data)
    return found


def _in_test_logs(path: Path, sources: Sequence[Path]) -> bool:
    """A folder may be a copy of the logs. A single file that was copied out is the user's pick."""
    if {"bazel-out", "testlogs"} <= set(path.resolve().parts):
        return True
    return path.is_dir() and any(source.parent.name == "test.outputs" for source in sources)


def _built(suite: events.Suite) -> list[Results]:
    """Returns a suite's results, and one more if Bazel saw something go wrong that they lack."""
    found: list[Results] = []
    broken = suite.broken
    for status, output in suite.runs:
        own = _parse(output, data) if output and (data := _content(output)) else []
        found += own
        if not own:
            broken = broken or f"A run with the status {status} left no results."
        elif status != "PASSED" and not any(map(_is_red, own)):
            broken = broken or f"Bazel gave it the status {status}."
    if broken:
        nothing = Results(version=2, suite=suite.label, language="", problems=[], results=[])
        head = found[0] if found else nothing
        found.append({**head, "broken": broken, "problems": [], "results": []})
    return found


def _is_red(results: Results) -> bool:
    return bool(results["problems"]) or any(e["verdict"] == "fail" for e in results["results"])


def _under(folder: Path) -> Iterator[tuple[Path, bytes]]:
    """Other tests leave outputs too, so only files that start as ours do are taken."""
    for path in sorted([*folder.rglob(_NAME), *folder.rglob("outputs.zip")]):
        data = _content(path)
        if data.startswith(b'{"version":') and b'"suite' in data[:40]:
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
        parsed = orjson.loads(data.decode("utf-8-sig", "replace"))
        document = TypeAdapter(dict[str, object]).validate_python(parsed)
        if "suites" in document:
            return TypeAdapter(_Report).validate_python(document)["suites"]
        return [TypeAdapter(Results).validate_python(document)]
    except orjson.JSONDecodeError as error:
        cause = f"invalid JSON: {error}"
    except ValidationError as error:
        first = error.errors()[0]
        cause = f"at {show_pointer(first['loc'])}: {first['msg']}"
    raise InputError(f"{path}: this is no results file of this release: {cause}")
