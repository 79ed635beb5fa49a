"""A cached lowering always equals a fresh one."""

import json
import os
import random
import sys
from pathlib import Path

import pytest

from support.command import call, command, run
from vector_conformance.core.errors import InputError
from vector_conformance.sources import cached, lowering
from vector_conformance.sources.typespec import compiler
from vector_conformance.toolchain import cache, evidence, keeping

MAPPING = """\
contract: C
operations:
  op:
    vectors:
      - {name: own, input: {$json: fixture.json}, expected: %d}
imports:
  - files: "rows/**/*.json"
    for: {case: "{{ document }}"}
    operation: op
    vector: {input: "{{ case.n }}", expected: "{{ read_text('note.txt') ~ %d }}"}
"""


@pytest.fixture
def here(tmp_path, monkeypatch):
    """Entries go to a folder of the test's own, and TypeSpec stays installed."""
    monkeypatch.setattr(keeping, "_folder", lambda: tmp_path / "kept")
    (tmp_path / "work").mkdir()
    monkeypatch.chdir(tmp_path / "work")
    return tmp_path


@pytest.fixture
def lowerings(monkeypatch):
    calls, library = [], lowering.Lowering.library
    monkeypatch.setattr(
        lowering.Lowering, "library", lambda *given: calls.append(1) or library(*given)
    )
    return calls


def put(name, text):
    """An edit keeps the file's time, and most keep its size."""
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.unlink(missing_ok=True)
    path.write_text(text)
    os.utime(path, (1, 1))


def link(name, target):
    Path(name).unlink(missing_ok=True)
    Path(name).symlink_to(target)


def outcome(paths, **options):
    try:
        return cached.lowered(paths, **options)
    except InputError as error:
        return str(error)


def fresh(paths, **options):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(keeping, "kept", lambda _key, make: make())
        return outcome(paths, **options)


def write_project():
    put("v.yaml", MAPPING % (0, 0))
    put("w.json", json.dumps({"contract": "D", "operations": {"op": {"vectors": [ONE]}}}))
    for name in ("fixture.json", "other/fixture.json", "note.txt", ".hidden", "../outside"):
        put(name, "0")
    put("rows/a.json", '[{"n": 100}]')


ONE = {"input": 1, "expected": 1}


@pytest.mark.parametrize("seed", range(3))
def test_random_edits(here, lowerings, seed):
    rng = random.Random(seed)
    rows = ["rows/b.json", "rows/c.json", "rows/deep/d.json"]
    edits = [
        lambda n: None,
        lambda n: put("v.yaml", MAPPING % (n, 0)),
        lambda n: put("v.yaml", MAPPING % (0, n)),
        lambda n: put("w.json", Path("w.json").read_text().replace("1", "11", 1)),
        lambda n: put(rng.choice(rows), json.dumps([{"n": n}])),
        lambda n: Path(rng.choice(rows)).unlink(missing_ok=True),
        lambda n: put("note.txt", str(n)),
        lambda n: put("fixture.json", str(n)),
    ]
    breakages = [
        lambda: put("fixture.json", "{"),
        lambda: put("other/fixture.json", "{"),
        lambda: Path("fixture.json").unlink(),
        lambda: Path("note.txt").unlink(),
        lambda: link("note.txt", ".hidden"),
        lambda: link("note.txt", "../outside"),
        lambda: put("rows/a.json", '[{"m": 100}]'),
    ]
    write_project()
    hits = refusals = 0
    for _ in range(60):
        is_broken = rng.random() < 0.25
        if is_broken:
            write_project()
            outcome(["v.yaml", "w.json"])
            rng.choice(breakages)()
        else:
            rng.choice(edits)(rng.randrange(3))
        for options in ({}, {"base_dir": "other"}):
            before = len(lowerings)
            got = outcome(["v.yaml", "w.json"], **options)
            hits += len(lowerings) == before
            refusals += isinstance(got, str)
            assert got == fresh(["v.yaml", "w.json"], **options)
        if is_broken:
            write_project()
    assert hits > 10
    assert 5 < refusals < 60


