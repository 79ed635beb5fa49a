"""Groups failures by their likely cause, which is read from each one's reason."""

import html
import json
import math
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable
from typing import NamedTuple
from urllib.parse import unquote

from ...core.values import Json, double_of, is_number
from .reading import Entry

_DIFFERENCE = re.compile(
    r"differs at (?P<place>.*?)(?:: (?P<note>[^/:]*))?\n  - expected: (?P<wanted>.*)\n"
    r"  \+ observed: (?P<got>.*)(?:\n  from character .*?: expected (?P<pieces>.*))?"
)
_MESSAGE = re.compile(r'\+ observed: \{"message":"(.*?)(?:"\}|\.\.\.)$', re.MULTILINE)
_QUOTED = re.compile(r"""\\?".*?(\\?"|$)|(?<!\w)'.*?('(?!\w)|$)|`.*?`|\{.*\}|\[.*\]""")
_DATA = re.compile(r"(?<![\w.])(?![A-Za-z][A-Za-z.'-]*[:,;.]?(?:\s|$))[^\s:,;]+")
_TYPES = {dict: "an object", list: "a list", str: "text", bool: "a boolean", type(None): "null"}
# Each makes two texts equal if they differ in only that way.
_WAYS: dict[str, Callable[[str], object]] = {
    "in Unicode normalization": lambda text: unicodedata.normalize("NFC", text),
    "in upper and lower case": str.casefold,
    "in white space": lambda text: "".join(text.split()),
    "in percent-encoding": unquote,
    "in HTML escapes": html.unescape,
    "in backslash escapes": lambda text: text.replace("\\", ""),
    "in the order of its parts": lambda text: sorted(re.findall(r"\w+|\W", text)),
}
_FEWEST = 3
_LEADING_WORDS = 3
_LONGEST = 100


class Symptom(NamedTuple):
    """A failure's reason, and its vector's features or else its operation."""

    reason: str
    topic: str

    @classmethod
    def of(cls, entry: Entry) -> "Symptom":
        """Returns the symptom of a failure."""
        topic = ", ".join(entry.get("features", ())) or entry["id"].partition(":")[0]
        return cls(entry["reason"], topic)


def causes_of(failures: Iterable[Entry]) -> dict[Symptom, str]:
    """Gives each symptom the most exact cause that it shares with a few others."""
    counts = Counter(map(Symptom.of, failures))
    choices = {symptom: _descriptions(*symptom) for symptom in counts}
    causes: dict[Symptom, str] = {}
    for level in range(3):
        left = {
            r: each[min(level, len(each) - 1)] for r, each in choices.items() if r not in causes
        }
        sizes = Counter[str]()
        for symptom, cause in left.items():
            sizes[cause] += counts[symptom]
        # In a large run, a handful of failures is no pattern yet.
        fewest = max(_FEWEST, counts.total() // 50) if counts.total() > 3 * _FEWEST else 1
        causes |= {r: cause for r, cause in left.items() if sizes[cause] >= fewest or level == 2}
    return causes


def _descriptions(reason: str, topic: str) -> list[str]:
    """Returns up to three, from the most exact to the most general."""
    first = reason.partition("\n")[0]
    if found := _DIFFERENCE.match(reason):
        kind = _kind(found)
        steps = re.sub(r"/\d+(?=/|$)", "/*", found["place"]).split("/")
        places = ["/".join(steps), "/".join(steps[:2])] if steps[1:] else []
        if not places and kind.endswith("differs"):  # The difference itself tells nothing.
            return [f"{kind}, in {topic}", kind]
        return [*(f"{kind}, at {place}" for place in places), kind]
    if first.startswith("expected a value"):
        message = _MESSAGE.search(reason)
        return _of_text("an error in place of a value", message[1] if message else "")
    head, _, text = first.partition(": ")
    return _of_text(_general(head), text)


def _of_text(head: str, text: str) -> list[str]:
    words = _general(text).split()
    if not words:
        return [head]
    start = " ".join(words[:_LEADING_WORDS]) + " …" * (len(words) > _LEADING_WORDS)
    return [f"{head}: {' '.join(words)}", f"{head}: {start}", head]


def _general(text: str) -> str:
    """Blanks what varies with the input: anything quoted, and anything that is no word."""
    text = _DATA.sub("…", _QUOTED.sub("…", text.partition("\\n")[0]))
    return re.sub(r"…(\W*…)+", "…", text)[:_LONGEST]


def _kind(found: re.Match[str]) -> str:
    if found["note"]:
        return re.sub(r"has length .*", "has another length", found["note"])
    try:
        wanted, got = json.loads(found["wanted"]), json.loads(found["got"])
    except ValueError:  # A long value was cut.
        wanted, got = _long(found)
    if is_number(wanted) and is_number(got):
        is_close = math.isclose(double_of(wanted), double_of(got), rel_tol=1e-6)
        return "a number is rounded differently" if is_close else "a number differs"
    if _type(wanted) != _type(got):
        return f"{_type(got)} in place of {_type(wanted)}"
    if not isinstance(wanted, str):
        return f"{_type(wanted)} differs"
    for way, blurred in _WAYS.items():
        if blurred(wanted) == blurred(got):
            return f"text differs {way}"
    return "text is empty" if not got and not found["pieces"] else "text differs"


def _long(found: re.Match[str]) -> tuple[Json, Json]:
    """Returns stand-ins for two values: the differing pieces of texts, or their types."""
    pieces = re.findall(r'"(?:[^"\\]|\\.)*"', found["pieces"] or "")
    if len(pieces) == 2:
        return json.loads(pieces[0]), json.loads(pieces[1])
    examples: dict[str, Json] = {"{": {}, "[": [], "n": None, "t": True, "f": True}
    wanted, got = (
        examples.get(text[:1], 0 if re.fullmatch(r"[-+.\de]+", text) else text)
        for text in (found["wanted"], found["got"])
    )
    return wanted, got


def _type(value: Json) -> str:
    return _TYPES.get(type(value), "a number")
