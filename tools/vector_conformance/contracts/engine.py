"""Loads and saves JSON values as a table says. Every language's runtime is a port of this file.

It is also the first half of Python's runtime, so it imports only the standard library, and its
lines stay within 88 columns. table.py describes the entries, and the plain form of values.
"""

import dataclasses
import json
import math
import re
from collections.abc import Callable, Mapping
from typing import Any, Literal

MOST_DEPTH = 128

Entry = dict[str, Any]
Path = tuple[str | int, ...]
Hook = Callable[[Any, str], Any]

_NUMBER = re.compile(r"-?(0|[1-9][0-9]*)(\.[0-9]+)?([eE][-+]?[0-9]+)?")
_SURROGATE = re.compile("[\ud800-\udfff]")


class ModelError(ValueError):
    """A value that does not load or save. `path` has the keys and indexes to it."""

    def __init__(self, path: Path, message: str) -> None:
        super().__init__(path, message)
        self.path, self.message = path, message

    def __str__(self) -> str:
        return f"{shown(self.path)}: {self.message}" if self.path else self.message


def shown(path: Path) -> str:
    """Returns a path as in `tools[0].name`."""
    steps = (f"[{step}]" if isinstance(step, int) else f".{step}" for step in path)
    return "".join(steps).removeprefix(".")


class Number(float):
    """A double that keeps the digits with which it was written."""

    text: str


def _number(text: str) -> int | float:
    """Reads a literal: a 64-bit integer exactly, and any other as a finite double."""
    is_integer = len(text) <= 20 and text.removeprefix("-").isdigit()
    if is_integer and -(2**63) <= int(text) < 2**64:
        return int(text)
    number = Number(text)
    if not math.isfinite(number):
        raise ValueError("a number is not finite")
    number.text = text
    return number


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members = dict(pairs)
    if len(members) < len(pairs):
        raise ValueError("a key is repeated")
    return members


_DECODER = json.JSONDecoder(
    parse_int=_number,
    parse_float=_number,
    parse_constant=_number,
    object_pairs_hook=_object,
)


def read_json(text: str | bytes) -> Any:
    """Parses strict JSON. Raises ModelError."""
    try:
        value = _DECODER.decode(text if isinstance(text, str) else text.decode())
        _any(value, ())
    except (ValueError, RecursionError) as error:
        raise ModelError((), f"it is not JSON: {error}") from None
    return value


def write_json(value: Any) -> str:
    """Returns saved values as compact JSON, with every digit of a decimal."""
    if isinstance(value, dict):
        pairs = (f"{write_json(k)}:{write_json(v)}" for k, v in value.items())
        return "{" + ",".join(pairs) + "}"
    if isinstance(value, list):
        return "[" + ",".join(map(write_json, value)) + "]"
    if isinstance(value, Number):
        return value.text
    return json.dumps(value, ensure_ascii=False, allow_nan=False)


def _kind(value: Any) -> str:
    """Returns a value's JSON type, in which a number is an integer or a fraction."""
    if value is None or isinstance(value, bool):
        return "null" if value is None else "boolean"
    if isinstance(value, str):
        return "invalid" if _SURROGATE.search(value) else "string"
    if isinstance(value, int) and -(2**63) <= value < 2**64:
        return "integer"
    if isinstance(value, int | float) and abs(value) <= 1.7976931348623157e308:
        # From 2**53 on, a double may be another integer than the one that was meant.
        return "integer" if abs(value) < 2**53 and value % 1 == 0 else "fraction"
    if isinstance(value, Mapping):
        return "object" if all(_kind(key) == "string" for key in value) else "invalid"
    return "array" if isinstance(value, list | tuple) else "invalid"


def _open(value: Any, kind: str, path: Path) -> None:
    if _kind(value) != kind:
        raise ModelError(path, f"expected an {kind}")
    if len(path) >= MOST_DEPTH:
        raise ModelError(path, f"it is nested more than {MOST_DEPTH} deep")


def _any(value: Any, path: Path) -> Any:
    kind = _kind(value)
    if kind == "invalid":
        raise ModelError(path, "expected a JSON value")
    if kind == "array":
        _open(value, kind, path)
        return [_any(each, (*path, index)) for index, each in enumerate(value)]
    if kind == "object":
        _open(value, kind, path)
        return {key: _any(each, (*path, key)) for key, each in value.items()}
    return float(value) if kind == "fraction" or isinstance(value, Number) else value


def _expect(holds: bool, entry: Entry, path: Path) -> None:
    if not holds:
        raise ModelError(path, f"expected {entry['expects']}")


def _within(entry: Entry, measure: float) -> bool:
    return bool(entry.get("min", measure) <= measure <= entry.get("max", measure))


