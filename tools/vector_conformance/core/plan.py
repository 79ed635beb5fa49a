"""The plan: validated, language-neutral vectors, as lowering hands them to the judge.

A stored plan is two files. The index lists what the gate needs, so editing a value does not
change it. The cases hold a line for each vector, in the index's order.
"""

from __future__ import annotations

import json
import os
from collections.abc import Iterable, Sequence
from itertools import repeat
from typing import NamedTuple, TypedDict

from .errors import InputError
from .text import one_line
from .values import Json, encode

PLAN_VERSION = 1
MAX_VECTORS = 1_000_000
TOO_MANY = f"there are more than {MAX_VECTORS:,} vectors"
SCENARIOS = "scenarios"


class Terms(TypedDict, total=False):
    """What a vector asks beyond plain equality. Most vectors have no terms."""

    error: bool
    anyError: bool
    match: dict[str, Json]
    requires: list[str]
    references: bool
    data: list[str]  # Pointers to imported data in the input that only looks like a reference.
    env: bool
    unrecorded: bool
    items: list[Json]  # What a stream gives before its error.
    matchItems: dict[str, Json]
    exchanges: list[Json]
    unrequested: bool  # An exchange's request is still to be recorded.
    requestsOnly: bool
    steps: list[str]  # The cases of a scenario's steps.


class _Marks(TypedDict, total=False):
    features: dict[str, list[int]]
    steps: list[list[str]]
    syncSteps: list[str]


class Group(_Marks):
    """Consecutive vectors of one operation. An unnamed vector's name is None.

    `features` gives, for each optional feature, the indexes in `names` of its vectors.
    Scenarios are vectors of the operation SCENARIOS. `steps` gives the operations that each calls,
    and `syncSteps` those that their file declares `sync`.
    """

    contract: str
    operation: str
    sync: bool
    names: list[str | None]


class _Rarities(TypedDict, total=False):
    globs: list[str]
    exchanges: int


class Source(_Rarities):
    """One vector file, with the `$env` names, capability tokens and `globs` that it uses.

    If any of its vectors has `httpExchanges`, `exchanges` counts them, and may be 0.
    """

    path: str
    env: list[str]
    requires: list[str]
    groups: list[Group]


class Library(NamedTuple):
    """Lowered vector files. Each case is made by `pack` and `placed`."""

    sources: list[Source]
    cases: list[bytes]


class Operation(NamedTuple):
    """An operation, as one vector file declares it. A scenario has its own, with `steps`."""

    key: str
    contract: str
    name: str
    sync: bool
    source: str
    base_dir: str
    steps: tuple[Operation, ...] = ()


class Vector(NamedTuple):
    """One vector. Its case stays packed until it runs."""

    id: str
    named: bool
    operation: Operation
    case: bytes
    features: tuple[str, ...] = ()


class Plan(NamedTuple):
    """The vectors of one suite, in order."""

    vectors: list[Vector]
    sources: list[Source]


def pack(terms: bytes, expected: bytes, input_: bytes, whole: bytes) -> bytes:
    """Joins four pieces of compact JSON, in which no tab or line break can occur."""
    return b"\t".join((terms, expected, input_, whole))


def placed(case: bytes, row: int | str) -> bytes:
    """Adds a line of the vector file, or `PATH:LINE` with a path from that file's folder."""
    return b"%b\t%d" % (case, row) if isinstance(row, int) else b"%b\t%b" % (case, encode(row))


def unpack(case: bytes) -> list[bytes]:
    """Reverses `pack`."""
    return case.split(b"\t")[:4]


def place_of(vector: Vector) -> str:
    """Returns `PATH:LINE`, where the vector was written."""
    source = vector.operation.source
    row = json.loads(vector.case.rpartition(b"\t")[2])
    if isinstance(row, int):
        return f"{source}:{row}"
    return os.path.normpath(os.path.join(os.path.dirname(source), row))


def steps_of(vector: Vector) -> list[Vector]:
    """Returns a scenario's steps, each as a vector with the scenario's id, or else the vector."""
    if not vector.operation.steps:
        return [vector]
    cases = [case.encode() for case in json.loads(unpack(vector.case)[0])["steps"]]
    return [
        Vector(vector.id, "name" in json.loads(unpack(case)[3]), operation, case)
        for operation, case in zip(vector.operation.steps, cases)
    ]


def operations_of(vectors: Iterable[Vector]) -> dict[str, Operation]:
    """Returns the operations that need an adapter, by key."""
    own = {id(vector.operation): vector.operation for vector in vectors}
    return {each.key: each for operation in own.values() for each in operation.steps or [operation]}


def index_bytes(sources: Sequence[Source]) -> bytes:
    """Returns the content of an index file."""
    return encode({"plan": PLAN_VERSION, "sources": sources}) + b"\n"


