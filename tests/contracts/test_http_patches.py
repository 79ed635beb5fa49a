"""`implicitOptionality` is applied, and a cookie in a response is refused."""

from pathlib import PurePosixPath

import pytest

from support import write
from vector_conformance.contracts.request import Request
from vector_conformance.core.errors import InputError
from vector_conformance.features import generating
from vector_conformance.sources.typespec import compiler
from vector_conformance.sources.typespec.picking import Picks

pytestmark = pytest.mark.xdist_group("http-patches")

SPEC = """
import "@typespec/http";
using Http;
model Size { width: int32 }
model Loose { note?: string }
model Widget {
  name: string;
  color?: string = "red";
  size: Size;
  sizes: Size[];
  named: Record<Size>;
  next: Widget | null;
  loose: Loose;
}
@discriminator("kind") model Pet { kind: string }
model Cat extends Pet { kind: "cat"; lives: int32 }
interface Widgets {
  @route("/a") @patch(#{ implicitOptionality: true }) body(@body widget: Widget): Widget;
  @route("/b") @patch(#{ implicitOptionality: true }) spread(@path id: string, ...Size): void;
  @route("/c") @patch(#{ implicitOptionality: false }) whole(@body widget: Widget): void;
  @route("/d") @patch(#{ implicitOptionality: true }) pet(@body pet: Pet): void;
  @route("/e") @patch(#{ implicitOptionality: true })
  merged(@header contentType: "application/merge-patch+json", @body size: Size): void;
}
interface Sessions { @route("/f") open(): { @cookie session: string; user: string }; }
"""


@pytest.fixture(scope="module")
def dump(tmp_path_factory):
    folder = write(tmp_path_factory.mktemp("patches"), {"api.tsp": SPEC})
    return compiler.read([str(folder / "api.tsp")])


def test_implicit_optionality_requires_nothing_outside_lists(dump, capsys):
    schema = generating.translate(dump, Picks(["Widgets"]))
    body, spread, whole, _, merged = schema.operations
    patch = body.arguments.fields[0].type
    assert patch.name.pascal == "WidgetPatch"
    assert all(each.optional and not each.has_default for each in patch.fields)
    types = {each.key: each.type for each in patch.fields}
    assert types["size"].fields[0].optional
    assert types["named"].item is types["size"]
    assert types["next"] is patch
    assert types["sizes"].item.fields[0].required
    assert types["loose"].name.pascal == "Loose"
    assert [each.optional for each in spread.arguments.fields] == [False, True]
    assert whole.arguments.fields[0].type is body.result
    assert body.result.fields[0].required
    assert merged.arguments.fields[0].type.fields[0].clearable
    assert "implicitOptionality has no effect inside Pet" in capsys.readouterr().err


def test_a_cookie_in_a_response_is_refused_by_name(dump):
    request = Request({each: PurePosixPath(f"{each}.py") for each in ("types", "client")})
    with pytest.raises(InputError, match=r"api.tsp:\d+:\d+: .*the @cookie session in a response"):
        generating.generate(dump, "python", request)
