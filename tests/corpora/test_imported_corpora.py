"""Every case of Mustache and purl is imported whole. tests/slow runs them against libraries."""

import json
from collections import Counter

import pytest

from support import CHECKOUT, TESTDATA
from support.importing import lower, wholes
from vector_conformance.core.errors import InputError
from vector_conformance.core.plan import place_of
from vector_conformance.sources.lowering import Lowering

CORPORA = CHECKOUT.parent / "shared/corpora"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("mustache", "purl"):
        (tmp_path / name).symlink_to(CORPORA / name)


def _files(name):
    return [path.relative_to(CORPORA) for path in sorted((CORPORA / name).rglob("*.json"))]


def _cases(name):
    return [case for path in _files(name) for case in json.loads(path.read_bytes())["tests"]]


def _imported(name):
    return lower((TESTDATA / f"upstream_suites/{name}.yaml").read_text(), {})


def test_mustache():
    vectors = _imported("mustache")
    for vector, whole, case in zip(vectors, wholes(vectors), _cases("mustache"), strict=True):
        assert repr(whole["input"]["data"]) == repr(case["data"])
        assert (whole["input"]["template"], whole["expected"]) == (
            case["template"],
            case["expected"],
        )
        path, _, line = place_of(vector).rpartition(":")
        assert json.dumps(case["name"]) in (CORPORA / path).read_text().split("\n")[int(line)]
    features = Counter(feature for vector in vectors for feature in vector.features)
    assert features == {"dynamic-names": 21, "inheritance": 27, "lambdas": 10}


def test_purl():
    made = Counter(
        repr((each["operation"], each["input"], each.get("expected"), each["anyError"]))
        for each in wholes(_imported("purl"))
    )
    keys = ("test_type", "input", "expected_output", "expected_failure")
    assert made == Counter(repr(tuple(map(case.get, keys))) for case in _cases("purl"))


@pytest.mark.parametrize("name", ["mustache", "purl"])
def test_the_suggested_mapping_imports_every_case(name):
    with pytest.raises(InputError) as caught:
        Lowering().plan(list(map(str, _files(name))))
    suggested = "contract:" + str(caught.value).partition("\ncontract:")[2]
    assert len(lower(suggested, {})) == len(_cases(name))
