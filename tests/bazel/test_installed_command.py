"""The command, installed in a clean environment from a wheel and from a git URL."""

import sys
from pathlib import Path

import pytest

from bootstrap import wheels
from support import CHECKOUT, write
from support.checkouts import commit_checkout
from support.command import call
from support.suites import ECHO, RIGHT, vectors_json
from vector_conformance.toolchain import cache

LOCKS = [wheels.LOCKS / "generator.txt", wheels.LOCKS / "packaging.txt"]


def offline():
    """Returns the variables with which pip takes only our pinned wheels."""

    def download(folder):
        for lock in LOCKS:
            wheels.pip(Path(sys.executable), "download", lock, "--dest", folder)

    folder = cache.once(cache.place("test-wheels", sys.version, *LOCKS), download)
    return {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": str(folder), "PIP_NO_CACHE_DIR": "1"}


def environment(folder, *requirements):
    call(sys.executable, "-Im", "venv", "--without-pip", folder).ok()
    pip = [wheels.installers(), "-Im", "pip", "--python", folder / "bin/python"]
    call(*pip, "install", "--no-compile", *requirements, env=offline()).ok()
    return folder


def wheel(repository, tmp_path):
    """`build` makes the wheel from the sdist, so a file that either lacks is missed."""
    builder = environment(tmp_path / "builder", "build", "hatchling")
    call(builder / "bin/python", "-Im", "build", "--no-isolation", repository).ok()
    (built,) = repository.glob("dist/*.whl")
    return built


def git_url(repository, _):
    return f"git+{repository.as_uri()}"


def files_in(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder) for path in files if "__pycache__" not in path.parts}


@pytest.mark.parametrize("source", [wheel, git_url])
def test_the_installed_command_runs_and_emits(source, tmp_path):
    repository = tmp_path / "repository"
    commit_checkout(repository)
    venv = environment(tmp_path / "venv", source(repository, tmp_path))
    (templates,) = venv.glob("lib/*/site-packages/vector_conformance/templates")
    assert not templates.is_symlink()
    assert files_in(templates) == files_in(CHECKOUT / "templates")

    vectors = vectors_json(op=[RIGHT, {**RIGHT, "name": "wrong", "expected": 2}])
    project = write(tmp_path / "project", {"v.json": vectors, "suite/vector_adapters.py": ECHO})
    command = [venv / "bin/vector-conformance"]
    adapter = "--adapter=suite/vector_adapters.py"
    done = call(*command, "run", "--language=python", adapter, "v.json", cwd=project)
    assert done.status == 1
    assert "1 passed, 1 failed" in done.output

    call(*command, "emit", "--language=python", "--out=suite", "v.json", cwd=project).ok()
    printed = call(sys.executable, "-m", "pytest", "--verbose", cwd=project).output
    assert "[C.op:one] PASSED" in printed
    assert "[C.op:wrong] FAILED" in printed
