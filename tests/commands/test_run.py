"""`run`: its filters, its log, its files and its exit status."""

import json
import shlex
from xml.etree import ElementTree

import pytest

from support import probes, write
from support.command import call, command, run, vector_file

PROBE = probes.probe("python")
NASTY = "</script> ]]> | <b>&amp; \x00\x1b[31m \"q\" 'a' $(x) `y`\n\ufffe"


def probe(*arguments, **options):
    return run("python", PROBE, "--other-vectors", probes.VALUES, *arguments, **options)


@pytest.mark.parametrize(
    ("pattern", "names"),
    [
        ("Probe.echo:a*", ["echo:a*"]),
        ("Probe.echo:a?", ["echo:a*", "echo:ab"]),
        ("echo:[x]", ["echo:[x]"]),
        ("later", ["later:#1"]),
        ("Probe.later", ["later:#1"]),
        ("Probe", ["echo:a*", "echo:ab", "echo:[x]", "later:#1"]),
        ("*b", ["echo:ab"]),
    ],
)
def test_a_filter_takes_an_id_a_contract_an_operation_or_a_glob(tmp_path, pattern, names):
    echo = [{"name": name, "input": 1, "expected": 1} for name in ("a*", "ab", "[x]")]
    path = vector_file(tmp_path, "Probe", echo=echo, later=[{"input": 1, "expected": 1}])
    assert list(probe("--filter", pattern, path).ok().results) == [f"Probe.{n}" for n in names]


def test_a_filter_that_matches_nothing_fails():
    done = run("python", PROBE, "--filter=Probe.absent", probes.VALUES)
    assert done.status == 1
    assert 'The filter "Probe.absent" matches no vector' in done.problems[0]


def test_the_printed_command_reruns_one_vector_whatever_its_name(tmp_path):
    vectors = [{"name": name, "input": {"a": [1]}, "expected": {"a": [2]}} for name in (NASTY, "b")]
    vectors[1]["expected"] = 3
    done = probe(vector_file(tmp_path, "Probe", echo=vectors))
    assert "differs at /a/0\n    - expected: 2\n    + observed: 1\n" in done.output
    assert "\x1b" not in done.output
    rerun = done.output.partition("  rerun: ")[2].splitlines()[0]
    assert "0 passed, 1 failed" in call("sh", "-c", rerun).output


def test_junit_stays_valid_and_has_one_case_for_each_vector(tmp_path):
    vectors = [
        {"name": NASTY, "input": NASTY, "expected": ""},
        {"name": "off", "input": 1, "expected": 1, "requires": ["probe:off-a"]},
    ]
    raising = [{"input": {"message": NASTY}, "expected": 1}]
    path = vector_file(tmp_path, "Probe", echo=vectors, **{"raise": raising})
    probe("--junit", tmp_path / "junit.xml", path)
    (suite,) = ElementTree.parse(tmp_path / "junit.xml").getroot()
    assert [suite.get(key) for key in ("tests", "failures", "skipped")] == ["3", "2", "1"]
    assert suite[0].get("name").startswith("Probe.echo:</script> ]]> | <b>&amp; \\u0000")
    assert "</script> ]]>" in suite[0].find("failure").text
    assert suite[1].find("skipped").get("message") == "requirement unavailable: probe:off-a"


def test_one_cause_is_said_once(tmp_path):
    write(tmp_path, {"a.py": "VECTOR_ADAPTERS = {'C.op': lambda i, c: undefined_name}"})
    path = vector_file(tmp_path, "C", op=[{"input": n, "expected": n} for n in range(300)])
    done = run("python", tmp_path / "a.py", path)
    assert done.output.count("NameError") == 1
    assert "and 295 more, for the same cause" in done.output


def test_output_is_shown_with_the_vector_that_failed(tmp_path):
    write(tmp_path, {"a.py": "VECTOR_ADAPTERS = {'C.op': lambda i, c: print('saw', i) or i}"})
    vectors = [{"input": n, "expected": 0 if n == 2 else n} for n in (1, 2, 3)]
    done = run("python", tmp_path / "a.py", vector_file(tmp_path, "C", op=vectors))
    assert "  output:\n    saw 2\n" in done.output
    assert done.output.count("saw") == 1


def test_must_have_turns_a_skip_into_a_failure(tmp_path):
    path = vector_file(
        tmp_path, "Probe", echo=[{"input": 1, "expected": 1, "requires": ["probe:off-a"]}]
    )
    assert probe(path).ok().verdicts() == {"Probe.echo:#1": "unavailable"}
    assert probe("--must-have=probe:off-a", path).verdicts() == {"Probe.echo:#1": "fail"}


def test_env_values_are_masked_everywhere(tmp_path):
    secret = 'canary/"é' + "0123456789" * 30
    source = "def leak(i, c):\n    print(i)\n    raise ValueError(i)\n"
    source += "VECTOR_ADAPTERS = {'C.leak': leak, 'C.key': lambda i, c: {i: 'x' + i}}"
    write(tmp_path, {"a.py": source})
    each = [{"input": {"$env": "TOKEN"}, "expected": {}}]
    path = vector_file(tmp_path, "C", leak=each, key=each)
    junit = tmp_path / "junit.xml"
    done = run("python", tmp_path / "a.py", "--junit", junit, path, env={"TOKEN": secret})
    for text in (done.output, json.dumps(done.results), junit.read_text()):
        assert "$TOKEN" in text
        assert "canary" not in text
        assert "0123456789" not in text


def test_base_dir_moves_where_references_start(tmp_path):
    write(tmp_path, {"elsewhere/f.txt": "text"})
    path = vector_file(tmp_path, "C", op=[{"input": {"$file": "f.txt"}, "expected": "text"}])
    write(tmp_path, {"a.py": "VECTOR_ADAPTERS = {'C.op': lambda i, c: i}"})
    assert run("python", tmp_path / "a.py", path).status == 2
    run("python", tmp_path / "a.py", "--base-dir", tmp_path / "elsewhere", path).ok()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("run v.json", "Give --language and --adapter, or else --harness"),
        ("run --language=cobol v.json", "'cobol' is not one of"),
        ("run --harness=true absent.json", "absent.json: cannot be read: No such file"),
        ("exprt v.json", "Did you mean"),
    ],
)
def test_bad_usage_has_status_2(arguments, message):
    done = command(*shlex.split(arguments))
    assert done.status == 2
    assert message in done.output


def test_a_program_that_just_succeeds_is_no_harness():
    done = command("run", "--harness=true", probes.FAULTS)
    assert done.status == 1
    assert "did not load: the harness exited with status 0" in done.output
