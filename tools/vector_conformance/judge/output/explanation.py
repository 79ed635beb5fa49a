"""Says what a vector asked, so that its failure can be understood without opening a file."""

from __future__ import annotations

import json
from collections.abc import Iterator
from typing import NamedTuple

from ...core.masking import Secrets
from ...core.plan import Vector, place_of, unpack
from ...core.text import cut_end, cut_middle, indent, one_line, printable
from ..verdict.verdicts import terms_of

_MOST_CHARACTERS = 2000
_MOST_IN_A_LOG = 600


class Explanation(NamedTuple):
    """Masked text. `input` is JSON as written, and `expected` holds a `value` or an `error`."""

    place: str
    description: str
    input: str
    expected: str

    def lines(self) -> Iterator[str]:
        """Yields what a log shows below a failure's reason."""
        if self.description:
            yield f"about: {indent(self.description, 7).lstrip()}"
        yield f"input: {cut_end(self.input, _MOST_IN_A_LOG)}"
        yield f"in: {self.place}"


def explain(vector: Vector, secrets: Secrets) -> Explanation:
    """Explains one vector. Long values are cut."""
    _, expected, input_, whole = unpack(vector.case)
    terms = terms_of(vector)
    outcome = "error" if "error" in terms else "value"
    description = secrets.mask(str(json.loads(whole).get("description") or "")).strip()
    return Explanation(
        one_line(place_of(vector)),
        printable(cut_middle(description, _MOST_CHARACTERS)),
        _shown(json.loads(input_), secrets),
        "any error" if "anyError" in terms else _shown({outcome: json.loads(expected)}, secrets),
    )


def with_explanation(reason: str, vector: Vector, secrets: Secrets) -> str:
    """Returns a failure's reason, and below it what the vector asked."""
    return "\n".join([reason, *explain(vector, secrets).lines()])


def _shown(value: object, secrets: Secrets) -> str:
    return one_line(cut_end(secrets.mask(json.dumps(value, ensure_ascii=False)), _MOST_CHARACTERS))
