"""Works out and checks the names that are written into Java source."""

import re
from pathlib import Path

from ...core.errors import InputError
from ...core.values import quote
from ...toolchain.inspection import code_of

_WORD = r"(?:[^\W\d]|\$)[\w$]*"
_DOTTED = rf"{_WORD}(?:\.{_WORD})*"
_RESERVED = re.compile(
    "_|abstract|assert|boolean|break|byte|case|catch|char|class|const|continue|default|do|double"
    "|else|enum|extends|false|final|finally|float|for|goto|if|implements|import|instanceof|int"
    "|interface|long|native|new|null|package|private|protected|public|return|short|static"
    "|strictfp|super|switch|synchronized|this|throw|throws|transient|true|try|void|volatile|while"
)


def is_keyword(word: str) -> bool:
    """Whether Java allows no identifier of this spelling."""
    return bool(_RESERVED.fullmatch(word))


def checked(name: str, what: str) -> str:
    """Returns a dotted name. Raises InputError."""
    if not re.fullmatch(_DOTTED, name) or any(map(is_keyword, name.split("."))):
        raise InputError(f"{quote(name)} is not the name of a Java {what}.")
    return name


def qualified(package: str, name: str) -> str:
    """Returns the full name of a class."""
    return f"{package}.{name}" if package else name


def package_of(source: Path) -> str:
    """Returns the package that a file declares."""
    found = re.search(rf"\bpackage\s+({_DOTTED})\s*;", code_of(source))
    return found[1] if found else ""


def other_types(source: Path) -> set[str]:
    """Returns the top-level types of a file, other than the one that it is named after."""
    found, depth = set(), 0
    tokens = rf"[{{}}]|\b(?:class|enum|interface|record)\s+({_WORD})"
    for token in re.finditer(tokens, code_of(source)):
        depth += (token[0] == "{") - (token[0] == "}")
        if token[1] and not depth:
            found.add(token[1])
    return found - {source.stem}


def adapter_class(source: Path, adapter_path: str | None) -> str:
    """Returns the full name of the class with the registry. Raises InputError."""
    return checked(adapter_path or qualified(package_of(source), source.stem), "class")


def runner_package(adapter: str, source: Path | None = None) -> str:
    """Returns the package of VectorRunner: where the adapter looks for it, or else its parent.

    The unnamed package cannot be imported, so it is never a parent.
    """
    own = adapter.rpartition(".")[0]
    parent = own.rpartition(".")[0] or own
    code = code_of(source) if source else ""
    if named := re.search(rf"(?<![\w$.])({_DOTTED})\.VectorRunner\b", code):
        return named[1]
    if re.search(r"\bVectorRunner\b", code) and f"{parent}.*" not in code:
        return own
    return parent
