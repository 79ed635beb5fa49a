"""Gives lowering the vectors of a dump, as one snapshot for each file that holds some."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from ...contracts.schema import SAMPLES_CONTRACT
from ...core.values import FlawError, Json, Place
from ..json import json_parser
from ..parsed import Parsed, Position, UnreadableError
from . import compiler
from .dump import At, Complaint, Dump, Operation, Vectors

_OLD_FORM = (
    "@protocol and its @method are an old form of `interface`. Convert the file with"
    " `vector-conformance migrate`."
)


@dataclass
class Snapshot:
    """The vectors of one file. A flaw in one is reported where the vector starts."""

    entries: list[Json] = field(default_factory=list)
    positions: list[Position] = field(default_factory=list)
    rows: list[int] = field(default_factory=list)
    flaws: list[FlawError] = field(default_factory=list)

    @property
    def documents(self) -> list[Json]:
        """As for any parsed file."""
        return [{"version": 1, "vectors": self.entries}]

    def locate(self, places: Sequence[Place]) -> list[Position]:
        """Returns the line and column of each place."""
        return [self.positions[int(place[2]) if place[2:] else 0] for place in places]

    def lines(self, place: Place) -> Sequence[int]:
        """Returns the line of each vector."""
        return self.rows

    def add(self, entry: Json, position: Position, flaws: Sequence[FlawError] = ()) -> None:
        """Adds one vector."""
        self.flaws += [FlawError((0, "vectors", len(self.entries)), flaw.cause) for flaw in flaws]
        self.entries.append(entry)
        self.positions.append(position)
        self.rows.append(position[0])


def check(dump: Dump) -> None:
    """Refuses what would lose vectors without a word. Raises InputError."""
    if complaints := list(_complaints(dump)):
        raise compiler.refusal(complaints)


def _complaints(dump: Dump) -> Iterator[Complaint]:
    for type_ in dump.types:
        if "@protocol" in type_.decorators:
            yield Complaint(type_.at, _OLD_FORM)
        for each in type_.properties:
            for sample in map(json.loads, each.samples):
                if not isinstance(sample, dict) or each.name not in sample:
                    yield Complaint(each.at, f"@sample needs an object with the key `{each.name}`")
    for loose in dump.loose_operations:
        if "@vector" in loose.decorators:
            yield Complaint(loose.at, "an operation with @vector belongs in an interface")


def snapshots(dump: Dump, with_samples: bool) -> dict[str, Snapshot]:
    """Returns the vectors by file. Raises InputError."""
    check(dump)
    files: dict[str, Snapshot] = {}
    for interface in dump.interfaces:
        for operation in interface.operations:
            entry = {"contract": interface.name, **_signature(dump, operation)}
            for written in operation.vectors:
                parsed = _parse(written)
                value, snapshot = parsed.documents[0], files.setdefault(written.at.file, Snapshot())
                for index, vector in enumerate(value if isinstance(value, list) else [value]):
                    if isinstance(vector, dict):
                        vector.setdefault("operation", operation.name)
                        vector.setdefault("stage", "callable")
                    position = _position(written, index)
                    snapshot.add({**entry, "vector": vector}, position, parsed.flaws[:1])
    if with_samples and any(each.samples for type_ in dump.types for each in type_.properties):
        from ...contracts import samples
        from ...contracts.table import Table
        from . import interfaces

        types = interfaces.translate(dump)
        table = Table(types.schema)
        for model in types.schema.sampled.values():
            at = types.places[model] or At(file=dump.files[0], line=1, column=1)
            for vector in samples.round_trips(model, table):
                entry = {"contract": SAMPLES_CONTRACT, "operation": model.name.pascal, "sync": True}
                snapshot = files.setdefault(at.file, Snapshot())
                snapshot.add({**entry, "vector": vector}, (at.line, at.column))
    return files


def _position(written: Vectors, index: int) -> Position:
    if written.lines:
        return written.lines[index], written.columns[index]
    return written.at.line, written.at.column


def _parse(written: Vectors) -> Parsed:
    try:
        return json_parser.parse(written.json_text.encode())
    except UnreadableError as error:
        line, column = _position(written, error.position[0] - 1)
        inside = "in this @vector's JSON, at line {}, column {}: ".format(*error.position)
        at = At(file=written.at.file, line=line, column=column)
        cause = str(error) if written.lines else f"{inside}{error}"
        raise compiler.refusal([Complaint(at, cause)]) from None


def _signature(dump: Dump, operation: Operation) -> dict[str, Json]:
    """Returns the members that Typra's snapshot has beside a vector."""

    def shown(name: str, optional: bool = False) -> str:
        plain = name.removesuffix(" | null")
        return plain + ("?" if optional or plain != name else "")

    parameters = zip(dump.types[operation.parameters].properties, operation.shown[1:], strict=True)
    return {
        "operation": operation.name,
        "params": {each.name: shown(name, each.optional) for each, name in parameters},
        "returns": shown(operation.shown[0]),
        "sync": "@sync" in operation.decorators,
    }
