"""Python projects that uv, Poetry and Pipenv manage."""

import os
import shlex
import sys

import pytest

from support import write
from support.command import call, judged, run, vector_file
from vector_conformance.languages.base import Declared, Host, Job
from vector_conformance.languages.python.language import LANGUAGE
from vector_conformance.toolchain import cache

TOOLS = "uv poetry poetry-plugin-export pipenv"
PROJECT = """[project]
name = "{}"
version = "1"
requires-python = ">=3.9"
dependencies = {}
[build-system]
requires = ["hatchling"]
build-backend = "hatchling.build"
"""
FILES = {
    "src/sdk/__init__.py": "import core, six\nANSWER = core.ONE",
    "libs/core/src/core/__init__.py": "ONE = 1",
    "libs/core/pyproject.toml": PROJECT.format("core", []),
    "tests/adapters.py": "import sdk\nVECTOR_ADAPTERS = {'C.op': lambda input, ctx: sdk.ANSWER}",
}
WORKSPACES = {
    "uv": '[tool.uv.workspace]\nmembers = ["libs/*"]\n[tool.uv.sources]\ncore.workspace = true',
    "poetry": '[tool.poetry.dependencies]\ncore = {path = "libs/core", develop = true}',
}


@pytest.fixture(autouse=True)
def tools(tmp_path, monkeypatch):
    def install(out):
        call(sys.executable, "-m", "venv", out).ok()
        call(out / "bin/pip", "install", *TOOLS.split()).ok()

    venv = cache.once(cache.place("test-python-managers", TOOLS), install)
    monkeypatch.setenv("PATH", f"{os.environ['PATH']}:{venv / 'bin'}")
    for name in ("POETRY_CACHE_DIR", "WORKON_HOME"):
        monkeypatch.setenv(name, str(tmp_path / "elsewhere"))
    monkeypatch.setenv("UV_NATIVE_TLS", "1")
    monkeypatch.setenv("PIPENV_VENV_IN_PROJECT", "0")
    monkeypatch.delenv("VIRTUAL_ENV", raising=False)


@pytest.fixture
def vectors(tmp_path):
    return vector_file(tmp_path, "C", op=[{"input": 1, "expected": 1}])


@pytest.mark.parametrize("tool", WORKSPACES)
def test_a_workspace_runs_in_its_environment_and_from_its_export(tmp_path, vectors, tool):
    manifest = PROJECT.format("sdk", ["six==1.17.0", "core"]) + WORKSPACES[tool]
    files = {**FILES, "pyproject.toml": manifest}
    project = write(tmp_path / "project", files)
    call(tool, "sync", cwd=project).ok()
    run("python", project / "tests/adapters.py", vectors).ok()

    call(tool, "export", "-o", "requirements.txt", cwd=project).ok()
    root, host = tmp_path / "runfiles", Host(LANGUAGE.locate(None), dict(os.environ))
    LANGUAGE.fetch_packages(host, project / "requirements.txt", root)
    assert sorted(path.name for path in root.glob("site-packages/*-info")) == [
        "six-1.17.0.dist-info"
    ]
    staged = write(root / "main", files)
    declared = Declared(root, staged, staged, [staged / name for name in files], True)
    job = Job(staged / "tests/adapters.py", root / "out", host, None, None, declared)
    judged("--harness", shlex.join(map(str, LANGUAGE.build(job).command)), vectors).ok()


def test_run_finds_the_environment_of_pipenv(tmp_path, vectors):
    adapter = "import tomli_w\nVECTOR_ADAPTERS = {'C.op': lambda input, ctx: 1}"
    project = write(tmp_path / "project", {"adapters.py": adapter, "Pipfile": ""})
    call("pipenv", "install", "tomli-w==1.2.0", cwd=project).ok()
    assert not (project / ".venv").is_dir()
    run("python", project / "adapters.py", vectors).ok()
    (project / ".venv").unlink(missing_ok=True)  # Only newer versions write this pointer.
    run("python", project / "adapters.py", vectors).ok()
