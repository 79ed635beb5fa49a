"""The emitted Go suite, under the real `go test`."""

import json
import re
from collections import defaultdict

import pytest

from support import TESTDATA, offers, probes, write
from support.command import call, command, vector_file
from support.docs import example_files

GO_MOD = "module example.com/sdk\n\ngo 1.21\n"
ECHO = """package adapters

import "os"

var VectorAdapters = map[string]Adapter{"C.op": {Invoke: func(input any, _ Context) (any, error) {
    if input == "exit" {
        os.Exit(0)
    }
    return input, nil
}}}
"""


def emit(folder, *arguments):
    return command("emit", "--language=go", "--out=suite", *arguments, cwd=folder)


def go_test(folder, *arguments, env=None):
    """Returns the results by subtest name, in which go test has `_` for a space."""
    done = call("go", "test", "-json", "-ldflags=-s -w", *arguments, "./suite", cwd=folder, env=env)
    output = defaultdict(str)
    for event in (json.loads(line) for line in done.output.splitlines() if line.startswith("{")):
        name = event.get("Test", "").partition("/")[2]
        output[name] += event.get("Output", "")
        if name and event["Action"] in ("pass", "fail", "skip"):
            done.results[name] = probes.framework_result(event["Action"], output[name])
    return done


def test_each_vector_gets_its_wanted_verdict(tmp_path):
    write(tmp_path, {"go.mod": GO_MOD, "vectoradapters/a.go": probes.probe("go").read_text()})
    emit(tmp_path, probes.VALUES).ok()
    done = go_test(tmp_path, env=probes.ENV)
    assert (done.status, done.verdicts()["registry"]) == (1, "pass")
    wanted = probes.wanted(probes.VALUES, "go")
    results = {id_: done.results[id_.replace(" ", "_")] for id_ in wanted}
    probes.assert_wanted(results, probes.VALUES, "go")
    assert call("gofmt", "-d", ".", cwd=tmp_path).ok().output == ""
    call("go", "vet", "./...", cwd=tmp_path).ok()

    one = go_test(tmp_path, "-count=2", "-run", "/^Probe.resolve:on-request$").ok()
    assert one.verdicts() == {"Probe.resolve:on-request": "pass"}


def test_a_panic_after_the_last_vector_fails_go_test(tmp_path):
    adapter = (TESTDATA / "failures/go/adapters.go").read_text()
    write(tmp_path, {"go.mod": GO_MOD, "vectoradapters/a.go": adapter})
    vectors = vector_file(tmp_path, "C", act=[{"input": "late-thread", "expected": "ok"}])
    emit(tmp_path, vectors).ok()
    done = go_test(tmp_path)
    assert done.status == 1
    assert "panic: left behind" in done.output


@pytest.fixture
def project(tmp_path):
    """A module whose vectors and fixture lie outside it, where go test tracks nothing."""
    vectors = [
        {"name": "file", "input": {"$file": "fixture.txt"}, "expected": "a"},
        {"name": "env", "input": {"$env": "GO_SUITE_VALUE"}, "expected": ""},
    ]
    vector_file(write(tmp_path, {"fixture.txt": "a"}), "C", op=vectors)
    files = {"go.mod": GO_MOD, "internal/echo/a.go": ECHO, "suite/model.go": "package model\n"}
    module = write(tmp_path / "module", files)
    emit(module, "--adapter-path=example.com/sdk/internal/echo", "../vectors.json").ok()
    return module


def test_no_change_is_hidden_by_the_test_cache(project):
    assert set(go_test(project).ok().verdicts().values()) == {"pass"}
    assert go_test(project, env={"GO_SUITE_VALUE": "x"}).verdicts()["C.op:env"] == "fail"
    write(project.parent, {"fixture.txt": "b"})
    assert go_test(project).verdicts()["C.op:file"] == "fail"
    vector_file(write(project.parent, {"fixture.txt": "a"}), "C", op=[{"input": 1, "expected": 1}])
    assert "vectors.json has changed" in go_test(project).reason("registry")


def test_an_offer_of_a_test_that_is_left_out_is_declined(project):
    vector_file(project.parent, "C", op=offers.VECTORS)
    emit(project, "--adapter-path=example.com/sdk/internal/echo", "../vectors.json").ok()
    offers.assert_only_the_kept_passed(go_test(project, "-run=/keep").ok().results, "C.op")