def write_library(library: Library, index_path: str, cases_path: str) -> None:
    """Stores a library."""
    with open(index_path, "wb") as index:
        index.write(index_bytes(library.sources))
    with open(cases_path, "wb") as cases:
        cases.writelines(case + b"\n" for case in library.cases)


def read_library(index_path: str, cases_path: str | None = None) -> Library:
    """Loads a stored library. Without its cases it serves for checking a registry."""
    with open(index_path, "rb") as stream:
        index = json.load(stream)
    if index.get("plan") != PLAN_VERSION:
        raise InputError(f"{index_path}: another release wrote this plan. Generate it again.")
    if cases_path is None:
        return Library(index["sources"], [])
    with open(cases_path, "rb") as stream:
        cases = [line.rstrip(b"\r\n") for line in stream]
    listed = sum(len(group["names"]) for source in index["sources"] for group in source["groups"])
    if listed != len(cases):
        raise InputError(
            f"{cases_path}: {len(cases)} cases for {listed} vectors. Generate it again."
        )
    return Library(index["sources"], cases)


def assemble(libraries: Iterable[Library], root: str = ".", base_dir: str | None = None) -> Plan:
    """Gives the vectors their ids, and refuses libraries that contradict each other.

    Source paths are relative to `root`. `base_dir` replaces each file's own folder.
    """
    plan = Plan([], [])
    totals: dict[str, int] = {}
    operations: list[Operation] = []
    scenarios: list[tuple[int, Group]] = []
    for library in libraries:
        cases = iter(library.cases) if library.cases else repeat(b"")
        for source in library.sources:
            plan.sources.append(source)
            folder = os.path.abspath(base_dir or os.path.join(root, source["path"], os.pardir))
            for group in source["groups"]:
                contract, name = group["contract"], group["operation"]
                key = f"{contract}.{name}"
                operation = Operation(key, contract, name, group["sync"], source["path"], folder)
                operations.append(operation)
                first = totals.get(key, 0) + 1
                totals[key] = first + len(group["names"]) - 1
                start = len(plan.vectors)
                plan.vectors.extend(
                    Vector(f"{key}:{label or f'#{place}'}", label is not None, operation, case)
                    for place, (label, case) in enumerate(zip(group["names"], cases), first)
                )
                for feature, indexes in group.get("features", {}).items():
                    for index in indexes:
                        id_, named, _, case, features = plan.vectors[start + index]
                        features += (feature,)
                        plan.vectors[start + index] = Vector(id_, named, operation, case, features)
                if "steps" in group:
                    scenarios.append((start, group))
    conflicts = [*_sync_conflicts(operations), *_repeated_ids(plan.vectors)]
    if scenarios:
        conflicts += _add_steps(plan.vectors, scenarios, operations)
    if len(plan.vectors) > MAX_VECTORS:
        conflicts.append(f"{plan.sources[-1]['path']}: {TOO_MANY} in the suite")
    if plan.sources and not plan.vectors:
        conflicts.append(f"{plan.sources[0]['path']}: there are no vectors")
    if conflicts:
        raise InputError("\n".join(conflicts))
    return plan


def _add_steps(
    vectors: list[Vector], scenarios: Sequence[tuple[int, Group]], operations: Sequence[Operation]
) -> list[str]:
    """Gives each scenario its steps. Refuses an operation that has the scenarios' name."""
    sync = {operation.key for operation in operations if operation.sync}
    sync.update(f"{g['contract']}.{name}" for _, g in scenarios for name in g["syncSteps"])
    keys = set()
    for start, group in scenarios:
        for index, names in enumerate(group["steps"], start):
            own = vectors[index].operation
            keys.add(own.key)
            steps = (own._replace(key=f"{own.contract}.{name}", name=name) for name in names)
            own = own._replace(steps=tuple(step._replace(sync=step.key in sync) for step in steps))
            vectors[index] = vectors[index]._replace(operation=own)
    return [
        f"{operation.source}: {key} is the name of the contract's scenarios. Rename the operation."
        for key, operation in operations_of(vectors).items()
        if key in keys
    ]


def _sync_conflicts(operations: Sequence[Operation]) -> Iterable[str]:
    first: dict[str, Operation] = {}
    for operation in operations:
        other = first.setdefault(operation.key, operation)
        if other.sync != operation.sync:
            yield f"{operation.source}: `sync` of {operation.key} differs from {other.source}"


def _repeated_ids(vectors: Sequence[Vector]) -> Iterable[str]:
    first: dict[str, Vector] = {}
    for vector in vectors:
        other = first.setdefault(vector.id, vector)
        if other is not vector:
            yield (
                f"{vector.operation.source}: the id {one_line(vector.id)} is repeated;"
                f" it is also in {other.operation.source}"
            )
