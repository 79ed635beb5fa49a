"""Makes the files of a suite for a language's own test framework, with the judge beside it."""

import json
import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from ...core.errors import InputError
from ...core.plan import Library, assemble, index_bytes
from ...judge.fronts.framework import EmittedSuite
from ...judge.fronts.staleness import fingerprint
from ...judge.harness.protocol import DEFAULT_TIMEOUT
from ...judge.verdict.waivers import NO_WAIVERS, WaiverFile
from ...languages.base import Emission, Language
from ...sources import cached, reading
from ...sources import waivers as waiver_files

JUDGE_FOLDER = "vector_judge"
MANIFEST = f"{JUDGE_FOLDER}/emitted.json"
_PACKAGE = Path(__file__).parents[2]


@dataclass(frozen=True)
class Vectors:
    """The part of a suite that is the same in every language."""

    library: Library
    others: Library
    fingerprints: dict[str, str]
    base_dir: str | None = None
    must_have: Sequence[str] = ()
    timeout: float = DEFAULT_TIMEOUT
    has_fixtures: bool = True
    waivers: WaiverFile = NO_WAIVERS


def lower(
    paths: Sequence[str],
    other_paths: Sequence[str],
    base_dir: str | None,
    waivers: str | None = None,
    with_samples: bool = True,
) -> Vectors:
    """Reads the sources of a suite. Raises InputError."""
    lowered = cached.lowered(paths, base_dir, with_samples)
    library = lowered.library
    assemble([library])
    read = [*(source["path"] for source in library.sources), *lowered.embedded]
    file = waiver_files.read(waivers) if waivers else NO_WAIVERS
    read += [waivers] if waivers else []
    protos = [proto for path in filter(reading.is_descriptor_set, read) for proto in _protos(path)]
    fingerprints = {path: fingerprint(path) for path in (*read, *protos)}
    others = cached.lowered(other_paths, base_dir, recording=True).library
    return Vectors(
        library, others, fingerprints, base_dir, has_fixtures=bool(lowered.fixtures), waivers=file
    )


def lower_in_each(
    folders: Sequence[Path], paths: Sequence[str], other_paths: Sequence[str], with_samples: bool
) -> Iterator[Vectors]:
    """Reads the sources with references that start at each folder in turn. Raises InputError."""
    vectors = None
    for folder in map(str, folders):
        if vectors is None or vectors.has_fixtures:
            try:
                vectors = lower(paths, other_paths, folder, with_samples=with_samples)
            except InputError as error:
                if not any(kind in str(error) for kind in ("$file", "$json")):
                    raise
                where = f"References start at the `test-dir` {folder}, unless --base-dir is given."
                raise InputError(f"{error}\n{where}") from None
        yield replace(vectors, base_dir=folder)


def _protos(descriptor_set: str) -> Iterator[str]:
    """Finds the .proto files that a set was made of, from its folder up to the current one."""
    from google.protobuf.descriptor_pb2 import FileDescriptorSet

    folders = Path(os.path.relpath(descriptor_set)).parents
    for file in FileDescriptorSet.FromString(Path(descriptor_set).read_bytes()).file:
        found = [folder / file.name for folder in folders if (folder / file.name).is_file()]
        yield from map(str, found[:1])


def suite_files(language: Language, emission: Emission, vectors: Vectors) -> dict[str, bytes]:
    """Returns every file of a suite, by its path from the output folder."""

    def from_out(path: str) -> str:
        return os.path.relpath(path, emission.out)

    def index(library: Library) -> bytes:
        return index_bytes([{**each, "path": from_out(each["path"])} for each in library.sources])

    fingerprints = {from_out(path): value for path, value in vectors.fingerprints.items()}
    settings = EmittedSuite(
        fingerprints=dict(sorted(fingerprints.items())),
        place=_place(emission.out, fingerprints),
        base_dir=vectors.base_dir and from_out(vectors.base_dir),
        must_have=list(vectors.must_have),
        vector_timeout=vectors.timeout,
    )
    files = {name: text.encode() for name, text in language.emit(emission).items()}
    for module in (*_PACKAGE.glob("core/*.py"), *_PACKAGE.glob("judge/**/*.py")):
        name = module.name if module.stem == "__main__" else module.relative_to(_PACKAGE)
        files[f"{JUDGE_FOLDER}/{name}"] = module.read_bytes()
    files[f"{JUDGE_FOLDER}/__init__.py"] = b""
    files[f"{JUDGE_FOLDER}/.gitignore"] = b"!core/\n!output/\n"  # Projects often ignore these.
    files[f"{JUDGE_FOLDER}/suite/suite.json"] = pretty(settings)
    files[f"{JUDGE_FOLDER}/suite/index.json"] = index(vectors.library)
    files[f"{JUDGE_FOLDER}/suite/others.json"] = index(vectors.others)
    files[f"{JUDGE_FOLDER}/suite/cases.tsv"] = b"\n".join([*vectors.library.cases, b""])
    waivers = vectors.waivers._replace(path=vectors.waivers.path and from_out(vectors.waivers.path))
    files[f"{JUDGE_FOLDER}/suite/waivers.json"] = waivers.stored()
    files[MANIFEST] = pretty(sorted([*files, MANIFEST]))
    return files


def _place(out: Path, sources: Iterable[str]) -> str:
    """Returns the way down to `out` from the highest folder above it that holds a source."""
    folders = [Path(source).parent.parts for source in sources]
    height = max((len(parts) for parts in folders if set(parts) == {os.pardir}), default=0)
    return "/".join(Path(os.path.abspath(out)).parts[-height:]) if height else ""


def pretty(value: object) -> bytes:
    """Returns JSON that reads well in a diff."""
    return json.dumps(value, indent=2).encode() + b"\n"
