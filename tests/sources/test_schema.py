"""The published JSON Schema agrees with lowering."""

import json

import jsonschema
import pytest

from support import CHECKOUT, probes
from vector_conformance.features.exporting import snapshot
from vector_conformance.sources import reading
from vector_conformance.sources.vectors.schema import json_schema

VALIDATOR = jsonschema.Draft202012Validator(json.loads(json_schema()))


@pytest.mark.parametrize("path", [probes.VALUES, CHECKOUT / "examples/quickstart/flags.yaml"])
def test_real_files_and_their_snapshots_are_valid(path):
    VALIDATOR.check_schema(VALIDATOR.schema)
    assert VALIDATOR.is_valid(reading.parse(path.read_bytes(), path.name).documents[0])
    assert VALIDATOR.is_valid(json.loads(snapshot([str(path)])))


@pytest.mark.parametrize(
    "operation",
    [
        {"vectors": [{"input": 1}]},
        {"vectors": [{"input": 1, "expected": 1, "expectedError": 1}]},
        {"vectors": [{"input": 1, "expected": 1, "match": {"": "anny"}}]},
        {"vectors": [], "synk": True},
    ],
)
def test_mistakes_are_invalid(operation):
    assert not VALIDATOR.is_valid({"contract": "C", "operations": {"op": operation}})
