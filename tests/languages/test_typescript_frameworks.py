"""The emitted TypeScript suite, under the real node:test, Vitest and tsc."""

import json

import pytest

from bootstrap import toolchains
from support import CHECKOUT, offers, probes, write
from support.command import call, command, vector_file
from support.typescript import project_with_tools

SUITE = "suite/vector-conformance.test.ts"
ONE = [{"input": 1, "expected": 1}]
ECHO = "export const vectorAdapters = {op: {invoke: (input: unknown) => input}};"
# Vitest's own JUnit report leaves out the reason for a skip.
VITEST_REPORTER = """\
import { appendFileSync } from "node:fs";

export default class {
  onTestCaseResult(test) {
    const { state, note, errors } = test.result();
    const row = [test.name, state.slice(0, 4), note ?? errors?.[0]?.message ?? ""];
    appendFileSync("report", JSON.stringify(row) + "\\n");
  }
}
"""

frameworks = pytest.mark.parametrize("framework", ["node:test", "vitest"])


@pytest.fixture
def project(tmp_path):
    (tmp_path / "tmp").mkdir()
    return project_with_tools(tmp_path)


def emit(project, framework, *arguments):
    options = ["--language=typescript", f"--framework={framework}", "--out=suite"]
    command("emit", *options, *arguments, cwd=project).ok()


def run_suite(project, framework, *options, node="node", env=None):
    """Runs the suite, and reads its report."""
    report = write(project, {"report": "", "reporter.mjs": VITEST_REPORTER}) / "report"
    if framework == "vitest":
        arguments = ["node_modules/vitest/vitest.mjs", "run"]
        arguments += ["--reporter=./reporter.mjs", "--reporter=default"]
    else:
        arguments = ["--import=tsx", "--test", "--test-reporter=junit", "--test-reporter=spec"]
        arguments += [f"--test-reporter-destination={place}" for place in (report, "stdout")]
    program = toolchains.named(node).install() / "bin/node"
    env = {**probes.ENV, "TMPDIR": str(project / "tmp"), "NO_COLOR": "1", **(env or {})}
    done = call(program, *arguments, *options, SUITE, cwd=project, env=env, timeout=120)
    if framework == "vitest":
        rows = map(json.loads, report.read_bytes().splitlines())
        done.results = {id_: probes.framework_result(*result) for id_, *result in rows}
    else:
        # Node.js escapes a quotation mark twice.
        done.results = probes.junit_results(report, lambda name: name.replace("&quot;", '"'))
    return done


@pytest.mark.parametrize(
    ("framework", "node", "kind", "options"),
    [
        ("node:test", "node", "module", []),
        ("node:test", "node20", "commonjs", []),
        ("vitest", "node", "module", ["--sequence.shuffle", "--sequence.concurrent"]),
        ("vitest", "node20", "commonjs", ["--pool=threads"]),
    ],
)
def test_each_vector_gets_its_wanted_verdict(project, framework, node, kind, options):
    probe = probes.probe("typescript").read_text()
    write(project, {"suite/vector-adapters.ts": probe, "package.json": json.dumps({"type": kind})})
    emit(project, framework, probes.VALUES)
    done = run_suite(project, framework, *options, node=node)
    assert done.status == 1
    assert done.results["registry"]["verdict"] == "pass"
    probes.assert_wanted(done.results, probes.VALUES, "typescript")


@frameworks
def test_a_rerun_sees_each_edit(project, framework):
    adapters = ECHO + "export const vectorCapabilities = {'a:b': () => process.env.ON};"
    write(project, {"runtime/adapters.ts": adapters, "fixture.txt": "a"})
    vectors = [
        {"name": "file", "input": {"$file": "fixture.txt"}, "expected": "a"},
        {"name": "env", "input": {"$env": "VALUE"}, "expected": "a"},
        {"name": "live", **ONE[0], "requires": ["a:b"]},
    ]
    emit(
        project,
        framework,
        "--adapter-path=../runtime/adapters",
        vector_file(project, "C", op=vectors),
    )
    done = run_suite(project, framework, env={"VALUE": "a"}).ok()
    assert list(done.verdicts().values()) == ["pass", "pass", "pass", "unavailable"]

    write(project, {"fixture.txt": "b"})
    done = run_suite(project, framework, env={"VALUE": "b", "ON": "1"})
    assert list(done.verdicts().values()) == ["pass", "fail", "fail", "pass"]

    vector_file(project, "C", op=ONE)
    assert "vectors.json has changed" in run_suite(project, framework).reason("C.op:file")


