"""Reads scalars by YAML 1.2's core schema, in which `no`, `on` and `2024-01-01` are strings."""

import math
import re
import sys

from ...core.values import Json

TAG = "tag:yaml.org,2002:"

_WORDS: dict[str, Json] = {
    **dict.fromkeys(("", "~", "null", "Null", "NULL")),
    **dict.fromkeys(("true", "True", "TRUE"), True),
    **dict.fromkeys(("false", "False", "FALSE"), False),
    **dict.fromkeys((".nan", ".NaN", ".NAN"), math.nan),
    **{sign + word: math.inf for sign in ("", "+", "-") for word in (".inf", ".Inf", ".INF")},
}
_NUMBER = re.compile(
    r"(?P<integer>[-+]?[0-9]+)|(?P<based>0o[0-7]+|0x[0-9a-fA-F]+)"
    r"|[-+]?(?:\.[0-9]+|[0-9]+(?:\.[0-9]*)?)(?:[eE][-+]?[0-9]+)?"
)
_TYPES = {"null": type(None), "bool": bool, "int": int, "float": float}
_MOST_DIGITS = sys.int_info.default_max_str_digits // 2


def plain(text: str) -> Json:
    """Returns the value of a scalar that has neither quotes nor a tag."""
    if text in _WORDS:
        return _WORDS[text]
    number = _NUMBER.fullmatch(text) if text[0] <= "9" else None
    if number is None:
        return text
    if number.lastgroup is None:
        return float(text)
    if len(text) > _MOST_DIGITS:
        return math.inf
    return int(text, 10 if number.lastgroup == "integer" else 0)


def tagged(text: str, tag: str) -> Json:
    """Returns the value of a scalar with a tag. Raises ValueError."""
    name = tag.removeprefix(TAG)
    if name in ("!", "str"):
        return text
    if name not in _TYPES:
        raise ValueError(unknown_tag(tag))
    value = plain(text)
    if name == "float" and type(value) is int:
        return float(text)
    if type(value) is not _TYPES[name]:
        raise ValueError(f"this is no !!{name}")
    return value


def unknown_tag(tag: str) -> str:
    """Returns the cause for refusing a tag."""
    shown = tag.replace(TAG, "!!")
    return f"the tag {shown} has no JSON form. If it is text, put it in quotes."
