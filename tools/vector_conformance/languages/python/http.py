"""What the templates of Python's HTTP client and server need to know about a route."""

import re
from urllib.parse import quote

from ...contracts import schema
from ...contracts.schema import Binding, Http, Operation

_PLACEHOLDER = re.compile(r"(\{[^{}]*\})")


def escaped_path(http: Http) -> str:
    """Returns a route as it is sent, with its placeholders still in it."""
    pieces = _PLACEHOLDER.split(http.path)
    pieces[::2] = [quote(literal, safe="/!$&'()*+,;=:@%") for literal in pieces[::2]]
    return "".join(pieces)


def numbered_path(http: Http) -> str:
    """Returns a route for Starlette, whose placeholders must be identifiers: `p` and an index."""
    names = {
        f"{{{binding.name}}}": f"{{p{index}}}"
        for index, binding in enumerate(http.bindings)
        if binding.where == "path"
    }
    return _PLACEHOLDER.sub(lambda found: names[found[0]], escaped_path(http))


def by_precedence(operations: list[Operation]) -> list[Operation]:
    """Puts a literal segment before a placeholder, since Starlette takes the first that matches."""

    def openness(operation: Operation) -> list[tuple[bool, int]]:
        assert operation.http
        segments = operation.http.path.split("/")
        return [("{" in each, -len(_PLACEHOLDER.sub("", each))) for each in segments]

    return sorted(operations, key=openness)


def binding_arguments(binding: Binding) -> list[str]:
    """Returns the arguments of the server's `_Binding`."""
    field = binding.parameter
    item = field.type.item if isinstance(field.type, schema.Array) else field.type
    is_list = item is not field.type
    flags = {
        "is_text=False": isinstance(item, schema.Scalar) and item != schema.STRING,
        "is_list=True": is_list,
        "explode=True": is_list and binding.explode and binding.where == "query",
        "required=True": binding.absent_is_empty,
    }
    names = map(ascii, (binding.where, binding.name, field.key))
    return [*names, *(flag for flag, holds in flags.items() if holds)]
