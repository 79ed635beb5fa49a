"""Generates typed source from TypeSpec. A language's part is languages/<language>/contracts.py."""

import sys
from collections.abc import Iterator

from .. import languages
from ..contracts.request import Request
from ..contracts.schema import Schema
from ..core.errors import InputError
from ..core.text import printable
from ..languages.emitter import Emitter
from ..sources.typespec import compiler, interfaces, vectors
from ..sources.typespec.dump import Dump
from ..sources.typespec.picking import EVERYTHING, Picks

_FOR_HTTP = ("client", "server")
_MOST_GAPS = 100
_HINT = "To generate the rest, use --interface or --without (in Bazel, `interfaces` or `without`)."


def generate(
    dump: Dump, language: str, request: Request, picks: Picks = EVERYTHING
) -> dict[str, str]:
    """Returns the text of each part, and prints what has no effect on it. Raises InputError."""
    schema = translate(dump, picks)
    emitter = _emitter(schema, language, request)
    return {part: emitter(schema, request, part).text() for part in request.paths}


def files(schema: Schema, language: str, request: Request) -> dict[str, str]:
    """Returns the parts and the runtime, by their paths. Raises InputError."""
    emitter, found = _emitter(schema, language, request), dict[str, str]()
    types = request.paths["types"]
    for part, path in request.paths.items():
        writer = emitter(schema, request, part)
        if part == "types" and request.is_split:
            found |= {str(types / name): text for name, text in writer.files().items()}
        else:
            found[str(path)] = writer.text()
    if emitter.runtime_file:
        path = (types if request.is_split else types.parent) / emitter.runtime_file
        if str(path) in found:
            raise InputError(f"{path}: the runtime needs this name. Choose another.")
        found[str(path)] = runtime(language, request)
    return found


def runtime(language: str, request: Request) -> str:
    """Returns the fixed code that all contract libraries in a folder share."""
    return languages.load_emitter(language)(Schema(), request, "types").runtime_text()


def translate(dump: Dump, picks: Picks = EVERYTHING) -> Schema:
    """Returns the schema, and prints what has no effect on it. Raises InputError."""
    vectors.check(dump)
    types = interfaces.translate(dump, picks)
    if types.errors:
        raise compiler.refusal(types.errors, dump.files[0])
    for note in dict.fromkeys(types.notes):
        print(note, file=sys.stderr)
    return types.schema


def _emitter(schema: Schema, language: str, request: Request) -> type[Emitter]:
    """Returns a language's emitter, if it can write all that is asked."""
    emitter = languages.load_emitter(language)
    for part in request.paths:
        if part not in emitter.parts:
            raise InputError(f"There is no generated {part} for {language}.")
        if part in _FOR_HTTP and not schema.is_http:
            raise InputError(f"A {part} needs an interface with decorators of @typespec/http.")
    parts = [part for part in _FOR_HTTP if part in request.paths]
    if gaps := [each for part in parts for each in _gaps(schema, emitter, part)]:
        raise InputError(printable("\n".join([*gaps[:_MOST_GAPS], _HINT])))
    if "server" in parts and any(each.http and each.http.auth for each in schema.operations):
        print("The routes do not check @useAuth: put your own check before them.", file=sys.stderr)
    return emitter


def _gaps(schema: Schema, emitter: type[Emitter], part: str) -> Iterator[str]:
    """Yields what a language's client or server cannot do."""
    what = f"a {emitter.language} {part}"
    for operation in schema.operations:
        if not (http := operation.http):
            continue
        if part == "client" and emitter.client_is_async and operation.sync:
            yield f"{http.place}{what} is async, so it cannot serve a @sync operation"
        for feature in http.beyond_servers() if part == "server" else ():
            yield f"{http.place}{feature} is not supported in {what}"
