"""Compiles the values of a mapping. Each is then computed for many rows at a time.

Starting a Jinja template costs more than lowering a vector, so the loop over rows is inside it.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from jinja2 import TemplateSyntaxError, nodes

from ...core.references import KINDS
from ...core.values import FlawError, Json, Place, quote
from ..vectors.cases import Reference
from .sandbox import OMIT, SCALARS, Sandbox, as_json

Row = tuple[Json, ...]
Column = Callable[[Sequence[Row]], list[Json]]

_SANDBOX = Sandbox()
_WHOLE_VALUES = SCALARS | {dict, list, type(OMIT)}
_PICKING = (nodes.Name, nodes.Const, nodes.Getattr, nodes.Getitem, nodes.CondExpr)


class RowError(Exception):
    """The value at a place of the mapping cannot be computed for one of the rows."""

    def __init__(self, place: Place, index: int, cause: str) -> None:
        super().__init__(cause)
        self.place = place
        self.index = index


class Compiler:
    """Compiles the values of one entry. `names` says what a row holds, and `used` what is read."""

    def __init__(self, functions: Mapping[str, Any], check_path: Callable[[str], object]) -> None:
        self.names = ["file", "document"]
        self.used: set[str] = set()
        self.writes_references = False
        self._globals = {**_SANDBOX.globals, **functions}
        self._check_path = check_path

    def column(self, value: Json, place: Place) -> Column:
        """Returns what computes a value of the mapping. Raises FlawError, and that RowError."""
        if isinstance(value, dict):
            return self._object(value, place)
        if isinstance(value, list):
            items = [self.column(item, (*place, i)) for i, item in enumerate(value)]
            return lambda rows: [
                [item for item in each if item is not OMIT] for each in _across(items, rows)
            ]
        if _is_template(value):
            return self._template(value, place)
        return lambda rows: [value] * len(rows)

    def expression(self, value: Json, place: Place) -> Column:
        """As `column`, for a place where text would be a mistake."""
        if isinstance(value, str) and _only_expression(_parse(value, place)) is None:
            example = "" if _is_template(value) else f", as in {quote('{{ ' + value + ' }}')}"
            raise FlawError(place, f"this must be one {{{{ }}}} with nothing around it{example}")
        return self.column(value, place)

    def _object(self, value: dict[str, Json], place: Place) -> Column:
        for key in filter(_is_template, value):
            cause = "a key is not computed. Write the object as one expression: {{ {KEY: VALUE} }}"
            raise FlawError((*place, key), cause)
        keys = list(value)
        members = [self.column(value[key], (*place, key)) for key in keys]
        if len(keys) == 1 and keys[0] in KINDS and place[3:5] == ("vector", "input"):
            return self._reference(
                keys[0], members[0], place, is_fixed=not _is_template(*value.values())
            )

        def objects(rows: Sequence[Row]) -> list[Json]:
            made: list[dict[str, Json]] = [{} for _ in rows]
            for key, member in zip(keys, members, strict=True):
                for each, item in zip(made, member(rows), strict=True):
                    if item is not OMIT:
                        each[key] = item
            return made

        return objects

    def _reference(self, kind: str, target: Column, place: Place, is_fixed: bool) -> Column:
        self.writes_references = True

        def references(rows: Sequence[Row]) -> list[Json]:
            targets = target(rows)
            for index, path in enumerate(() if is_fixed or kind == "$env" else targets):
                try:
                    if path is not OMIT:
                        self._check_path(path)
                except ValueError as error:
                    raise RowError(place, index, str(error)) from None
            return [each if each is OMIT else Reference({kind: each}) for each in targets]

        return references

    def _template(self, source: str, place: Place) -> Column:
        parsed = _parse(source, place)
        self.used.update(name.name for name in parsed.find_all(nodes.Name))
        for call in list(parsed.find_all(nodes.Call)):
            if isinstance(method := call.node, nodes.Getattr):
                name = [nodes.Const(method.attr)]
                call.node = nodes.Filter(method.node, "_method", name, [], None, None)
        expression = _only_expression(parsed)
        only_picks = expression is None or _only_picks(expression)
        try:
            template = _SANDBOX.from_string(self._loop(parsed, expression), self._globals)
        except TemplateSyntaxError as error:
            raise FlawError(place, f"this is no valid expression: {error.message}") from None

        def values(rows: Sequence[Row]) -> list[Json]:
            made: list[Json] = []
            try:
                if only_picks:
                    made.extend(template.generate(_rows=rows))
                    if set(map(type, made)) <= _WHOLE_VALUES:
                        return made
                    made.clear()
                made.extend(map(as_json, template.generate(_rows=rows)))
            except Exception as error:  # An expression can raise whatever Python can.
                raise RowError(place, len(made), str(error) or type(error).__name__) from None
            return made

        return values

    def _loop(self, parsed: nodes.Template, expression: nodes.Expr | None) -> nodes.Template:
        body: list[nodes.Node] = [nodes.ExprStmt(expression or nodes.Name("_text", "load"))]
        if expression is None:
            body.insert(0, nodes.AssignBlock(nodes.Name("_text", "store"), None, parsed.body))
        row = nodes.Tuple([nodes.Name(name, "store") for name in self.names], "store")
        loop = nodes.Template([nodes.For(row, nodes.Name("_rows", "load"), body, [], None, False)])
        loop.set_lineno(1).set_environment(_SANDBOX)
        return loop


def _across(columns: Sequence[Column], rows: Sequence[Row]) -> Iterator[Row]:
    if not columns:
        return iter([()] * len(rows))
    return zip(*(column(rows) for column in columns), strict=True)


def _is_template(value: Json) -> bool:
    return isinstance(value, str) and ("{{" in value or "{%" in value)


def _parse(source: str, place: Place) -> nodes.Template:
    try:
        return _SANDBOX.parse(source)
    except TemplateSyntaxError as error:
        raise FlawError(place, f"this is no valid expression: {error.message}") from None
    except RecursionError:
        raise FlawError(place, "the expression is nested too deep") from None


def _only_expression(parsed: nodes.Template) -> nodes.Expr | None:
    match parsed.body:
        case [nodes.Output(nodes=[only])] if not isinstance(only, nodes.TemplateData):
            return only
    return None


def _only_picks(expression: nodes.Expr) -> bool:
    """Tells whether a result is a part of the data, so that nothing inside it needs a check."""
    return all(
        isinstance(node, (*_PICKING, nodes.Compare, nodes.Operand, nodes.Not, nodes.Test))
        or (isinstance(node, nodes.Filter) and node.name == "default")
        for node in (expression, *expression.find_all(nodes.Node))
    )
