"""What follows from a media type: null in a merge patch, and the Accept header."""

from pathlib import PurePosixPath

from support import write
from support.command import run, vector_file
from vector_conformance.contracts.request import Request
from vector_conformance.features import generated_files, generating
from vector_conformance.sources.typespec import compiler

SPEC = """
import "@typespec/http";
using Http;
enum Color { red, blue }
union Size { int32, string }
model Base { note?: string = "none" }
model Node extends Base {
  color?: Color;
  size?: Size;
  @minLength(2) code?: string;
  @encode("unixTimestamp", int32) seen?: utcDateTime;
  next?: Node | null;
  named?: Record<Node>;
  list?: Node[];
}
alias Patch = { @header contentType: "application/merge-patch+json" };
interface Nodes {
  @route("/body") @patch body(...Patch, @body node: Node): void;
  @route("/root") @patch root(...Patch, @bodyRoot node: Node): void;
  @route("/spread") @patch spread(...Patch, ...Node): void;
  @route("/put") @put put(@body node: Node): void;
}
"""
ADAPTER = """
import os, httpx
from client import NodesClient
from adapters import nodes_adapters

http = httpx.AsyncClient(base_url=os.environ["VECTOR_CONFORMANCE_SERVER_URL"], trust_env=False)
VECTOR_ADAPTERS = nodes_adapters(NodesClient(http))
"""
CLEARED = dict.fromkeys(["note", "color", "size", "code", "seen"])
PATCH = {**CLEARED, "next": {"note": None}, "named": {"gone": None, "kept": {"next": None}}}


def sends(name, method, path, given, body):
    request = {"method": method, "path": path, "body": body}
    exchange = {"request": request, "response": {"status": 204}}
    return {"name": name, "input": given, "httpExchanges": [exchange], "expected": None}


def test_null_is_sent_where_it_removes_a_member(tmp_path):
    write(tmp_path, {"api.tsp": SPEC, "vector_adapters.py": ADAPTER})
    schema = generating.translate(compiler.read([str(tmp_path / "api.tsp")]))
    parts = {each: PurePosixPath(tmp_path, f"{each}.py") for each in ("client", "adapters")}
    request = Request({"types": PurePosixPath(tmp_path, "contracts.py"), **parts})
    generated_files.write(generating.files(schema, "python", request))
    values = {"color": "red", "size": 1, "code": "ab", "seen": 5}
    vectors = vector_file(
        tmp_path,
        "Nodes",
        body=[
            sends("nulls", "PATCH", "/body", {"node": PATCH}, PATCH),
            sends("values", "PATCH", "/body", {"node": values}, values),
            sends("list", "PATCH", "/body", {"node": {"list": [CLEARED]}}, {"list": [{}]}),
        ],
        root=[sends("nulls", "PATCH", "/root", {"node": PATCH}, PATCH)],
        spread=[sends("nulls", "PATCH", "/spread", PATCH, PATCH)],
        put=[sends("absent", "PUT", "/put", {"node": CLEARED}, {})],
    )
    run("python", "vector_adapters.py", vectors, cwd=tmp_path).ok()


def test_json_is_accepted_beside_text_only_for_a_declared_error(tmp_path):
    spec = """
    import "@typespec/http";
    using Http;
    @error model Failure { message: string }
    model Text { @header contentType: "text/plain"; @body text: string }
    @route("/a") op plain(): Text;
    @route("/b") op failing(): Text | Failure;
    """
    write(tmp_path, {"api.tsp": spec})
    schema = generating.translate(compiler.read([str(tmp_path / "api.tsp")]))
    accepted = [each.http.accept for each in schema.operations]
    assert accepted == ["text/plain", "text/plain, application/json"]


def test_the_librarys_own_patches_keep_their_names_and_required_members(tmp_path):
    spec = """
    import "@typespec/http";
    using Http;
    model Widget { name: string; note?: string }
    model Change is MergePatchUpdate<Widget>;
    @route("/a") @patch op direct(@body patch: MergePatchUpdate<Widget>): void;
    @route("/b") @patch op named(@body patch: Change): void;
    @route("/c") @patch op spread(...MergePatchUpdate<Widget>): void;
    """
    write(tmp_path, {"api.tsp": spec})
    schema = generating.translate(compiler.read([str(tmp_path / "api.tsp")]))
    direct, named, spread = (each.arguments for each in schema.operations)
    patches = [direct.fields[0].type, named.fields[0].type]
    assert [each.name.pascal for each in patches] == ["WidgetMergePatchUpdate", "Change"]
    for model in [*patches, spread]:
        assert [each.key for each in model.fields if each.clearable] == ["note"]
