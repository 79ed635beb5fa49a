"""Jinja, set up to compute JSON values from data that it must not trust."""

import functools
from collections.abc import Callable, Iterator, MappingView
from typing import Any, NoReturn

from jinja2 import StrictUndefined, Undefined, nodes
from jinja2.compiler import CodeGenerator, Frame
from jinja2.runtime import LoopContext
from jinja2.sandbox import ImmutableSandboxedEnvironment
from jinja2.utils import missing

from ...core.text import did_you_mean
from ...core.values import MAX_FILE_BYTES, Json, decode, quote

SCALARS = frozenset({str, int, float, bool, type(None)})
_MOST_BITS = 14_000  # Python prints no longer integer.
_MOST_KEYS_SHOWN = 12


class _Omit:
    def __str__(self) -> NoReturn:
        raise ValueError("`omit` cannot be part of a text")

    def __bool__(self) -> bool:
        return False


OMIT = _Omit()


def as_json(value: Any) -> Json:
    """Returns a result as JSON, or OMIT. What is JSON already stays the same object."""
    kind = type(value)
    if kind in SCALARS or value is OMIT:
        return value
    if isinstance(value, Undefined):
        value._fail_with_undefined_error()
    if isinstance(value, str):
        return str(value)
    if kind is dict:
        if odd := [key for key in value if not isinstance(key, str)]:
            raise ValueError(f"the key {text(odd[0])} is no string")
        members = {key: as_json(member) for key, member in value.items()}
        if all(members[key] is member is not OMIT for key, member in value.items()):
            return value
        return {str(key): member for key, member in members.items() if member is not OMIT}
    if isinstance(value, list | tuple | range | Iterator | MappingView):
        items = [item for item in map(as_json, value) if item is not OMIT]  # type: ignore[arg-type]
        return value if kind is list and _same_items(items, value) else items
    hint = " Call it, with ( )." if callable(value) else ""
    raise ValueError(f"a {kind.__name__} is no JSON value.{hint}")


def _same_items(items: list[Json], others: Any) -> bool:
    return list(map(id, items)) == list(map(id, others))


def text(value: Any) -> str:
    """Returns a value as part of a text: a string as it is, and any other as JSON."""
    if isinstance(value, str) or value is OMIT:
        return str(value)
    return quote(as_json(value))


class _Missing(StrictUndefined):
    """Says what the data has instead."""

    __slots__ = ()

    def __init__(
        self, hint: str | None = None, obj: Any = missing, *more: Any, **named: Any
    ) -> None:
        super().__init__(hint, obj, *more, **named)
        if hint is None and obj is missing:  # A bare name is in no row, so no default covers it.
            self._fail_with_undefined_error()

    @property
    def _undefined_message(self) -> str:
        holder, name = self._undefined_obj, self._undefined_name
        if self._undefined_hint or type(holder) not in (dict, list, *SCALARS):
            return super()._undefined_message
        if not isinstance(holder, dict):
            return f"{quote(name)} is undefined in {quote(holder)[:60]}"
        keys = ", ".join(map(quote, list(holder)[:_MOST_KEYS_SHOWN])) or "no keys"
        in_other_case = [key for key in holder if key.lower() == str(name).lower()]
        hint = did_you_mean(next(iter(in_other_case), str(name)), list(holder))
        hint = hint or " If it may be absent, add `| default(omit)`."
        return f"{quote(name)} is undefined: the object has {keys}.{hint}"


class _Generator(CodeGenerator):
    """Makes a template yield values, where it would yield text."""

    def visit_ExprStmt(self, node: nodes.ExprStmt, frame: Frame) -> None:
        self.writeline("yield ", node)
        self.visit(node.node, frame)


def _strictly(convert: Callable[..., Json], what: str) -> Callable[..., Json]:
    """Jinja's own `int` and `float` turn what they cannot read into 0."""

    def strict(value: Any, default: Any = ..., **options: Any) -> Json:
        try:
            return convert(as_json(value), **options)
        except (TypeError, ValueError):
            if default is ...:
                raise ValueError(f"{quote(as_json(value))[:60]} is no {what}") from None
            return default

    return strict


def _of_defined(test: Any) -> Callable[..., bool]:
    """In Jinja's own tests, `case.typo is none` is false."""

    @functools.wraps(test)
    def strict(*arguments: Any, **options: Any) -> bool:
        for each in arguments:
            if isinstance(each, Undefined):
                each._fail_with_undefined_error()
        return bool(test(*arguments, **options))

    return strict


class Sandbox(ImmutableSandboxedEnvironment):
    """An object's members hide its methods, which only a call such as `case.get('x')` reaches."""

    code_generator_class = _Generator
    intercepted_binops = frozenset({"*", "**"})

    def __init__(self) -> None:
        super().__init__(
            undefined=_Missing,
            finalize=text,
            optimized=False,
            keep_trailing_newline=True,
            comment_start_string="\0#",  # "{#" is common in test data.
        )
        self.globals = {"range": self.globals["range"], "dict": dict, "omit": OMIT, "null": None}
        for name in self.tests.keys() - {"defined", "undefined"}:
            self.tests[name] = _of_defined(self.tests[name])
        del self.filters["random"]
        self.filters |= {
            "_method": super().getattr,
            "int": _strictly(int, "integer"),
            "float": _strictly(float, "number"),
            "from_json": _strictly(lambda value: decode(str.encode(value)), "JSON text"),
            "tojson": lambda value: quote(as_json(value)),
        }

    def getitem(self, obj: Any, argument: Any) -> Any:
        try:
            return obj[argument]
        except (TypeError, LookupError):
            if isinstance(obj, tuple | LoopContext):  # `groupby` names the parts of its pairs.
                return super().getitem(obj, argument)
            return _Missing(None, obj, argument)

    getattr = getitem  # type: ignore[assignment]

    def call_binop(self, context: Any, operator: str, left: Any, right: Any) -> Any:
        if operator == "**" and type(left) is type(right) is int:
            if (left.bit_length() - 1) * right > _MOST_BITS:
                raise ValueError("the power is too large")
        elif operator == "*":
            for repeated, times in ((left, right), (right, left)):
                if isinstance(repeated, str | list) and len(repeated) * int(times) > MAX_FILE_BYTES:
                    raise ValueError("the repetition is too large")
        return super().call_binop(context, operator, left, right)
