"""Typed contracts in Rust: serde types and traits."""

import json
import re
from dataclasses import dataclass

from ...contracts import schema
from ...contracts.request import Request
from ...contracts.schema import Field, Name, Operation, Schema
from ...core.errors import InputError
from ...core.values import quote
from ...toolchain.templating import braced_string, render, source

PARTS = ("types", "adapters")

_KEYWORDS = """abstract as async await become box break const continue do dyn else enum extern false
    final fn for gen if impl in let loop macro match mod move mut override priv pub ref return
    static struct trait true try type typeof unsafe unsized use virtual where while yield"""
# No raw identifier can spell the first three.
_RESERVED = ("crate", "self", "super", "cancellation")
_PRELUDE = {"Box": "boxed", "Option": "option", "String": "string", "Vec": "vec"}
_SCALARS = {"boolean": "bool", "float64": "f64", "unknown": "serde_json::Value"}
_PATH = re.compile(r"(r#)?[A-Za-z_]\w*(::(r#)?[A-Za-z_]\w*)*", re.ASCII)
_CODE_SPAN_OR_MARKUP = re.compile(r"(?<!`)`[^`]+`(?!`)|([\\`~<\[&])")


def generate(contracts: Schema, request: Request, part: str) -> str:
    """Returns one file. Raises InputError."""
    declared = [*contracts.enums, *contracts.models, *contracts.unions]
    module = request.import_path or f"super::{request.paths['types'].stem}"
    token = request.cancellation_type or "std::sync::atomic::AtomicBool"
    return render(
        f"rust/contracts/{part}.rs.j2",
        schema=contracts,
        declared=declared,
        support=source("rust/contracts/support.rs"),
        module=_path(module, "sdk::contracts as the import path") if part != "types" else None,
        token=_path(token, "tokio_util::sync::CancellationToken"),
        spell=_Types(frozenset(contracts.type_names)),
        identifier=_identifier,
        type_name=_type_name,
        variants=_variants,
        serde_options=_serde_options,
        getter=_getter,
        markdown=_markdown,
        rust=braced_string,
    )


def _path(text: str, example: str) -> str:
    if not _PATH.fullmatch(text):
        raise InputError(f"{quote(text)} is no Rust path. Give one such as {example}.")
    return text


def _identifier(name: Name) -> str:
    return "r#" * (name.snake in _KEYWORDS.split()) + name.snake + "_" * (name.snake in _RESERVED)


def _type_name(name: Name) -> str:
    return name.pascal + "_" * (name.pascal == "Self")


@dataclass(frozen=True)
class _Types:
    """Spells types in a module where the `declared` names hide those of the prelude."""

    declared: frozenset[str]

    def type(self, type_: schema.Type | None, boxed: bool = False) -> str:
        match type_:
            case None:
                return "()"
            case schema.Array(item):
                return f"{self._prelude('Vec')}<{self.type(item)}>"
            case schema.Record(item):
                return f"std::collections::BTreeMap<{self._prelude('String')}, {self.type(item)}>"
            case schema.Nullable(item):
                return f"{self._prelude('Option')}<{self.type(item, boxed)}>"
            case schema.Scalar("string"):
                return self._prelude("String")
            case schema.Scalar(kind):
                return _SCALARS.get(kind) or kind[0] + kind.partition("int")[2]
        name = _type_name(type_.name)
        return f"{self._prelude('Box')}<{name}>" if boxed else name

    def field(self, field: Field) -> str:
        type_ = schema.Nullable(field.type) if field.optional else field.type
        return self.type(type_, field.indirect)

    def parameters(self, operation: Operation) -> list[str]:
        own = [f"{_identifier(f.name)}: {self.field(f)}" for f in operation.arguments.fields]
        return ["&self", *own, *["cancellation: &support::Cancellation"] * operation.cancellable]

    def _prelude(self, name: str) -> str:
        return f"std::{_PRELUDE[name]}::{name}" if name in self.declared else name


def _variants(union: schema.Union) -> list[tuple[str, str, str]]:
    """Returns each variant's tag, name and type."""
    taken: set[str] = set()
    return [
        (
            each.tag.value,
            _type_name(schema.name_among(each.tag.value, taken)),
            _type_name(each.name),
        )
        for each in union.variants
        if each.tag
    ]


def _serde_options(field: Field) -> list[str]:
    options = []
    if _identifier(field.name).removeprefix("r#") != field.key:
        options.append(f"rename = {braced_string(field.key)}")
    if field.optional:
        options.append('skip_serializing_if = "support::is_absent"')
    item = field.type
    while isinstance(item, schema.Array | schema.Record | schema.Nullable):
        item = item.item
    if item.kind == "float64":
        options.append('serialize_with = "support::finite"')
    return options


def _getter(field: Field) -> str:
    """Returns the call with which `support::Object` loads a field."""
    if field.has_default:
        default = json.dumps(field.default, ensure_ascii=False)
        return f"get_or({braced_string(field.key)}, {braced_string(default)})"
    return f"get({braced_string(field.key)})"


def _markdown(line: str) -> str:
    """Escapes all but code spans, so that no text becomes a doctest, a link or HTML."""
    return _CODE_SPAN_OR_MARKUP.sub(lambda found: "\\" * bool(found[1]) + found[0], line)
