"""Works out how much of a wrong answer a waiver can hold on to."""

import os
import tempfile

from ...core.errors import InputError
from ...core.masking import Secrets
from ...core.values import Json, encode, pointer, quote
from ...judge.verdict.answers import observation
from ...judge.verdict.compare import ABSENT, differences, matches
from ...judge.verdict.matchers import compile_match
from ...judge.verdict.verdicts import Result, terms_of
from ...judge.verdict.waivers import Waiver, kind_of
from ...sources import reading

# Under these rules a vector's expectation is no answer, or only a part of one.
_NOT_FOR_ANSWERS = ("regex", "oneOf", "subset")


def pin(first: Result, again: Result | None, secrets: Secrets, old: Waiver) -> Waiver:
    """Pins the answer, but for what differed on a second try, or else only the way it fails."""
    sync, terms = first.vector.operation.sync, terms_of(first.vector)
    kind = kind_of(first.answer or b"", sync)
    loose = Waiver(failsWith=kind)
    observed = observation(first.answer, sync)
    if observed is None or "env" in terms or not _is_fit(quote(observed), secrets):
        return loose
    value = observed[kind]
    match: dict[str, Json] = {}
    own = terms.get("match", {}) if ("error" in terms) == (kind == "error") else {}
    for place, rules in {**own, **old.get("match", {})}.items():
        names = [
            e for e in (rules if isinstance(rules, list) else [rules]) if e not in _NOT_FOR_ANSWERS
        ]
        wider = {**match, place: names[0] if len(names) == 1 else names}
        if names and not compile_match(wider, value)[1]:
            match = wider
    second = (observation(again.answer, sync) if again else None) or observed
    if kind in second:
        for each in differences(value, second[kind], compile_match(match, value)[0]):
            is_member = each.expected is not ABSENT and each.observed is not ABSENT
            match[pointer(each.place if is_member else each.place[:-1])] = "any"
    rules, flaws = compile_match(match, value)
    if flaws or match.get("") == "any" or not matches(value, second.get(kind, value), rules):
        return loose
    pinned = Waiver(observed=value) if kind == "value" else Waiver(observedError=value)
    if match:
        pinned["match"] = match
    return pinned if _has_yaml_form(value) else loose


def _is_fit(text: str, secrets: Secrets) -> bool:
    """A secret must not be committed, and a path of this machine is another one elsewhere."""
    folders = (os.getcwd(), os.path.expanduser("~"), tempfile.gettempdir(), "/execroot")
    if any(f"{folder}/" in text for folder in folders if folder != "/"):
        return False
    return not secrets.find(text)


def _has_yaml_form(value: Json) -> bool:
    """YAML limits the length of a key in JSON's style."""
    if not isinstance(value, dict | list) or len(data := encode(value)) < 1000:
        return True
    try:
        reading.parse(data.decode().encode("ascii", "replace"), "answer.yaml")
    except InputError:
        return False
    return True
