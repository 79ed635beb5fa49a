"""`record` changes the expectations that it should, and nothing else."""

import codecs
import itertools
import json
import os
import signal
import sys

import pytest
from hypothesis import given

from support import strategies, write
from support.command import command, run, vector_file
from vector_conformance.sources import editing, reading

ADAPTER = """
import os
def invoke(input, ctx):
    if input == "crash": os.abort()
    if input == "bug": return None.member
    if input == "error": raise ValueError("no")
    if input == "leak": return "Bearer " + os.environ["TOKEN"]
    return input
VECTOR_ADAPTERS = {"C.op": invoke}
"""

YAML = """\
# Why these vectors exist.
contract: C
operations:
  op:
    vectors:
      - name: block   # a comment
        input:
          n: 0x10     # sixteen
{0}
        # About what follows.
        description: d
      - input: |
          é
{1}
      - {{name: flow, input: 1.50{2}}}
      - {{name: kept, input: 1, expected: 2.00}}
      - input: error
{3}
"""
FILLED = (
    '        expected: {"n": 16}\n',
    '        expected: "é\\n"\n',
    ", expected: 1.5",
    '        expectedError: {"message": "no"}\n',
)


def filled(*parts):
    template = YAML
    for number in (0, 1, 3):
        template = template.replace(f"{{{number}}}\n", f"{{{number}}}")
    return template.format(*parts)


@pytest.fixture
def record(tmp_path):
    write(tmp_path, {"a.py": ADAPTER})

    def record(name, *options):
        arguments = ["--language=python", "--adapter=a.py", *options, name]
        return command("record", *arguments, cwd=tmp_path, env={"TOKEN": "canary"})

    return record


@pytest.mark.parametrize(("mark", "line_end"), [(b"", "\n"), (codecs.BOM_UTF8, "\r\n")])
def test_comments_order_and_spellings_stay(record, tmp_path, mark, line_end):
    def saved(text):
        return mark + text.replace("\n", line_end).encode()

    write(tmp_path, {"v.yaml": saved(filled("", "", "", ""))})
    (tmp_path / "v.yaml").chmod(0o640)
    assert "v.yaml: recorded 4 expectations" in record("v.yaml").ok().output
    assert (tmp_path / "v.yaml").read_bytes() == saved(filled(*FILLED))
    assert (tmp_path / "v.yaml").stat().st_mode & 0o777 == 0o640

    record("v.yaml", "--update").ok()
    assert (tmp_path / "v.yaml").read_bytes() == saved(filled(*FILLED).replace("2.00", "1"))
    run("python", "a.py", "v.yaml", cwd=tmp_path).ok()


def test_json_keeps_its_layout(record, tmp_path):
    def text(*vectors):
        return json.dumps({"contract": "C", "operations": {"op": {"vectors": vectors}}}, indent=2)

    long = ["word"] * 20
    write(
        tmp_path,
        {"v.json": text({"input": long, "name": "a"}, {"input": "error", "expectedError": 1})},
    )
    record("v.json", "--update").ok()
    assert (tmp_path / "v.json").read_text() == text(
        {"input": long, "expected": long, "name": "a"}, {"input": "error", "expectedError": 0}
    ).replace('Error": 0', 'Error": {"message": "no"}')


@given(strategies.values)
@pytest.mark.parametrize("name", ["v.json", "v.yaml"])
def test_any_value_reads_back_as_recorded(name, value):
    old = (
        b'{"vectors": [\n  {\n    "input": 1\n  }]}'
        if name == "v.json"
        else b"vectors:\n- input: 1"
    )
    new = editing.with_expectations(old, name, {(0, "vectors", 0): ("expected", value)})
    assert reading.parse(new, name).documents == [{"vectors": [{"input": 1, "expected": value}]}]


def test_no_crash_and_no_env_value_is_recorded(record, tmp_path):
    inputs = ["crash", "bug", "leak", {"$env": "TOKEN"}, "fine"]
    path = vector_file(tmp_path, "C", op=[{"input": each} for each in inputs])
    done = record(path)
    assert done.status == 1
    assert done.output.count("NOT RECORDED") == 4
    assert "canary" not in done.output + path.read_text()
    vectors = json.loads(path.read_text())["operations"]["op"]["vectors"]
    assert vectors == [{"input": each} for each in inputs[:4]] + [
        {"input": "fine", "expected": "fine"}
    ]


def test_an_edit_that_an_anchor_would_spread_is_refused(record, tmp_path):
    text = "contract: C\noperations:\n  op:\n    vectors:\n    - &a {input: 1}\n"
    text += "    - {<<: *a, expectedError: 1}\n"
    write(tmp_path, {"v.yaml": text})
    done = record("v.yaml")
    assert done.status == 2
    assert "v.yaml:6:7: nothing was recorded, because the edit would change other" in done.output
    assert (tmp_path / "v.yaml").read_text() == text


def replace_and_die(path, calls):
    """Replaces the file in a child, which is killed at the given call or return of a built-in."""
    child = os.fork()
    if child:
        return os.waitpid(child, 0)[1]

    def count(frame, event, argument):
        nonlocal calls
        calls -= event in ("c_call", "c_return")
        if not calls:
            os.kill(os.getpid(), signal.SIGKILL)

    sys.setprofile(count)
    try:
        editing.replace_file(str(path), b"old" * 9999, b"new" * 9999)
    finally:
        os._exit(0)


@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_kill_at_any_moment_leaves_the_old_file_or_the_new_one(tmp_path):
    path, left_by_kills = tmp_path / "v.json", set()
    for calls in itertools.count(1):
        path.write_bytes(b"old" * 9999)
        if replace_and_die(path, calls) == 0:
            break
        left_by_kills.add(path.read_bytes())
    assert left_by_kills == {b"old" * 9999, b"new" * 9999}
