"""TypeScript's bugs, background failures and old builds, under the judge and the frameworks."""

import os

import pytest

from bootstrap import toolchains
from support import write
from support.command import call, command, run, vector_file
from support.typescript import project_with_tools

ADAPTER = """\
import assert from "node:assert";
import { Worker } from "node:worker_threads";

const raise = (error: unknown) => { throw error; };
const tools = { assert, Worker, raise, load: (name: string) => import(name) };
const evaluate = (text: string) =>
  new Function(...Object.keys(tools), `return ${text}`)(...Object.values(tools));
export const vectorAdapters = {
  "C.op": { invoke: evaluate },
  "C.start": { invoke: (text: string) => void evaluate(text) },
};
"""
BUGS = [
    *("null.member", "[][0].member", "misspelt", "1n + 1", "1n / 0n", "new Array(-1)"),
    *("(function again() { again() })()", "assert.equal(1, 2)", "Buffer.alloc(0).readInt8(1)"),
    *("load('./absent.js')", "load('node:absent')", "load('./broken.ts')", "load('./lacks.mjs')"),
    "new DataView(new ArrayBuffer(0)).getInt8(0)",
    "raise(new Error('Method not implemented.'))",
    "raise(new (class AssertionError extends Error {})())",
    "Promise.any([Promise.reject(new Error()), (async () => null.member)()])",
    "raise(Object.assign(new Error(), {vectorFault: true}))",
]
ERRORS = [
    *("raise(new RangeError())", "JSON.parse('{')", "raise('text')", "raise(null)", "atob('%')"),
    "raise(new (class Own extends TypeError {})())",
    "raise(new (class TypeError extends Error { name = 'TypeError' })())",
    "raise(new Error('own', {cause: new TypeError()}))",
    "Promise.any([Promise.reject(new Error())])",
    "raise(Object.assign(new TypeError(), {typraVector: 0}))",
]
STRAYS = {
    "at-once": "Promise.reject(new Error('at-once'))",
    "in-tick": "process.nextTick(raise, new Error('in-tick'))",
    "in-timer": "setTimeout(raise, 100, new Error('in-timer'))",
    "in-promise": "new Promise((_, reject) => setTimeout(reject, 50, new Error('in-promise')))",
}
WORKER = (
    "new Worker(`import('node:timers/promises').then(async (timers) => {"
    " await timers.setTimeout(50); throw new Error('in-worker') })`, {eval: true, execArgv: []})"
)
FRONTS = {
    "run": [],
    "node:test": ["--import=tsx", "--test", "suite/vector-conformance.test.ts"],
    "vitest": ["node_modules/vitest/vitest.mjs", "run"],
}
fronts = pytest.mark.parametrize("front", FRONTS)


def outcome(folder, front, errors=(), starts=(), options=()):
    write(project_with_tools(folder), {"suite/vector-adapters.ts": ADAPTER})
    any_error = {"expectedError": None, "match": {"": "any"}}
    operations = {
        "op": [{"name": text, "input": text, **any_error} for text in errors],
        "start": [{"input": text, "expected": None} for text in starts],
    }
    vectors = vector_file(folder, "C", **{name: each for name, each in operations.items() if each})
    if front == "run":
        return run("typescript", folder / "suite/vector-adapters.ts", vectors)
    options = ["--language=typescript", f"--framework={front}", "--out=suite", *options]
    command("emit", *options, vectors, cwd=folder).ok()
    return call("node", *FRONTS[front], cwd=folder, env={"NO_COLOR": "1"}, timeout=120)


def test_bugs_fail_and_the_errors_of_an_sdk_pass(tmp_path):
    lacks = "import {absent} from 'node:fs'; absent();"
    write(tmp_path, {"suite/broken.ts": "const = ;", "suite/lacks.mjs": lacks})
    done = outcome(tmp_path, "run", BUGS + ERRORS)
    verdicts = {id_.removeprefix("C.op:"): verdict for id_, verdict in done.verdicts().items()}
    assert verdicts == dict.fromkeys(BUGS, "fail") | dict.fromkeys(ERRORS, "pass")


@fronts
def test_each_background_failure_fails_the_suite_and_no_vector(tmp_path, front):
    done = outcome(tmp_path, front, starts=STRAYS.values())
    assert done.status == 1
    assert {"run": "4 passed", "node:test": "pass 5", "vitest": "5 passed"}[front] in done.output
    assert [name for name in STRAYS if f"Error: {name}" not in done.output] == []


@fronts
def test_the_suite_waits_for_a_worker(tmp_path, front):
    done = outcome(tmp_path, front, starts=[WORKER])
    assert done.status == 1
    assert "Error: in-worker" in done.output


@pytest.mark.parametrize("front", ["node:test", "vitest"])
def test_a_failure_that_leaves_a_promise_open_holds_up_no_framework(tmp_path, front):
    never = "new Promise(() => setTimeout(raise, 10, new Error('in' + '-timer')))"
    done = outcome(tmp_path, front, [never], options=["--vector-timeout=0.5"])
    assert done.status == 1
    assert "timed out" in done.output
    assert "Error: in-timer" in done.output


@fronts
def test_an_old_build_beside_the_adapter_is_not_loaded(tmp_path, front):
    write(tmp_path, {"suite/vector-adapters.js": "throw new Error('an old build');"})
    outcome(tmp_path, front, ERRORS, ["setTimeout(() => {}, 20)"]).ok()


@pytest.mark.parametrize("node", ["node", "node20"])
@pytest.mark.parametrize("kind", ["module", "commonjs"])
def test_run_loads_the_javascript_file_that_was_chosen(tmp_path, kind, node):
    export = "export default" if kind == "module" else "exports.vectorAdapters ="
    files = {f"a.{end}": f"{export} {{op: {{invoke: () => '{end}'}}}};" for end in ("js", "ts")}
    files["tsconfig.json"] = '{"compilerOptions": {"allowJs": true}}'
    write(tmp_path, {**files, "package.json": f'{{"type": "{kind}"}}'})
    vectors = vector_file(tmp_path, "C", op=[{"input": 0, "expected": "js"}])
    env = {"PATH": f"{toolchains.named(node).install() / 'bin'}:{os.environ['PATH']}"}
    run("typescript", tmp_path / "a.js", vectors, env=env).ok()
