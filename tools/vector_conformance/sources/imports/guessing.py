"""Guesses an entry of `imports` from the shape of a file that is no vector file."""

import contextlib
import glob
import keyword
import os
import re
from collections import Counter
from collections.abc import Callable, Sequence

from ...core.errors import InputError
from ...core.values import Json, quote
from . import formats

_SAMPLE, _SAMPLE_BYTES = 5000, 4 * 1024 * 1024
_LOOPS = ("suite", "section", "group", "case")
# The words by which suites tend to name each part of a case, the likeliest first.
_NAME = ("name", "id", "tcid", "testname")
_DESCRIPTION = ("description", "desc", "comment", "title", "summary")
_OPERATION = ("operation", "op", "testtype", "function", "method")
_EXPECTED = (
    *("expected", "expectedoutput", "expectedresult", "expect", "output", "result", "want"),
    *("out", "decoded", "html", "answer", "valid"),
)
_ERROR = (
    *("expectederror", "expectedfailure", "error", "err", "wanterr", "failure", "fail"),
    *("shouldfail", "mustfail", "throws", "invalid"),
)

Cases = list[dict[str, Json]]


def suggestion(paths: Sequence[str], read: Callable[[str], bytes]) -> str:
    """Returns advice for some files, or nothing if none has a format that we know."""
    documents: list[Json] = []
    size = 0
    for path in filter(formats.is_known, paths):
        if size < _SAMPLE_BYTES:
            size += len(data := read(path))
            with contextlib.suppress(InputError):
                documents += filter(None, formats.parse(data, path).documents)
    if not documents:
        return ""
    entry = [
        f"files: {_yaml(_globs(paths))}",
        *_mapping([d for d in documents if type(d) is type(documents[0])]),
    ]
    return "\n".join(
        [
            "\nTo use these cases as they are, write a vector file in the current folder that"
            " imports them.\nThis is a guess to start from (see docs/imports.md):\n",
            "contract: MyContract",
            "imports:",
            "  - " + "\n    ".join(entry),
        ]
    )


def _globs(paths: Sequence[str]) -> str | list[str]:
    relative = list(map(os.path.relpath, paths))
    if len(relative) == 1:
        return glob.escape(relative[0])
    found = dict.fromkeys(
        os.path.join(glob.escape(os.path.dirname(path)), "*" + os.path.splitext(path)[1])
        for path in relative
    )
    return list(found) if len(found) > 1 else next(iter(found))


def _yaml(value: Json) -> str:
    is_plain = isinstance(value, str) and re.fullmatch(r"[A-Za-z.][\w./*-]*", value)
    return value if is_plain else quote(value)


def _mapping(documents: list[Json]) -> list[str]:
    """Follows the lists of objects down to the cases."""
    keys: list[str | None] = []
    levels: list[list[Json]] = [documents]
    if isinstance(documents[0], list):
        keys.append(None)
        levels.append([item for each in documents for item in each][:_SAMPLE])
    while len(keys) < len(_LOOPS) and (key := _list_key(levels[-1], is_top=not keys)):
        keys.append(key)
        levels.append([item for each in levels[-1] for item in each[key]][:_SAMPLE])
    names = ["document", *_LOOPS[len(_LOOPS) - len(keys) :]]
    lines = ["for:"] if keys else []
    for above, name, key in zip(names, names[1:], keys, strict=False):
        lines.append(f"  {name}: {_braced(above if key is None else _member(above, key))}")
    if not all(isinstance(each, dict) for each in levels[-1]):
        are_lists = all(isinstance(each, list) and len(each) > 1 for each in levels[-1])
        picks = ("[0]", "[-1]") if are_lists else ("", "")
        input_, expected = (_braced(names[-1] + pick) for pick in picks)
        return [
            *lines,
            "operation: run",
            "vector:",
            f"  input: {input_}",
            f"  expected: {expected}",
        ]
    # What a group says beside its cases, they share.
    shared = {
        key: _pick(name, key, level)
        for name, level, inner in zip(names[1:], levels[1:], keys[1:], strict=False)
        for key in _keys(level)
        if key != inner and _word(key) not in (*_NAME, *_DESCRIPTION)
    }
    return [*lines, *_vector(names[-1], levels[-1], shared)]


def _list_key(holders: list[Json], is_top: bool) -> str | None:
    """Returns the key under which every holder has its cases, if they are groups."""
    if not all(isinstance(each, dict) for each in holders):
        return None
    if any(_word(key) in _EXPECTED for key in _keys(holders)):
        return None
    sizes = {
        key: sum(len(each[key]) for each in holders)
        for key in _keys(holders)
        if all(isinstance(each.get(key), list) for each in holders)
        and all(isinstance(item, dict | list) for each in holders for item in each[key])
        and (is_top or re.search("test|case|vector|example", _word(key)))
    }
    return max(sizes, key=sizes.__getitem__) if any(sizes.values()) else None


def _vector(case: str, cases: Cases, shared: dict[str, str]) -> list[str]:
    left = _keys(cases)

    def take(words: Sequence[str]) -> str | None:
        key = next((key for word in words for key in left if _word(key) == word), None)
        if key is not None:
            left.remove(key)
        return key

    operation, error, expected = take(_OPERATION), take(_ERROR), take(_EXPECTED)
    labels = {"name": take(_NAME), "description": take(_DESCRIPTION)}
    members = {label: _braced(_pick(case, key, cases)) for label, key in labels.items() if key}
    if expected is None and len(left) > 1:
        expected = left.pop()
    lines, result = [], _member(case, expected) if expected else "null"
    usable = [each for each in cases if expected in each or each.get(error or "")]
    if expected and len(usable) < len(cases):
        either = f" or {case}.get({error!r})" if error else ""
        lines.append(f"when: {_braced(f'{expected!r} in {case}{either}')}")
        cases = usable
        left = [key for key in _keys(cases) if key in left]
    if only := take(("input",)):
        members["input"] = _braced(_pick(case, only, cases))
    else:
        picks = {key: _pick(case, key, cases) for key in left} | shared
        pairs = (f"{_yaml(key)}: {_braced(pick)}" for key, pick in picks.items())
        members["input"] = "{" + ", ".join(pairs) + "}"
    if error:
        fails = f"{case}.get({error!r})"
        members["expected"] = _braced(f"omit if {fails} else {result}")
        members["anyError"] = _braced(f"true if {fails} else omit")
    else:
        members["expected"] = _braced(result)
    lines.append(f"operation: {_braced(_member(case, operation)) if operation else 'run'}")
    return [*lines, "vector:", *(f"  {key}: {value}" for key, value in members.items())]


def _keys(cases: Cases) -> list[str]:
    return list(Counter(key for each in cases for key in each))


def _word(key: str) -> str:
    return re.sub(r"[\W_]", "", key).lower()


def _member(holder: str, key: str) -> str:
    is_name = key.isidentifier() and not keyword.iskeyword(key)
    return f"{holder}.{key}" if is_name else f"{holder}[{key!r}]"


def _pick(holder: str, key: str, cases: Cases) -> str:
    is_everywhere = all(key in each for each in cases)
    return _member(holder, key) + ("" if is_everywhere else " | default(omit)")


def _braced(expression: str) -> str:
    return quote("{{ " + expression + " }}")
