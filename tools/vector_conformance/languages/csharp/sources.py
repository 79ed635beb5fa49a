"""C#: the generated source files, and the name of the class that they serve."""

import re
from pathlib import Path

from ...core.errors import InputError
from ...core.values import quote
from ...toolchain.inspection import code_of
from ...toolchain.templating import render, source

SUPPORT, HARNESS, TESTS = "VectorSupport.cs", "VectorHarness.cs", "VectorConformanceTests.cs"
MAIN = "VectorMain.cs"
REGISTRY = r"\bclass\s+VectorAdapters\b"

_CORE = ("Harness", "Registry", "Errors", "Strays", "Streams", "JsonText", "Objects")
_NAMESPACE = re.compile(r"@?[^\W\d]\w*(\.@?[^\W\d]\w*)*")
_STRUCTURE = re.compile(rf"\bnamespace\s+([\w.@]+)\s*([;{{])|{REGISTRY}|[{{}}]")


def checked(namespace: str) -> str:
    """Returns a namespace that is safe to write into source. Raises InputError."""
    if not _NAMESPACE.fullmatch(namespace):
        raise InputError(f"{quote(namespace)} is not a C# namespace, such as Todo.Conformance.")
    return namespace


def namespace_of(adapter: Path) -> str | None:
    """Returns the namespace of a file's VectorAdapters ("" if global), or None if it has none."""
    scopes: list[str] = []
    for token in _STRUCTURE.finditer(code_of(adapter)):
        if token[0].startswith("class"):
            return ".".join(filter(None, scopes))
        if token[0] == "}":
            del scopes[-1:]
        else:
            scopes.append(token[1] or "")
    return None


def support(namespace: str = "") -> str:
    """Returns the support types. In the global namespace, every adapter sees them."""
    return _file(["harness/VectorSupport"], namespace=namespace)


def harness(
    home: str = "", *, front: str | None = None, adapter: str = "", assembly: str = ""
) -> str:
    """Returns the core, in a namespace below `home`, from where it sees the support types.

    With `assembly`, the front takes the adapter's class from there and nowhere else.
    """
    parts = [f"harness/{name}" for name in _CORE] + ([front] if front else [])
    return _file(parts, assembly=assembly, **_names(home, adapter))


def shared() -> dict[str, str]:
    """Returns the files that are the same for every adapter."""
    return {SUPPORT: support(), HARNESS: harness()}


def main(adapter: str) -> str:
    """Returns an entry point for the core that `harness()` returns."""
    return _file(["harness/Main"], assembly="", **_names("", adapter))


def tests(namespace: str, adapter: str) -> str:
    """Returns the xUnit class."""
    return _file(
        ["framework/VectorConformanceTests"], namespace=namespace, **_names(adapter, adapter)
    )


def _names(home: str, adapter: str) -> dict[str, str]:
    return {
        "harness": f"{home}.VectorConformance".lstrip("."),
        "adapters": f"{adapter}.VectorAdapters".lstrip("."),
    }


def _file(parts: list[str], **names: str) -> str:
    rendered = [render(f"csharp/{part}.cs.j2", **names) for part in parts]
    return "\n".join([source("csharp/header.cs"), *rendered])
