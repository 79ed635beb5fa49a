"""What lowering refuses in exchanges and scenarios."""

import json

import pytest

from support.exchanges import exchange
from vector_conformance.core.errors import InputError
from vector_conformance.sources.lowering import Lowering

CALL = {"input": 1, "expected": 1}
STEP = {"operation": "op", **CALL}
GET = exchange()["request"]
EXCHANGES = [
    ({"request": GET}, "the exchange has no `response`"),
    ({"response": {"status": 200}}, "let `vector-conformance record` fill it in"),
    ({"request": [], "response": {"status": 200}}, "`request` must be an object"),
    (exchange(header={}), 'Did you mean "headers"?'),
    (exchange(method="get"), "a word in capitals"),
    (exchange("notes"), '`path` must start with "/"'),
    (exchange("/a b"), "percent-encode"),
    (exchange(["/a"]), "`path` must be a string"),
    (exchange("/?a", query={}), "there is a query already"),
    (exchange(query={"v": 1.10}), "Put a number in quotes"),
    (exchange(headers={"a": "1\r\nb: 2"}), "holds a control character"),
    (exchange(headers={"a b": "1"}), "a name that HTTP does not allow"),
    (exchange(headers={"a": "1", "A": "2"}), "is repeated"),
    (exchange(body=1, text=""), "there is a body already"),
    (exchange(base64="a"), "a string in base64"),
    (exchange(multipart={"f": {"filename": "a"}}), "either `text` or `base64`"),
    (exchange(chunks=[1]), "each item of `chunks`"),
    (exchange(match={"/body": "any"}), "points at nothing"),
    (exchange("/", {"status": "200"}), "a number from 200 to 999"),
    (exchange("/", {"body": 1}), "`status` is missing"),
    (exchange("/", {"status": 204, "body": 1}), "a 204 response has no body"),
]
VECTORS = [
    *((CALL | {"httpExchanges": [each]}, cause) for each, cause in EXCHANGES),
    (CALL | {"httpExchange": []}, 'Did you mean "httpExchanges"?'),
    (CALL | {"httpExchanges": {}}, "`httpExchanges` must be a list"),
    ({"input": 1, "httpExchanges": []}, "neither `expected` nor"),
    (CALL | {"itemsBeforeError": []}, "needs an error"),
]
SCENARIOS = [
    ({"steps": []}, "`steps` must not be empty"),
    ({"step": [STEP]}, 'Did you mean "steps"?'),
    ({"steps": [CALL]}, "`operation` is missing"),
    ({"steps": [7]}, "must be an object"),
    ({"steps": [STEP | {"name": "a"}] * 2}, "an earlier step has the name"),
    ({"steps": [STEP | {"name": "a", "input": {"$answer": "/a"}}]}, "names no earlier step"),
    ({"steps": [STEP | {"input": {"$answer": "a"}}]}, "needs a JSON Pointer"),
    ({"steps": [STEP | {"requires": ["x"]}]}, "belongs to the scenario"),
]


def lowered(folder, **content):
    (folder / "v.json").write_text(json.dumps({"contract": "C", **content}, indent=1))
    return Lowering().plan([str(folder / "v.json")])


@pytest.mark.parametrize(("vector", "cause"), VECTORS)
def test_a_vector_is_refused_with_its_place(tmp_path, vector, cause):
    with pytest.raises(InputError, match=r"v\.json:\d+:\d+: ") as refusal:
        lowered(tmp_path, operations={"op": {"vectors": [vector]}})
    assert cause in str(refusal.value)


@pytest.mark.parametrize(("scenario", "cause"), SCENARIOS)
def test_a_scenario_is_refused_with_its_place(tmp_path, scenario, cause):
    with pytest.raises(InputError, match=r"v\.json:\d+:\d+: ") as refusal:
        lowered(tmp_path, scenarios=[scenario])
    assert cause in str(refusal.value)


def test_an_operation_may_be_named_scenarios_only_where_there_are_none(tmp_path):
    operations = {"scenarios": {"vectors": [CALL]}}
    assert lowered(tmp_path, operations=operations).vectors[0].id == "C.scenarios:#1"
    with pytest.raises(InputError, match="Rename the operation"):
        lowered(tmp_path, operations=operations, scenarios=[{"steps": [STEP]}])


def test_a_large_file_keeps_its_scenarios(tmp_path):
    operations = {"op": {"vectors": [{"input": "x" * 2**21, "expected": 1}]}}
    plan = lowered(tmp_path, operations=operations, scenarios=[{"steps": [STEP]}])
    assert [vector.id for vector in plan.vectors] == ["C.op:#1", "C.scenarios:#1"]
