"""What is particular to TypeScript, under the judge: `run`, `vector_adapter` and `binary_rule`."""

import json
import os
import re

import pytest

from bootstrap import toolchains
from support import probes, write
from support.command import judged, run, vector_file
from vector_conformance.core.errors import InputError
from vector_conformance.languages.base import Host, Link
from vector_conformance.languages.typescript.language import LANGUAGE

ANYTHING = {"match": {"": "any"}}
ONE = [{"input": 1, "expected": 1}]
EVALUATING = "export const vectorAdapters = {'C.op': {invoke: (text: string) => eval(text)}};"


def first_on_path(toolchain):
    return {"PATH": f"{toolchains.named(toolchain).install() / 'bin'}:{os.environ['PATH']}"}


@pytest.fixture(params=["node", "node20"])
def node(request):
    return first_on_path(request.param)


def adapter(folder, text, name="vector-adapters.ts"):
    return write(folder, {name: text}) / name


def evaluated(folder, texts, **expectation):
    """Returns {text: result}, for an adapter that evaluates each text."""
    vectors = [{"name": text, "input": text, **expectation} for text in texts]
    done = run("typescript", adapter(folder, EVALUATING), vector_file(folder, "C", op=vectors))
    return {text: done.results[f"C.op:{text}"] for text in texts}


def test_values_get_their_wanted_verdicts_on_node_20():
    main, env = probes.probe("typescript"), {**probes.ENV, **first_on_path("node20")}
    done = run("typescript", main, probes.VALUES, env=env)
    probes.assert_wanted(done.results, probes.VALUES, "typescript")


def test_only_integers_past_2_to_the_53_arrive_as_bigint(tmp_path, node):
    main = adapter(tmp_path, "export default {op: {invoke: (n: unknown) => [typeof n, n]}};")
    kinds = {
        "number": [2**53, -(2**53), 2**53 - 1, 1e21, 1.2345678901234567e19, 0.1 + 0.2],
        "bigint": [2**53 + 1, -(2**53) - 1, 2**53 + 2, 2**64 - 1, -(2**63)],
        "string": [str(2**63)],
    }
    vectors = [{"input": n, "expected": [kind, n]} for kind in kinds for n in kinds[kind]]
    run("typescript", main, vector_file(tmp_path, "C", op=vectors), env=node).ok()


