"""Joins shards and runs into suites, and says which suites are not whole."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from ...judge.verdict.verdicts import FAIL, NOT_RUN, PASS, UNAVAILABLE, WAIVED
from .reading import Entry, Results, is_stale

BROKEN, PARTIAL = "broken", "partial"
# Of two results for one vector of one suite, the later in this list is shown.
_PRECEDENCE = [NOT_RUN, UNAVAILABLE, PASS, WAIVED, FAIL]


@dataclass
class Suite:
    """Every result of one suite. `gaps` maps BROKEN and PARTIAL to their causes."""

    label: str
    language: str
    implementation: str
    entries: dict[str, Entry] = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)
    gaps: dict[str, str] = field(default_factory=dict)


def join(results: Sequence[Results], known: Sequence[Suite] = ()) -> list[Suite]:
    """Returns the suites. One that did not build takes its name from `known`, or its label."""
    names = {suite.label: (suite.language, suite.implementation) for suite in known}
    parts: dict[tuple[str, str, str], list[Results]] = {}
    for each in results:
        label, language = each["suite"], each["language"]
        name = each.get("implementation", language)
        if not language:
            language, name = names.get(label, ("", label))
        parts.setdefault((label, language, name), []).append(each)
    return [_joined(Suite(*key), own) for key, own in parts.items()]


def _joined(suite: Suite, parts: Sequence[Results]) -> Suite:
    suite.problems = list(dict.fromkeys(each for part in parts for each in part["problems"]))
    suite.gaps = dict(_gaps(parts))
    for part in parts:
        for entry in part["results"]:
            other = suite.entries.setdefault(entry["id"], entry)
            if other is not entry and _badness(entry) > _badness(other):
                suite.entries[entry["id"]] = entry
    return suite


def _badness(entry: Entry) -> float:
    """A stale waiver is no fix if another run of the vector went wrong."""
    if is_stale(entry):
        return _PRECEDENCE.index(PASS) + 0.5
    return _PRECEDENCE.index(entry["verdict"])


def _gaps(parts: Sequence[Results]) -> Iterator[tuple[str, str]]:
    shards = Counter(total for _, total in {part.get("shard", (0, 1)) for part in parts})
    if broken := [part["broken"] for part in parts if "broken" in part]:
        yield BROKEN, broken[0]
    elif any(part.get("partial") for part in parts):
        yield PARTIAL, "It was filtered, or stopped early."
    elif lacking := [total for total, present in shards.items() if present < total]:
        yield PARTIAL, f"The results hold {shards[lacking[0]]} of its {lacking[0]} shards."
