"""Writes expectations into a vector file, and leaves every other character as it was."""

import codecs
import contextlib
import json
import os
import shutil
import uuid
from collections.abc import Mapping

from ...core.errors import InputError
from ...core.values import Json, Place
from ...judge.verdict.compare import differences
from .. import reading
from ..parsed import text_of
from .rewriting import Rewriter, places_to_find, spelled

Expectations = Mapping[Place, tuple[str, Json]]


def with_expectations(data: bytes, path: str, expectations: Expectations) -> bytes:
    """Returns the file in which the vector at each place has that key and value.

    Raises InputError if, as an anchor can cause, the edit would change anything else.
    """
    parsed, text = reading.parse(data, path), text_of(data)
    wanted = json.loads(json.dumps(parsed.documents))
    for place, (key, value) in expectations.items():
        at(wanted, place)[key] = value
    changes = {place: (at(parsed.documents, place), at(wanted, place)) for place in expectations}
    places = [each for place in changes for each in places_to_find(place, *changes[place])]
    spans = dict(zip(places, parsed.spans(text, places), strict=True))
    rewriter = Rewriter(text, spans, reading.is_yaml(path))
    pieces, done = [], 0
    for place in sorted(changes, key=spans.__getitem__):
        pieces.append(text[done : spans[place].start])
        new, done = rewriter.rewrite(place, *changes[place], None, after="input")
        pieces.append(new)
    mark = codecs.BOM_UTF8 if data.startswith(codecs.BOM_UTF8) else b""
    edited = mark + "".join([*pieces, text[done:]]).encode()
    where = path
    with contextlib.suppress(InputError):
        after = reading.parse(edited, path)
        if not after.flaws and spelled(after.documents) == spelled(wanted):
            return edited
        if other := next(differences(wanted, after.documents), None):
            where += ":{}:{}".format(*parsed.locate([other.place])[0])
    raise InputError(
        f"{where}: nothing was recorded, because the edit would change other values too."
        " Write out the values that share an anchor, and end the file with a line break."
    )


def at(value: Json, place: Place) -> Json:
    """Returns what stands at a place inside a value."""
    for step in place:
        value = value[step]
    return value


def replace_file(path: str, old: bytes | None, new: bytes) -> None:
    """Replaces a file in one step, unless it has changed since it was read. None is no file."""
    target = os.path.realpath(path)
    folder, name = os.path.split(target)
    os.makedirs(folder, exist_ok=True)
    temporary = os.path.join(folder, f".{name}.{uuid.uuid4().hex}.tmp")
    try:
        with open(temporary, "xb") as stream:
            if old is not None:
                shutil.copymode(target, temporary)
            stream.write(new)
            stream.flush()
            os.fsync(stream.fileno())
        if (reading.read(target, path) if os.path.exists(target) else None) != old:
            raise InputError(f"{path}: nothing was written, because the file changed meanwhile.")
        os.replace(temporary, target)
    finally:
        with contextlib.suppress(FileNotFoundError):
            os.remove(temporary)
