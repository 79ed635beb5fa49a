"""Holds the keys of an adapter module and a waiver file against a suite's vectors."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from ...core.plan import SCENARIOS, Vector, operations_of
from ...core.text import did_you_mean, one_line
from ..harness.hello import Registry
from .unsupported import Unsupported
from .waivers import NO_WAIVERS, Waiver, WaiverFile

_MOST_SUGGESTED = 20


class Coverage(NamedTuple):
    """A registry's keys in their full form, and the registry errors.

    `adapters` maps an operation to the key under which it is registered. `waivers` maps an
    operation or a vector's id to the reason. Of those in the waiver file, `keys` has the key as
    written and `pins` the entry; `gone` says which of its keys waive nothing any more, and why.
    """

    adapters: dict[str, str]
    waivers: dict[str, str]
    missing: list[str]
    problems: list[str]
    keys: dict[str, str]
    pins: dict[str, Waiver]
    gone: dict[str, str]
    unsupported: Unsupported


class _RefusedError(Exception):
    """What is wrong with a waiver. `gone` says it briefly, if removing the waiver is the cure."""

    def __init__(self, problem: str, gone: str = "") -> None:
        super().__init__(problem)
        self.gone = gone


def cover(
    registry: Registry,
    vectors: Sequence[Vector],
    others: Sequence[Vector] = (),
    file: WaiverFile = NO_WAIVERS,
) -> Coverage:
    """Checks a registry. Waivers may also name `others`, the vectors that other suites run."""
    names = _Names(vectors, others)
    coverage = Coverage({}, {}, [], [], {}, {}, {}, Unsupported(file, vectors, others))
    for key in registry.adapters:
        for operation in names.full_keys(key):
            if names.is_ambiguous(key):
                coverage.problems.append(names.ambiguity("adapter", key))
                break
            if operation == key or operation not in coverage.adapters:
                coverage.adapters[operation] = key
    for key, reason in sorted(registry.waivers.items()):
        try:
            _take_waiver(key, reason, names, coverage)
        except _RefusedError as error:
            coverage.problems.append(str(error))
    _take_file(file, names, coverage)
    needed = names.own
    if file.unsupported:
        needed = operations_of([each for each in vectors if not coverage.unsupported.reason(each)])
    coverage.missing.extend(
        key for key in needed if key not in coverage.adapters and key not in coverage.waivers
    )
    if coverage.missing:
        coverage.problems.insert(0, _missing(coverage.missing, registry, names))
    return coverage


class _Names:
    """Everything that a key can name."""

    def __init__(self, vectors: Sequence[Vector], others: Sequence[Vector]) -> None:
        self.own = operations_of(vectors)
        self.all = {**operations_of(others), **self.own}
        # The scenarios of a contract need no adapter, but a waiver's key starts with their name.
        self.scenarios = {v.operation.key for v in (*others, *vectors) if v.operation.steps}
        self.contracts = {operation.contract for operation in self.own.values()}
        self._vectors = (others, vectors)
        self._by_id: dict[str, Vector] = {}
        self._by_bare_name: dict[str, list[str]] = {}
        for key, operation in self.own.items():
            self._by_bare_name.setdefault(operation.name, []).append(key)
        for key in {vector.operation.key for vector in vectors} & self.scenarios:
            self._by_bare_name.setdefault(SCENARIOS, []).append(key)
        self._suggestions = 0

    def full_keys(self, head: str) -> list[str]:
        """Returns the operations that `Contract.operation` or a bare `operation` can mean."""
        return (
            [head]
            if head in self.all or head in self.scenarios
            else self._by_bare_name.get(head, [])
        )

    def is_ambiguous(self, head: str) -> bool:
        return len(self.full_keys(head)) > 1

    def ambiguity(self, kind: str, key: str) -> str:
        choices = " or ".join(self.full_keys(key.partition(":")[0]))
        return (
            f"The {kind} key {_show(key)} is ambiguous: it could mean {choices}. Name the contract."
        )

    def vector(self, id_: str) -> Vector | None:
        """Finds a vector by its id, exact or as printed."""
        if not self._by_id:
            for spell in (one_line, str):
                self._by_id.update((spell(v.id), v) for part in self._vectors for v in part)
        return self._by_id.get(id_)

    def suggest(self, key: str) -> str:
        """Suggests a key, for the first few mistakes alone: each costs a pass over the names."""
        self._suggestions += 1
        if self._suggestions > _MOST_SUGGESTED:
            return ""
        head, colon, name = key.partition(":")
        if not colon or not (head in self.all or head in self.scenarios):
            return did_you_mean(head, list(self.all))
        known = [i[len(head) + 1 :] for i in self._by_id if i.startswith(head + ":")]
        return did_you_mean(name, known[:1000])


def _take_file(file: WaiverFile, names: _Names, coverage: Coverage) -> None:
    for key, waiver in file.waivers.items():
        try:
            if (full := _take_waiver(key, waiver["reason"], names, coverage)) is None:
                continue
            if full in coverage.keys:
                other = _show(coverage.keys[full])
                raise _RefusedError(f"The waivers {other} and {_show(key)} are the same. Keep one.")
            if full in names.all and len(waiver) > 1:
                raise _RefusedError(
                    f"The waiver {_show(key)} is an operation's, and takes no answer."
                )
            coverage.keys[full], coverage.pins[full] = key, waiver
        except _RefusedError as error:
            coverage.problems.append(f"{one_line(file.path)}: {error}")
            if error.gone:
                coverage.gone[key] = error.gone
    coverage.problems.extend(coverage.unsupported.unknown().values())


def _take_waiver(key: str, reason: str, names: _Names, coverage: Coverage) -> str | None:
    """Adds a waiver to the coverage. Returns its full key, unless it is another contract's."""
    head, colon, name = key.partition(":")
    operations = names.full_keys(head)
    wildcard = f"The waiver {_show(key)} is a wildcard. Waive each operation or vector by name."
    if "*" in head or "?" in head:
        raise _RefusedError(wildcard)
    if not operations and not names.contracts & {head, head.rpartition(".")[0]}:
        return None
    if names.is_ambiguous(head):
        raise _RefusedError(names.ambiguity("waiver", key))
    full = (operations[0] if operations else head) + colon + name
    vector = names.vector(full) if colon else None
    if full in names.scenarios:
        raise _RefusedError(wildcard)
    if vector is None and "*" in name:
        raise _RefusedError(wildcard, "it names no vector")
    if not operations or (colon and vector is None):
        gone = f"it names no {'vector' if operations else 'operation'}"
        raise _RefusedError(
            f"The waiver {_show(key)} is stale: {gone}"
            f" of this suite.{names.suggest(full)} Remove it or, if another suite runs that part of"
            " the contract, name those vectors in `other_vectors` (--other-vectors).",
            gone,
        )
    if vector is not None and not vector.named:
        raise _RefusedError(
            f"The waiver {_show(key)} is for an unnamed vector, whose number can move."
            " Give the vector a name."
        )
    if not reason.strip():
        raise _RefusedError(
            f"The waiver {_show(key)} has a blank reason. Say why, with a link to the issue."
        )
    if vector is None and full in coverage.adapters:
        raise _RefusedError(
            f"The waiver {_show(key)} is stale: {full} has both an adapter and an operation waiver."
            " Remove the waiver, or waive single vectors by id.",
            "it has an adapter now",
        )
    full = vector.id if vector else full
    coverage.waivers[full] = reason
    return full


