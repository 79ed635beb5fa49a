"""`emit`: what it writes, prunes and leaves alone. Each language tests its own suite."""

import re
import sys

import pytest

from support import offers, write
from support.command import call, command, vector_file

ECHO = "VECTOR_ADAPTERS = {'C.op': lambda i, c: i}\n"


@pytest.fixture
def emit(tmp_path):
    vector_file(tmp_path, "C", op=[{"input": 1, "expected": 1}])

    def emit(*options, language="python"):
        arguments = [f"--language={language}", "--out=suite", *options, "vectors.json"]
        return command("emit", *arguments, cwd=tmp_path)

    return emit


def pytest_in(folder, **env):
    return call(
        sys.executable, "-m", "pytest", "-p", "no:cacheprovider", "suite", cwd=folder, env=env
    )


def test_check_fails_on_stale_output_and_writes_nothing(emit, tmp_path):
    assert emit("--check").status == 1
    assert not (tmp_path / "suite").exists()
    emit().ok()
    emit("--check").ok()
    vector_file(tmp_path, "C", op=[{"input": 1, "expected": 2}])
    done = emit("--check")
    assert done.status == 1
    assert "suite/vector_judge/suite/cases.tsv" in done.output


def test_only_its_own_files_are_pruned(emit, tmp_path):
    write(tmp_path, {"suite/mine.py": "", "suite/vector_judge/notes.txt": ""})
    emit().ok()
    emit(language="typescript").ok()
    assert not (tmp_path / "suite/test_vector_conformance.py").exists()
    assert (tmp_path / "suite/mine.py").exists()
    assert (tmp_path / "suite/vector_judge/notes.txt").exists()


def test_a_file_that_it_did_not_write_is_not_replaced(emit, tmp_path):
    write(tmp_path, {"suite/vector_harness.py": "mine"})
    done = emit()
    assert done.status == 2
    assert "suite/vector_harness.py: emit did not write this file" in done.output
    assert [path.read_text() for path in (tmp_path / "suite").iterdir()] == ["mine"]


def test_a_suite_fails_beside_a_newer_source(emit, tmp_path):
    write(tmp_path, {"suite/vector_adapters.py": ECHO})
    emit().ok()
    assert "2 passed" in pytest_in(tmp_path).ok().output
    vector_file(tmp_path, "C", op=[{"input": 1, "expected": 2}])
    done = pytest_in(tmp_path)
    assert "2 failed" in done.output
    assert "../vectors.json has changed. Run `vector-conformance emit` again." in done.output


def test_registry_errors_and_late_answers_fail_under_a_framework(emit, tmp_path):
    source = "import time\nVECTOR_ADAPTERS = {'C.op': lambda i, c: time.sleep(0.2) or i}\n"
    write(tmp_path, {"suite/vector_adapters.py": source + "VECTOR_WAIVERS = {'C.*': 'all'}"})
    emit("--vector-timeout=0.05").ok()
    done = pytest_in(tmp_path)
    assert "2 failed" in done.output
    assert 'The waiver "C.*" is a wildcard' in done.output
    assert "timed out: no answer in 0.05 s" in done.output


@pytest.mark.parametrize(
    "source", ["os._exit(0)", "VECTOR_ADAPTERS = {'C.op': lambda i, c: os._exit(0)}"]
)
def test_an_exit_below_pythons_hooks_is_not_green(emit, tmp_path, source):
    write(tmp_path, {"suite/vector_adapters.py": f"import os\n{source}\n"})
    emit().ok()
    assert pytest_in(tmp_path).status == 1


def test_only_the_selected_tests_run(emit, tmp_path):
    source = "VECTOR_ADAPTERS = {'op': lambda i, c: print('ran', c['vector']['name']) or i}"
    vector_file(write(tmp_path, {"suite/vector_adapters.py": source}), "C", op=offers.VECTORS)
    emit().ok()
    done = pytest_in(tmp_path, PYTEST_ADDOPTS="-k keep -rP").ok()
    sections = re.findall(r"test_vector\[C.op:(\w+)\] _+\n-.*-\nran (\w+)\n", done.output)
    assert sections == [(name, name) for name in offers.KEPT]
    assert "drop" not in done.output


def test_the_time_between_tests_is_no_vectors(emit, tmp_path):
    pause = "import time\ndef pytest_runtest_setup(item): time.sleep(1.1 * ('#3' in item.name))"
    write(tmp_path, {"suite/vector_adapters.py": ECHO, "suite/conftest.py": pause})
    vector_file(tmp_path, "C", op=[{"input": 1, "expected": 1}] * 3)
    emit("--vector-timeout=1").ok()
    assert "4 passed" in pytest_in(tmp_path).ok().output


def test_a_child_of_the_adapter_can_exit_with_status_0(emit, tmp_path):
    forks = "lambda i, c: i + os.waitpid(os.fork() or os._exit(0), 0)[1]"
    write(tmp_path, {"suite/vector_adapters.py": f"import os\nVECTOR_ADAPTERS = {{'op': {forks}}}"})
    emit().ok()
    assert "2 passed" in pytest_in(tmp_path).ok().output


def test_config_emits_each_of_typras_targets(emit, tmp_path):
    config = """
options:
  "@typra/emitter":
    emit-targets:
      - {type: Python, test-dir: py/tests, vector-adapter-path: runtime.adapters}
      - {type: TypeScript, test-dir: ts/tests, vector-adapter-path: ../../runtime/adapters}
      - {type: Markdown, output-dir: docs}
"""
    write(tmp_path, {"schema/tspconfig.yaml": config})
    arguments = ["emit", "--config=schema/tspconfig.yaml", "vectors.json"]
    command(*arguments, cwd=tmp_path).ok()
    command(*arguments, "--check", cwd=tmp_path).ok()
    for path, adapter in (
        ("py/tests/test_vector_conformance.py", "runtime.adapters"),
        ("ts/tests/vector-conformance.test.ts", "../../runtime/adapters"),
    ):
        assert adapter in (tmp_path / "schema" / path).read_text()

    write(tmp_path, {"schema/tspconfig.yaml": config.replace("Python", "Pyton")})
    assert 'tspconfig.yaml:5:9: `type` must name a language. Did you mean "python"?' in (
        command(*arguments, cwd=tmp_path).output
    )


def test_other_vectors_need_no_expectation_yet_as_under_run(emit, tmp_path):
    others = "contract: C\noperations: {op: {vectors: [{name: later, input: 2}]}}"
    waived = ECHO + "VECTOR_WAIVERS = {'C.op:later': 'Not yet'}"
    write(tmp_path, {"others.yaml": others, "suite/vector_adapters.py": waived})
    emit("--other-vectors=others.yaml").ok()
    assert "2 passed" in pytest_in(tmp_path).ok().output
