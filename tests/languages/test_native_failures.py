"""Bugs, background failures and doubles in Go, Rust and Swift."""

import pytest

from support import TESTDATA
from support.command import run, vector_file

ADAPTERS = {
    "go": TESTDATA / "failures/go/adapters.go",
    "rust": TESTDATA / "failures/rust/vector_adapters.rs",
    "swift": TESTDATA / "failures/swift/Adapters.swift",
}
BUGS = ["null", "cast", "index", "key", "division", "assertion", "unimplemented"]
ANY_ERROR = {"expectedError": None, "match": {"": "any"}}

each_language = pytest.mark.parametrize("language", ADAPTERS)


def named(*names, **terms):
    return [{"name": name, "input": name, **(terms or {"expected": "ok"})} for name in names]


@pytest.fixture
def judge(tmp_path):
    return lambda language, **operations: run(
        language, ADAPTERS[language], vector_file(tmp_path, "C", **operations)
    )


@each_language
def test_no_bug_is_the_expected_error_and_the_sdks_own_error_is(judge, language):
    bugs = BUGS if language == "go" else [*BUGS, "overflow"]
    vectors = named("own-error", *bugs, **ANY_ERROR)
    done = judge(language, act=vectors, indirect=vectors)
    assert list(done.verdicts().values()) == ["pass", *["fail"] * len(bugs)] * 2, done.output
    assert done.problems == []


@each_language
@pytest.mark.parametrize(
    "names", [["late-thread"], ["late-task"], ["late-thread", "slow"]], ids=str
)
def test_a_late_failure_fails_the_suite_and_no_vector(judge, language, names):
    done = judge(language, act=named(*names))
    assert (done.status, set(done.verdicts().values())) == (1, {"pass"}), done.output
    assert "left behind" in "".join(done.problems)


@each_language
def test_doubles_are_made_once_and_work_that_lingers_is_no_failure(judge, language):
    judge(language, doubles=named("a", "b", expected=1), act=named("lingering")).ok()


def test_a_rust_panic_that_is_caught_or_passed_on_is_no_stray(judge):
    passed_on = ["joined", "scoped", "resumed"]
    done = judge("rust", act=named(*passed_on, "caught"))
    assert done.problems == []
    assert done.verdicts()["C.act:caught"] == "pass"
    for name in passed_on:
        assert "passed on" in done.reason(f"C.act:{name}")
