"""The bodies in FastAPI's OpenAPI page."""

import json
import sys
from pathlib import PurePosixPath

from support import write
from support.command import call
from vector_conformance.contracts.request import Request
from vector_conformance.features import generated_files, generating
from vector_conformance.sources.typespec import compiler

SPEC = """
import "@typespec/http";
using Http;
enum Color { red, blue }
@discriminator("kind") model Pet { kind: string }
model Cat extends Pet { kind: "cat" }
union Size { int32, string }
model Node { color: Color; next?: Node[]; pet?: Pet; size?: Size; more?: Record<unknown> }
interface Nodes {
  @route("/body") @post body(@body node: Node): { @header etag: string; @body all: decimal[] };
  @route("/spread") @post spread(@query q: string, title: string, pinned?: boolean): Node | void;
  @route("/text") @post text(@header contentType: "text/plain", @body text: string): void;
  @route("/deep") @post deep(@body first: Link0): void;
}
model Link300 {}
"""
SPEC += "".join(f"model Link{n} {{ next: Link{n + 1}[] | null }}\n" for n in range(300))
PAGE = """
import json, fastapi, routes
app = fastapi.FastAPI()
app.include_router(routes.nodes_router(None))
print(json.dumps(app.openapi()["paths"]))
"""


def schema_of(message):
    return message["content"]["application/json"]["schema"]


def test_the_page_outlines_requests_and_results(tmp_path):
    write(tmp_path, {"api.tsp": SPEC, "page.py": PAGE})
    schema = generating.translate(compiler.read([str(tmp_path / "api.tsp")]))
    names = {"types": "contracts.py", "server": "routes.py"}
    request = Request({part: PurePosixPath(tmp_path, name) for part, name in names.items()})
    generated_files.write(generating.files(schema, "python", request))
    paths = json.loads(call(sys.executable, "page.py", cwd=tmp_path).ok().output)
    body, spread, text = (paths[each]["post"] for each in ("/body", "/spread", "/text"))
    node = schema_of(body["requestBody"])
    assert node["required"] == ["color"]
    members = node["properties"]
    assert members["color"] == {"type": "string", "enum": ["red", "blue"]}
    assert members["next"]["items"] == {"title": "Node"}
    assert '"enum": ["cat"]' in json.dumps(node)
    assert schema_of(body["responses"]["200"]) == {"type": "array", "items": {"type": "number"}}
    assert schema_of(spread["requestBody"]) == {
        "type": "object",
        "properties": {"title": {"type": "string"}, "pinned": {"type": "boolean"}},
        "required": ["title"],
    }
    assert schema_of(spread["responses"]["200"]) == node
    assert text["requestBody"]["content"] == {"text/plain; charset=utf-8": {}}
    assert json.dumps(paths["/deep"]).count('"properties"') == 30
