"""Turns the `imports` of a vector file into series of vectors."""

import os
import re
from collections.abc import Iterator, Mapping

from pydantic import TypeAdapter, ValidationError

from ...core.errors import InputError
from ...core.plan import MAX_VECTORS, TOO_MANY
from ...core.relations import by_key
from ...core.values import MAX_FILE_BYTES, FlawError, Json, Place, is_number, quote
from ..vectors import models, shapes
from ..vectors.shapes import Origin, Series
from . import ids
from .entries import Batch, Entry
from .files import Files
from .sandbox import OMIT

_VECTORS = TypeAdapter(list[models.Vector])
_TOO_LARGE = f"the imported vectors are larger than {MAX_FILE_BYTES >> 20} MiB. Split the file."


class Importer:
    """Imports for one vector file. `left_out` counts the rows that `when` refused."""

    def __init__(self, path: str, declared: Mapping[str, str] | None, base_dir: str | None) -> None:
        self.files = Files(path, declared)
        self._referable = Files(os.path.join(base_dir, ""), declared) if base_dir else self.files
        self.left_out = 0
        self._folder = os.path.dirname(path)
        self._count = self._size = 0

    def series_in(self, document: Json, number: int, found: list[FlawError]) -> list[Series]:
        """Returns the vectors of a document's sound entries, and notes the rest in `found`."""
        unsound = {flaw.place[1:3] for flaw in found if flaw.place[:1] == (number,)}
        if ("imports",) in unsound:
            return []
        made: list[Series] = []
        for index, entry in enumerate(document["imports"]):
            if ("imports", index) in unsound:
                continue
            place = (number, "imports", index)
            try:
                made += self._of_entry(document, entry, place)
            except FlawError as flaw:
                found.append(flaw)
            except InputError as error:
                found.append(FlawError((*place, "files"), f"in an imported file: {error}"))
        for same in by_key((series.operation, series.vectors) for series in made).values():
            ids.make_distinct([vector for vectors in same for vector in vectors])
        return made

    def _of_entry(self, document: Json, written: Json, place: Place) -> list[Series]:
        entry = Entry(written, place, self.files, self._referable)
        origin = Origin(self._folder, entry.writes_references)
        gathered: dict[str, tuple[list[Json], list[str]]] = {}
        for batch in entry.batches():
            for index, at, cause in self._flaws(batch):
                row = origin.shown(batch.rows[index])
                raise FlawError((*place, *at), f"for the row at {row}: {cause}")
            for operation, vector, row in zip(*batch[1:], strict=True):
                if operation not in gathered:
                    gathered[operation] = [], []
                vectors, rows = gathered[operation]
                vectors.append(vector)
                rows.append(row)
        self.left_out += entry.left_out
        contract = str(document.get("contract"))
        return [
            Series(
                contract, name, _sync(document, written, name), vectors, place, None, rows, origin
            )
            for name, (vectors, rows) in gathered.items()
        ]

    def _flaws(self, batch: Batch) -> Iterator[tuple[int, Place, str]]:
        """Names the vectors, and yields what is wrong with a row: its index, the place, and why."""
        sound: set[str] = set()
        for index, (operation, vector) in enumerate(zip(*batch[1:3], strict=True)):
            if type(operation) is not str or operation not in sound:
                if cause := _unfit_operation(operation):
                    yield index, ("operation",), cause
                sound.add(operation)
            if type(vector) is not dict:
                yield (
                    index,
                    ("vector",),
                    "`vector` must be an object. To leave a row out, use `when`.",
                )
            self._size += len(ids.canonical(vector))
            if self._size > MAX_FILE_BYTES:
                yield index, (), _TOO_LARGE
            # The vector may be upstream's own object, which other rows can share.
            vector = batch.vectors[index] = {"name": None, **vector}
            if (name := vector["name"]) is None or name == "":
                vector["name"] = f"{batch.stem}-{ids.digest(vector.get('input'))}"
            elif is_number(name):
                vector["name"] = quote(name)
        self._count += len(batch.vectors)
        if self._count > MAX_VECTORS:
            yield -1, (), TOO_MANY
        try:
            _VECTORS.validate_python(batch.vectors)
        except ValidationError as error:
            flaw = shapes.flaw_of(0, error.errors(include_url=False)[0])
            yield int(flaw.place[1]), ("vector", *flaw.place[2:]), flaw.cause


def _unfit_operation(name: Json) -> str:
    if isinstance(name, str) and re.fullmatch(models.OPERATION_PATTERN, name):
        return ""
    shown = "omitted" if name is OMIT else quote(name)[:60]
    return f"the operation is {shown}, but must be a name with no space and none of . : * ?"


def _sync(document: Json, entry: Json, operation: str) -> bool:
    """An entry that does not say follows the operation's own `sync`."""
    operations = document.get("operations")
    own = operations.get(operation) if isinstance(operations, dict) else None
    return entry.get("sync", isinstance(own, dict) and own.get("sync")) is True
