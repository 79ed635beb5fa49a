"""Writes an adapter to start from, out of templates/<language>/skeleton, and its BUILD targets."""

import json
import os
import re
import shlex
from collections.abc import Iterator, Sequence
from os.path import relpath
from pathlib import Path
from typing import NamedTuple

from .. import languages
from ..contracts import naming
from ..core import globs
from ..core.errors import InputError
from ..core.plan import Plan, steps_of, unpack
from ..judge.verdict.verdicts import terms_of
from ..languages import support
from ..sources.lowering import Lowering
from ..sources.reading import is_descriptor_set
from ..toolchain.programs import write_files
from ..toolchain.templating import TEMPLATES, render, source
from .project import reading as project_reading
from .project import writing as project_writing

_STARTER = "vectors.yaml"
_SAMPLE_CHARACTERS = 72


class _Operation(NamedTuple):
    key: str
    function: str
    input: str
    outcome: str


def initialize(language: str, folder: Path, paths: Sequence[str]) -> Iterator[str]:
    """Writes what is missing, and yields what to tell the user. Raises InputError."""
    kind, skeleton = languages.load(language), TEMPLATES / language / "skeleton"
    fitted = kind.skeleton(folder)
    templates = {
        fitted.folder / path.relative_to(skeleton).with_suffix(""): str(path.relative_to(TEMPLATES))
        for path in sorted(skeleton.rglob("*.j2"))
    }
    for path in templates:
        if os.path.lexists(path):
            raise InputError(f"{path} exists, and init overwrites nothing. Name another --out.")
    project_file = project_reading.nearest()
    project = project_reading.read(project_file) if project_file else None
    paths = paths or (project.sources if project else ())
    if not paths and not os.path.lexists(_STARTER):
        yield _create(Path(_STARTER), source(f"init/{_STARTER}"))
    paths = paths or [_STARTER]

    lowering = Lowering(project.base_dir if project else None, recording=True)
    plan = lowering.plan(paths)
    tokens = list(dict.fromkeys(token for each in plan.sources for token in each["requires"]))
    for path, template in templates.items():
        yield _create(
            path, render(template, operations=_operations(plan), tokens=tokens, **fitted.values)
        )
    main, *srcs = templates
    yield from write_support(language, main)
    sets = list(filter(is_descriptor_set, paths))
    yield _targets(language, main, srcs, plan, sets, lowering.fixtures | lowering.imported)
    name = project_writing.add_implementation(project, language, str(main), paths)
    yield f"\n{project_file or project_reading.FILE_NAME} has it as the implementation {name}."
    command = ["vector-conformance", "run", *(["--only", name] if project else [])]
    yield f"Every operation fails until you write it in {main}. Then:\n  {shlex.join(command)}"


def write_support(language: str, adapter: Path, adapter_path: str | None = None) -> Iterator[str]:
    """Writes an adapter's support files, or brings them up to date. Raises InputError."""
    for path, text in support.texts(languages.load(language), adapter, adapter_path).items():
        write_files(path.parent, {path.name: text})
        yield f"Wrote {path}"


def _create(path: Path, text: str) -> str:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("x", encoding="utf-8") as stream:
        stream.write(text)
    return f"Wrote {path}"


def _operations(plan: Plan) -> list[_Operation]:
    operations: dict[str, _Operation] = {}
    taken: set[str] = set()
    for vector in (step for each in plan.vectors for step in steps_of(each)):
        key = vector.operation.key
        if key not in operations:
            _, expected, input_, _ = unpack(vector.case)
            terms = terms_of(vector)
            outcome = f"{'error' if 'error' in terms else 'result'}: {_sample(expected)}"
            outcome = "result: not recorded yet" if "unrecorded" in terms else outcome
            function = naming.unique(naming.snake(key) + "_adapter", taken)
            operations[key] = _Operation(key, function, _sample(input_), outcome)
    return list(operations.values())


def _sample(value: bytes) -> str:
    """Returns ASCII on one line, with no cut escape, which Java would read even in a comment."""
    text = json.dumps(json.loads(value))
    if len(text) <= _SAMPLE_CHARACTERS:
        return text
    return re.sub(r"\\+(u\w{0,4})?$", "", text[:_SAMPLE_CHARACTERS]) + " ..."


def _targets(
    language: str, main: Path, srcs: list[Path], plan: Plan, sets: list[str], data: set[str]
) -> str:
    sources = [*(each["path"] for each in plan.sources), *sets]
    patterns = _patterns(plan)
    fixtures = sorted(data.difference(*patterns.values()))
    existing = [name for name in ("BUILD.bazel", "BUILD") if os.path.isfile(name)]
    has_library = any(b"vector_library(" in Path(name).read_bytes() for name in existing)
    text = render(
        "init/BUILD.bazel.j2",
        with_library=not has_library,
        language=language,
        main=relpath(main),
        srcs=list(map(relpath, srcs)),
        sources=list(map(relpath, sources)),
        fixtures=list(map(relpath, fixtures)),
        patterns=list(patterns),
        env=sorted({name for each in plan.sources for name in each["env"]}),
        live=any(each["requires"] for each in plan.sources),
    )
    if existing:
        return f"\nFor Bazel, add to {existing[0]}:\n\n{text}".rstrip()
    if any(relpath(path).startswith("../") for path in (str(main), *sources, *data)):
        return (
            f"\nFor Bazel, give the files outside this folder their labels in:\n\n{text}".rstrip()
        )
    return _create(Path("BUILD.bazel"), text)


def _patterns(plan: Plan) -> dict[str, list[str]]:
    """Returns the globs of `imports` that Bazel can take, with their files.

    With a list of today's files instead, Bazel would not test one that upstream adds.
    """
    found = {}
    for each in plan.sources:
        folder = os.path.dirname(each["path"])
        for pattern in each.get("globs", ()):
            label = relpath(os.path.join(folder, pattern))
            if "*" in label and not label.startswith("../") and set(label).isdisjoint("?["):
                found[label] = globs.matching(folder, pattern)
    return found
