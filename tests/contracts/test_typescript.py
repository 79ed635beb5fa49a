"""Generated TypeScript, and its fetch client."""

import re
import shutil

import pytest

from support import CHECKOUT, TESTDATA, write
from support.command import call, command, run, vector_file
from support.contracts import KITCHEN, generated
from support.models import SOURCE
from support.typescript import project_with_tools

EXAMPLES = CHECKOUT / "examples"
FILES = TESTDATA / "typescript_contracts"
STRICTEST = """--strict --noUnusedLocals --noUnusedParameters --noImplicitOverride
    --exactOptionalPropertyTypes --noUncheckedIndexedAccess
    --erasableSyntaxOnly --verbatimModuleSyntax --isolatedModules --declaration --noImplicitReturns
    --noPropertyAccessFromIndexSignature"""
RENDERER = """\
export interface Renderer {
  render(request: RenderRequest, signal?: AbortSignal): Promise<RenderResult>;
  preview(request: RenderRequest): string;
  commit(result: RenderResult): Promise<void>;
  observe?(result: RenderResult): Promise<void>;
}
"""
PARTS = ["--types=contracts.ts", "--adapters=contract-adapters.ts"]


def generate(folder, *arguments):
    return command("generate", "--language=typescript", *arguments, cwd=folder)


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    root = project_with_tools(tmp_path_factory.mktemp("typescript"))
    generated("typescript", root / "kitchen", KITCHEN)
    renderer = shutil.copytree(EXAMPLES / "typespec/typescript", root / "renderer")
    generate(renderer, *PARTS, EXAMPLES / "typespec/renderer.tsp").ok()
    http = shutil.copytree(EXAMPLES / "http/typescript", root / "http")
    options = (TESTDATA / "http/typescript.args").read_text().split()
    generate(http, *options, EXAMPLES / "http/api.tsp").ok()
    awkward = shutil.copytree(FILES, root / "awkward")
    options = ["--client=net/client.ts", "--cancellation-type=./cancel.js#Token"]
    generate(awkward, *PARTS, *options, "awkward.tsp").ok()
    generated("typescript", root / "models", SOURCE, project="models")
    # A second library shares the folder, and its runtime.
    generate(renderer, "--types=second.ts", KITCHEN).ok()
    return root


def test_the_renderer_has_the_signatures_of_the_specification(project):
    text = (project / "renderer/contracts.ts").read_text()
    assert RENDERER in re.sub(r" */\*\*.*\*/\n", "", text)


def test_strictest_tsc_refuses_only_a_missing_method(project):
    text = (project / "renderer/renderer.ts").read_text()
    write(project, {"renderer/lacking.ts": text.replace("async commit", "async other")})
    options = ["--noEmit", "--module", "node16", "--target", "es2022", "--lib", "es2022"]
    options += ["--types", "node", "--skipLibCheck", *STRICTEST.split()]
    files = [path.relative_to(project) for path in project.glob("[!n]*/*.ts")]
    done = call("node", "node_modules/typescript/bin/tsc", *options, *files, cwd=project)
    assert re.findall(r"(\S+)\(\d+,\d+\): error", done.output) == ["renderer/lacking.ts"]
    assert "Property 'commit' is missing" in done.output


def test_the_examples_are_laid_out_as_prettier_would(project):
    files = ["renderer/contract*.ts", "http/*.ts", "models/**/*.ts"]
    call("node", "node_modules/prettier/bin/prettier.cjs", "--check", *files, cwd=project).ok()


def test_a_missing_method_stops_the_module_from_loading(project, tmp_path):
    folder = shutil.copytree(project / "renderer", tmp_path / "renderer")
    text = (folder / "renderer.ts").read_text()
    write(folder, {"renderer.ts": text.replace("async commit", "async other")})
    vectors = vector_file(folder, "Renderer", render=[{"input": {}, "expected": 1}])
    done = run("typescript", folder / "vector-adapters.ts", vectors)
    assert "no method commit" in done.problems[0]


def test_cancellation_and_what_else_no_vector_reaches(project):
    done = call("node", "--import=tsx", "awkward/checks.ts", cwd=project, timeout=120).ok()
    assert re.search(r"\bpass [1-9]", done.output)


def test_a_sync_operation_has_no_client(tmp_path):
    text = 'import "@typra/emitter"; import "@typespec/http"; using Http;'
    write(tmp_path, {"a.tsp": f"{text} interface A {{ @sync @get f(): string; }}"})
    done = generate(tmp_path, "--types=types.ts", "--client=client.ts", "a.tsp")
    assert done.status == 2
    assert "a typescript client is async" in done.output


def test_an_import_path_that_names_a_source_makes_every_import_do_so(tmp_path):
    options = ["--out=models", "--import-path=./models/index.ts"]
    generate(tmp_path, *options, EXAMPLES / "typespec/renderer.tsp").ok()
    text = "".join(path.read_text() for path in tmp_path.glob("models/*.ts"))
    assert set(re.findall(r'from "\./.*\.(\w+)";', text)) == {"ts"}
