"""Works out the table from which every language's runtime loads and saves.

The table maps names to entries. `is` gives an entry's kind, `of` names another entry, and `expects`
ends the message for a value that does not fit. `min` and `max` bound a number or a length.

    any, nullable, record
    string      values, aliases, patterns (the names of entries that have `states`)
    boolean     values
    integer     values, quoted (it is a string in JSON)
    float       values
    decimal     quoted
    array       for a named collection: keyedBy, entries (a template by JSON type), shorthand
    model       fields (key, of, when, default), tags, rest, coerce, wire; for arguments: internal;
                for those of a factory: makes, template
    union       key, cases (an entry by tag), otherwise, untagged, coerce
    choice      cases (name, of)

A runtime turns JSON into a *plain form* and back, and generated code only copies between that and
its own types. In the plain form a model is an object with its fields' keys and no tags, in which
an absent field has no key. A union's value is `[model's name, model]`, and a choice's is `[case's
name, value]`. A named collection is an array, and a decimal is its text.
"""

import json
import math
from collections.abc import Callable
from typing import Any

from . import naming, patterns
from .engine import Entry
from .formats import FORMATS
from .schema import (
    INTEGER_RANGES,
    Array,
    Choice,
    Enum,
    Field,
    Limits,
    Model,
    Nullable,
    Omissible,
    Record,
    Scalar,
    Schema,
    Type,
    Union,
)

_KINDS = {
    "string": ("string", "a string"),
    "boolean": ("boolean", "true or false"),
    "float64": ("float", "a number"),
    "decimal": ("decimal", "a number"),
    **dict.fromkeys(INTEGER_RANGES, ("integer", "an integer")),
}


class Table:
    """A schema's `entries`. With `member`, each field also has its name in some language."""

    def __init__(self, schema: Schema, member: Callable[[Field], str] | None = None) -> None:
        self.entries: dict[str, Entry] = {}
        self._member = member
        self._names: dict[str, str] = {}
        self._taken = schema.type_names
        for each in schema.named:
            self.entries[each.name.pascal] = self._declared(each)
        for owner in schema.with_factories:
            for factory in owner.factories:
                self._arguments(factory.arguments).update(
                    makes=owner.name.pascal, template=factory.template
                )
        for operation in schema.operations:
            self._arguments(operation.arguments)
            for field in operation.arguments.fields:
                self.name(field.held)
            if operation.result:
                self.name(operation.result)

    def name(self, type_: Type) -> str:
        """Returns the name of a type's entry. A declared type has its own, in Pascal case."""
        match type_:
            case Omissible(item):
                return self.name(item)
            case Scalar("unknown"):
                return self._add("unknown", {"is": "any"})
            case Scalar(kind):
                return self._add(kind, self._scalar(kind, type_.limits))
            case Nullable(item):
                return self._add(f"{self.name(item)}?", {"is": "nullable", "of": self.name(item)})
            case Array(item) | Record(item):
                of = self.name(item)
                return self._add(of + ("[]" if type_.kind == "array" else "{}"), _many(type_, of))
        return type_.name.pascal

    def lines(self) -> list[str]:
        """Returns the table as JSON, an entry to a line, in ASCII with no backquote."""
        members = [f"{_text(name)}: {_text(entry)}" for name, entry in self.entries.items()]
        return ["{", *(f"{each}," for each in members[:-1]), *members[-1:], "}"]

    def _add(self, name: str, entry: Entry) -> str:
        text = json.dumps(entry)
        if text not in self._names:
            self._names[text] = naming.unique(name, self._taken, "-")
            self.entries[self._names[text]] = entry
        return self._names[text]

    def _arguments(self, model: Model) -> Entry:
        entry = self.entries[model.name.pascal] = {**self._model(model), "internal": True}
        return entry

    def _declared(self, each: Enum | Model | Union | Choice) -> Entry:
        match each:
            case Enum():
                limits = Limits(values=tuple(each.members), aliases=tuple(each.aliases.items()))
                return self._scalar("int64" if each.is_numeric else "string", limits)
            case Model():
                return self._model(each)
            case Union():
                return _union(each)
        cases = [{"name": name.pascal, "of": self.name(type_)} for name, type_ in each.cases]
        expects = f"one of the cases of {each.name.pascal}: {', '.join(c['name'] for c in cases)}"
        return {"is": "choice", "cases": cases, "expects": expects}

    def _model(self, model: Model) -> Entry:
        wire: dict[str, dict[str, str]] = {}
        for field in model.fields:
            for provider, name in field.known_as.items():
                wire.setdefault(provider, {})[field.key] = name
        fields = [self._field(field) for field in model.fields if not field.is_rest]
        return {"is": "model", "fields": fields} | _given(
            tags={tag.key: tag.value for tag in model.tags},
            rest=next((self._field(field) for field in model.fields if field.is_rest), None),
            coerce=model.coercions,
            wire=wire,
        )

    def _field(self, field: Field) -> Entry:
        entry: Entry = {"key": field.key, "of": self.name(field.type), "when": "required"}
        if field.clearable:
            entry.update(of=self.name(field.held), when="clearable")
        elif field.optional:
            entry.update(when="optional")
        elif not field.required:
            entry.update(when="default", default=field.default)
        if self._member and self._member(field) != field.key:
            entry["member"] = self._member(field)
        return entry

    def _scalar(self, kind: str, limits: Limits) -> Entry:
        is_, expects = _KINDS[kind]
        low, high = bounds(kind, limits)
        sources = list(limits.patterns)
        if limits.format:
            expects = FORMATS[limits.format].says
            sources.append(FORMATS[limits.format].pattern)
        if is_ in ("float", "decimal"):
            expects += _span(limits.low, limits.high, limits.above, limits.below)
        else:
            expects += _span(low, high, unit=" characters" if is_ == "string" else "")
        expects += "".join(f" that matches {each}" for each in limits.patterns)
        expects += " in a string" if limits.quoted else ""
        automata = [each for source in sources for each in patterns.compiled(source)]
        return {"is": is_} | _given(
            min=low,
            max=high,
            values=list(limits.values),
            aliases=dict(limits.aliases),
            patterns=[self._add("pattern", {"is": "pattern", "states": a}) for a in automata],
            quoted=limits.quoted or None,
            expects=_one_of(limits.values) if limits.values else expects,
        )


