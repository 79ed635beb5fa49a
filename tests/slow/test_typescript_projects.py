"""TypeScript projects with Jest, with pnpm, and with packages that only `import` can load."""

import json
import os
import shutil

import pytest

from support import probes, write
from support.command import call, command, run, vector_file
from support.typescript import JEST_WITH_BABEL, jest_and_pnpm
from vector_conformance.languages.base import Declared, Host, Job
from vector_conformance.languages.harnesses import support_folder
from vector_conformance.languages.typescript.language import LANGUAGE

COMPILER = {"strict": True, "target": "es2022", "esModuleInterop": True, "types": ["node"]}
SETUPS = {
    "ts-jest": {"jest": {"preset": "ts-jest"}},
    "ts-jest-esm": {"type": "module", "jest": {"preset": "ts-jest/presets/default-esm"}},
    "babel": JEST_WITH_BABEL,
}
ONE = [{"input": 1, "expected": 1}]


@pytest.fixture(scope="module")
def tools():
    return jest_and_pnpm()


def jest(folder, tools, adapter, vectors, *options, setup="babel"):
    compiler = {**COMPILER, "module": "esnext", "moduleResolution": "bundler"}
    files = {
        "package.json": json.dumps(SETUPS[setup]),
        "tsconfig.json": json.dumps({"compilerOptions": compiler}),
        "suite/vector-adapters.ts": adapter,
        "suite/vector-adapters.js": "throw new Error('an old build');",
    }
    (write(folder, files) / "node_modules").symlink_to(tools)
    arguments = ["--language=typescript", "--framework=jest", "--out=suite", vectors]
    command("emit", *arguments, cwd=folder).ok()
    flags = ["--experimental-vm-modules"] if setup.endswith("esm") else []
    program = ["node", *flags, tools / "jest/bin/jest.js", "--no-cache", *options]
    return call(*program, cwd=folder, env={**probes.ENV, "NO_COLOR": "1"}, timeout=120)


@pytest.mark.parametrize("setup", SETUPS)
def test_each_vector_gets_its_wanted_verdict_under_jest(tmp_path, tools, setup):
    probe, report = probes.probe("typescript").read_text(), tmp_path / "report.json"
    options = ["--json", f"--outputFile={report}"]
    done = jest(tmp_path, tools, probe, probes.VALUES, *options, setup=setup)
    assert done.status == 1
    tests = json.loads(report.read_text())["testResults"][0]["assertionResults"]
    assert tests, done.output
    results = {}
    for test in tests:
        _, skipped, reason = done.output.partition(f"    {test['title']}: ")
        if test["status"] == "failed":
            result = probes.framework_result("fail", "\n".join(test["failureMessages"]))
        else:
            result = probes.framework_result("skip" if skipped else "pass", reason.split("\n")[0])
        results[test["title"]] = result
    probes.assert_wanted(results, probes.VALUES, "typescript")


@pytest.mark.parametrize(
    ("start", "body", "cause"),
    [
        ("process.exit(0);", "", "called process.exit(0)"),
        ("", "try { process.exit(0); } catch {}", "called process.exit(0)"),
        ("", "Promise.reject(new Error('st' + 'ray'));", "Error: stray"),
        ("", "setTimeout(() => { throw new Error('st' + 'ray'); }, 50);", "Error: stray"),
    ],
)
def test_an_exit_or_a_background_failure_fails_jest(tmp_path, tools, start, body, cause):
    adapter = f"{start} export default {{op: {{invoke() {{ {body} return 1; }}}}}};"
    done = jest(tmp_path, tools, adapter, vector_file(tmp_path, "C", op=ONE))
    assert done.status == 1
    assert cause in done.output


@pytest.mark.parametrize("options", [[], ["-t", "another test"], ["--maxWorkers=2"]])
def test_jest_passes_beside_other_tests(tmp_path, tools, options):
    write(tmp_path, {"other.test.ts": "test('another test', () => {});"})
    adapter = "export default {op: {invoke: () => 1}};"
    done = jest(tmp_path, tools, adapter, vector_file(tmp_path, "C", op=ONE), *options).ok()
    assert ("1 passed, 3 total" if "-t" in options else "3 passed") in done.output


# Its `exports` has no entry for `require`.
ESM_ONLY = {"estree-walker": "3.0.3"}
WALKER = """import { walk } from "estree-walker";
export default { op: { invoke: () => Number(typeof walk === "function") } };
"""


@pytest.mark.parametrize("client", ["npm", "pnpm"])
def test_an_esm_only_package_loads_in_a_project_and_from_its_lock(
    tmp_path, tools, client, monkeypatch
):
    monkeypatch.setenv("PATH", f"{os.environ['PATH']}:{tools / '.bin'}")
    manifest = json.dumps({"type": "module", "dependencies": ESM_ONLY})
    project = write(tmp_path / "project", {"package.json": manifest, "a.ts": WALKER})
    call(client, "install", cwd=project).ok()
    vectors = vector_file(tmp_path, "C", op=ONE)
    run("typescript", project / "a.ts", vectors).ok()

    root, host = tmp_path / "runfiles", Host(LANGUAGE.locate(None), dict(os.environ))
    main = write(root, {"main/a.ts": WALKER}) / "main/a.ts"
    LANGUAGE.fetch_packages(host, next(project.glob("p*-lock.*")), root)
    shutil.rmtree(project)
    assert not [path for path in root.rglob("*") if path.is_symlink() or path.name[0] == "."]
    declared = Declared(root, main.parent, main.parent, [main], True)
    job = Job(main, root / "out", host, lambda: support_folder(LANGUAGE, host), None, declared)
    launch = LANGUAGE.build(job)
    env = {name: str(value) for name, value in launch.env.items()}
    command("run", "--harness", " ".join(map(str, launch.command)), vectors, env=env).ok()
