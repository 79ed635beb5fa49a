"""An emitted suite fails beside sources that it no longer stands for, and only there."""

import shutil
import sys

import pytest

from support import write
from support.command import call, command, vector_file

ECHO = "VECTOR_ADAPTERS = {'op': lambda i, c: i}\n"
SAME = [{"input": 1, "expected": 1}]


def emit(project, *sources, out="sdk/tests", adapter=ECHO):
    write(project, {f"{out}/vector_adapters.py": adapter})
    command("emit", "--language=python", f"--out={out}", *sources, cwd=project).ok()
    return project / out


def pytest_in(suite):
    return call(sys.executable, "-B", "-m", "pytest", "-p", "no:cacheprovider", cwd=suite)


@pytest.mark.parametrize("folder", [".", "sdk", "sdk/tests", "sdk/tests/data", "spec"])
def test_a_source_that_is_gone_from_its_folder_fails_the_suite(tmp_path, folder):
    (tmp_path / folder).mkdir(parents=True, exist_ok=True)
    source = vector_file(tmp_path / folder, "C", op=SAME)
    suite = emit(tmp_path, source)
    source.unlink()
    done = pytest_in(suite)
    assert "2 failed" in done.output
    assert "vectors.json was renamed or deleted" in done.output


@pytest.mark.parametrize(
    ("folder", "copy"), [("spec", "sdk/tests"), (".", "app/tests"), (".", "bazel-out/sdk/tests")]
)
def test_a_suite_travels_without_its_sources(tmp_path, folder, copy):
    project = tmp_path / "project"
    (project / folder).mkdir(parents=True)
    suite = emit(project, vector_file(project / folder, "C", op=SAME))
    assert "2 passed" in pytest_in(shutil.copytree(suite, tmp_path / copy)).ok().output


def test_a_typespec_file_that_an_import_imports_counts(tmp_path):
    main = """import "@typra/emitter";
import "./lib";
interface C { @vector(#{ input: #{ n: 1 }, expected: Limit }) f(n: int32): int32; }
"""
    files = {"lib/main.tsp": 'import "./limits.tsp";', "lib/limits.tsp": "const Limit = 5;"}
    write(tmp_path, {"api.tsp": main, **files})
    suite = emit(tmp_path, "api.tsp", adapter="VECTOR_ADAPTERS = {'f': lambda i, c: 5}")
    pytest_in(suite).ok()
    write(tmp_path, {"lib/limits.tsp": "const Limit = 6;"})
    assert "../../lib/limits.tsp has changed" in pytest_in(suite).output


def test_a_proto_file_that_a_service_imports_counts(tmp_path):
    service = 'syntax = "proto3"; import "api/m.proto"; service C { rpc op(M) returns (M); }'
    message = 'syntax = "proto3"; message M { int32 n = 1; }'
    write(tmp_path, {"api/s.proto": service, "api/m.proto": message})
    call("protoc", "--include_imports", "-oapi/s.binpb", "api/s.proto", cwd=tmp_path).ok()
    vector_file(tmp_path, "C", op=[{"input": {"n": 1}, "expected": {"n": 1}}])
    suite = emit(tmp_path, "vectors.json", "api/s.binpb")
    pytest_in(suite).ok()
    write(tmp_path, {"api/m.proto": message.replace("int32", "int64")})
    assert "../../api/m.proto has changed" in pytest_in(suite).output
