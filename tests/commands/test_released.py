"""What users stored with each release opens whole."""

import json

import pytest

from support import TESTDATA
from support.command import command, run

pytestmark = pytest.mark.parametrize(
    "release", sorted((TESTDATA / "released").iterdir()), ids=lambda path: path.name
)


def load(path):
    return json.loads(path.read_text())


@pytest.mark.parametrize("name", ["vectors.yaml", "vectors.json"])
def test_vectors_and_adapter_give_the_stored_verdicts(release, name):
    stored = load(release / "results.json")["results"]
    done = run("python", "vector_adapters.py", name, cwd=release)
    assert done.verdicts() == {entry["id"]: entry["verdict"] for entry in stored}


@pytest.mark.parametrize("name", ["vectors.yaml", "vectors.json"])
def test_vectors_keep_every_key_and_digit(release, name):
    exported = json.loads(command("export", name, cwd=release).ok().output)
    assert exported["vectors"] == load(release / "vectors.json")["vectors"]


@pytest.mark.parametrize("name", ["results.json", "report.json"])
def test_results_and_reports_lose_nothing_and_serve_as_baselines(release, name, tmp_path):
    stored, out = load(release / "report.json"), tmp_path / "report.json"
    command("report", "--json", out, name, cwd=release).ok()
    assert {key: load(out)[key] for key in stored} == {**stored, "version": 2}

    today = tmp_path / "today.json"
    arguments = ["--language=python", "--adapter=vector_adapters.py", "--implementation=shop"]
    command("run", *arguments, "--results", today, "vectors.yaml", cwd=release)
    assert "Nothing changed." in command("report", "--baseline", release / name, today).ok().output
