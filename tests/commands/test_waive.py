"""Waiver files, and `waive`, which keeps them."""

import json
import os
import subprocess
import sys

import pytest

from support import write
from support.command import call, command, judged, vector_file

ADAPTER = """\
import json, os, uuid

def answer(input, context):
    act = json.load(open("library.json")).get(str(input), input)
    if act == "crash":
        os._exit(3)
    if act == "bug":
        return {}["absent"]
    if act in ("raise", "vary"):
        raise ValueError("no" if act == "raise" else f"at {uuid.uuid4()}")
    if act == "stamped":
        return {"n": 7, "id": str(uuid.uuid4())}
    return {"leak": os.environ.get("SDK_API_KEY"), "path": os.path.abspath("x")}.get(str(act), act)

VECTOR_ADAPTERS = {"M.op": answer}
"""
PROJECT = """\
vectors = ["vectors.json"]  # Ours.

[implementations.py]
language = "python"
adapter = "adapters.py"
"""


def project(folder, number=3, **operations):
    own = [{"name": f"v{n}", "input": n, "expected": n} for n in range(number)]
    vector_file(folder, "M", **{"op": own, **operations})
    return write(folder, {"vector-conformance.toml": PROJECT, "adapters.py": ADAPTER})


def library(folder, answers):
    write(folder, {"library.json": json.dumps(answers)})


def waive(folder, *arguments, **options):
    return command("waive", *arguments, cwd=folder, **options)


def waivers(folder):
    return (folder / "waivers.yaml").read_text()


def test_one_command_turns_100_failures_green_and_then_removes_the_fixed_ones(tmp_path):
    library(project(tmp_path, 120), dict.fromkeys(range(100), "wrong"))
    advice = command("run", cwd=tmp_path).output.partition("waive them:\n")[2].splitlines()[0]
    assert "100 added" in call("sh", "-c", advice, cwd=tmp_path).ok().output
    assert (tmp_path / "vector-conformance.toml").read_text().count("# Ours.") == 1
    assert "20 passed, 0 failed, 100 waived" in command("run", cwd=tmp_path).ok().output

    before = waivers(tmp_path).replace("  M.op:v50:\n", "  # Mine.\n  M.op:v50:  # Too.\n")
    write(tmp_path, {"waivers.yaml": before})
    library(tmp_path, dict.fromkeys(range(40, 100), "wrong"))
    assert (
        "0 added, 0 pinned anew, 40 removed" in call("sh", "-c", advice, cwd=tmp_path).ok().output
    )
    head = before.partition("  M.op:v0:")[0]
    assert waivers(tmp_path) == head + before[before.index("  M.op:v40:") :]


def test_a_waived_vector_fails_when_its_answer_changes_or_it_starts_to_crash(tmp_path):
    library(
        project(tmp_path, 7), {0: "a", 1: "a", 2: "a", 3: "raise", 4: "bug", 5: "crash", 6: "a"}
    )
    waive(tmp_path, "--reason=known").ok()
    assert set(judged(cwd=tmp_path).ok().verdicts().values()) == {"waived"}
    library(tmp_path, {0: "b", 1: "crash", 2: "raise", 3: "vary", 4: "crash", 5: "crash", 6: "a"})
    done = judged(cwd=tmp_path)
    assert list(done.verdicts().values()) == ["fail"] * 5 + ["waived"] * 2
    assert '- expected: "a"\n' in done.reason("M.op:v0")
    assert "with a crash, where its waiver has a wrong value" in done.reason("M.op:v1")

    kept = waivers(tmp_path)
    assert (waive(tmp_path).status, waivers(tmp_path)) == (1, kept)
    command("record", "--update", cwd=tmp_path)
    assert '"b"' not in (tmp_path / "vectors.json").read_text()
    assert "0 added, 5 pinned anew" in waive(tmp_path, "--reason=other").ok().output
    assert "other" not in waivers(tmp_path)


def test_what_varies_and_what_is_secret_is_not_pinned(tmp_path):
    env = {"SDK_API_KEY": "k3y-0f-the-sdk-8231"}
    library(project(tmp_path, 4), {0: "vary", 1: "stamped", 2: "leak", 3: "path"})
    waive(tmp_path, "--reason=known", env=env).ok()
    text = waivers(tmp_path)
    assert 'match: {"/message": "any"}' in text
    assert '"n": 7' in text
    assert 'match: {"/id": "any"}' in text
    assert text.endswith(
        "".join(f"  M.op:v{n}:\n    reason: known\n    failsWith: value\n" for n in (2, 3))
    )
    command("run", cwd=tmp_path, env=env).ok()


