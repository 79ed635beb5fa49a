"""`init` writes something that runs, fails, and overwrites nothing."""

import re

import pytest

from support import write
from support.command import call, command, judged, vector_file
from vector_conformance.languages import NAMES


@pytest.mark.parametrize("language", NAMES)
def test_the_skeleton_compiles_and_fails_every_operation(language, tmp_path):
    text = 'C:\\users */ """ \n\u202e' + "é" * 40
    vectors = {
        "class": [{"input": text, "expectedError": {}, "match": {"": "any"}, "requires": ["a:b"]}],
        "Class": [{"input": {"x": 1}, "expected": None}],
    }
    path = vector_file(tmp_path, "Sdk.Thing", **vectors)
    done = command("init", f"--language={language}", path, cwd=tmp_path).ok()
    main = tmp_path / re.search(r"write it in (\S+)\. Then", done.output)[1]
    assert 'input: {"x": 1}' in main.read_text()
    ran = judged(cwd=tmp_path)
    assert (ran.problems, list(ran.verdicts().values())) == ([], ["fail", "fail"])
    for id_ in ran.results:
        assert re.search("(?i)not ?(yet )?implemented|crashed", ran.reason(id_))
    call("buildifier", "-mode=check", tmp_path / "BUILD.bazel").ok()


def test_nothing_is_overwritten(tmp_path):
    write(tmp_path, {"BUILD": "# mine"})
    done = command("init", "--language=python", cwd=tmp_path).ok()
    assert "For Bazel, add to BUILD:" in done.output
    write(tmp_path, {"vector_adapters.py": "# mine"})
    assert command("init", "--language=python", cwd=tmp_path).status == 2
    assert {(tmp_path / name).read_text() for name in ("BUILD", "vector_adapters.py")} == {"# mine"}
    assert not (tmp_path / "BUILD.bazel").exists()


def test_fixtures_start_at_the_projects_base_dir(tmp_path):
    project = 'vectors = ["vectors.json"]\nbase_dir = "data"\n'
    write(tmp_path, {"vector-conformance.toml": project, "data/f.txt": "text"})
    vector_file(tmp_path, "C", op=[{"input": {"$file": "f.txt"}, "expected": 1}])
    command("init", "--language=python", cwd=tmp_path).ok()
    assert "NotImplementedError" in judged(cwd=tmp_path).reason("C.op:#1")


def test_its_targets_declare_what_the_vectors_need(workspace):
    folder = write(workspace.root / "started", {"data/f.txt": "text"})
    vector = {"input": [{"$file": "data/f.txt"}, {"$env": "X"}], "expected": 1, "requires": ["a:b"]}
    vector_file(folder, "C", op=[vector])
    command("init", "--language=python", "--out=py", "vectors.json", cwd=folder).ok()
    done = workspace.test("//started:python_test")
    assert "NotImplementedError" in done.reason("C.op:#1")