def bounds(kind: str, limits: Limits) -> tuple[float | None, float | None]:
    """Returns the least and the greatest value or length that is allowed."""
    lows, highs = ([] if each is None else [each] for each in (limits.low, limits.high))
    if kind in INTEGER_RANGES:
        lows = [*map(math.ceil, lows), INTEGER_RANGES[kind][0]]
        highs = [*map(math.floor, highs), INTEGER_RANGES[kind][1]]
        lows += [] if limits.above is None else [math.floor(limits.above) + 1]
        highs += [] if limits.below is None else [math.ceil(limits.below) - 1]
    elif kind in ("float64", "decimal"):
        lows, highs = list(map(float, lows)), list(map(float, highs))
        lows += [] if limits.above is None else [math.nextafter(limits.above, math.inf)]
        highs += [] if limits.below is None else [math.nextafter(limits.below, -math.inf)]
    return max(lows, default=None), min(highs, default=None)


def _many(type_: Array | Record, of: str) -> Entry:
    entry, limits = {"is": type_.kind, "of": of}, type_.limits
    if span := _span(limits.low, limits.high, unit=" items"):
        what = "an array" if isinstance(type_, Array) else "an object"
        entry |= _given(min=limits.low, max=limits.high, expects=what + span)
    if isinstance(type_, Array) and type_.keyed:
        key, entries, shorthand = type_.keyed
        return entry | {"keyedBy": key, "entries": entries} | _given(shorthand=shorthand)
    return entry


def _union(union: Union) -> Entry:
    cases = {tag: each.name.pascal for tag, each in union.dispatch.items()}
    expects = "a string" if union.otherwise else _one_of(tuple(cases))
    return {"is": "union", "key": union.key, "cases": cases, "expects": expects} | _given(
        otherwise=union.otherwise and union.otherwise.name.pascal,
        untagged=union.untagged and union.untagged.name.pascal,
        coerce=union.coercions,
    )


def _span(
    low: float | None,
    high: float | None,
    above: float | None = None,
    below: float | None = None,
    unit: str = "",
) -> str:
    named = {"at least": low, "more than": above, "at most": high, "less than": below}
    said = " and ".join(f"{word} {bound}" for word, bound in named.items() if bound is not None)
    return said and f" of {said}{unit}"


def _one_of(values: tuple[Any, ...]) -> str:
    listed = ", ".join(json.dumps(each, ensure_ascii=False) for each in values)
    return f"one of {listed}" if values[1:] else listed


def _given(**members: Any) -> Entry:
    return {key: value for key, value in members.items() if value not in (None, [], {})}


def _text(value: Any) -> str:
    compact = isinstance(value, dict) and "states" in value
    return json.dumps(value, separators=(",", ":") if compact else None).replace("`", "\\u0060")
