"""Checks a document against its shape, and lists its vectors by operation."""

import functools
import os
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from pydantic import TypeAdapter, ValidationError

from ...core.plan import MAX_VECTORS, SCENARIOS, TOO_MANY
from ...core.values import FlawError, Json, Place, quote
from . import keys, models

_checker = functools.cache(TypeAdapter)  # Each takes milliseconds to make, and most runs need one.
CONTENTS = ("operations", "imports", SCENARIOS)
_EXPECTATIONS = {
    "too_short": "must not be empty",
    "string_type": "must be a string. If it looks like a number or a boolean, put it in quotes.",
    "string_too_short": "must not be empty",
    "string_unicode": "holds a lone surrogate",
    "bool_type": "must be true or false",
    "list_type": "must be a list",
    "dict_type": "must be an object",
    "literal_error": "must be 1. A later release may read this file.",
}
NO_SHAPE = (
    "this is no vector file: it needs `contract` with `operations` or `imports`, or to be a Typra"
    " snapshot with `version` and `vectors`"
)


class Origin(NamedTuple):
    """What imported vectors share: their vector file's folder, and a fact about their mapping."""

    folder: str
    writes_references: bool

    def shown(self, row: int | str) -> str:
        """Returns a row as `PATH:LINE`, from the current folder."""
        return os.path.normpath(os.path.join(self.folder, str(row)))


class Series(NamedTuple):
    """Consecutive vectors of one operation. `entry` holds what a snapshot says beside them.

    `rows` says where each vector was written, if not at `place`. See `core.plan.placed`.
    A series of scenarios has `sync_steps`, the operations that their document declares `sync`.
    """

    contract: str
    operation: str
    sync: bool
    vectors: list[Json]
    place: Place
    entry: Mapping[str, Json] | None = None
    rows: Sequence[int | str] | None = None
    origin: Origin | None = None
    sync_steps: list[str] | None = None

    def place_of(self, index: int) -> Place:
        """Returns the place of one of the vectors."""
        if self.sync_steps is not None:
            return (*self.place, index)
        is_listed = self.entry is None and self.origin is None
        return (*self.place, "vectors", index) if is_listed else (*self.place, "vector")

    def row_of(self, index: int) -> str:
        """Returns the `PATH:LINE` from which a vector was imported, or nothing."""
        return self.origin.shown(self.rows[index]) if self.origin and self.rows else ""

    def in_file(self, index: int, flaws: Sequence[FlawError]) -> list[FlawError]:
        """Gives the flaws inside one of the vectors their places in the file."""
        start = f"for the row at {self.row_of(index)}: " if flaws and self.origin else ""
        return [FlawError((*self.place_of(index), *f.place), start + f.cause) for f in flaws]


def series_in(document: Json, number: int, found: list[FlawError]) -> list[Series]:
    """Returns as much of a document as has the right shape, and notes the rest in `found`."""
    if document is None:
        return []
    members = document.keys() if isinstance(document, dict) else set()
    is_snapshot = members.isdisjoint({"contract", *CONTENTS})
    if is_snapshot and not _has_entries(document):
        found.append(FlawError((number,), NO_SHAPE))
        return []
    if _count(document) > MAX_VECTORS:
        found.append(FlawError((number,), TOO_MANY))
        return []
    try:
        _checker(models.Snapshot if is_snapshot else models.Contract).validate_python(document)
    except ValidationError as error:
        found.extend(flaw_of(number, details) for details in error.errors(include_url=False))
    return list(_snapshot(document, number) if is_snapshot else _contract(document, number, found))


def _has_entries(document: Json) -> bool:
    """Other suites have `vectors` too, but none with a snapshot's keys."""
    if not isinstance(document, dict) or "vectors" not in document:
        return False
    first = _part(document, "vectors", list)[:1]
    if not first or document.get("version") == 1:
        return True
    return isinstance(first[0], dict) and not first[0].keys().isdisjoint({"contract", "vector"})


def _part(holder: Json, key: str, kind: type) -> Json:
    value = holder.get(key) if isinstance(holder, dict) else None
    return value if isinstance(value, kind) else kind()


def _count(document: Json) -> int:
    holders = [document, *_part(document, "operations", dict).values()]
    return sum(len(_part(holder, "vectors", list)) for holder in holders)


def flaw_of(number: int, details: Mapping[str, Any]) -> FlawError:
    """Returns one of pydantic's errors as a flaw of a document."""
    steps = [step for step in details["loc"] if step != "[key]"]
    if steps[:1] == ["imports"] and steps[2:3] == ["files"] and steps[3:]:
        return FlawError((number, *steps[:3]), "`files` must be a glob, or a list of globs")
    last = steps[-1] if steps else "document"
    name = f"`{last}`" if isinstance(last, str) else f"each item of `{steps[-2]}`"
    if details["type"] == "missing":
        cause = f"{name} is missing"
    elif details["type"] == "string_pattern_mismatch":
        marks = ": * ?" if details["ctx"]["pattern"] == models.CONTRACT_PATTERN else ". : * ?"
        cause = f"the name {quote(details['input'])} is empty, or holds a space or one of {marks}"
    else:
        cause = f"{name} {_EXPECTATIONS.get(details['type'], 'is wrong: ' + details['msg'])}"
    return FlawError((number, *steps), cause)


def _snapshot(document: Json, number: int) -> Iterator[Series]:
    for index, entry in enumerate(_part(document, "vectors", list)):
        if isinstance(entry, dict) and "vector" in entry:
            contract, operation = str(entry.get("contract")), str(entry.get("operation"))
            place = (number, "vectors", index)
            yield Series(
                contract, operation, entry.get("sync") is True, [entry["vector"]], place, entry
            )


def _contract(document: Json, number: int, found: list[FlawError]) -> Iterator[Series]:
    found.extend(keys.unknown(document, models.Contract, (number,)))
    if document.keys().isdisjoint(CONTENTS):
        found.append(FlawError((number, "operations"), "`operations` is missing"))
    for index, entry in enumerate(_part(document, "imports", list)):
        if isinstance(entry, dict):
            found.extend(keys.unknown(entry, models.Import, (number, "imports", index)))
    for name, operation in _part(document, "operations", dict).items():
        if isinstance(operation, dict):
            place: Place = (number, "operations", name)
            found.extend(keys.unknown(operation, models.Operation, place))
            if vectors := _part(operation, "vectors", list):
                sync = operation.get("sync") is True
                yield Series(str(document.get("contract")), name, sync, vectors, place)
    if scenarios := _part(document, SCENARIOS, list):
        operations = _part(document, "operations", dict)
        sync_steps = [name for name in operations if _part(operations[name], "sync", bool)]
        contract, place = str(document.get("contract")), (number, SCENARIOS)
        yield Series(contract, SCENARIOS, False, scenarios, place, sync_steps=sync_steps)
