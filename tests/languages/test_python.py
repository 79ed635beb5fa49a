"""What is particular to Python."""

import re
import sys

import pytest

from bootstrap import toolchains
from support import probes, write
from support.command import call, command, run, vector_file


def adapter(folder, text, name="vector_adapters.py"):
    return write(folder, {name: text}) / name


def pytest_results(folder):
    report = folder / "report.xml"
    arguments = ["-p", "no:cacheprovider", f"--junitxml={report}", "suite"]
    done = call(sys.executable, "-m", "pytest", *arguments, cwd=folder, env=probes.ENV)

    def id_of(name):
        escaped = re.fullmatch(r"test_vector\[(.*)\]", name)
        return escaped[1].encode().decode("unicode_escape") if escaped else name

    return done, probes.junit_results(report, id_of)


def test_each_vector_gets_its_wanted_verdict_under_pytest(tmp_path):
    adapter(tmp_path / "suite", probes.probe("python").read_text())
    command("emit", "--language=python", "--out=suite", probes.VALUES, cwd=tmp_path).ok()
    done, results = pytest_results(tmp_path)
    assert done.status == 1
    assert results["registry"]["verdict"] == "pass"
    probes.assert_wanted(results, probes.VALUES, "python")
    emitted = ["suite/test_vector_conformance.py", "suite/vector_harness.py"]
    call("ruff", "format", "--check", "--line-length=100", *emitted, cwd=tmp_path).ok()


def test_the_harness_and_an_emitted_judge_run_on_python_3_9(tmp_path, monkeypatch):
    old = toolchains.named("python39").install() / "bin/python3"
    main = adapter(tmp_path / "suite", probes.probe("python").read_text())
    command("emit", "--language=python", "--out=suite", probes.VALUES, cwd=tmp_path).ok()
    monkeypatch.setenv("VECTOR_CONFORMANCE_PYTHON", str(old))
    probes.assert_wanted(pytest_results(tmp_path)[1], probes.VALUES, "python")
    call(old, "-m", "venv", "--without-pip", tmp_path / ".venv").ok()
    done = run("python", main, probes.VALUES, env=probes.ENV)
    probes.assert_wanted(done.results, probes.VALUES, "python")


def test_a_missing_module_is_a_collection_error(tmp_path):
    vectors = vector_file(tmp_path, "C", op=[{"input": 1, "expected": 1}])
    arguments = ["--language=python", "--adapter-path=sdk.absent", "--out=suite", vectors]
    command("emit", *arguments, cwd=tmp_path).ok()
    done, _ = pytest_results(tmp_path)
    assert done.status == 2
    assert "No module named 'sdk'" in done.output


def test_an_adapter_can_be_a_dict_a_callable_or_an_object(tmp_path):
    main = adapter(
        tmp_path,
        "class Doubler:\n"
        "    def invoke(self, input, ctx): return input\n"
        "    def normalize(self, result, ctx): return result * 2\n"
        "VECTOR_ADAPTERS = {\n"
        "    'C.a': {'invoke': lambda i, c: i * 2}, 'b': lambda i, c: i * 2, 'C.c': Doubler()}\n",
    )
    each = [{"input": 2, "expected": 4}]
    done = run("python", main, vector_file(tmp_path, "C", a=each, b=each, c=each)).ok()
    assert list(done.verdicts().values()) == ["pass"] * 3


def test_what_json_would_lose_fails_and_says_where(tmp_path):
    main = adapter(
        tmp_path,
        "import dataclasses\n"
        "@dataclasses.dataclass\n"
        "class Point:\n"
        "    x: object\n"
        "cycle = []; cycle.append(cycle)\n"
        "VECTOR_ADAPTERS = {'C.op': lambda text, ctx: eval(text)}\n",
    )
    lossy = {
        "{'a': [{1}]}": "type set at /a/0",
        "[Point(float('nan'))]": "nan at /0/x",
        "{'f': len}": "at /f",
        "cycle": "a cycle at /0",
        "{(1, 2): 3}": "a key of type tuple",
        "{1: 1, '1': 2}": 'the key "1" is repeated',
        "b'x'": "type bytes at the top level",
        "'\\ud800'": "lone surrogate",
    }
    vectors = [{"name": t, "input": t, "expected": None, "match": {"": "any"}} for t in lossy]
    vectors.append(
        {"name": "fine", "input": "(Point(1), {1: 2})", "expected": [{"x": 1}, {"1": 2}]}
    )
    done = run("python", main, vector_file(tmp_path, "C", op=vectors))
    assert done.verdicts().pop("C.op:fine") == "pass"
    for text, cause in lossy.items():
        assert cause in done.reason(f"C.op:{text}")


def test_bugs_and_skips_are_never_the_expected_error(tmp_path):
    main = adapter(
        tmp_path,
        "import unittest, asyncio\n"
        "def invoke(text, ctx):\n"
        "    error = eval(text)('boom')\n"
        "    error.typra_vector = ctx['vector'].get('payload')\n"
        "    raise error\n"
        "VECTOR_ADAPTERS = {'C.op': invoke}\n",
    )
    bugs = ["TypeError", "NameError", "AttributeError", "ModuleNotFoundError", "SystemExit"]
    bugs += ["NotImplementedError", "unittest.SkipTest", "asyncio.CancelledError"]
    anything = {"expectedError": None, "match": {"": "any"}}
    vectors = [{"name": name, "input": name, **anything} for name in (*bugs, "ValueError")]
    vectors.append({"name": "payload", "input": "TypeError", "payload": 0, "expectedError": 0})
    done = run("python", main, vector_file(tmp_path, "C", op=vectors))
    assert list(done.verdicts().values()) == ["fail"] * len(bugs) + ["pass", "pass"]


def test_run_imports_the_adapter_as_a_part_of_its_project(tmp_path):
    files = {
        "pyproject.toml": "",
        "src/sdk/__init__.py": "VALUE = 1",
        "tests/model/__init__.py": "",
        "tests/model/helper.py": "VALUE = 2",
        "tests/model/adapters.py": "import sdk, in_venv\nfrom . import helper\n"
        "VECTOR_ADAPTERS = {'C.op': lambda i, c: [sdk.VALUE, helper.VALUE, in_venv.VALUE]}",
    }
    project = write(tmp_path / "project", files)
    call(sys.executable, "-m", "venv", "--without-pip", project / ".venv").ok()
    write(next(project.glob(".venv/lib/*/site-packages")), {"in_venv.py": "VALUE = 3"})
    vectors = vector_file(tmp_path, "C", op=[{"input": 0, "expected": [1, 2, 3]}])
    run("python", project / "tests/model/adapters.py", vectors, cwd=tmp_path).ok()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("x = 1", "has no VECTOR_ADAPTERS"),
        ("import absent", "No module named 'absent'"),
        ("def (", "SyntaxError"),
        ("raise SystemExit(0)", "exited with status 0"),
        ("VECTOR_ADAPTERS = {'C.op': {'invok': len}}", "No adapter and no waiver for C.op"),
    ],
)
def test_a_module_with_no_usable_registry_fails(tmp_path, text, cause):
    vectors = vector_file(tmp_path, "C", op=[{"input": 1, "expected": 1}])
    done = run("python", adapter(tmp_path, text), vectors)
    assert (done.status, done.verdicts()) == (1, {"C.op:#1": "fail"})
    assert cause in done.problems[0]
