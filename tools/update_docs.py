"""Writes the generated pages of docs/. Run it as `tools/dev python tools/update_docs.py`.

Starlark parses as Python, so the rule reference needs no other rule set.
"""

import ast
import re
from collections.abc import Iterator
from pathlib import Path

from vector_conformance.sources.vectors.schema import json_schema

CHECKOUT = Path(__file__).absolute().parents[1]
_PUBLIC = ("defs.bzl", "toolchains.bzl", "extensions.bzl", "repositories.bzl", "providers.bzl")
_HEAD = "<!-- Generated from the rules by tools/update_docs.py. -->\n\n# Rule reference\n"

Row = tuple[str, str, str]


def pages() -> dict[Path, str]:
    """Returns the text that each generated file should have."""
    reference = "\n".join([_HEAD, *(part for name in _PUBLIC for part in _public_file(name))])
    docs = CHECKOUT / "docs"
    return {docs / "rules.md": reference, docs / "vectors.schema.json": json_schema()}


def _parse(label: str) -> ast.Module:
    return ast.parse((CHECKOUT / label.removeprefix("//").replace(":", "/")).read_text())


def _public_file(name: str) -> Iterator[str]:
    module = _parse(f"//rules:{name}")
    yield f"## {name}\n\n{ast.get_docstring(module)}\n"
    loads = [node for node in ast.walk(module) if isinstance(node, ast.Call)]
    symbols = {_text(each.value): _text(load.args[0]) for load in loads for each in load.keywords}
    for symbol, label in sorted(symbols.items()):
        yield from _symbol(symbol, _definitions(label)[symbol], _definitions(label))


def _definitions(label: str) -> dict[str, ast.AST]:
    """Returns what a file defines, and the constants that it loads from beside itself."""
    found: dict[str, ast.AST] = {}
    for node in _parse(label).body:
        match node:
            case ast.FunctionDef(name=name):
                found[name] = node
            case ast.Assign(targets=[ast.Name(id=name)], value=value):
                found[name] = value
            case ast.Expr(value=ast.Call(args=[ast.Constant(value=str(file)), *_])) if (
                file[0] == ":"
            ):
                found = _definitions(label.partition(":")[0] + file) | found
    return found


def _symbol(name: str, node: ast.AST, scope: dict[str, ast.AST]) -> Iterator[str]:
    if isinstance(node, ast.FunctionDef):
        yield _macro(node)
        return
    given = _keywords(node)
    if "fields" in given:
        fields = "".join(f"- `{k}`: {_text(v)}\n" for k, v in _members(given["fields"], scope))
        yield f"### {name}\n\n{_text(given['doc'])}\n\n{fields}"
    elif "tag_classes" not in given:
        rows = [_attribute(*each) for each in _members(given["attrs"], scope) if each[0][0] != "_"]
        yield _section(name, _text(given["doc"]), rows)
    for tag, definition in _members(given.get("tag_classes"), scope):
        yield from _symbol(f"{name}.{tag}", definition, scope)


def _macro(function: ast.FunctionDef) -> str:
    summary, _, arguments = (ast.get_docstring(function) or "").partition("\n\nArgs:")
    names = [argument.arg for argument in function.args.args]
    defaults = dict(zip(reversed(names), reversed(function.args.defaults), strict=False))
    rows = []
    for name, text in re.findall(r"^  (\S+): (.*(?:\n    .*)*)", arguments, re.MULTILINE):
        default = f"`{ast.unparse(defaults[name])}`" if name in defaults else "required"
        rows.append((name, "" if name == "**kwargs" else default, " ".join(text.split())))
    return _section(function.name, summary, rows)


def _attribute(name: str, node: ast.AST) -> Row:
    given = _keywords(node)
    default = f"`{ast.unparse(given['default'])}`" if "default" in given else "optional"
    return name, "required" if "mandatory" in given else default, _text(given["doc"])


def _keywords(call: ast.AST) -> dict[str, ast.expr]:
    assert isinstance(call, ast.Call)
    return {each.arg or "": each.value for each in call.keywords}


def _members(node: ast.AST | None, scope: dict[str, ast.AST]) -> list[tuple[str, ast.AST]]:
    match node:
        case ast.Name(id=name):
            return _members(scope[name], scope)
        case ast.BinOp(left=left, right=right):
            return _members(left, scope) + _members(right, scope)
        case ast.Dict(keys=keys, values=values):
            return [(_text(key), value) for key, value in zip(keys, values, strict=True) if key]
    return []


def _text(node: ast.AST) -> str:
    if isinstance(node, ast.BinOp):
        return _text(node.left) + _text(node.right)
    return str(ast.literal_eval(node))


def _section(name: str, summary: str, rows: list[Row]) -> str:
    lines = "".join(f"| `{key}` | {default} | {text} |\n" for key, default, text in rows)
    return f"### {name}\n\n{summary}\n\n| Attribute | Default | Meaning |\n|---|---|---|\n{lines}"


if __name__ == "__main__":
    for path, content in pages().items():
        path.write_text(content, encoding="utf-8")