def test_an_exit_or_a_lost_judge_is_never_green(project):
    script = '#!/bin/sh\nread -r hello\nprintf "%s\\n" "$hello" | python3 "$@"\n'
    dying = write(project, {"dying": script}) / "dying"
    dying.chmod(0o755)
    for env, cause in [
        ({"GO_SUITE_VALUE": "exit"}, "unexpected call to os.Exit(0)"),
        ({"VECTOR_CONFORMANCE_PYTHON": "absent-python"}, "The suite cannot start"),
        ({"VECTOR_CONFORMANCE_PYTHON": "true"}, "The judge did not list the tests"),
        ({"VECTOR_CONFORMANCE_PYTHON": "echo"}, "no message of the judge's"),
        ({"VECTOR_CONFORMANCE_PYTHON": str(dying)}, "The judge gave no verdict"),
    ]:
        done = go_test(project, env=env)
        assert done.status == 1
        assert cause in done.output


def test_a_table_added_after_emit_is_not_ignored(project):
    write(project, {"internal/echo/b.go": "package adapters\n\nvar VectorDoubles map[string]any\n"})
    done = go_test(project)
    assert done.status == 1
    assert "b.go now declares VectorDoubles" in done.output


def test_a_missing_adapter_is_a_compile_error(tmp_path):
    write(tmp_path, {"go.mod": GO_MOD, **example_files("docs/vectors.md")})
    emit(tmp_path, "greeter.yaml").ok()
    done = go_test(tmp_path)
    assert (done.status, done.results) == (1, {})
    assert "undefined: vectoradapters.Adapters" in done.output


@pytest.mark.parametrize(
    ("files", "arguments", "import_path", "folder"),
    [
        ({"go.mod": GO_MOD}, [], "example.com/sdk/vectoradapters", "vectoradapters"),
        ({"suite/go.mod": GO_MOD}, [], "example.com/sdk/vectoradapters", "suite/vectoradapters"),
        ({"go.mod": GO_MOD, "vectoradapters/go.mod": "module own"}, [], "own", "vectoradapters"),
        (
            {"go.mod": f"{GO_MOD}replace own => ./x\n", "x/go.mod": "module own"},
            ["--adapter-path=own/y"],
            "own/y",
            "x/y",
        ),
        (
            {"suite/go.mod": GO_MOD, "go.work": "use (\n./suite\n./x\n)", "x/go.mod": "module own"},
            ["--adapter-path=own"],
            "own",
            "x",
        ),
    ],
)
def test_the_support_types_go_to_the_adapters_folder(
    tmp_path, files, arguments, import_path, folder
):
    emit(write(tmp_path, files), *arguments, probes.VALUES).ok()
    assert list(tmp_path.rglob("vector_support.go")) == [tmp_path / folder / "vector_support.go"]
    harness = (tmp_path / "suite/vector_harness_test.go").read_text()
    assert re.findall(r'\tvectoradapters "(.*)"', harness) == [import_path]


@pytest.mark.parametrize(
    ("argument", "cause"),
    [
        ("--adapter-path=example.org/other", "is in none of the modules here"),
        ("--adapter-path=example.com/sdk/../x", "is not a Go import path"),
        ("--package=a b", "is not the name of a Go package"),
    ],
)
def test_names_that_cannot_work_are_refused(tmp_path, argument, cause):
    done = emit(write(tmp_path, {"go.mod": GO_MOD}), argument, probes.VALUES)
    assert done.status == 2
    assert cause in done.output


def test_vector_emit_gives_the_same_suite_once_it_can_read_the_adapter(workspace):
    build = (
        'vector_library(name="vectors", srcs=["greeter.yaml"])\n'
        'vector_emit(name="suite", language="go", vectors=[":vectors"],'
        ' adapter_srcs=["go.mod", "vectoradapters/adapters.go"])\n'
    )
    files = {**example_files("docs/vectors.md"), **example_files("docs/languages/go.md")}
    folder = workspace.package("go_emit", build, {"go.mod": GO_MOD, **files})
    workspace.bazel("build", "//go_emit:suite").ok()
    emit(folder, "greeter.yaml").ok()
    assert go_test(folder).ok().verdicts()["Greeter.wave:#1"] == "waived"
    for name in ("suite/vector_conformance_test.go", "suite/vector_harness_test.go"):
        built = workspace.root / "bazel-bin/go_emit" / name
        assert built.read_text() == (folder / name).read_text()
