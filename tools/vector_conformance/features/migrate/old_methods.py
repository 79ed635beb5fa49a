"""Spells the arguments of one `@method` as an operation."""

import re

from .outline import Argument, Use

_TYPE = re.compile(r"(\w[\w.<>\[\], |]*?)\s*(\?)?")
_PLAIN_DOC = re.compile(r"(?!.*\*/)[^\s*@\\]([^@\\\r\n]*[^\s@\\])?")
_EFFECTS = ("atomic", "nonFatal")
_OPTIONS = ("runtimeCancellable", *_EFFECTS)
_PARAMETERS = ("name", "returns", "description", "params", "optional", "sync", "options")


class LossError(Exception):
    """What stands at an index cannot be converted without loss."""

    def __init__(self, index: int, cause: str) -> None:
        super().__init__(cause)
        self.index = index


def operation(use: Use, text: str) -> list[str]:
    """Returns the operation's doc comment, its decorators and its signature. Raises LossError."""
    if not 2 <= len(use.arguments) <= len(_PARAMETERS):
        raise LossError(use.start, f"@method takes {', '.join(_PARAMETERS)}; the first two always")
    given: dict[str, Argument] = dict(zip(_PARAMETERS, use.arguments, strict=False))
    lines = _doc(given["description"], text) if "description" in given else []
    flags = {name: argument for name, argument in given.items() if name in ("optional", "sync")}
    for name, argument in _members(given.get("options")):
        if name not in _OPTIONS:
            raise LossError(argument.start, f"the option `{name}` has no decorator to become")
        flags[name] = argument
    chosen = [name for name, argument in flags.items() if _boolean(argument)]
    lines += ["@optionalOperation"] * ("optional" in chosen)
    lines += [f"@{name}" for name in ("sync", "runtimeCancellable") if name in chosen]
    if effects := [f"{name}: true" for name in _EFFECTS if name in chosen]:
        lines.append(f"@effect(#{{ {', '.join(effects)} }})")
    parameters = []
    for name, argument in _members(given.get("params")):
        type_, optional = _type(argument)
        parameters.append(f"{name}{'?' * optional}: {type_}")
    result, nullable = _type(given["returns"])
    if not _string(given["name"]):
        raise LossError(given["name"].start, "the method has no name")
    signature = f"{given['name'].identifier}({', '.join(parameters)})"
    return [*lines, f"{signature}: {result}{' | null' * nullable};"]


def _doc(argument: Argument, text: str) -> list[str]:
    if argument.value == "":
        return []
    if isinstance(argument.value, str) and _PLAIN_DOC.fullmatch(argument.value):
        return [f"/** {argument.value} */"]
    return [f"@doc({text[argument.start : argument.end]})"]  # A comment would change its text.


def _type(argument: Argument) -> tuple[str, bool]:
    found = _TYPE.fullmatch(_string(argument).strip())
    if found is None:
        raise LossError(argument.start, "this string is not the name of a type")
    return found[1], bool(found[2])


def _string(argument: Argument) -> str:
    if not isinstance(argument.value, str):
        raise LossError(argument.start, "this must be a string, written out here")
    return argument.value


def _boolean(argument: Argument) -> bool:
    if not isinstance(argument.value, bool):
        raise LossError(argument.start, "this must be true or false, written out here")
    return argument.value


def _members(argument: Argument | None) -> list[tuple[str, Argument]]:
    if argument is None:
        return []
    if argument.members is None:
        raise LossError(argument.start, "this must be a #{ } with each member written out here")
    return argument.members
