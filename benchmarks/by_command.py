"""`run`, against hand-written loops."""

import json
import resource
import sys
from functools import partial
from pathlib import Path

import workloads
from measuring import Cost, Options, adapter_of, cost_of, edited, heading, row
from support import hostile
from vector_conformance import languages
from vector_conformance.judge.suite import Settings, run_suite
from vector_conformance.languages import harnesses
from vector_conformance.sources.lowering import Lowering

_COMPARED = (
    "small",
    "non-ascii",
    "reordered",
    "both",
    "large",
    "deep",
    "unordered",
    "failing",
    "yaml",
)


def _run(language: str, path: Path, status: int = 0) -> Cost:
    return _rerun(language, edited(path), status)


def _rerun(language: str, path: Path, status: int = 0) -> Cost:
    adapter = ["--language", language, "--adapter", adapter_of(language)]
    return cost_of("vector-conformance", "run", *adapter, path, status=status)


def _loop(language: str, path: Path, size: int) -> Cost:
    """Outside Python, the loop is one call of an adapter, and only its process is counted."""
    if language == "python":
        return cost_of(sys.executable, adapter_of(language), path)
    operations = {"run": {"vectors": [{"input": str(path), "expected": size}]}}
    path.with_name("loop.json").write_text(
        json.dumps({"contract": "Loop", "operations": operations})
    )
    plan = Lowering().plan([str(path.with_name("loop.json"))])
    harness = harnesses.build(languages.load(language), str(adapter_of(language)))
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    outcome = run_suite(plan, harness, Settings(timeout=600))
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    assert outcome.green, outcome
    return Cost(after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, 0, 0)


def sizes(options: Options) -> None:
    """Small vectors, in each language and at each size."""
    columns = ("CPU s", "Wall s", "MB", "Own loop, CPU s", "x own loop", "x Python loop")
    heading("run", "Language", "Vectors", *columns)
    for language in options.languages:
        _run(language, workloads.write(options.scratch, "small", 1))  # Builds the harness.
    for size in options.sizes:
        path = workloads.write(options.scratch, "small", size)
        python = options.best(partial(_loop, "python", path, size))
        for language in options.languages:
            ours = options.best(partial(_run, language, path))
            own = python if language == "python" else _loop(language, path, size)
            ratios = (f"{ours.cpu / loop.cpu:.1f}" for loop in (own, python))
            row(language, f"{size:,}", *ours.cells(), f"{own.cpu:.2f}", *ratios)


def shapes(options: Options) -> None:
    """Other kinds of vector, at the largest size and at a tenth of it."""
    size = max(options.sizes)
    heading(f"run, {size:,}", "Language", "Shape", "CPU s", "Wall s", "MB", "x a tenth as many")
    for shape in ("large", "deep", "failing", "unordered", "yaml"):
        costs: dict[str, list[Cost]] = {}
        # Only the first two give the harness other work than small vectors do.
        for count in (size // 10, size):
            path = workloads.write(options.scratch, shape, count)
            for language in options.languages[: None if shape in ("large", "deep") else 1]:
                measure = partial(_run, language, path, status=shape == "failing")
                costs.setdefault(language, []).append(options.best(measure))
        for language, (few, many) in costs.items():
            row(language, shape, *many.cells(), f"{many.cpu / few.cpu:.1f}")


def unchanged(options: Options) -> None:
    """Each shape after an edit and unchanged, against Python's loop over the same vectors."""
    size = max(options.sizes)
    title = f"{size:,}, as multiples of Python's loop: after an edit / unchanged"
    heading(title, "Shape", "Loop, CPU s", *options.languages)
    for language in options.languages:
        _run(language, workloads.write(options.scratch, "small", 1))  # Builds the harness.
    for shape in _COMPARED:
        path = workloads.write(options.scratch, shape, size)
        as_json = workloads.write(options.scratch, "small", size) if shape == "yaml" else path
        loop = options.best(partial(_loop, "python", as_json, size)).cpu
        cells = []
        for language in options.languages:
            runs = (partial(each, language, path, shape == "failing") for each in (_run, _rerun))
            cells.append(" / ".join(f"{options.best(run).cpu / loop:.1f}" for run in runs))
        row(shape, f"{loop:.2f}", *cells)


def typespec(options: Options) -> None:
    """Small vectors as TypeSpec object values."""
    heading("TypeSpec", "Language", "Vectors", "Edited, CPU s", "Unchanged")
    for size in (each for each in options.sizes if each <= 10_000):
        path = workloads.write(options.scratch, "typespec", size)
        for language in options.languages:
            _run(language, path)  # Installs the compiler, and builds the harness.
            costs = (options.best(partial(each, language, path)) for each in (_run, _rerun))
            row(language, f"{size:,}", *(f"{cost.cpu:.2f}" for cost in costs))


def jobs(options: Options) -> None:
    """2,000 calls that each wait 50 ms, which take 100 s in one process."""
    heading("Jobs", "Jobs", "CPU s", "Wall s", "MB")
    path, adapter = workloads.write(options.scratch, "small", 2000), options.scratch / "slow.py"
    adapter.write_text(
        "import time\nVECTOR_ADAPTERS = {'Echo.echo': lambda value, _: time.sleep(0.05) or value}"
    )
    words = ["vector-conformance", "run", "--language=python", f"--adapter={adapter}", str(path)]
    row(16, *options.best(partial(cost_of, *words, "--jobs=16")).cells())


def limits(options: Options) -> None:
    """Refusals, under a memory cap of 1 GB."""
    heading("Refusals", "Input", "CPU s", "Wall s", "MB")
    for case in hostile.CASES:
        path, _ = workloads.apart(hostile.write, options.scratch, case)
        capped = 'ulimit -v 1000000; exec vector-conformance check "$0"'
        row(case, *options.best(partial(cost_of, "sh", "-c", capped, path, status=2)).cells())
