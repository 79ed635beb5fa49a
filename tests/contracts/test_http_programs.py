"""How a program's namespaces, libraries, versions and servers reach the generated code."""

from pathlib import PurePosixPath

import pytest

from support import write
from vector_conformance.contracts.request import Request
from vector_conformance.core.errors import InputError
from vector_conformance.features import generating
from vector_conformance.sources.typespec import compiler
from vector_conformance.sources.typespec.picking import Picks

pytestmark = pytest.mark.xdist_group("http-programs")

API = """
import "@typespec/http";
import "@typespec/rest";
import "@typespec/versioning";
import "@typespec/openapi";
import "house";
using Http;
using Rest;
using Versioning;

@route("/widgets") namespace Widgets { interface Reads { list(): string[]; } }
@route("/gadgets") namespace Gadgets { interface Reads { list(): string[]; } }
@House.mounted
namespace Loose { op ping(@header contentType: "text/csv", @body rows: string): void; }
namespace Bare { op make(): CreatedResponse; }
@autoRoute interface Pets { read(@segment("pets") @path id: string): void; }

@service @versioned(Versions)
@server("http://127.0.0.1:9/{stage}/", "", { stage?: string = "beta" })
@server("http://127.0.0.1:9/second")
@useAuth([ApiKeyAuth<ApiKeyLocation.header, "app">, ApiKeyAuth<ApiKeyLocation.header, "key">])
namespace Shop {
  enum Versions { v1, v2 }
  model Order { @removed(Versions.v2) old: string; @added(Versions.v2) fresh: string; }
  @route("/orders") op order(): Order;
  @route("/gone") @removed(Versions.v2) op gone(): void;
}

@route("/twins") interface Twins {
  @sharedRoute first(@query name: string): void;
  @sharedRoute second(@query name: string): void;
}
"""
# A library of the project's own, beside a copy of @typespec/http that must not be loaded.
PROJECT = {
    "api.tsp": API,
    "node_modules/house/package.json": '{"name": "house", "type": "module", "tspMain": "main.tsp"}',
    "node_modules/house/main.tsp": """import "@typespec/http";
        import "./index.js";
        namespace House;
        extern dec mounted(target: Reflection.Namespace);""",
    "node_modules/house/index.js": """import { $route } from "@typespec/http";
        const mounted = (context, target) => context.call($route, target, "/house");
        export const $decorators = { House: { mounted } };""",
    "node_modules/@typespec/http/package.json": '{"name": "@typespec/http", "main": "index.js"}',
    "node_modules/@typespec/http/index.js": 'throw new Error("the wrong copy");',
}


@pytest.fixture(scope="module")
def dump(tmp_path_factory):
    return compiler.read([str(write(tmp_path_factory.mktemp("programs"), PROJECT) / "api.tsp")])


def test_every_operation_has_the_route_that_the_libraries_give_it(dump):
    assert {each.key: each.http.path for each in generating.translate(dump).operations} == {
        "WidgetsReads.list": "/widgets",
        "GadgetsReads.list": "/gadgets",
        "Loose.ping": "/house",
        "Bare.make": "/",
        "Pets.read": "/pets/{id}",
        "Shop.order": "/orders",
        "Twins.first": "/twins",
        "Twins.second": "/twins",
    }


def test_a_service_is_taken_at_its_last_version_with_its_server(dump, capsys):
    (order,) = generating.translate(dump, Picks(["Shop"])).operations
    assert [each.key for each in order.result.fields] == ["fresh"]
    assert order.http.address == "http://127.0.0.1:9/beta"
    assert "Shop is taken at its last version, v2" in capsys.readouterr().err


def test_a_content_type_with_one_value_is_no_parameter_and_leaves_no_type(dump):
    schema = generating.translate(dump, Picks(["Loose"]))
    (ping,) = schema.operations
    assert [each.key for each in ping.arguments.fields] == ["rows"]
    assert ping.http.request.media_type == "text/csv"
    assert [each.name.text for each in schema.enums] == ["Versions"]


def test_two_api_keys_are_two_credentials(dump):
    (shop,) = generating.translate(dump, Picks(["Shop"])).contracts
    assert shop.schemes == ["ApiKeyAuth.app", "ApiKeyAuth.key"]


def test_a_namespace_tells_namesakes_apart_when_picking(dump):
    (only,) = generating.translate(dump, Picks(["Gadgets.Reads"])).operations
    assert only.http.path == "/gadgets"


def test_one_operation_can_be_left_out(dump, capsys):
    schema = generating.translate(dump, Picks(["Twins"], without=["Twins.first"]))
    assert [each.key for each in schema.operations] == ["Twins.second"]
    assert "Twins.first is left out" in capsys.readouterr().err


@pytest.mark.parametrize("language", ["python", "go"])
def test_routes_that_nothing_tells_apart_have_a_client_and_no_server(dump, language):
    def generate(part):
        paths = {each: PurePosixPath(f"sdk/{each}") for each in ("types", part)}
        return generating.generate(dump, language, Request(paths))[part]

    assert "TwinsClient" in generate("client")
    with pytest.raises(InputError, match=r"api.tsp:\d+:\d+: a route that no required query"):
        generate("server")
