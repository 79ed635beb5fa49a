"""A caller names the optional parameters that it gives, and the others have their defaults."""

import json
import sys
from pathlib import PurePosixPath

import pytest

from support import write
from support.command import call
from support.typescript import project_with_tools
from vector_conformance.contracts.request import Request
from vector_conformance.features import generated_files, generating
from vector_conformance.sources.typespec import compiler

pytestmark = pytest.mark.xdist_group("http-options")

SPEC = """
import "@typespec/http";
using Http;
model Page { size: int32 }
interface Notes {
  @route("/a") @post search(
    @query after?: string,
    @query limit?: int32 = 20,
    @query options: string,
    @query tags?: string[] = #["a", "b"],
    @query price?: decimal = 1.5,
    page?: Page = #{ size: 3 },
    label?: string | null = "none",
  ): void;
  @route("/b") searchWith(@query table?: string): void;
}
"""
PYTHON = """
import asyncio, json, httpx
from client import NotesClient

def answer(request: httpx.Request) -> httpx.Response:
    print(json.dumps([request.url.query.decode(), json.loads(request.content)]))
    return httpx.Response(204)

async def main() -> None:
    http = httpx.AsyncClient(base_url="http://127.0.0.1", transport=httpx.MockTransport(answer))
    notes = NotesClient(http)
    await notes.search(options="x")
    await notes.search(options="x", tags=["c"], after="z", label=None)
    await notes.search(None, 5, "x")
    try:
        await notes.search(limit=1)
    except TypeError as error:
        assert str(error) == "missing required arguments: options"

asyncio.run(main())
"""
TYPESCRIPT = """
import { NotesClient } from "./client.js";

const notes = new NotesClient("http://127.0.0.1", async (url, init) => {
  const body: unknown = await new Response(init.body).json();
  console.log(JSON.stringify([url.split("?")[1], body]));
  return new Response(null, { status: 204 });
});
await notes.NAME("x");
await notes.NAME("x", { tags: ["c"], after: "z", label: null, page: undefined });
await notes.search(undefined, 5, "x", ["a", "b"], "1.5", { size: 3 }, "none");
""".replace("NAME", "searchWith2")
BODY = {"page": {"size": 3}, "label": "none"}
SENT = [
    ["limit=20&options=x&tags=a,b&price=1.5", BODY],
    ["after=z&limit=20&options=x&tags=c&price=1.5", {**BODY, "label": None}],
    ["limit=5&options=x&tags=a,b&price=1.5", BODY],
]


@pytest.fixture(scope="module")
def dump(tmp_path_factory):
    folder = write(tmp_path_factory.mktemp("options"), {"api.tsp": SPEC})
    return compiler.read([str(folder / "api.tsp")])


def generate(dump, folder, language, ending):
    names = {"types": "contracts", "client": "client"}
    request = Request({k: PurePosixPath(folder, f"{v}.{ending}") for k, v in names.items()})
    generated_files.write(generating.files(generating.translate(dump), language, request))


def sent(*command, cwd):
    return [json.loads(line) for line in call(*command, cwd=cwd).ok().output.splitlines()]


def test_python_takes_keywords(dump, tmp_path):
    generate(dump, write(tmp_path, {"main.py": PYTHON}), "python", "py")
    assert sent(sys.executable, "main.py", cwd=tmp_path) == SENT


def test_typescript_takes_an_options_object(dump, tmp_path):
    generate(dump, write(project_with_tools(tmp_path), {"main.ts": TYPESCRIPT}), "typescript", "ts")
    options = "--strict --exactOptionalPropertyTypes --module node16 --target es2022 --skipLibCheck"
    call("node", "node_modules/typescript/bin/tsc", *options.split(), "main.ts", cwd=tmp_path).ok()
    assert sent("node", "main.js", cwd=tmp_path) == SENT