@pytest.mark.parametrize("kind", ["module", "commonjs"])
def test_run_loads_the_adapter_in_its_project_and_sees_each_edit(tmp_path, node, kind):
    files = {
        "package.json": json.dumps({"type": kind}),
        "tsconfig.json": '{"compilerOptions": {"paths": {"@/*": ["./src/*"]}}}',
        "node_modules/third/index.js": "exports.third = 3;",
        "src/index.ts": "export enum Level { First = 1 }",
        "src/second.ts": "export const second: number = 2;",
        "src/second.js": "throw new Error('an old build');",
        "tests #1/adapters.ts": "import { third } from 'third';\n"
        "import { Level } from '../src';\n"
        "import { second } from '@/second';\n"
        "export default {op: {invoke: () => [Level.First, second, third, process.env.TMPDIR]}};\n"
        "export const vectorWaivers = {'C.gap': 'not yet'};",
    }
    project, scratch = write(tmp_path / "project", files), tmp_path / "scratch"
    scratch.mkdir()
    write(tmp_path, {"tsconfig.json": '{"extends": "./of-another-project"}'})
    wanted = [{"input": 0, "expected": [1, 2, 3, str(scratch)]}]
    arguments = [project / "tests #1/adapters.ts", vector_file(tmp_path, "C", op=wanted, gap=ONE)]
    options = {"cwd": tmp_path, "env": {**node, "TMPDIR": str(scratch)}}
    done = run("typescript", *arguments, **options).ok()
    assert done.verdicts() == {"C.op:#1": "pass", "C.gap:#1": "waived"}
    assert list(scratch.iterdir()) == []

    edited, before = project / "src/second.ts", (project / "src/second.ts").stat()
    edited.write_text(files["src/second.ts"].replace("2", "7"))
    os.utime(edited, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert run("typescript", *arguments, **options).verdicts()["C.op:#1"] == "fail"


def test_commonjs_exports_and_maps_are_picked_up(tmp_path):
    text = (
        "class Doubler { by = 2; invoke(n) { return n * this.by; } }\n"
        "Object.assign(module.exports, {\n"
        "  vectorAdapters: new Map([['C.op', new Doubler()]]),\n"
        "  vectorWaivers: new Map([['C.gap', 'not yet']]),\n"
        "  vectorCapabilities: {'a:b': async () => false},\n"
        "});"
    )
    vectors = [{"input": 2, "expected": 4}, {**ONE[0], "requires": ["a:b"]}]
    path = vector_file(tmp_path, "C", op=vectors, gap=ONE)
    done = run("typescript", adapter(tmp_path, text, "adapters.cjs"), path).ok()
    assert sorted(done.verdicts().values()) == ["pass", "unavailable", "waived"]


SAMPLE = """\
import { Renderer } from "../src/renderer";

export const vectorAdapters = {
  "Renderer.render": {
    invoke: (input, ctx) => {
      const renderer = new Renderer({ clock: ctx.doubles.clock });
      return renderer.render(input.request);
    },
  },
};
"""
RENDERER = """\
export class Renderer {
  constructor(private options: { clock?: () => number }) {}
  render = (request: string) => `${request} at ${this.options.clock?.() ?? "no time"}`;
}
"""
TABLES = {
    "doubles": "export const vectorDoubles = { clock: () => 0 };",
    "capabilities": "export const vectorCapabilities = { 'a:b': (ctx) => ctx.provider === 'p' };",
    "waivers": "export const vectorWaivers = { 'Renderer.ignore': 'Not yet implemented' };",
}


@pytest.mark.parametrize("tables", [[], ["capabilities"], list(TABLES)], ids="+".join)
def test_each_table_is_optional_and_is_picked_up(tmp_path, tables):
    write(tmp_path, {"src/renderer.ts": RENDERER})
    main = adapter(tmp_path / "runtime", SAMPLE + "\n".join(TABLES[name] for name in tables))
    hi = {"input": {"request": "Hi"}, "expected": "Hi at 0", "provider": "p"}
    render = [hi, {**hi, "expected": "Hi at .*", "match": {"": "regex"}, "requires": ["a:b"]}]
    done = run("typescript", main, vector_file(tmp_path, "Renderer", render=render, ignore=ONE))
    assert done.verdicts() == {
        "Renderer.render:#1": "pass" if "doubles" in tables else "fail",
        "Renderer.render:#2": "pass" if "capabilities" in tables else "fail",
        "Renderer.ignore:#1": "waived" if "waivers" in tables else "fail",
    }


def test_what_json_would_lose_fails_and_says_where(tmp_path):
    lossy = {
        "({a: [new Set([1])]})": "type Set at /a/0",
        "({'a/~': new Map()})": "type Map at /a~1~0",
        "[{x: NaN}]": "NaN at /0/x",
        "({f() {}})": "type Function at /f",
        "[Symbol()]": "type Symbol at /0",
        "[Promise.resolve(1)]": "type Promise at /0",
        "new Error('returned')": "type Error at the top level",
        "new Uint8Array(1)": "type Uint8Array",
        "({at: new Date(NaN)})": "an invalid date at /at",
        "({toJSON: () => [Infinity]})": "Infinity at /0",
        "{ const cycle = []; cycle.push(cycle); cycle }": "a cycle at /0",
        "'\\ud800'": "lone surrogate",
    }
    for text, result in evaluated(tmp_path, lossy, expected=None, **ANYTHING).items():
        assert result["verdict"] == "fail"
        assert lossy[text] in result["reason"]


def test_a_result_takes_its_usual_json_form(tmp_path):
    forms = {
        "({a: undefined, b: [undefined], c: 1n})": {"b": [None], "c": 1},
        "new Date(0)": "1970-01-01T00:00:00.000Z",
        "new (class { x = 1; #y = 2; z() {} })()": {"x": 1},
        "{ const shared = {}; [shared, shared] }": [{}, {}],
        "Object.assign(Object.create(null), {a: 1})": {"a": 1},
        "JSON.parse('{\"__proto__\": 1}')": {"__proto__": 1},
        "({then: (resolve) => resolve(1)})": 1,
    }
    vectors = [{"input": text, "expected": value} for text, value in forms.items()]
    run("typescript", adapter(tmp_path, EVALUATING), vector_file(tmp_path, "C", op=vectors)).ok()


def test_bugs_are_never_the_expected_error(tmp_path):
    bugs = {
        "undefined.member": "TypeError",
        "misspelt": "ReferenceError",
        "(function again() { again() })()": "Maximum call stack",
        "require('./absent')": "Cannot find module",
        "new Promise(() => {})": "crashed",
    }
    errors = [
        "throw new RangeError()",
        "JSON.parse('{')",
        "throw 'text'",
        "throw null",
        "throw Object.assign(new TypeError(), {typraVector: 0})",
    ]
    results = evaluated(tmp_path, [*bugs, *errors], expectedError=None, **ANYTHING)
    verdicts = [result["verdict"] for result in results.values()]
    assert verdicts == ["fail"] * len(bugs) + ["pass"] * len(errors)
    for text, cause in bugs.items():
        assert cause in results[text]["reason"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("export const x = 1;", "has no vectorAdapters"),
        ("import './absent';", "Cannot find module"),
        ("export const = ;", "ts:1:13: ERROR"),
        ("process.exit(0);", "exited with status 0"),
        ("export default {op: {invok() {}}};", "No adapter and no waiver for C.op"),
        (EVALUATING + "export const vectorWaivers = ['C.op'];", "vectorWaivers is of type Array"),
    ],
)
def test_a_module_with_no_usable_registry_fails(tmp_path, text, cause):
    done = run("typescript", adapter(tmp_path, text), vector_file(tmp_path, "C", op=ONE))
    assert (done.status, done.verdicts()) == (1, {"C.op:#1": "fail"})
    assert cause in done.problems[0]


