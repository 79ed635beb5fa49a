"""Holds the items that a stream gave before its error against `itemsBeforeError`."""

from __future__ import annotations

from ...core.masking import Secrets
from ...core.plan import Terms
from ...core.values import Json
from ..stopping import time_limit
from . import diff
from .compare import differences
from .matchers import compile_match


def objection(message: dict[str, Json], terms: Terms, secrets: Secrets, timeout: float) -> str:
    """Returns why the items of an error's answer are wrong, or nothing."""
    expected, observed = terms.get("items", []), message.get("items", [])
    if not expected and observed == []:
        return ""
    rules = compile_match(terms.get("matchItems", {}), expected)[0]
    try:
        with time_limit(timeout, TimeoutError()):
            why = diff.describe(differences(expected, observed, rules), secrets)
    except TimeoutError:
        return f"timed out: `matchItemsBeforeError` found no match in {timeout:g} s"
    return why and f"`itemsBeforeError` {why}"
