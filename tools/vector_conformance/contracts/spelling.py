"""The tables in which a language says how it spells names and types."""

import re
from collections.abc import Callable, Mapping
from typing import Literal

from .schema import INTEGER_RANGES, Container, Name, Named, Scalar, Type

# Format strings, by kind of type. The most exact key serves: `nullable enum`, then `nullable`,
# then one of the families `integer`, `scalar`, `container` and `named`. No type at all is `void`.
Forms = Mapping[str, str]


class Names:
    """Spells one sort of name. A `reserved` one gets an underscore, and a keyword its `escape`.

    Both lists are patterns with space between them.
    """

    def __init__(
        self,
        case: Literal["snake", "camel", "pascal"],
        reserved: str,
        keywords: str = "",
        escape: str = "{}",
    ) -> None:
        self._case, self._keywords, self._escape = case, keywords.split(), escape
        self._reserved = re.compile("|".join(reserved.split()))

    def __call__(self, name: Name) -> str:
        """Returns the identifier."""
        word: str = name._asdict()[self._case]
        if word in self._keywords:
            return self._escape.format(word)
        return f"{word}_" if self._reserved.fullmatch(word) else word


def spell(
    type_: Type | None, forms: Forms, name: Callable[[Named], str], words: Mapping[str, str]
) -> str:
    """Fills in a type's form with `words`, its kind, and its `item` or its `name`."""
    if type_ is None:
        return forms["void"].format_map(words)
    keys = _keys(type_)
    own = {"kind": type_.kind}
    if isinstance(type_, Container):
        keys = [*(f"{type_.kind} {key}" for key in _keys(type_.item)), *keys]
        own["item"] = spell(type_.item, forms, name, words)
    elif not isinstance(type_, Scalar):
        own["name"] = name(type_)
    return next(forms[key] for key in keys if key in forms).format(**words, **own)


def _keys(type_: Type) -> list[str]:
    if type_.kind in INTEGER_RANGES:
        return [type_.kind, "integer", "scalar"]
    if isinstance(type_, Scalar):
        return [type_.kind, "scalar"]
    return [type_.kind, "container" if isinstance(type_, Container) else "named"]
