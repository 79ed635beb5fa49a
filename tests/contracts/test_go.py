"""Generated Go."""

import shlex
import shutil

import pytest

from support import CHECKOUT, TESTDATA, write
from support.command import call, command, run
from support.contracts import KITCHEN, generated
from support.models import SOURCE
from vector_conformance.languages.go import sources

API = CHECKOUT / "examples/http"
AWKWARD = """import "@typra/emitter";
import "@typespec/http";
using TypeSpec.Http;

enum Transport { error }
model Routes { saveResult: string = "\ufeff"; value: Transport }
model OddClient { again: OddClient }
model OddOddOptions { long: AUnionWhoseNameIsTooLongForGofmtToKeepOnOneLine }
union AUnionWhoseNameIsTooLongForGofmtToKeepOnOneLine { int32, string }
interface Odd {
  @route("/a/{c}.json") @post
  odd(@path c: string, @query type: Transport[], @query int32?: int32,
    @body given?: Routes): Transport[];

  @route("/") @get @optionalOperation @runtimeCancellable
  client(@header ctx: boolean, @cookie context: string): OddClient;

  @route("/b") @post
  oddContext(opts: string, nil: string, /** Said. */ save?: string | null, list: int32[] = #[1],
    text: string | null = "t", free: unknown = 1): OddOddOptions;
}
"""


def generate(folder, *arguments):
    return command("generate", "--language=go", *arguments, cwd=folder)


def test_it_is_vetted_and_formatted_and_needs_every_method(tmp_path):
    main = generated("go", tmp_path, KITCHEN)
    write(tmp_path, {"odd.tsp": AWKWARD, "cancel/token.go": "package cancel\ntype Token int\n"})
    parts = [f"--{part}=odd/{part}.go" for part in ("types", "client", "server")]
    generate(tmp_path, *parts, "odd.tsp").ok()
    token = "--cancellation-type=*example.com/kitchen/cancel.Token"
    generate(tmp_path, "--types=own/types.go", "--adapters=own/adapt.go", token, "odd.tsp").ok()
    # A second library shares that package, and its runtime.
    generate(tmp_path, "--out=own", SOURCE).ok()
    for package in ("vectoradapters", "own"):
        write(tmp_path / package, {"vector_support.go": sources.support(package)})
    call("go", "vet", "./...", cwd=tmp_path).ok()
    assert call("gofmt", "-d", "contracts", "odd", "own", main.parent, cwd=tmp_path).output == ""
    main.write_text(main.read_text().replace("Nothing()", "Other()"))
    assert "missing method Nothing" in call("go", "build", main.parent, cwd=tmp_path).output


@pytest.mark.parametrize(
    ("option", "cause"),
    [
        ("--adapters=b/adapters.go", "Set `import_path`"),
        ("--client=b/client.go", "Put it in their folder"),
        ("--cancellation-type=Token", "is no Go type"),
    ],
)
def test_options_that_cannot_compile_are_refused(tmp_path, option, cause):
    done = generate(tmp_path, "--types=a/types.go", option, API / "api.tsp")
    assert done.status == 2 and cause in done.output


def test_the_client_and_the_server_meet_and_a_cancelled_call_aborts_the_request(tmp_path):
    shutil.copytree(API / "go", tmp_path, dirs_exist_ok=True)
    shutil.copy(TESTDATA / "http/go_test.go", tmp_path / "server")
    generate(tmp_path, *shlex.split((TESTDATA / "http/go.args").read_text()), API / "api.tsp").ok()
    call("go", "test", "-vet=off", "-timeout=60s", "./server", cwd=tmp_path).ok()
    call("go", "build", "-o", "serve", "./server", cwd=tmp_path).ok()
    adapter, vectors = tmp_path / "clientadapters/adapters.go", API.glob("*.yaml")
    run("go", adapter, "--server", tmp_path / "serve", *vectors).ok()
