"""Checks one vector, and packs it as a case for the judge."""

import functools
import operator
import sys

import orjson

from ...core import references
from ...core.plan import Terms, pack
from ...core.values import (
    MAX_DEPTH,
    TOO_DEEP,
    FlawError,
    Json,
    Place,
    double_of,
    encode,
    flaws,
    pointer,
    portable_input,
    with_numbers,
)
from ...judge.verdict.matchers import compile_match
from . import keys, models
from .fixtures import Fixtures

_KNOWN_KEYS = frozenset(models.Vector.__annotations__)
_RARE_KEYS = frozenset(("httpExchanges", "itemsBeforeError", "matchItemsBeforeError"))
_OF_A_CALL = frozenset(("input", "expected", "expectedError", "anyError"))
_NO_INPUT = "`input` is missing. For no input, write `input: null`."
_BOTH = "a vector has `expected` or `expectedError`, not both"
_NOT_WITH_ANY_ERROR = ("expected", "expectedError", "match")
UNRECORDED = (
    "the vector has neither `expected` nor `expectedError`. Write one, or let"
    " `vector-conformance record` fill it in."
)
_EXPLORED = (
    "the implementations differ on this input, and nobody has said which is right. Copy the right"
    " answer from `x-answers` to the vector, or let `vector-conformance record` fill it in."
)
_NOT_MAPPED = "the mapping gives it none of `expected`, `expectedError` and `anyError: true`"


class Reference(dict[str, Json]):
    """A reference that a mapping wrote. In an imported vector, nothing else is one."""


class Packer:
    """Packs the vectors of one file, and gathers the variables and capabilities that they use."""

    def __init__(self, fixtures: Fixtures, recording: bool = False) -> None:
        self._recording = recording
        self._fixtures = fixtures
        self.env: dict[str, None] = {}
        self.requires: dict[str, None] = {}
        self.exchanges: int | None = None

    def pack(
        self,
        vector: dict[str, Json],
        operation: str,
        found: list[FlawError],
        imported: bool = False,
        in_scenario: bool = False,
    ) -> bytes:
        """Returns the case. Flaws go to `found`, with places inside the vector."""
        if not vector.keys() <= _KNOWN_KEYS:
            for key in vector:
                if key not in _KNOWN_KEYS and (complaint := keys.complaint_in_vector(key)):
                    found.append(FlawError((key,), complaint))
        outcome = "expectedError" if "expectedError" in vector else "expected"
        any_error = vector.get("anyError") is True
        requests_only = "httpExchanges" in vector and _OF_A_CALL.isdisjoint(vector)
        if not found and not requests_only:  # A misspelt key would also be reported as missing.
            if "input" not in vector:
                found.append(FlawError((), _NO_INPUT))
            if outcome not in vector and not any_error and not self._recording:
                cause = _EXPLORED if "x-answers" in vector else UNRECORDED
                found.append(FlawError((), _NOT_MAPPED if imported else cause))
        if outcome != "expected" and "expected" in vector:
            found.append(FlawError((outcome,), _BOTH))

        whole = {"stage": "callable", "operation": operation, **vector}
        texts = _ordinary_texts(whole, outcome) or _careful_texts(whole, outcome, found)
        if texts is None:
            return b""
        terms: Terms = {}
        if any_error:
            terms = {"error": True, "anyError": True}
            for key in filter(vector.__contains__, _NOT_WITH_ANY_ERROR):
                found.append(FlawError((key,), f"a vector with `anyError: true` has no `{key}`"))
        elif outcome != "expected":
            terms["error"] = True
        elif requests_only:
            terms["requestsOnly"] = True
        elif outcome not in vector:
            terms["unrecorded"] = True
        if not _RARE_KEYS.isdisjoint(vector):
            self._add_items(vector, terms, found)
            self._add_exchanges(vector, in_scenario, terms, found)
        if "match" in vector or "requires" in vector:
            self._add_conditions(vector, outcome, terms, found)
        if b'{"$' in texts[1]:
            self._add_references(vector["input"], terms, found, imported)
        return pack(encode(terms) if terms else b"", *texts)

    def _add_items(self, vector: dict[str, Json], terms: Terms, found: list[FlawError]) -> None:
        items, match = vector.get("itemsBeforeError"), vector.get("matchItemsBeforeError")
        if isinstance(items, list):
            terms["items"] = items
            if "error" not in terms and not (self._recording and "unrecorded" in terms):
                cause = "`itemsBeforeError` needs an error. A stream that ends well is `expected`."
                found.append(FlawError(("itemsBeforeError",), cause))
        if match and isinstance(match, dict):
            terms["matchItems"] = match
            wrong = compile_match(match, terms.get("items"))[1]
            found.extend(FlawError(("matchItemsBeforeError", *f.place), f.cause) for f in wrong)

    def _add_exchanges(
        self, vector: dict[str, Json], in_scenario: bool, terms: Terms, found: list[FlawError]
    ) -> None:
        if "httpExchanges" not in vector or next(flaws(vector["httpExchanges"]), None):
            return
        from .exchanges import checked

        wrong: list[FlawError] = []
        terms["exchanges"] = checked(vector["httpExchanges"], in_scenario, self._recording, wrong)
        found.extend(FlawError(("httpExchanges", *flaw.place), flaw.cause) for flaw in wrong)
        if any("request" not in exchange for exchange in terms["exchanges"]):
            terms["unrequested"] = True
        self.exchanges = (self.exchanges or 0) + len(terms["exchanges"])

    def _add_conditions(
        self, vector: dict[str, Json], outcome: str, terms: Terms, found: list[FlawError]
    ) -> None:
        match, requires = vector.get("match"), vector.get("requires")
        if match and isinstance(match, dict):
            terms["match"] = match
            if outcome in vector:
                _, wrong = compile_match(match, vector[outcome])
                found.extend(FlawError(("match", *flaw.place), flaw.cause) for flaw in wrong)
        if requires and isinstance(requires, list):
            terms["requires"] = requires
            self.requires.update(dict.fromkeys(map(str, requires)))

    def _add_references(
        self, input_: Json, terms: Terms, found: list[FlawError], imported: bool
    ) -> None:
        def check(kind: str, target: str, place: Place) -> None:
            if imported and is_data(input_, place):
                terms.setdefault("data", []).append(pointer(place))
                return
            terms["references"] = True
            try:
                references.check_target(kind, target, place)
                if kind == "$env":
                    self.env[target] = None
                    terms["env"] = True
                else:
                    self._fixtures.check(kind, target, place)
            except FlawError as flaw:
                found.append(FlawError(("input", *place), flaw.cause))

        references.substitute(input_, check)