def test_a_filter_leaves_other_entries_alone(tmp_path):
    library(project(tmp_path, more=[{"input": 1, "expected": 1}]), {1: "a", 2: "a"})
    old = "waivers:\n  op:v0: passes now\n  M.op:gone: is gone\n  Other.op:x: another suite's\n"
    write(tmp_path, {"waivers.yaml": old})
    options = ("--waivers=waivers.yaml", "--reason=new")
    assert waive(tmp_path, *options, "--filter=M.op:v1").status == 1
    assert waivers(tmp_path) == old + '  M.op:v1:\n    reason: new\n    observed: "a"\n'
    assert "2 added, 0 pinned anew, 2 removed" in waive(tmp_path, *options).ok().output
    assert waivers(tmp_path).startswith("waivers:\n  Other.op:x: another suite's\n")
    assert "\n  M.more: new\n" in waivers(tmp_path)


def test_a_harness_that_does_not_start_changes_nothing(tmp_path):
    write(project(tmp_path), {"adapters.py": "import absent", "w.yaml": "waivers: {M.op:x: r}"})
    assert waive(tmp_path, "--waivers=w.yaml", "--reason=r").status == 1
    assert (tmp_path / "w.yaml").read_text() == "waivers: {M.op:x: r}"


@pytest.mark.parametrize(
    ("moment", "is_new"), [("fsync", False), ("replace", False), ("remove", True)]
)
def test_a_kill_leaves_the_old_file_or_the_new_one(tmp_path, moment, is_new):
    old = "# Mine.\n"
    library(write(project(tmp_path), {"waivers.yaml": old}), {0: "a"})
    program = (
        "import os, types; from vector_conformance import __main__, sources;"
        "from vector_conformance.sources import editing;"
        f"editing.os = types.SimpleNamespace(**vars(os)); editing.os.{moment} ="
        " lambda *_: os.kill(os.getpid(), 9); __main__.main()"
    )
    words = [sys.executable, "-c", program, "waive", "--waivers=waivers.yaml", "--reason=r"]
    env = {**os.environ, "PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))}
    assert subprocess.run(words, cwd=tmp_path, env=env).returncode == -9
    added = 'waivers:\n  M.op:v0:\n    reason: r\n    observed: "a"\n'
    assert waivers(tmp_path) == old + added * is_new


def test_an_emitted_suite_has_the_waivers_and_knows_when_they_change(tmp_path):
    marked = [{"name": f"v{n}", "input": n, "expected": n} for n in range(3)]
    marked[2]["optionalFeatures"] = ["extra"]
    library(project(tmp_path, op=marked), {0: "a", 2: "a"})
    text = "waivers:\n  M.op:v0: {reason: r, observed: a}\nunsupported: {extra: later}\n"
    write(tmp_path, {"waivers.yaml": text})
    command(
        "emit", "--out=.", "--adapter-path=adapters", "--waivers=waivers.yaml", cwd=tmp_path
    ).ok()

    def tested():
        return call(sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", cwd=tmp_path)

    assert "2 passed, 2 skipped" in tested().ok().output
    library(tmp_path, {0: "a"})
    done = tested()
    assert (done.status, "all of its vectors pass" in done.output) == (1, True), done.output
    write(tmp_path, {"waivers.yaml": ""})
    assert "waivers.yaml has changed" in tested().output


def test_imported_rows_with_no_name_and_scenarios_can_be_waived(tmp_path):
    vector = {"input": "{{ row }}", "expected": "{{ row }}"}
    entry = {"files": "rows.json", "for": {"row": "{{ document }}"}, "operation": "op"}
    steps = [{"operation": "op", "input": n, "expected": n} for n in (0, 1)]
    document = {
        "contract": "M",
        "imports": [{**entry, "vector": vector}],
        "scenarios": [{"name": "both", "steps": steps}],
    }
    write(project(tmp_path), {"vectors.json": json.dumps(document), "rows.json": "[0, 1, 2]"})
    library(tmp_path, {1: "a"})
    assert "2 added" in waive(tmp_path, "--reason=known").ok().output
    write(tmp_path, {"rows.json": "[2, 3, 1, 0]"})
    assert "3 passed, 0 failed, 2 waived" in command("run", cwd=tmp_path).ok().output
    library(tmp_path, {1: "b"})
    assert "3 passed, 2 failed" in command("run", cwd=tmp_path).output
