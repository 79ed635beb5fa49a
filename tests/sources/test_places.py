"""Each vector knows the line on which it was written."""

import json
import re

import pytest

from vector_conformance.core.plan import place_of
from vector_conformance.sources import reading
from vector_conformance.sources.lowering import Lowering

VECTORS = [{"name": f"v{n}", "input": [{"a": n}], "expected": "x" * n} for n in range(3)]
CONTRACT = {"contract": "C", "operations": {"f": {"vectors": VECTORS}, "g": {"vectors": VECTORS}}}
ENTRIES = [{"contract": "C", "operation": "f", "vector": each} for each in VECTORS]


def places(path):
    return [place_of(vector) for vector in Lowering().plan([str(path)]).vectors]


@pytest.mark.parametrize("in_pieces", [False, True])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("document", "margin"), [(CONTRACT, 4), ({"version": 1, "vectors": ENTRIES}, 2)]
)
def test_json(tmp_path, monkeypatch, document, margin, line_end, in_pieces):
    monkeypatch.setattr(reading, "LARGE_BYTES", 0 if in_pieces else 1 << 20)
    text, path = json.dumps(document, indent=1), tmp_path / "v.json"
    path.write_bytes(text.replace("\n", line_end).encode())
    starts = [n for n, line in enumerate(text.split("\n"), 1) if line == " " * margin + "{"]
    assert places(path) == [f"{path}:{n}" for n in starts]


def test_yaml_with_documents_and_aliases(tmp_path):
    path = tmp_path / "v.yaml"
    path.write_text(
        "contract: C\noperations:\n  f:\n    vectors: &all\n"
        "      - {input: 1, expected: 1}\n      # note\n      - input: [2]\n        expected: 2\n"
        "  g: {vectors: *all}\n---\ncontract: D\n"
        "operations: {f: {vectors: [{input: 1, expected: 1}]}}"
    )
    assert [re.sub(".*:", "", each) for each in places(path)] == ["5", "7", "9", "9", "12"]
