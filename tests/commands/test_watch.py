"""`run --watch` sees every edit that a run may read, and none of a run's own writing."""

import contextlib
import subprocess
import time

import pytest

from support import write
from support.command import vector_file
from support.processes import wait_until
from vector_conformance.features.watch.scope import scope_of

ECHO = "VECTOR_ADAPTERS = {'op': lambda i, c: i}\n"


@contextlib.contextmanager
def watching(folder):
    """Yields a function that waits for the end of a run with some words, and counts the runs."""
    log = folder / "output.txt"
    arguments = ["run", "--watch", "--language=python", "--adapter=a.py", "vectors.json"]
    with log.open("w") as output:
        process = subprocess.Popen(
            ["vector-conformance", *arguments], cwd=folder, stdout=output, stderr=output
        )

    def after(words):
        wait_until(lambda: "Watching" in log.read_text().partition(words)[2], words)
        return log.read_text().partition(words)[0].count("Watching") + 1

    with process:
        try:
            yield after
        finally:
            process.terminate()


@pytest.mark.parametrize(
    ("files", "watched", "ignored"),
    [
        ({"app/obj/a.py": "", "app/venv/a.py": "", "app/e/pyvenv.cfg": ""}, "app/obj", "app/e"),
        (
            {"app/pom.xml": "", "app/target/a": "", "app/src/target/a": ""},
            "app/src/target",
            "app/target",
        ),
        (
            {"app/Cargo.toml": 'a = { path = "../my sdk" }', "my sdk/src/a.rs": ""},
            "my sdk/src",
            "x",
        ),
        (
            {
                "app/A.csproj": r'<R Include="..\lib\L.csproj"/>',
                "lib/L.csproj": "",
                "lib/obj/a": "",
            },
            "lib",
            "lib/obj",
        ),
        (
            {"app/go.mod": "replace b => ../b", "b/go.mod": "replace c => ../c", "c/go.mod": ""},
            "c",
            "x",
        ),
        ({"go.work": "use ./sdk", "app/go.mod": "", "sdk/go.mod": ""}, "sdk", "app/node_modules"),
        (
            {"app/main": 'import { a } from "../sdk/src/index";', "sdk/src/index.ts": ""},
            "sdk/src",
            "x",
        ),
        ({".git/HEAD": "", "sdk/a.py": ""}, "sdk", ".git"),
    ],
)
def test_the_folders_that_are_watched(tmp_path, monkeypatch, files, watched, ignored):
    root = write(tmp_path / "node_modules/venv", {"app/main": "", f"{ignored}/a": "", **files})
    monkeypatch.chdir(root / "app")
    folders = scope_of([root / "app/main"], root / "app/main").folders
    assert root / watched in folders
    assert root / ignored not in folders


def test_linked_packages_and_files_are_watched(tmp_path, monkeypatch):
    write(tmp_path, {"app/node_modules/@my/x/a": "", "sdk/a.ts": "", "far/b.ts": ""})
    (tmp_path / "app/node_modules/@my/sdk").symlink_to(tmp_path / "sdk")
    (tmp_path / "app/b.ts").symlink_to(tmp_path / "far/b.ts")
    monkeypatch.chdir(tmp_path / "app")
    assert {tmp_path / "sdk", tmp_path / "far"} <= scope_of([], None).folders


def test_a_fixture_outside_the_project_and_a_new_folder_are_followed(tmp_path):
    project = write(tmp_path / "obj/app", {"a.py": ECHO, "../data/n.json": "1"})
    vector_file(project, "C", op=[{"input": {"$json": "../data/n.json"}, "expected": 1}])
    with watching(project) as after:
        after("1 passed")
        write(project, {"../data/n.json": "22"})
        after("observed: 22")
        source = "from new import m\n" + ECHO.replace(": i}", ": m.N}")
        write(project, {"new/m.py": "N = 333", "a.py": source})
        after("observed: 333")
        write(project, {"new/m.py": "N = 4444"})
        after("observed: 4444")


def test_what_a_run_writes_starts_no_loop(tmp_path):
    source = """
import os, pathlib, time
for name in ("trace.log", "state.db", f"dump-{os.getpid()}.json"):
    pathlib.Path(name).write_text(str(time.time()))
pathlib.Path("made.py").write_text("")
"""
    write(tmp_path, {"a.py": source + ECHO, "state.db": ""})
    vector_file(tmp_path, "C", op=[{"input": 1, "expected": 1}])
    with watching(tmp_path) as after:
        after("1 passed")
        time.sleep(3)  # Time for a loop to show.
        vector_file(tmp_path, "C", op=[{"input": 1, "expected": 2}])
        assert after("1 failed") <= 3


def test_an_edit_during_a_run_is_not_lost(tmp_path):
    source = """
import os, pathlib, time
answer = int(pathlib.Path("answer.txt").read_text())
pathlib.Path("started.log").touch()
while not os.path.exists("go.log"): time.sleep(0.01)
VECTOR_ADAPTERS = {"op": lambda i, c: answer}
"""
    write(tmp_path, {"a.py": source, "answer.txt": "1"})
    vector_file(tmp_path, "C", op=[{"input": 1, "expected": 1}])
    with watching(tmp_path) as after:
        wait_until((tmp_path / "started.log").exists, "the first run")
        write(tmp_path, {"answer.txt": "2", "go.log": ""})
        assert after("1 failed") == 2
