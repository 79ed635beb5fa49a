"""Holds a harness's answer against what the vector expects."""

from __future__ import annotations

import json
import re

from ...core.masking import Secrets
from ...core.plan import Terms
from ...core.text import cut_middle, indent, printable
from ...core.values import MAX_DEPTH, Json, decode, flaws
from .. import bugs
from ..harness.protocol import DEFAULT_TIMEOUT, Fault
from . import diff
from .compare import differences
from .matchers import compile_match

_TEXT_CHARACTERS = 4000
_SORTING = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), sort_keys=True)
_OUTCOMES = ("value", "error", "fault")
# What a lone surrogate, or a number that is not finite, cannot be written without.
_SUSPECT = re.compile(rb"\\u[dD]|NaN|Infinity|[eE]\+?[0-9]{3}|[0-9]{200}")


def objection(
    answer: bytes | Fault,
    expected: bytes,
    terms: Terms,
    sync: bool,
    secrets: Secrets,
    timeout: float = DEFAULT_TIMEOUT,
) -> str:
    """Returns why the answer is wrong, or nothing if it is right."""
    wanted = "error" if "error" in terms else "value"
    # Equal text means equal values, unless a rule makes the expected text a pattern.
    if not terms or terms.keys().isdisjoint(("match", "error", "unrecorded")):
        plain = b'"value":%b}' % expected
        if answer == b"{" + plain or (not sync and answer == b'{"awaited":true,' + plain):
            return ""
        if isinstance(answer, bytes) and _is_respelt(answer, b"{" + plain):
            return ""

    message = read(answer)
    if why := _unusable(message, sync):
        return free_text(why, secrets)
    outcome = "error" if "error" in message else "value"
    observed = message[outcome]
    if "unrecorded" in terms:
        return "the vector has no expectation"

    expected_value = json.loads(expected)
    if "anyError" in terms:
        if outcome == wanted:
            return _wrong_items(message, terms, secrets, timeout)
        why = (
            "expected any error, but the adapter returned a value"
            f"\n  + observed: {diff.show(observed, secrets)}"
        )
    elif outcome != wanted:
        why = (
            f"expected {'an error' if wanted == 'error' else 'a value'},"
            f" but the adapter {'raised an error' if outcome == 'error' else 'returned a value'}"
            f"\n  - expected: {diff.show(expected_value, secrets)}"
            f"\n  + observed: {diff.show(observed, secrets)}"
        )
    elif "match" in terms:
        rules = compile_match(terms["match"], expected_value)[0]
        found = differences(expected_value, observed, rules)
        why = diff.describe_in_time(found, secrets, timeout, observed)
    else:
        why = diff.describe(differences(expected_value, observed), secrets)
    if not why and outcome == "error":
        why = _wrong_items(message, terms, secrets, timeout)
    if why and message.get("detail"):
        why += "\n" + indent(free_text(message["detail"], secrets))
    return why


def _is_respelt(answer: bytes, wanted: bytes) -> bool:
    """Tells quickly whether only escapes, or the order of keys, set an answer apart."""
    if b"\\u" not in answer and len(answer) != len(wanted):
        return False
    try:
        return _SORTING.encode(decode(answer)).encode() == wanted
    except (ValueError, RecursionError):
        return False


def _wrong_items(message: dict[str, Json], terms: Terms, secrets: Secrets, timeout: float) -> str:
    """Holds the items that a stream gave before its error against `itemsBeforeError`."""
    expected, observed = terms.get("items", []), message.get("items", [])
    if not expected and observed == []:
        return ""
    rules = compile_match(terms.get("matchItems", {}), expected)[0]
    why = diff.describe_in_time(differences(expected, observed, rules), secrets, timeout)
    return why and f"`itemsBeforeError` {why}"


def observation(answer: bytes | Fault | None, sync: bool) -> dict[str, Json] | None:
    """Returns `{"value": V}` or `{"error": E}`, or None if the answer is no result at all.

    For a stream that gave items first, E holds them and the error.
    """
    message = {} if answer is None else read(answer)
    if not message or _unusable(message, sync):
        return None
    if "error" in message and message.get("items"):
        return {"error": {"itemsBeforeError": message["items"], "error": message["error"]}}
    return {key: message[key] for key in _OUTCOMES if key in message}


def _unusable(message: dict[str, Json], sync: bool) -> str:
    if sync and message.get("awaited"):
        return "the operation is sync, but its adapter returned an awaitable"
    if "fault" in message:
        return str(message["fault"]) or "(no text)"
    return ""


def read(answer: bytes | Fault) -> dict[str, Json]:
    """Returns the answer as an object with exactly one of `value`, `error` and `fault`."""
    if isinstance(answer, Fault):
        return {"fault": answer.cause}
    try:
        message: dict[str, Json] = decode(answer, signed_zero=b"-0" in answer)
    except ValueError as error:
        return {"fault": f"the answer has no JSON form: {error}"}
    if sum(outcome in message for outcome in _OUTCOMES) != 1:
        return {"fault": "the harness broke the protocol: an answer has one value, error or fault"}
    raised = message.get("raised", [])
    if not isinstance(raised, list) or not all(isinstance(each, dict) for each in raised):
        return {"fault": "the harness broke the protocol: `raised` is a list of objects"}
    if raised and (bug := bugs.first_bug(raised)):
        detail = message.get("detail") or raised[0].get("message", "")
        return {"fault": f"a bug, which no vector can expect: {detail or bug}"}
    if _SUSPECT.search(answer) or answer.count(b"[") + answer.count(b"{") > MAX_DEPTH:
        for outcome in message.keys() & {"value", "error", "items"}:
            for flaw in flaws(message[outcome]):
                return {"fault": f"the {outcome} has no JSON form: {flaw}"}
    return message


def free_text(text: Json, secrets: Secrets) -> str:
    """Returns text from the harness, fit to print and never empty."""
    return printable(cut_middle(secrets.mask(str(text)), _TEXT_CHARACTERS)).rstrip() or "(no text)"
