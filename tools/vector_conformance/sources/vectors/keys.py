"""Tells a misspelt key from one that the author meant."""

import functools
import re
from collections.abc import Iterable, Iterator

from ...core.text import did_you_mean
from ...core.values import FlawError, Place, quote

# A vector may have keys of its own, but one of these, misspelt, would silently change a verdict.
_SLIPS_ALLOWED = {"input": 1, "expected": 1, "expectedError": 2, "requires": 2, "match": 1}
_SLIPS_ALLOWED |= {"httpExchanges": 2, "itemsBeforeError": 2, "matchItemsBeforeError": 2}
_OTHER_FORMS = {
    "expect": "expected",
    "expects": "expected",
    "expecterror": "expectedError",
    "expectederr": "expectedError",
    "matches": "match",
    "matcher": "match",
    "matchers": "match",
    "requirement": "requires",
    "requirements": "requires",
}
_NOT_LETTERS = re.compile(r"[\W_]")


@functools.lru_cache(maxsize=1024)
def complaint_in_vector(key: str) -> str:
    """Returns what is wrong with a key that vectors do not define, or nothing."""
    bare = _NOT_LETTERS.sub("", key).lower()
    if bare == "sync":
        return "`sync` belongs to the operation, beside `vectors`"
    meant = _OTHER_FORMS.get(bare) or next(
        (
            known
            for known, slips in _SLIPS_ALLOWED.items()
            if bare[:1] == known[0] and _is_within(bare, known.lower(), slips)
        ),
        None,
    )
    if meant is None:
        return ""
    return f'the key {quote(key)} is unknown. Did you mean "{meant}"? If not, name it differently.'


def unknown(holder: Iterable[str], model: type, place: Place) -> Iterator[FlawError]:
    """Yields a flaw for each key of a contract, an operation or the like that its model lacks."""
    known = list(model.__annotations__)
    for key in holder:
        if not (key in known or key == "$schema" or key.startswith("x-")):
            hint = did_you_mean(key, known) or ' Keys of your own start with "x-".'
            yield FlawError((*place, key), f"the key {quote(key)} is unknown.{hint}")


def _is_within(typed: str, known: str, slips: int) -> bool:
    """Tells whether so many insertions, deletions, changes or swaps make the two equal."""
    while typed and known and typed[0] == known[0]:
        typed, known = typed[1:], known[1:]
    if typed == known:
        return True
    if not slips or abs(len(typed) - len(known)) > slips:
        return False
    rests = [(typed[1:], known), (typed, known[1:]), (typed[1:], known[1:])]
    if typed[:2] == known[1::-1]:
        rests.append((typed[2:], known[2:]))
    return any(_is_within(*rest, slips - 1) for rest in rests)
