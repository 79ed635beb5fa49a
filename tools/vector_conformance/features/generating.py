"""Generates typed source from TypeSpec. A language's part is languages/<language>/contracts.py."""

import sys

from .. import languages
from ..contracts.request import Request
from ..core.errors import InputError
from ..sources.typespec import compiler, interfaces, vectors
from ..sources.typespec.dump import Complaint, Dump

_FOR_HTTP = ("client", "server")


def generate(dump: Dump, language: str, request: Request) -> dict[str, str]:
    """Returns the text of each part, and prints what has no effect on it. Raises InputError."""
    vectors.check(dump)
    types = interfaces.translate(dump)
    if types.errors:
        raise compiler.refusal(types.errors, dump.files[0])
    for note in dict.fromkeys(types.notes):
        print(note, file=sys.stderr)
    emitter = languages.load_emitter(language)
    for part in request.paths:
        if part not in emitter.parts:
            raise InputError(f"There is no generated {part} for {language}.")
        if part in _FOR_HTTP and not types.schema.is_http:
            raise InputError(f"A {part} needs an interface with decorators of @typespec/http.")
    if "client" in request.paths and emitter.client_is_async:
        served = (op for each in dump.interfaces for op in each.operations if op.http)
        cause = f"a {language} client is async, so it cannot serve a @sync operation"
        if blocking := [Complaint(each.at, cause) for each in served if "@sync" in each.decorators]:
            raise compiler.refusal(blocking)
    return {part: emitter(types.schema, request, part).text() for part in request.paths}