def _matches(states: list[list[int]], text: str) -> bool:
    """Runs an automaton. A state is whether it accepts, then (low, high, next)s."""
    state = states[0]
    for point in map(ord, text):
        for at in range(1, len(state), 3):
            if state[at] <= point <= state[at + 1]:
                state = states[state[at + 2]]
                break
        else:
            return False
    return state[0] == 1


def fill(template: Any, values: Mapping[str, Any]) -> Any:
    """Copies a template, in which a string that is exactly `{key}` is that value."""
    if isinstance(template, dict):
        return {key: fill(each, values) for key, each in template.items()}
    if isinstance(template, list):
        return [fill(each, values) for each in template]
    if isinstance(template, str) and template[:1] + template[-1:] == "{}":
        return values.get(template[1:-1], template)
    return template


@dataclasses.dataclass
class Walk:
    """What loading and saving have in common. `hook` sees the JSON of each model."""

    table: Mapping[str, Entry]
    hook: Hook | None = None

    def walk(self, name: str, value: Any, path: Path = ()) -> Any:
        """Converts a value of the type that has this entry. Raises ModelError."""
        entry = self.table[name]
        match entry["is"]:
            case "any":
                return _any(value, path)
            case "nullable":
                return None if value is None else self.walk(entry["of"], value, path)
            case "record":
                _open(value, "object", path)
                _expect(_within(entry, len(value)), entry, path)
                of = entry["of"]
                return {k: self.walk(of, v, (*path, k)) for k, v in value.items()}
            case "array":
                return self.array(entry, value, path)
            case "model" | "union":
                return self.model(entry, value, path)
            case "choice":
                return self.choice(entry, value, path)
        return self.scalar(entry, value, path)

    def array(self, entry: Entry, value: Any, path: Path) -> Any:
        """Converts each item."""
        _open(value, "array", path)
        _expect(_within(entry, len(value)), entry, path)
        return [self.walk(entry["of"], v, (*path, i)) for i, v in enumerate(value)]

    def model(self, entry: Entry, value: Any, path: Path) -> Any:
        """Converts a model, or a variant of a union."""
        raise NotImplementedError

    def choice(self, entry: Entry, value: Any, path: Path) -> Any:
        """Converts a case of an untagged union."""
        raise NotImplementedError

    def scalar(self, entry: Entry, value: Any, path: Path) -> Any:
        """Checks a string, a boolean or a number."""
        kind, wanted = _kind(value), entry["is"]
        if wanted in ("float", "decimal"):
            fits = kind in ("integer", "fraction") and _within(entry, float(value))
            value = float(value) if fits and wanted == "float" else value
        elif wanted == "string" and kind == "string":
            value = entry.get("aliases", {}).get(value, str.__str__(value))
            automata = (self.table[name] for name in entry.get("patterns", ()))
            fits = _within(entry, len(value))
            fits = fits and all(_matches(each["states"], value) for each in automata)
        elif wanted == "integer" and kind == "integer":
            value = int(value)
            fits = _within(entry, value)
        else:
            fits = wanted == kind
        _expect(fits and value in entry.get("values", [value]), entry, path)
        return value

    def unquoted(self, entry: Entry, text: Any, path: Path) -> Any:
        """Returns the number that a string spells."""
        is_number = isinstance(text, str) and _NUMBER.fullmatch(text) is not None
        _expect(is_number and math.isfinite(float(text)), entry, path)
        return _number(text)