def test_typespec_imports_and_libraries(here, monkeypatch):
    main = """import "@typra/emitter"; import "./part"; import "lib";
    interface C { @vector(#{ input: part, expected: lib }) get(): int32; }"""
    put("in/main.tsp", main)
    put("in/part/main.tsp", "const part = 1;")
    put("node_modules/lib/package.json", '{"name": "lib", "tspMain": "a.tsp"}')
    put("node_modules/lib/a.tsp", "const lib = 1;")
    put("node_modules/lib/b.tsp", "const lib = 3;")

    def values():
        (case,) = cached.lowered(["in/main.tsp"]).library.cases
        return [int(each) for each in case.split(b"\t")[1:3]]

    assert values() == [1, 1]
    with monkeypatch.context() as patch:
        patch.setattr(compiler, "compile_files", None)
        assert values() == [1, 1]
        put("w.json", json.dumps({"contract": "D", "operations": {"op": {"vectors": [ONE]}}}))
        assert len(cached.lowered(["in/main.tsp", "w.json"]).library.cases) == 2
    put("in/part/main.tsp", "const part = 2;")
    assert values() == [1, 2]
    assert b"\t2\t" in cached.lowered(["in/main.tsp", "w.json"]).library.cases[1]
    put("node_modules/lib/package.json", '{"name": "lib", "tspMain": "b.tsp"}')
    assert values() == [3, 2]
    put("in/node_modules/lib/package.json", '{"name": "lib", "tspMain": "a.tsp"}')
    put("in/node_modules/lib/a.tsp", "const lib = 4;")
    assert values() == [4, 2]


def test_typespec_with_javascript_is_not_kept(here):
    put("own.mjs", "export const $decorators = {};")
    put("main.tsp", 'import "./own.mjs"; model A {}')
    cached.lowered(["main.tsp"])
    assert not (here / "kept").exists()


def test_an_edit_during_lowering_is_seen(here):
    def make():
        evidence.note_content("a", Path("a").read_bytes())
        text = Path("a").read_text()
        put("a", "new")
        return text, []

    put("a", "old")
    assert [keeping.kept([], make)[0] for _ in range(2)] == ["old", "new"]


def test_options_and_our_own_code_are_in_the_key(here, lowerings, monkeypatch):
    put("v.json", json.dumps({"contract": "D", "operations": {"op": {"vectors": [{"input": 1}]}}}))
    assert outcome(["v.json"], recording=True) == outcome(["v.json"], recording=True)
    assert len(lowerings) == 1
    assert isinstance(outcome(["v.json"]), str)
    monkeypatch.setattr(keeping, "_own_code", lambda: "another release")
    outcome(["v.json"], recording=True)
    assert len(lowerings) == 3


def test_a_cut_entry_or_a_cache_that_cannot_be_written_only_costs_time(here):
    write_project()
    whole = outcome(["v.yaml"])
    (entry,) = (here / "kept").iterdir()
    data = entry.read_bytes()
    for size in (0, 10, data.index(b"\n") + 1, len(data) - 5, len(data) - 1):
        entry.write_bytes(data[:size])
        assert outcome(["v.yaml"]) == whole
    command("check", "v.yaml", env={cache.VARIABLE: "note.txt"}).ok()


def test_the_cache_is_bounded(here, monkeypatch):
    monkeypatch.setattr(keeping, "MOST_ENTRIES", 3)
    for number in range(6):
        keeping.kept([number], lambda: (None, []))
    assert len(os.listdir(here / "kept")) == 3
    monkeypatch.setattr(keeping, "MOST_BYTES", 100)
    keeping.kept(["large"], lambda: (None, [b"x" * 200]))
    assert len(os.listdir(here / "kept")) == 1


def test_a_hit_imports_no_parser_and_an_edit_changes_the_verdict(here):
    vectors = "{contract: C, operations: {op: {vectors: [{input: 1, expected: %d}]}}}"
    put("v.yaml", vectors % 1)
    put("adapters.py", "VECTOR_ADAPTERS = {'C.op': {'invoke': lambda value, ctx: value}}")
    script = f"""import sys; sys.path.insert(0, {str(Path(cached.__file__).parents[2])!r})
from vector_conformance.__main__ import main
try: main()
finally: print(sorted({{"pydantic", "yaml", "orjson", "jinja2"}} & set(sys.modules)))"""
    words = [sys.executable, "-c", script, "run", "--language=python", "--adapter=adapters.py"]
    assert "pydantic" in call(*words, "v.yaml").ok().output
    assert call(*words, "v.yaml").ok().output.endswith("[]\n")
    run("python", "adapters.py", "v.yaml").ok()
    put("v.yaml", vectors % 2)
    assert run("python", "adapters.py", "v.yaml").status == 1