def _missing(operations: list[str], registry: Registry, names: _Names) -> str:
    samples = [key for key in operations if key.startswith("Samples.")]
    if samples and not any(key.startswith("Samples.") for key in registry.adapters):
        others = [key for key in operations if key not in samples]
        return "\n".join(
            [*([_missing(others, registry, names)] if others else []), _no_samples(samples)]
        )
    unused = [key for key in registry.adapters if not names.full_keys(key)]
    lines = [f"No adapter and no waiver for {', '.join(operations)}.", "Add to the adapters:"]
    lines += [f"    {registry.line('adapter', key)}" for key in operations]
    lines.append("or, for a tracked gap, to the waivers:")
    lines += [f"    {registry.line('waiver', key)}" for key in operations]
    if unused:
        lines.append(f"Registered, but not in this suite: {', '.join(map(_show, unused[:10]))}.")
    return "\n".join(lines)


def _no_samples(keys: list[str]) -> str:
    more = f" and {len(keys) - 1} more" if keys[1:] else ""
    return (
        f"No adapter and no waiver for {keys[0]}{more}: the round trips of models with a @sample."
        " Add the generated adapters for samples or, if the models come from elsewhere, leave"
        " these vectors out with --no-samples (`samples = False` in vector_library)."
    )


def _show(key: str) -> str:
    return f'"{one_line(key)}"'
