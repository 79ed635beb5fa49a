"""Lowers vector files to a library, or refuses them with every flaw at once."""

import copy
import functools
import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from ..core import globs
from ..core.errors import InputError
from ..core.plan import Group, Library, Plan, Source, assemble, placed
from ..core.text import one_line
from ..core.values import FlawError, Json
from . import reading
from .parsed import Documents
from .vectors import shapes
from .vectors.cases import Packer
from .vectors.fixtures import Fixtures
from .vectors.shapes import Series

if TYPE_CHECKING:
    from .imports.importing import Importer
    from .protobuf.services import Services
    from .typespec.dump import Dump


@dataclass
class Lowering:
    """Lowers files one after another.

    `base_dir` replaces each file's own folder for references. Under a build system, `declared`
    maps the path that each source and fixture has at test time to its path now. `on_series` sees
    the vectors as they were written. While `recording`, a vector needs no expectation.
    `fixtures` gathers the files that the vectors refer to. `dump` stands for the TypeSpec files,
    if they are compiled already. `services` are those of the descriptor sets among the paths.
    `embedded` gathers the files, beside the vectors' own, whose content shapes the plan.
    `imported` has those of them that `imports` read, and `searched` where its globs start.
    `left_out` counts the rows that a `when` refused. `program` is what the TypeSpec files declare.
    """

    base_dir: str | None = None
    declared: Mapping[str, str] | None = None
    on_series: Callable[[Series], None] | None = None
    recording: bool = False
    with_samples: bool = True
    dump: "Dump | None" = None
    fixtures: set[str] = field(default_factory=set, init=False)
    embedded: set[str] = field(default_factory=set, init=False)
    imported: set[str] = field(default_factory=set, init=False)
    searched: set[str] = field(default_factory=set, init=False)
    left_out: int = field(default=0, init=False)
    services: "Services | None" = field(default=None, init=False)
    program: "Dump | None" = field(default=None, init=False)
    _first_file: dict[tuple[str, str], dict[str, str]] = field(default_factory=dict, init=False)
    _foreign: list[str] = field(default_factory=list, init=False)
    _sync: dict[tuple[str, str], bool] = field(default_factory=dict, init=False)

    def library(self, paths: Sequence[str]) -> Library:
        """Returns the files' vectors. Raises InputError."""
        library, refusals = Library([], []), []
        sets = list(filter(reading.is_descriptor_set, map(os.path.normpath, paths)))
        if sets:
            from .protobuf.services import Services

            self.services = Services({path: self._read(path) for path in sets})
            self.embedded.update(sets)
        for path, read in self._readers(paths):
            try:
                with reading.located(path):
                    library.sources.append(self._file(path, read(), library.cases))
            except InputError as error:
                refusals.append(str(error))
        if refusals:
            raise InputError("\n".join([*refusals, self._advice()]).rstrip())
        if self.services and not self.services.used:
            raise InputError(f"{sets[0]}: no vector's `contract` names a service of the given sets")
        return library

    def plan(self, paths: Sequence[str]) -> Plan:
        """Returns the files' vectors, with their ids. Raises InputError."""
        return assemble([self.library(paths)], base_dir=self.base_dir)

    def _advice(self) -> str:
        if not self._foreign:
            return ""
        from .imports.guessing import suggestion

        return suggestion(self._foreign, self._read)

    def _readers(self, paths: Sequence[str]) -> Iterator[tuple[str, Callable[[], Documents]]]:
        """Yields each file, with a way to parse it. The TypeSpec files are one program."""
        unique = list(dict.fromkeys(map(os.path.normpath, paths)))
        program = [path for path in unique if reading.is_typespec(path)]
        self.program = self.dump
        if program and not self.dump:
            from .typespec import compiler

            self.program = compiler.read(program)
        for path in unique:
            if path not in program and not reading.is_descriptor_set(path):
                yield path, functools.partial(self._parse, path)
        if program and self.program:
            from .typespec import vectors

            self.embedded.update(self.program.files)
            found = vectors.snapshots(self.program, self.with_samples)
            for path, snapshot in (found or {program[0]: vectors.Snapshot()}).items():
                yield path, functools.partial(copy.copy, snapshot)

    def _read(self, path: str) -> bytes:
        return reading.read(path if self.declared is None else self.declared[path], path)

    def _parse(self, path: str) -> Documents:
        if not reading.is_textproto(path):
            # A series' place is that in the file only when the file is parsed whole.
            parse = reading.parse if self.on_series else reading.parse_in_pieces
            data = self._read(path)
            if not reading.is_json(path) and not reading.is_yaml(path):
                self._foreign.append(path)
            return parse(data, path)
        if self.services is None:
            raise InputError(
                f"{path}: textproto vectors need the descriptor set of their service. Give it as"
                " another source or, under Bazel, in `protos`."
            )
        from .protobuf.textproto import TextFile

        return TextFile(self._read(path), self.services)

    def _file(self, path: str, parsed: Documents, cases: list[bytes]) -> Source:
        found: list[FlawError] = []
        fixtures = Fixtures(self.base_dir or os.path.dirname(path), self.declared)
        packer = Packer(fixtures, self.recording)
        groups: list[Group] = []
        services = None if reading.is_typespec(path) else self.services
        only_services = self.declared is not None or reading.is_textproto(path)
        importer = None
        for number, document in enumerate(parsed.documents):
            written = shapes.series_in(document, number, found)
            if isinstance(document, dict) and "imports" in document:
                importer = importer or _importer(path, self.declared, self.base_dir)
                written += importer.series_in(document, number, found)
            for series in written:
                if services and series.sync_steps is None:
                    series = services.printed(series, only_services, fixtures.embed, found)
                if self.program and not reading.is_typespec(path):
                    from .typespec.beside import unknown_operations

                    found += unknown_operations(self.program, series)
                group, rows = self._group(series, groups, found), _rows(series, parsed)
                self._pack(path, series, rows, packer, group, cases, found)
        self.fixtures |= fixtures.paths
        self.embedded |= fixtures.embedded
        if importer:
            self._note_imports(importer)
        if any(flaw.cause == shapes.NO_SHAPE for flaw in found):
            self._foreign.append(path)
        if found := [*parsed.flaws, *found]:
            raise reading.refusal(path, parsed, found)
        if not groups and not reading.is_typespec(path):  # Its vectors may be in other files.
            raise InputError(f"{path}:1:1: the file has no vectors")
        source = Source(
            path=path, env=list(packer.env), requires=list(packer.requires), groups=groups
        )
        if packer.exchanges is not None:
            source["exchanges"] = packer.exchanges
        if importer:
            source["globs"] = list(dict.fromkeys(importer.files.patterns))
        return source

    def _note_imports(self, importer: "Importer") -> None:
        files = importer.files
        self.imported |= files.read
        self.embedded |= files.read
        self.searched.update(files.path(globs.fixed_part(each)) for each in files.patterns)
        self.left_out += importer.left_out

    def _group(self, series: Series, groups: list[Group], found: list[FlawError]) -> Group:
        key = (series.contract, series.operation)
        if self._sync.setdefault(key, series.sync) != series.sync:
            cause = f"`sync` differs from that of the earlier vectors of {'.'.join(key)}"
            found.append(FlawError((*series.place, "sync"), cause))
        last = groups[-1] if groups and "steps" not in groups[-1] else None
        if (
            series.sync_steps is not None
            or not last
            or (last["contract"], last["operation"]) != key
        ):
            groups.append(Group(contract=key[0], operation=key[1], sync=series.sync, names=[]))
        if series.sync_steps is not None:
            groups[-1].update({"steps": [], "syncSteps": series.sync_steps})
        return groups[-1]

    def _pack(
        self,
        path: str,
        series: Series,
        rows: Sequence[int | str],
        packer: Packer,
        group: Group,
        cases: list[bytes],
        found: list[FlawError],
    ) -> None:
        if self.on_series is not None:
            self.on_series(series)
        first_file = self._first_file.setdefault((series.contract, series.operation), {})
        inside: list[FlawError] = []
        imported = series.origin is not None
        for index, vector in enumerate(series.vectors):
            if not isinstance(vector, dict):
                continue
            if series.sync_steps is None:
                case = packer.pack(vector, series.operation, inside, imported)
            else:
                case = _scenario(vector, packer, group, inside)
            cases.append(placed(case, rows[index]))
            name = vector.get("name")
            if isinstance(features := vector.get("optionalFeatures"), list):
                for feature in dict.fromkeys(map(str, features)):
                    marked = group.setdefault("features", {}).setdefault(feature, [])
                    marked.append(len(group["names"]))
            group["names"].append(name)
            if isinstance(name, str):
                if name in first_file:
                    id_ = one_line(f"{series.contract}.{series.operation}:{name}")
                    cause = f"the id {id_} is repeated; it is also in {first_file[name]}"
                    inside.append(FlawError(("name",), cause))
                first_file.setdefault(name, path)
            if inside:
                found += series.in_file(index, inside)
                inside.clear()


def _scenario(scenario: Json, packer: Packer, group: Group, found: list[FlawError]) -> bytes:
    from .vectors.scenarios import pack_scenario, steps_written

    group["steps"].append([str(step.get("operation")) for step in steps_written(scenario)])
    return pack_scenario(scenario, packer, found)


def _importer(path: str, declared: Mapping[str, str] | None, base_dir: str | None) -> "Importer":
    from .imports.importing import Importer

    return Importer(path, declared, base_dir)


def _rows(series: Series, parsed: Documents) -> Sequence[int | str]:
    if series.rows is not None:
        return series.rows
    if series.entry is None:
        return parsed.lines(series.place_of(0)[:-1])
    return [parsed.lines(series.place[:-1])[int(series.place[-1])]]
