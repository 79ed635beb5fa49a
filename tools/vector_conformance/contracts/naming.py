"""Turns users' names into identifiers."""

import re
import unicodedata

_WORD = re.compile(r"[A-Z]+(?![a-z])[0-9]*|[A-Z]?[a-z]+[0-9]*|[0-9]+")


def words(name: str) -> list[str]:
    """Splits at punctuation and at changes of case, into lower-case ASCII. It is never empty."""
    plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
    found = [word.lower() for word in _WORD.findall(plain)]
    return found if found and not found[0][0].isdigit() else ["x", *found]


def snake(name: str) -> str:
    """Returns `like_this`."""
    return "_".join(words(name))


def pascal(name: str) -> str:
    """Returns `LikeThis`."""
    return "".join(word.capitalize() for word in words(name))


def camel(name: str) -> str:
    """Returns `likeThis`."""
    first, *rest = words(name)
    return first + "".join(word.capitalize() for word in rest)


def unique(name: str, taken: set[str], separator: str = "") -> str:
    """Returns the name, numbered if it is taken, and takes it."""
    chosen, number = name, 1
    while chosen in taken:
        number += 1
        chosen = f"{name}{separator}{number}"
    taken.add(chosen)
    return chosen
