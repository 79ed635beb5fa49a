"""The first build's steps, without Bazel. tests/slow/test_first_build.py has the whole."""

import pytest

from bootstrap import toolchains
from support import CHECKOUT, write
from support.command import call
from vector_conformance import languages
from vector_conformance.actions import repositories


def test_the_bootstrap_starts_on_python_39():
    python = toolchains.named("python39").install() / "bin/python3"
    call(python, "-Bc", "import bootstrap.starter", cwd=CHECKOUT / "tools").ok()


@pytest.fixture
def programs(tmp_path, monkeypatch):
    """Returns the only folder on PATH, with a repository as the current folder."""
    monkeypatch.chdir(write(tmp_path / "repository", {"REPO.bazel": ""}))
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    return tmp_path / "bin"


@pytest.mark.parametrize("language", languages.NAMES)
@pytest.mark.parametrize("step", [repositories.locate, repositories.fetch_support])
def test_a_missing_tool_leaves_its_message_for_later(programs, tmp_path, language, step):
    step(language, tmp_path)
    assert "is not on PATH" in (tmp_path / "repository/missing.txt").read_text()


def test_a_shim_is_asked_in_the_workspace(programs, tmp_path):
    shim = "#!/bin/sh\nread version <.python-version\necho $version is not installed\nexit 1\n"
    (write(programs, {"python3": shim}) / "python3").chmod(0o755)
    repositories.locate("python", write(tmp_path / "workspace", {".python-version": "3.10\n"}))
    assert "3.10 is not installed" in (tmp_path / "repository/missing.txt").read_text()
