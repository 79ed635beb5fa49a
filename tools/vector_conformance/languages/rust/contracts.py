"""Typed contracts in Rust: serde types and traits."""

import re

from ...contracts import layout, schema
from ...contracts.schema import Field, Model, Operation, Schema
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
    "decimal": "support::Decimal",
    "unknown": "serde_json::Value",
    "array": "{Vec}<{item}>",
    "record": "std::collections::BTreeMap<{String}, {item}>",
    "nullable": "{Option}<{item}>",
    "omissible": "{Option}<{item}>",
    "named": "{name}",
}
_BOXED = {**_TYPES, "named": "{Box}<{name}>"}
_RUNTIME = ("support", "json", "table", "walk", "loading", "saving", "models", "macros")
# A module would hide these, or its file would be taken for another.
_TAKEN_MODULES = "clippy core rustfmt serde serde_json std support vector_runtime vector_table"
_WIDTH = 100
_PATH = r"(?a)(r#)?[A-Za-z_]\w*(::(r#)?[A-Za-z_]\w*)*"
_CODE_SPAN_OR_MARKUP = re.compile(r"(?<!`)`[^`]+`(?!`)|([\\`~<\[&])")


class Contracts(Emitter):
    """Rust's spelling."""

    language, extension = "rust", "rs"
    runtime_file = "vector_runtime.rs"
    types = _TYPES
    libraries = """std::boxed::Box std::default::Default std::marker::Send std::marker::Sync
        std::option::Option std::string::String std::vec::Vec"""
    type_name = Names("pascal", "Self")
    # No raw identifier can spell the first three.
    identifier = Names("snake", "crate self super cancellation", _KEYWORDS, "r#{}")
    factory = Names(
        "snake", "crate self super new load save from_json to_json to_wire", _KEYWORDS, "r#{}"
    )
    file_name = Names("snake", f"crate self super {_KEYWORDS} {_TAKEN_MODULES}")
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

    def runtime_text(self) -> str:
        return "\n".join(self.runtime(f"{each}.rs") for each in _RUNTIME)

    def files(self) -> dict[str, str]:
        """Returns one module, in which a namespace is only a folder."""
        files, modules = {}, {}
        for unit in layout.units(self.schema):
            path = "/".join(map(self.file_name, [*unit.folder, unit.name])) + ".rs"
            files[path], modules[path] = self.render("unit", unit.schema), self.file_name(unit.name)
        files["vector_table.rs"] = self.render("unit", Schema())
        return {**files, "mod.rs": self.render("index", modules=modules)}

    def declaration(self, field: Field, omissible: bool = False) -> str:
        forms = _BOXED if field.indirect else _TYPES
        return f"{self.identifier(field.name)}: {self.type(field.wrapped, forms)}"

    def copier(self, field: Field) -> str:
        """Returns the call with which the runtime copies a field."""
        return f"{'clearable' if field.clearable else 'field'}({braced_string(field.key)})"

    def needed(self, model: Model) -> list[Field]:
        """Returns the parameters of `new`."""
        return [field for field in model.fields if field.required and not field.is_rest]

    def initializers(self, model: Model) -> list[str]:
        """Returns the members of the literal in `new` or `default`."""
        return [self.identifier(field.name) + self._initial(field) for field in model.fields]

    def _initial(self, field: Field) -> str:
        if field.is_rest:
            return f": {self.words['Default']}::default()"
        if field.required:
            return ""
        if field.optional or (field.default is None and field.type != schema.UNKNOWN):
            return ": None"
        return f": support::default_of::<Self, _>({braced_string(field.key)})"

    def method(self, operation: Operation) -> tuple[str, list[str], str]:
        """Returns a method's start, parameters and result. A boxed future lets it be `dyn`."""
        start, parameters = f"fn {self.identifier(operation.name)}", self.parameters(operation)
        result = self.type(operation.result)
        if operation.sync:
            return start, parameters, f"support::Result<{result}>"
        if not operation.cancellable:
            return start, parameters, f"support::BoxFuture<'_, {result}>"
        borrowed = [each.replace("&", "&'a ") for each in parameters]
        return f"{start}<'a>", borrowed, f"support::BoxFuture<'a, {result}>"

    def is_too_wide(self, item: str) -> bool:
        """Whether rustfmt might break a line of code. Near the limit its rules are irregular."""
        code = (line for line in item.splitlines() if not line.lstrip().startswith("///"))
        return any(len(line) > _WIDTH - 2 or not line.isascii() for line in code)

    def markdown(self, line: str) -> str:
        """Escapes all but code spans, so that no text becomes a doctest, a link or HTML."""
        return _CODE_SPAN_OR_MARKUP.sub(lambda found: "\\" * bool(found[1]) + found[0], line)
