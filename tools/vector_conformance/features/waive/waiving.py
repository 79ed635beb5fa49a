"""Adds to a waiver file what fails, and removes what passes or is gone."""

import os
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field

from ...core.plan import Plan, unpack
from ...core.values import Json
from ...judge.suite import Outcome, Settings
from ...judge.verdict.answers import observation
from ...judge.verdict.registry import Coverage, cover
from ...judge.verdict.selection import select
from ...judge.verdict.verdicts import FAIL, PASS, STALE, WAIVED, Result
from ...judge.verdict.waivers import NO_WAIVERS, Waiver, WaiverFile, kind_of
from ...sources import editing, reading, waivers
from ...sources.editing.entries import with_sections
from ..record.environment import likely_secrets
from .pinning import pin

Judging = Callable[[Plan, Settings], Outcome]

_HEADER = b"# Known failures. `vector-conformance waive` updates this file, and keeps comments.\n"
_NO_REASON = "Give --reason to waive it."


@dataclass
class Waiving:
    """The keys that were added, pinned anew and removed, and what still fails the suite."""

    added: list[str] = field(default_factory=list)
    changed: list[tuple[str, str]] = field(default_factory=list)
    removed: list[tuple[str, str]] = field(default_factory=list)
    left: list[tuple[str, str]] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)


def waive(path: str, reason: str | None, plan: Plan, settings: Settings, judge: Judging) -> Waiving:
    """Judges the plan, and replaces the file in one step. Raises InputError."""
    original = reading.read(path, path) if os.path.exists(path) else None
    data = original if original is not None else _HEADER if reading.is_yaml(path) else b"{}\n"
    settings = settings._replace(waivers=waivers.lower(data, path))
    if problems := select(plan.vectors, settings.filters)[1]:
        return Waiving(problems=problems)
    outcome = judge(plan, settings)
    if outcome.registry is None or outcome.coverage is None:
        return Waiving(problems=outcome.problems)

    update = _Update(data, settings.waivers, outcome.coverage, reason)
    if not settings.filters:
        update.drop_gone()
    update.drop_supported()
    update.add_operations(plan, outcome.results)
    failing = update.sort_out(outcome.results)
    update.pin_all(failing, _second_try(failing, plan, settings, judge), outcome)

    edited = with_sections(data, path, update.sections)
    if edited != original:
        editing.replace_file(path, original, edited)
    before, after = (
        cover(outcome.registry, plan.vectors, settings.other_vectors, file)
        for file in (settings.waivers, waivers.lower(edited, path))
    )
    settled = {*before.problems, *outcome.coverage.unsupported.supported().values()}
    others = [each for each in outcome.problems if each not in settled]
    update.done.problems = list(dict.fromkeys([*after.problems, *others]))
    update.done.left += [
        (result.vector.id, f"{STALE} from the adapter")
        for result in outcome.results
        if result.reason == STALE and result.vector.id in after.waivers
    ]
    return update.done


def _second_try(
    failing: list[Result], plan: Plan, settings: Settings, judge: Judging
) -> dict[str, Result]:
    """Asks a new process again, to learn which parts of the answers vary."""
    ids = {r.vector.id for r in failing if observation(r.answer, r.vector.operation.sync)}
    if not ids:
        return {}
    again = settings._replace(keep=lambda vector: vector.id in ids, waivers=NO_WAIVERS)
    return {result.vector.id: result for result in judge(plan, again).results}


class _Update:
    """The file's two sections, as they are to be."""

    def __init__(
        self, data: bytes, file: WaiverFile, coverage: Coverage, reason: str | None
    ) -> None:
        top = next(iter(reading.parse(data, file.path).documents), None) or {}
        self._entries: dict[str, Json] = dict(top.get("waivers") or {})
        self._features = dict(file.unsupported)
        self.sections = {"waivers": self._entries, "unsupported": self._features}
        self.done = Waiving()
        self._file, self._coverage, self._reason = file, coverage, reason

    def drop_gone(self) -> None:
        for key, cause in self._coverage.gone.items():
            self._drop(key, cause)
        for name in self._coverage.unsupported.unknown():
            self._drop_feature(name, "no vector has it")

    def drop_supported(self) -> None:
        for name in self._coverage.unsupported.supported():
            self._drop_feature(name, "all of its vectors pass")

    def add_operations(self, plan: Plan, results: list[Result]) -> None:
        """Waives each operation with no adapter, unless a filter left out some of its vectors."""
        total = Counter(vector.operation.key for vector in plan.vectors)
        judged = Counter(result.vector.operation.key for result in results)
        for key in self._coverage.missing:
            if self._reason and judged[key] == total[key]:
                self._entries[key] = self._reason
                self.done.added.append(key)

    def sort_out(self, results: list[Result]) -> list[Result]:
        """Drops what passes, and returns the failures to pin."""
        failing = []
        for result in results:
            id_, key = result.vector.id, self._coverage.keys.get(result.vector.id)
            if result.vector.operation.key in self._coverage.missing:
                continue
            if result.reason == STALE:
                if key:
                    self._drop(key, "it passes")
            elif key and result.verdict == WAIVED:
                is_bare = self._file.waivers[key].keys() == {"reason"}
                failing += [result] * (is_bare and result.answer is not None)
            elif result.verdict != FAIL:
                continue
            elif result.waivable or (key and result.answer is not None):
                if self._reason:
                    failing.append(result)
                else:
                    self.done.left.append((id_, f"{result.reason}\n{_NO_REASON}"))
            elif not result.vector.named and result.answer is not None:
                self.done.left.append((id_, "its number can move. Give the vector a name."))
            else:
                self.done.left.append((id_, result.reason))
        return failing

    def pin_all(self, failing: list[Result], again: dict[str, Result], outcome: Outcome) -> None:
        public = b"\n".join(unpack(result.vector.case)[3] for result in failing)
        secrets = likely_secrets(public.decode(errors="replace"), outcome.secrets)
        for result in failing:
            id_, second = result.vector.id, again.get(result.vector.id)
            if second and _is_unsteady(result, second):
                cause = "it did not fail in the same way when it ran again, without those that pass"
                self.done.left.append((id_, cause))
                continue
            key = self._coverage.keys.get(id_, id_)
            old = self._file.waivers.get(key, Waiver())
            reason = old.get("reason", self._reason)
            self._entries[key] = {"reason": reason, **pin(result, second, secrets, old)}
            if not old:
                self.done.added.append(id_)
            else:
                why = result.reason if result.verdict == FAIL else "its waiver had only a reason"
                self.done.changed.append((id_, why))

    def _drop(self, key: str, cause: str) -> None:
        del self._entries[key]
        self.done.removed.append((key, cause))

    def _drop_feature(self, name: str, cause: str) -> None:
        del self._features[name]
        self.done.removed.append((f"feature:{name}", cause))


def _is_unsteady(first: Result, second: Result) -> bool:
    if second.answer is None:
        return second.verdict == PASS or second.reason == STALE
    sync = first.vector.operation.sync
    return kind_of(first.answer or b"", sync) != kind_of(second.answer, sync)
