"""The vectors that exploring starts from."""

import json
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import orjson

from ...core import references
from ...core.masking import Secrets
from ...core.plan import Operation, Vector, unpack
from ...core.relations import by_key
from ...core.values import FlawError, Json, encode, pointer, quote
from ...judge.harness.protocol import Case
from ...judge.verdict.verdicts import terms_of
from .agreement import Leeway, Standard
from .shapes import Shape, add_examples, inferred

ANSWERS_KEY = "x-answers"
# What a vector says of itself alone. Its other keys may steer the adapter, so they go along.
_OWN_KEYS = (
    *("name", "description", "input", "expected", "expectedError", "anyError", "match"),
    *("optionalFeatures", ANSWERS_KEY),
)
_NEVER = {"exchanges": "with `httpExchanges`", "steps": "written as a scenario"}
_LARGEST_INPUT = 32 << 10
_NO_LEEWAY = Leeway({}, None)


@dataclass(frozen=True)
class Typing:
    """A contract's type for an input. `conform` respells a value, or raises ValueError."""

    shape: Shape
    conform: Callable[[Json], Json] = lambda value: value


class Form:
    """What may be put to one operation."""

    def __init__(self, typing: Typing | None, inputs: Sequence[Json]) -> None:
        self._typing = typing
        self.shape = typing.shape if typing else inferred(inputs)
        self.fixed = self.shape.field_names()
        for each in inputs:
            add_examples(self.shape, each)

    def admitted(self, value: Json) -> bytes | None:
        """Returns an input as it is sent, unless it is ruled out."""
        try:
            if self._typing:
                value = self._typing.conform(value)
            is_fit = self.shape.fits(value, loosely=self._typing is None)
            return orjson.dumps(value) if is_fit else None
        except (ValueError, orjson.JSONEncodeError):
            return None


@dataclass(eq=False)
class Seed:
    """A vector, ready to stand behind other inputs. Seeds of one `setting` get the same answers."""

    vector: Vector
    input: Json
    whole: dict[str, Json]
    standard: Standard
    form: Form
    reads_env: bool

    def __post_init__(self) -> None:
        self.operation = self.vector.operation
        self.text = orjson.dumps(self.input)
        self.extras = {key: self.whole[key] for key in self.whole if key not in _OWN_KEYS}
        leeway = [(each.rules, each.keys) for each in self.standard]
        self.setting = quote([self.operation.key, self.extras, leeway])
        rest = {key: self.whole[key] for key in self.whole if key not in ("input", ANSWERS_KEY)}
        self._head = encode(rest)[:-1] + (b',"input":' if rest else b'"input":')

    def case(self, text: bytes, secrets: Secrets) -> Case:
        """Returns the case for an input. The adapter sees the rest of this vector beside it."""
        whole = self._head + text + b"}"
        if self.reads_env:
            text = encode(references.resolve(json.loads(text), self.operation.base_dir, secrets))
        return Case(text, whole)

    def admitted(self, value: Json) -> bytes | None:
        """Also rules out what a vector file would take for a reference that this one lacks."""
        text = self.form.admitted(value)
        if text and b'{"$' in text:
            own = references.found_in(self.input) if self.reads_env else []
            allowed = [each[:2] for each in own]
            if any(each[:2] not in allowed for each in references.found_in(value)):
                return None
        return text


def why_not_varied(vector: Vector, live: bool) -> str:
    """Returns what keeps a vector from being a seed, or nothing."""
    terms = terms_of(vector)
    for key, words in _NEVER.items():
        if key in terms:
            return words
    if "env" in terms and "data" in terms:
        return "with both `$env` and imported data that looks like a reference"
    if not live and ("env" in terms or "requires" in terms):
        return "with `$env` or `requires` (--live varies them)"
    return ""


def seeds_of(
    vectors: Sequence[Vector], typings: Callable[[Operation], Typing | None], left: Counter[str]
) -> list[Seed]:
    """Returns a seed for each vector, by operation. `left` counts the others, by reason."""
    by_operation = by_key((vector.operation.key, vector) for vector in vectors)
    return [
        seed
        for group in by_operation.values()
        for seed in _of_one_operation(group, typings(group[0].operation), left)
    ]


def _of_one_operation(
    vectors: list[Vector], typing: Typing | None, left: Counter[str]
) -> Iterator[Seed]:
    inputs: dict[Vector, Json] = {}
    for vector in vectors:
        try:
            value = _with_fixtures(vector)
        except FlawError:
            left["whose input cannot be resolved"] += 1
            continue
        if len(encode(value)) > _LARGEST_INPUT:
            left[f"with an input of more than {_LARGEST_INPUT >> 10} KiB"] += 1
        else:
            inputs[vector] = value
    form = Form(typing, list(inputs.values()))
    leeways = {vector: _leeway(vector) for vector in inputs}
    # A vector that expects an error says nothing of values, so another one has to, and vice versa.
    usual = {"error" in terms_of(v): each for v, each in reversed(leeways.items()) if each.rules}
    for vector, value in inputs.items():
        terms = terms_of(vector)
        rules = {**usual, "error" in terms: leeways[vector]}
        standard = Standard(rules.get(False, _NO_LEEWAY), rules.get(True, _NO_LEEWAY))
        whole = json.loads(unpack(vector.case)[3])
        yield Seed(vector, value, whole, standard, form, "env" in terms)


def _leeway(vector: Vector) -> Leeway:
    match = terms_of(vector).get("match")
    return Leeway(match, json.loads(unpack(vector.case)[1])) if match else _NO_LEEWAY


def _with_fixtures(vector: Vector) -> Json:
    """Resolves `$file` and `$json`. A `$env` stays a reference, so no secret is ever varied."""
    value, terms = json.loads(unpack(vector.case)[2]), terms_of(vector)
    if "references" not in terms:
        return value
    variables = [pointer(place) for _, _, place in references.found_in(value, ["$env"])]
    kept = {*variables, *terms.get("data", ())}
    return references.resolve(value, vector.operation.base_dir, Secrets(), kept)
