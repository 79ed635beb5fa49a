"""`report --baseline`: what counts as a change, and in which column."""

import json

import pytest

from support import write
from support.command import command, vector_file

OLD_STALE = "the vector passes, so its waiver is stale: remove the waiver"
ENTRIES = {
    "stale": {"verdict": "fail", "reason": "any words", "stale": True},
    "released stale": {"verdict": "fail", "reason": OLD_STALE},
}


def suite(label, verdicts, **head):
    entries = [
        {"id": id_, "verdict": v, "reason": "", **ENTRIES.get(v, {})} for id_, v in verdicts.items()
    ]
    return {
        "version": 1,
        "suite": label,
        "language": "go",
        "problems": [],
        "results": entries,
        **head,
    }


@pytest.fixture
def changes(tmp_path):
    def changes(before, after):
        for name, suites in (("old.json", before), ("new.json", after)):
            write(tmp_path, {name: json.dumps({"version": 1, "suites": suites})})
        done = command("report", "--baseline=old.json", "--json=r.json", "new.json", cwd=tmp_path)
        found = json.loads((tmp_path / "r.json").read_text())["changes"]
        assert done.status == any(each["kind"] != "fix" for each in found)
        return [(each["kind"], each["column"], each["id"]) for each in found]

    return changes


@pytest.mark.parametrize(
    ("before", "after", "kind"),
    [
        ("pass", "not-run", "regression"),
        ("unavailable", "pass", None),
        ("waived", "unavailable", None),
        ("waived", "stale", "fix"),
        ("waived", "released stale", "fix"),
        ("fail", "stale", "fix"),
        ("pass", "stale", "new waiver"),
        ("stale", "fail", "regression"),
        ("stale", "waived", "new waiver"),
        ("released stale", "stale", None),
    ],
)
def test_the_kind_of_each_change(changes, before, after, kind):
    found = changes([suite("s", {"A.f:x": before})], [suite("s", {"A.f:x": after})])
    assert found == ([(kind, "go", "A.f:x")] if kind else [])


A, B = suite("//a", {"A.f:x": "waived"}), suite("//b", {"B.f:x": "pass"})


@pytest.mark.parametrize("name", [{}, {"implementation": "fast"}])
def test_a_second_implementation_changes_nothing_for_the_first(changes, name):
    second = suite("//c", {"B.f:x": "pass"}, **name)
    column = "fast" if name else "go (//c)"
    assert changes([A, B], [A, B, second]) == []
    assert changes([A, B, second], [A, B]) == [("regression", column, "(every vector)")]
    failing = suite("//c", {"B.f:x": "fail"}, **name)
    assert changes([A, B, second], [A, B, failing]) == [("regression", column, "B.f:x")]


def test_a_suite_keeps_its_baseline_under_its_first_name_or_a_new_label(changes):
    assert changes([A], [{**A, "implementation": "first"}]) == []
    assert changes([A, B], [A, {**B, "suite": "//moved"}]) == []


def test_a_missing_suite_is_a_regression_and_a_deleted_vector_is_none(changes):
    assert changes([A, B], [A]) == [("regression", "go", "//b")]
    assert changes([suite("//b", {"B.f:x": "pass", "B.f:y": "pass"})], [B]) == []


def test_every_shard_must_be_there(changes):
    shards = [{**B, "shard": [0, 2]}, suite("//b", {}, shard=[1, 2])]
    assert changes([B], shards) == []
    assert changes([B], [shards[0]] * 2) == [("regression", "go", "//b")]


def test_a_filtered_run_does_not_pass_for_a_whole_one(tmp_path):
    write(tmp_path, {"a.py": "VECTOR_ADAPTERS = {'op': lambda i, c: i}"})
    vector_file(tmp_path, "C", op=[{"name": name, "input": 1, "expected": 1} for name in "ab"])
    arguments = ["run", "--language=python", "--adapter=a.py", "vectors.json"]
    command(*arguments, "--results=all.json", cwd=tmp_path).ok()
    command(*arguments, "--results=one.json", "--filter=C.op:a", cwd=tmp_path).ok()
    command("report", "--json=r.json", "one.json", cwd=tmp_path).ok()
    done = command("report", "--baseline=all.json", "r.json", cwd=tmp_path)
    assert done.status == 1
    assert "| All 1 | **partial**, 1 pass |" in done.output
