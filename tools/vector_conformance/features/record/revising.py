"""Changes an expected value as little as it takes for an observed one to match it."""

from typing import Any

from ...core.values import Json
from ...judge.verdict.compare import matches
from ...judge.verdict.matchers import NO_RULES, Rules


def revised(expected: Json, observed: Json, rules: Rules, subset: bool = False) -> Json:
    """Returns the new expected value. A pattern or a list of choices stays, even if it fails."""
    if rules.names & {"regex", "oneOf"} or matches(expected, observed, rules, subset):
        return expected
    subset = subset or "subset" in rules.names
    if isinstance(expected, dict) and isinstance(observed, dict):
        kept = {
            key: revised(value, observed[key], rules.at(key), subset)
            for key, value in expected.items()
            if key in observed
        }
        # A subset of no keys would pass any object.
        return (
            kept if subset and kept else kept | {k: observed[k] for k in observed if k not in kept}
        )
    if isinstance(expected, list) and isinstance(observed, list):
        # In a subset, a new element gets only the keys that the last one has.
        model = expected[-1] if subset and expected else None
        return [
            revised(model, observed[now], NO_RULES, subset)
            if was is None
            else revised(expected[was], observed[now], rules.at(was), subset)
            for was, now in _partners(expected, observed, rules, subset)
            if now is not None
        ]
    return observed


def _partners(
    expected: list[Json], observed: list[Json], rules: Rules, subset: bool
) -> list[tuple[Any, Any]]:
    """Pairs the indexes of elements, in their new order. One with no partner has None."""

    def fits(was: int, now: int) -> bool:
        return matches(expected[was], observed[now], rules.at(was), subset)

    old, new = list(range(len(expected))), list(range(len(observed)))
    pairs: list[tuple[Any, Any]]
    if "unordered" in rules.names:
        partners = {}
        for was in old:
            if (found := next((now for now in new if fits(was, now)), None)) is not None:
                partners[was] = found
                new.remove(found)
        spare = iter(new)
        pairs = [(was, partners[was] if was in partners else next(spare, None)) for was in old]
        return [*pairs, *((None, now) for now in spare)]
    # When the length changes, an element may have moved by up to the difference.
    pairs, was, now = [], 0, 0
    while was < len(old) and now < len(new):
        growth = len(new) - now - (len(old) - was)
        moves = ((was, now + n) if growth > 0 else (was + n, now) for n in range(abs(growth) + 1))
        was, moved = next((move for move in moves if fits(*move)), (was, now))
        pairs += [*((None, added) for added in range(now, moved)), (was, moved)]
        was, now = was + 1, moved + 1
    return [*pairs, *((None, added) for added in new[now:])]


def as_written(written: Json, lowered: Json, new: Json) -> Json:
    """Returns the new value with the file's own spellings, which protobuf's JSON form changes."""
    if repr(lowered) == repr(new):
        return written
    if all(isinstance(each, list) for each in (written, lowered, new)) and len(lowered) == len(new):
        return [as_written(*each) for each in zip(written, lowered, new, strict=True)]
    if not all(isinstance(each, dict) for each in (written, lowered, new)):
        return new
    names = {key.replace("_", "").lower(): key for key in written if key not in lowered}
    result = {}
    for key, value in new.items():
        name = key if key in written else names.get(key.lower(), key)
        is_old = name in written and key in lowered
        result[name] = as_written(written[name], lowered[key], value) if is_old else value
    return result