def is_data(input_: Json, place: Place) -> bool:
    """Tells whether what looks like a reference in an imported input came from upstream."""
    return not isinstance(functools.reduce(operator.getitem, place, input_), Reference)


def _ordinary_texts(whole: dict[str, Json], outcome: str) -> tuple[bytes, bytes, bytes] | None:
    """Encodes a vector that is sound, without visiting its values in Python."""
    try:
        text = orjson.dumps(whole)
    except orjson.JSONEncodeError:
        return None
    # orjson writes a number that is not finite as null.
    if b"null" in text and orjson.loads(text) != whole:
        return None
    if len(text) > 2 * MAX_DEPTH and _is_too_deep(text, whole):
        return None
    # Harnesses sort keys too, so that most right answers are equal as text.
    expected = orjson.dumps(whole.get(outcome), option=orjson.OPT_SORT_KEYS)
    return expected, orjson.dumps(whole.get("input")), text


def _is_too_deep(text: bytes, whole: Json) -> bool:
    if text.count(b"[") + text.count(b"{") <= MAX_DEPTH + 1:
        return False
    # In indented JSON, depth shows as the margin. What is empty there opens no line of its own.
    indented = orjson.dumps(whole, option=orjson.OPT_INDENT_2)
    return b"\n" + b"  " * (MAX_DEPTH + 1) in indented


def _careful_texts(
    whole: dict[str, Json], outcome: str, found: list[FlawError]
) -> tuple[bytes, bytes, bytes] | None:
    """Finds the flaws of a vector or, if it has none, encodes its very large integers."""
    unsound = list(flaws(whole, depth=-1))
    for flaw in unsound:
        found.append(FlawError(flaw.place[:1], flaw.cause) if flaw.cause == TOO_DEEP else flaw)
    if any(flaw.cause == TOO_DEEP for flaw in unsound):
        return None
    input_ = portable_input(whole.get("input"), found, ("input",))
    return encode(whole.get(outcome)), encode(input_), encode(with_numbers(whole, _rounded))


def _rounded(number: float) -> float:
    """In the copy for `context.vector`, an integer past 64 bits is a double."""
    if -(2**63) <= number < 2**64:
        return number
    return max(-sys.float_info.max, min(double_of(number), sys.float_info.max))