@frameworks
def test_a_filter_runs_one_vector(project, framework):
    write(project, {"suite/vector-adapters.ts": ECHO})
    emit(project, framework, vector_file(project, "C", op=[{"input": 1, "expected": 2}, *ONE]))
    option = "--testNamePattern" if framework == "vitest" else "--test-name-pattern"
    assert run_suite(project, framework, f"{option}=C.op:#2").ok().verdicts()["C.op:#2"] == "pass"


@frameworks
def test_an_offer_of_a_test_that_is_left_out_is_declined(project, framework):
    write(project, {"suite/vector-adapters.ts": ECHO})
    emit(project, framework, vector_file(project, "C", op=offers.VECTORS))
    option = "--testNamePattern" if framework == "vitest" else "--test-name-pattern"
    done = run_suite(project, framework, f"{option}=keep").ok()
    offers.assert_only_the_kept_passed(done.results, "C.op")


@frameworks
def test_an_exit_fails_its_vector_and_the_rest_still_run(project, framework):
    exits = "export default {op: {invoke: (input: number) => input || process.exit(0)}};"
    write(project, {"suite/vector-adapters.ts": exits})
    any_error = {"input": 0, "expectedError": None, "match": {"": "any"}}
    emit(project, framework, vector_file(project, "C", op=[any_error, *ONE]))
    done = run_suite(project, framework)
    assert (done.status, list(done.verdicts().values())) == (1, ["pass", "fail", "pass"])
    assert "called process.exit(0)" in done.reason("C.op:#1")


@pytest.mark.parametrize(
    ("framework", "adapters", "python", "cause"),
    [
        ("node:test", None, "python3", "Cannot find module"),
        ("vitest", None, "python3", "Cannot find module"),
        ("node:test", ECHO + "process.exit(0);", "python3", "exited before its vectors had run"),
        ("node:test", ECHO, "no-such-python", "Cannot run no-such-python"),
        ("vitest", ECHO, "true", "The judge ended early"),
    ],
    ids=["no-module", "no-module-vitest", "exit-on-import", "no-python", "no-judge"],
)
def test_a_suite_that_cannot_start_fails(project, framework, adapters, python, cause):
    write(project, {"suite/vector-adapters.ts": adapters} if adapters else {})
    emit(project, framework, vector_file(project, "C", op=ONE))
    done = run_suite(project, framework, env={"VECTOR_CONFORMANCE_PYTHON": python})
    assert done.status == 1
    assert cause in done.output


def test_a_judge_that_dies_fails_the_remaining_tests(project):
    short_lived = """#!/bin/sh
read environment
echo '{"type": "environment", "env": {}}'
read hello
echo '{"type": "suite", "tests": ["first", "second"]}'
"""
    write(project, {"suite/vector-adapters.ts": ECHO, "judge": short_lived})
    (project / "judge").chmod(0o755)
    emit(project, "node:test", vector_file(project, "C", op=ONE))
    done = run_suite(
        project, "node:test", env={"VECTOR_CONFORMANCE_PYTHON": str(project / "judge")}
    )
    assert (done.status, done.verdicts()) == (1, {"first": "fail", "second": "fail"})


TYPED = """\
import type { VectorAdapter, VectorCapability, VectorContext } from "./vector-support.js";

const name = (context: VectorContext): string => context.vector.name;
export const vectorAdapters: Record<string, VectorAdapter> = {
  op: { invoke: async (input, ctx) => ctx.resolveInput(input.a), normalize: (_, c) => name(c) },
};
export const vectorCapabilities: Record<string, VectorCapability> = { "a:b": (c) => c.provider };
// @ts-expect-error: the types are not `any`.
export const misspelt: VectorAdapter = { invok: () => 1 };
"""


def test_emitted_code_passes_strict_tsc_and_prettier(project):
    vectors = vector_file(project, "C", op=ONE)
    forms = [("node:test", "module"), ("node:test", "commonjs"), ("vitest", "module")]
    for number, (framework, kind) in enumerate(forms):
        files = {"suite/vector-adapters.ts": TYPED, "package.json": json.dumps({"type": kind})}
        emit(write(project / f"form{number}", files), framework, vectors)
    options = ["--strict", "--noEmit", "--noUnusedLocals", "--module", "node16", "--types", "node"]
    options += ["--skipLibCheck", "--target", "es2022", *project.glob("form*/suite/*.ts")]
    options += (CHECKOUT / "examples/quickstart/typescript").glob("*.ts")
    call("node", "node_modules/typescript/bin/tsc", *options, cwd=project).ok()
    prettier = "node_modules/prettier/bin/prettier.cjs"
    emitted = "form[02]/suite/vector-{conformance,harness,suite,support}.*"
    call("node", prettier, "--check", emitted, cwd=project).ok()
