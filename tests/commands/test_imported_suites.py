"""The commands, on vectors that are imported."""

import json
import subprocess
import sys

import pytest

from support import write
from support.command import call, command, run
from support.importing import mapping
from support.processes import wait_until

DATA = ["1", "{{ 7 * 7 }}", {"$env": "HOME"}, {"$file": "own.txt"}, {"$json": 1}, 2**53 + 1]
ADAPTER = "VECTOR_ADAPTERS = {'C.op': lambda input, ctx: input}\n"


@pytest.fixture
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rows = json.dumps(DATA).replace("[", "[\n")
    write(tmp_path, {"v.yaml": mapping(), "up/a.json": rows, "own.txt": "ours", "a.py": ADAPTER})
    return tmp_path


def test_data_arrives_unchanged_also_beside_a_reference(project):
    own = ["{{ omit }}", {"$file": "own.txt"}, {"$env": "OWN"}, "{{ case }}"]
    beside = mapping({"input": own, "expected": ["ours", "set", "{{ case }}"]})
    (project / "v.yaml").write_text(mapping() + beside.partition("imports:\n")[2])
    done = run("python", "a.py", "v.yaml", env={"OWN": "set"}).ok()
    assert list(done.verdicts().values()) == ["pass"] * 2 * len(DATA)


def test_a_failure_points_at_the_row_and_record_leaves_every_file(project):
    (project / "v.yaml").write_text(mapping({"input": "{{ case }}", "expected": "1"}))
    before = {path: path.read_bytes() for path in (project / "v.yaml", project / "up/a.json")}
    assert "up/a.json:2" in run("python", "a.py", "v.yaml").output
    done = command("record", "--update", "--language=python", "--adapter=a.py", "v.yaml")
    assert done.status == 1
    assert "it is imported from up/a.json:2" in done.output
    assert before == {path: path.read_bytes() for path in before}


def test_export_keeps_ids_and_turns_no_data_into_a_reference(project):
    refused = command("export", "v.yaml")
    assert refused.status == 2
    assert 'up/a.json:2: a snapshot would turn the imported data {"$env":"HOME"}' in refused.output
    (project / "v.yaml").write_text(mapping(when="{{ case is not mapping }}"))
    assert "`when` left out 3 imported rows" in command("check", "v.yaml").ok().output
    (project / "v.json").write_text(command("export", "v.yaml").ok().output)
    exported = run("python", "a.py", "v.json").ok().verdicts()
    assert exported == run("python", "a.py", "v.yaml").verdicts()


def test_an_emitted_suite_notices_a_file_that_is_new_or_changed(project):
    (project / "a.py").rename(project / "vector_adapters.py")
    options = ["--language=python", "--adapter-path=vector_adapters", "--out=suite"]
    command("emit", *options, "v.yaml").ok()
    tests = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", "suite"]
    call(*tests).ok()
    write(project, {"up/a.json": "[1]", "up/b.json": "[2]"})
    done = call(*tests)
    assert "../up/a.json has changed" in done.output
    assert "../up/b.json is new, and ../v.yaml imports it" in done.output


def test_watch_notices_a_file_in_a_new_folder_outside_the_project(tmp_path):
    files = {"v.yaml": mapping(files="../up/*/*.json"), "a.py": ADAPTER, "../up/a/a.json": "[1]"}
    folder = write(tmp_path / "app", files)
    log, arguments = tmp_path / "log", ["--watch", "--language=python", "--adapter=a.py", "v.yaml"]
    with (
        log.open("w") as output,
        subprocess.Popen(
            ["vector-conformance", "run", *arguments], cwd=folder, stdout=output
        ) as watch,
    ):
        try:
            wait_until(lambda: "Watching" in log.read_text(), "the first run")
            write(tmp_path, {"up/b/b.json": "[2]"})
            wait_until(lambda: "2 passed" in log.read_text(), "a run with the new file")
        finally:
            watch.terminate()


def test_init_gives_bazel_the_glob_and_the_other_files(project):
    (project / "v.yaml").write_text(mapping({"input": "{{ read_text('own.txt') }}", "expected": 1}))
    command("init", "--language=python", "v.yaml").ok()
    assert 'data = ["own.txt"] + glob(["up/*"]),' in (project / "BUILD.bazel").read_text()
