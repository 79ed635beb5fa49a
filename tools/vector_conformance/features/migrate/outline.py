"""Runs templates/typespec/outline.mjs, and says what it prints."""

import json
from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel

from ...sources.typespec import compiler
from ...toolchain.programs import scratch_folder


def index_of(text: str, offset: int) -> int:
    """Turns an offset in UTF-16 units, as JavaScript counts, into an index."""
    if text.isascii():
        return offset
    return len(text.encode("utf-16-le")[: 2 * offset].decode("utf-16-le"))


# The context is the file's text.
Index = Annotated[int, AfterValidator(lambda offset, info: index_of(info.context, offset))]


class Range(BaseModel):
    """A stretch of a file's text."""

    start: Index
    end: Index


class Argument(Range):
    """A decorator's argument. Only a literal has a `value`, and only an object `members`."""

    value: bool | str | None = None
    identifier: str = ""
    members: list[tuple[str, "Argument"]] | None = None


class Use(Range):
    """A decorator on a model, or an `@@` statement. `scope` is the namespace around it."""

    name: str
    scope: tuple[str, ...]
    target: tuple[str, ...]
    arguments: list[Argument]
    docs: list[Range]
    has_directives: bool


class Model(BaseModel):
    """A model statement. A bare one has no properties, base or template parameters."""

    path: tuple[str, ...]
    name_start: Index
    end: Index
    is_bare: bool


class Outline(BaseModel):
    """One file. If it has syntax `errors`, it has no statements."""

    errors: list[tuple[Index, str]]
    comments: list[Range]
    models: list[Model]
    uses: list[Use]
    usings: list[tuple[str, ...]]


def outlines(texts: Mapping[str, str]) -> list[Outline]:
    """Parses the text of each real path. Raises InputError."""
    answers = zip(_ask("outline", texts), texts.values(), strict=True)
    return [Outline.model_validate(answer, context=text) for answer, text in answers]


def errors(texts: Mapping[str, str]) -> list[tuple[str, int, str]]:
    """Compiles the texts as one program. An error is a path, a UTF-16 offset and a message."""
    return [(path, offset, message) for path, offset, message in _ask("errors", texts)]


def _ask(mode: str, texts: Mapping[str, str]) -> Any:
    with scratch_folder({"texts.json": json.dumps(texts)}) as folder:
        return json.loads(compiler.run_script("outline.mjs", mode, folder / "texts.json"))
