"""The names of what a schema declares."""

from typing import NamedTuple

from .. import naming


class Name(NamedTuple):
    """A name as written, and as ASCII identifiers that differ from their siblings' in any case.

    A language still has to keep clear of its own keywords.
    """

    text: str
    snake: str
    camel: str
    pascal: str


def name_among(text: str, taken: set[str]) -> Name:
    """Returns a name that differs from those made before with the same set."""
    joined = "".join(naming.words(text))
    spelled = text + naming.unique(joined, taken).removeprefix(joined)
    return Name(text, naming.snake(spelled), naming.camel(spelled), naming.pascal(spelled))