@pytest.mark.parametrize("kind", ["module", "commonjs"])
def test_under_bazel_only_declared_sources_can_be_imported(workspace, kind):
    files = {
        "package.json": json.dumps({"type": kind}),
        "tsconfig.json": '{"compilerOptions": {"paths": {"@/*": ["./*"]}}}',
        "adapters.ts": "import {echo} from '@/first'; export default {op: {invoke: echo}};",
        "first.ts": "export {echo} from './second';",
        "second.ts": "export const echo = (input: unknown) => input;",
    }
    build = 'vector_library(name = "vectors", srcs = ["vectors.json"])\n'
    some = ["package.json", "tsconfig.json", "first.ts"]
    for name, srcs in (("all", [*some, "second.ts"]), ("some", some)):
        build += (
            f'vector_adapter(name = "{name}_adapter", language = "typescript",'
            f' main = "adapters.ts", srcs = {srcs})\n'
            f'vector_conformance_suite(name = "{name}_srcs", language = "typescript",'
            f' adapter = ":{name}_adapter", vectors = [":vectors"])\n'
        )
    vector_file(workspace.package(f"typescript_{kind}", build, files), "C", op=ONE)
    assert workspace.test(f"//typescript_{kind}:all_srcs").ok().verdicts() == {"C.op:#1": "pass"}
    done = workspace.bazel("build", f"//typescript_{kind}:some_srcs")
    assert done.status == 1
    assert re.search(r"Cannot find module '\S*/second'", done.output), done.output


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("yarn.lock", "", "give a package-lock.json"),
        ("package-lock.json", '{"packages": {"sdk": {"link": true}}}', "sdk is a local folder"),
    ],
)
def test_a_lock_that_npm_cannot_install_alone_is_refused(tmp_path, name, text, cause):
    write(tmp_path, {name: text, "package.json": "{}"})
    with pytest.raises(InputError, match=cause):
        LANGUAGE.fetch_packages(Host({}, {}), tmp_path / name, tmp_path / "out")


def link(folder, sources, outputs, adapter_path=None):
    srcs = {name: write(folder, {name: text}) / name for name, text in sources.items()}
    return Link("tests/suite_srcs/vector-main.cjs", "sdk", srcs, outputs, {}, adapter_path)


def test_a_linked_main_runs_with_node_alone(tmp_path):
    sources = {
        "sdk/é #1/adapters.mjs": "import echo from '../echo.cjs';\n"
        "export const vectorAdapters = {op: {invoke: echo}};",
        "sdk/echo.cjs": "module.exports = (input) => input;",
    }
    library = link(tmp_path, sources, list(sources))
    write(tmp_path, {library.main: LANGUAGE.linked_main(library)})
    vectors = vector_file(tmp_path, "C", op=ONE)
    judged("--harness", f"node {tmp_path / library.main}", vectors).ok()


def test_a_linked_main_imports_what_ts_project_makes_of_the_adapter(tmp_path):
    sources = {
        "sdk/src/index.ts": "export const sdk = 1;",
        "sdk/src/test/index.ts": "export const vectorAdapters = {};",
        "sdk/src/vector-support.d.ts": LANGUAGE.support_types(None),
    }
    outputs = ["sdk/dist/index.js", "sdk/dist/test/index.js", "sdk/dist/test/index.js.map"]

    def imported(*arguments):
        return LANGUAGE.linked_main(link(tmp_path, sources, *arguments)).splitlines()[-1]

    assert imported(outputs) == 'main(() => import("../../sdk/dist/test/index.js"));'
    assert "../../sdk/dist/index.js" in imported(outputs, "dist/index.js")
    with pytest.raises(InputError, match="must be the path of one of the library's outputs"):
        imported(outputs, "index")
    with pytest.raises(InputError, match="Cannot tell which JavaScript file"):
        imported(list(sources))
