"""What HTTP cannot be generated from, and the example."""

import re

from support import write
from support.command import command
from support.transport import CLIENTS, SERVERS

HEAD = """import "@typra/emitter";
import "@typespec/http";
using TypeSpec.Http;
model Plain { name: string; }
interface Api {
"""
# A route, the rest of an operation, and the cause that is given.
UNSUPPORTED = [
    ("", '(@multipartBody body: [HttpPart<string, #{ name: "a" }>]): void', "that is a tuple"),
    ("", '(@header contentType: "text/csv", @body body: Plain): void', "body of text/csv"),
    ("", '(): { @header contentType: "text/event-stream"; @body b: string }', "text/event-stream"),
    ("", "(): Plain | { @statusCode code: 201; @body body: int32[] }", "several types"),
    ("", "(): Plain | OkResponse", "a status with several responses"),
    ("", "(): { @bodyRoot b: { @header tag: string; name: string } }", "inside its body"),
    ("", "(): NotFoundResponse", "no success"),
    ("", "(@query filter: { inner: Plain }): void", "the query parameter filter"),
    ("", "(@cookie names: string[]): void", "the cookie parameter names"),
    ("", "(@query name: string | null): void", "the query parameter name"),
    ("/../up", "(): void", "a dot segment"),
    ("/get", "(@body body: Plain): void", "a body in a GET request"),
    ("", '(@header("a\\r\\nb") name: string): void', r"a header named 'a\r\nb'"),
    ("", '(@header("Host") name: string): void', "a header named 'Host'"),
    ("", '(@cookie("a=b") name: string): void', "a cookie named 'a=b'"),
]


def generate(folder, operations, *options):
    write(folder, {"api.tsp": HEAD + "\n".join(operations) + "\n}\n"})
    return command("generate", "--language=python", "--types=t.py", *options, "api.tsp", cwd=folder)


def test_each_unsupported_construct_gives_its_file_and_line(tmp_path):
    operations = [
        f'{"@get " * (route == "/get")}@route("/r{number}{route}") op{number}{rest};'
        for number, (route, rest, _) in enumerate(UNSUPPORTED)
    ]
    done = generate(tmp_path, operations)
    assert done.status == 2
    for line, (*_, cause) in enumerate(UNSUPPORTED, HEAD.count("\n") + 1):
        said = [each for each in done.output.splitlines() if f"api.tsp:{line}:" in each]
        assert cause in "".join(said), done.output
    assert not (tmp_path / "t.py").exists()


def test_a_sync_operation_has_no_typescript_client(tmp_path):
    done = generate(tmp_path, ["@sync @get now(): void;"], "--language=typescript", "--client=c.ts")
    assert done.status == 2
    assert re.match(r"\S+\.tsp:\d+:\d+: a typescript client is async", done.output)


def test_in_the_example_every_client_meets_every_server(workspace):
    done = workspace.bazel("test", "//examples/http/...").ok()
    for suite in [f":{client}_to_{server}" for client in CLIENTS for server in SERVERS]:
        assert f"//examples/http{suite} " in done.output
    for suite in [f"{each}_client" for each in CLIENTS] + [f"{each}_server" for each in SERVERS]:
        assert f"//examples/http:{suite} " in done.output
    assert "//examples/http/python:direct " in done.output