@dataclasses.dataclass
class Loading(Walk):
    """Turns JSON values into the plain form. `dropped` counts the keys ignored."""

    dropped: int = 0

    def scalar(self, entry: Entry, value: Any, path: Path) -> Any:
        """A decimal becomes its text."""
        if entry.get("quoted"):
            value = self.unquoted(entry, value, path)
        value = super().scalar(entry, value, path)
        return write_json(value) if entry["is"] == "decimal" else value

    def array(self, entry: Entry, value: Any, path: Path) -> Any:
        """A named collection may be an object."""
        if "keyedBy" not in entry or _kind(value) != "object":
            return super().array(entry, value, path)
        _open(value, "object", path)
        _expect(_within(entry, len(value)), entry, path)
        items = []
        for key, each in value.items():
            if _kind(each) in entry["entries"]:
                each = fill(entry["entries"][_kind(each)], {"value": each})
            _open(each, "object", (*path, key))
            named = {entry["keyedBy"]: key, **each}
            items.append(self.walk(entry["of"], named, (*path, key)))
        return items

    def model(self, entry: Entry, value: Any, path: Path) -> Any:
        """The hook comes first, then coercion, then dispatch on tags."""
        if self.hook and not entry.get("internal"):
            value = self.hook(value, shown(path))
        if _kind(value) in entry.get("coerce", ()):
            value = fill(entry["coerce"][_kind(value)], {"value": value})
        _open(value, "object", path)
        variant = None
        while entry["is"] == "union":
            tag = value.get(entry["key"])
            if isinstance(tag, str):
                variant = entry["cases"].get(tag, entry.get("otherwise"))
            else:
                variant = None if entry["key"] in value else entry.get("untagged")
            _expect(variant is not None, entry, (*path, entry["key"]))
            entry = self.table[str(variant)]
        fields = self._fields(entry, value, path)
        return fields if variant is None else [variant, fields]

    def _fields(self, entry: Entry, value: Any, path: Path) -> dict[str, Any]:
        plain, others = {}, dict(value)
        for key, tag in entry.get("tags", {}).items():
            if others.pop(key, tag) != tag:
                raise ModelError((*path, key), f"expected {write_json(tag)}")
        for field in entry["fields"]:
            key, when = field["key"], field["when"]
            if key in others or when == "default":
                given = others.pop(key, field.get("default"))
                if given is not None or when != "optional":
                    plain[key] = self.walk(field["of"], given, (*path, key))
            elif when == "required":
                raise ModelError((*path, key), "it is missing")
        if "rest" in entry:
            plain[entry["rest"]["key"]] = self.walk(entry["rest"]["of"], others, path)
        else:
            self.dropped += len(others)
        return plain

    def choice(self, entry: Entry, value: Any, path: Path) -> Any:
        """Of the cases that load, the first that ignores the fewest keys is taken."""
        best, fewest = None, 0
        for case in entry["cases"]:
            trial = Loading(self.table, self.hook)
            try:
                loaded = [case["name"], trial.walk(case["of"], value, path)]
            except ModelError:
                continue
            if best is None or trial.dropped < fewest:
                best, fewest = loaded, trial.dropped
            if fewest == 0:
                break
        _expect(best is not None, entry, path)
        self.dropped += fewest
        return best


@dataclasses.dataclass
class Saving(Walk):
    """Turns the plain form into JSON values, and checks it as loading would."""

    collection_format: Literal["object", "array"] = "object"
    use_shorthand: bool = True

    def scalar(self, entry: Entry, value: Any, path: Path) -> Any:
        """A decimal's text becomes a number."""
        if entry["is"] == "decimal":
            value = self.unquoted(entry, value, path)
        value = super().scalar(entry, value, path)
        return write_json(value) if entry.get("quoted") else value

    def array(self, entry: Entry, value: Any, path: Path) -> Any:
        """A named collection becomes an object, if every item has a name of its own."""
        items = super().array(entry, value, path)
        if "keyedBy" not in entry:
            return items
        key, keyed = entry["keyedBy"], {}
        for item in items:
            _open(item, "object", path)
            if item.get(key) == "":
                del item[key]
            if isinstance(item.get(key), str):
                keyed[item[key]] = {k: v for k, v in item.items() if k != key}
        if self.collection_format == "array" or len(keyed) < len(items):
            return items
        short = entry.get("shorthand") if self.use_shorthand else None
        for name, item in keyed.items():
            if list(item) == [short] and _kind(item[short]) in entry["entries"]:
                keyed[name] = item[short]
        return keyed

    def model(self, entry: Entry, value: Any, path: Path) -> Any:
        """Tags come first, then fields, then the other keys, and then the hook."""
        if entry["is"] == "union":
            entry, value = self.table[value[0]], value[1]
        _open(value, "object", path)
        saved = dict(entry.get("tags", {}))
        declared = {*saved, *(field["key"] for field in entry["fields"])}
        for field in entry["fields"]:
            key, when = field["key"], field["when"]
            if when == "optional" and value.get(key) is None:
                continue
            if when != "clearable" or key in value:
                saved[key] = self.walk(field["of"], value.get(key), (*path, key))
        if "rest" in entry:
            others = self.walk(entry["rest"]["of"], value[entry["rest"]["key"]], path)
            for key in others:
                if key in declared:
                    raise ModelError((*path, key), "it is the key of a field")
            saved.update(others)
        if self.hook and not entry.get("internal"):
            return self.hook(saved, shown(path))
        return saved

    def choice(self, entry: Entry, value: Any, path: Path) -> Any:
        """Saves the case that the value names."""
        of = next(case["of"] for case in entry["cases"] if case["name"] == value[0])
        return self.walk(of, value[1], path)


def to_wire(entry: Entry, saved: Mapping[str, Any], provider: str) -> dict[str, Any]:
    """Keeps the members of a saved model that a provider knows, under its names."""
    names = entry.get("wire", {}).get(provider, {})
    return {names[key]: value for key, value in saved.items() if key in names}


def make(table: Mapping[str, Entry], factory: str, arguments: Any) -> Any:
    """Returns the plain form of what a factory makes of its plain arguments."""
    entry, saved = table[factory], Saving(table).walk(factory, arguments)
    values = {field["key"]: saved.get(field["key"]) for field in entry["fields"]}
    return Loading(table).walk(entry["makes"], fill(entry["template"], values))
