"""Typed contracts in Rust: serde types and traits."""

import json
import re

from ...contracts import schema
from ...contracts.schema import Field
from ...contracts.spelling import Forms, Names
from ...toolchain.templating import braced_string
from ..emitter import Emitter, matched

_KEYWORDS = """abstract as async await become box break const continue do dyn else enum extern false
    final fn for gen if impl in let loop macro match mod move mut override priv pub ref return
    static struct trait true try type typeof unsafe unsized use virtual where while yield"""
_TYPES: Forms = {
    "void": "()",
    "string": "{String}",
    "boolean": "bool",
    **{kind: kind[0] + kind.partition("int")[2] for kind in schema.INTEGER_RANGES},
    "float64": "f64",
    "unknown": "serde_json::Value",
    "array": "{Vec}<{item}>",
    "record": "std::collections::BTreeMap<{String}, {item}>",
    "nullable": "{Option}<{item}>",
    "named": "{name}",
}
_BOXED = {**_TYPES, "named": "{Box}<{name}>"}
_PATH = r"(?a)(r#)?[A-Za-z_]\w*(::(r#)?[A-Za-z_]\w*)*"
_CODE_SPAN_OR_MARKUP = re.compile(r"(?<!`)`[^`]+`(?!`)|([\\`~<\[&])")


class Contracts(Emitter):
    """Rust's spelling."""

    language, extension = "rust", "rs"
    types = _TYPES
    libraries = "std::boxed::Box std::option::Option std::string::String std::vec::Vec"
    type_name = Names("pascal", "Self")
    # No raw identifier can spell the first three.
    identifier = Names("snake", "crate self super cancellation", _KEYWORDS, "r#{}")
    receiver = ("&self",)
    cancellation = ("cancellation: &support::Cancellation",)
    literal = staticmethod(braced_string)

    def prepare(self) -> None:
        hint = "is no Rust path. Give one such as"
        self.module = self.request.import_path or f"super::{self.request.paths['types'].stem}"
        if self.part != "types":
            matched(_PATH, self.module, f"{hint} sdk::contracts as the import path.")
        self.token = self.token or "std::sync::atomic::AtomicBool"
        matched(_PATH, self.token, f"{hint} tokio_util::sync::CancellationToken.")

    def declaration(self, field: Field, omissible: bool = False) -> str:
        type_ = schema.Nullable(field.type) if field.optional else field.type
        forms = _BOXED if field.indirect else _TYPES
        return f"{self.identifier(field.name)}: {self.type(type_, forms)}"

    def serde_options(self, field: Field) -> list[str]:
        options = []
        if self.identifier(field.name).removeprefix("r#") != field.key:
            options.append(f"rename = {braced_string(field.key)}")
        if field.optional:
            options.append('skip_serializing_if = "support::is_absent"')
        item = field.type
        while isinstance(item, schema.Array | schema.Record | schema.Nullable):
            item = item.item
        if item.kind == "float64":
            options.append('serialize_with = "support::finite"')
        return options

    def getter(self, field: Field) -> str:
        """Returns the call with which `support::Object` loads a field."""
        if field.has_default:
            default = json.dumps(field.default, ensure_ascii=False)
            return f"get_or({braced_string(field.key)}, {braced_string(default)})"
        return f"get({braced_string(field.key)})"

    def markdown(self, line: str) -> str:
        """Escapes all but code spans, so that no text becomes a doctest, a link or HTML."""
        return _CODE_SPAN_OR_MARKUP.sub(lambda found: "\\" * bool(found[1]) + found[0], line)
