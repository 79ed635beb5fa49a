"""Registry errors, and what is none."""

import pytest

from vector_conformance.core.plan import Library, assemble
from vector_conformance.judge.harness.hello import Registry
from vector_conformance.judge.verdict.registry import cover


def vectors(**operations):
    groups = [
        {"contract": key[0], "operation": key[1:], "sync": False, "names": names}
        for key, names in operations.items()
    ]
    source = {"path": "v.yaml", "env": [], "requires": [], "groups": groups}
    return assemble([Library([source], [])]).vectors


SUITE = vectors(Aget=["one", None, "a*b: \n"], Aput=["one"], Bput=["one"])
ALL = ["A.get", "A.put", "B.put"]


def coverage(adapters=ALL, waivers=None, others=()):
    hints = {"adapter": "add(<key>)"}
    return cover(Registry("python", adapters, waivers or {}, [], hints), SUITE, others)


def test_a_missing_operation_is_named_with_the_line_to_add():
    (problem,) = coverage(["A.get", "A.putt"]).problems
    assert problem.startswith("No adapter and no waiver for A.put, B.put.")
    assert '    add("A.put")\n    add("B.put")\n' in problem
    assert 'Registered, but not in this suite: "A.putt"' in problem


@pytest.mark.parametrize(
    ("key", "reason", "message"),
    [
        ("*", "r", 'The waiver "*" is a wildcard'),
        ("A.*", "r", 'The waiver "A.*" is a wildcard'),
        ("A.get:*", "r", 'The waiver "A.get:*" is a wildcard'),
        ("A.get:one", " \n", 'The waiver "A.get:one" has a blank reason'),
        ("A.get", "r", "A.get has both an adapter and an operation waiver"),
        ("A.gett", "r", 'is stale: it names no operation of this suite. Did you mean "A.get"?'),
        ("A.get:once", "r", 'is stale: it names no vector of this suite. Did you mean "one"?'),
        ("A", "r", "is stale: it names no operation"),
        ("A.get:#2", "r", "is for an unnamed vector, whose number can move"),
        ("put:one", "r", "is ambiguous: it could mean A.put or B.put"),
    ],
)
def test_a_bad_waiver_is_an_error_and_waives_nothing(key, reason, message):
    found = coverage(waivers={key: reason})
    (problem,) = found.problems
    assert message in problem
    assert found.waivers == {}


def test_a_bare_key_works_while_one_contract_has_the_operation():
    found = coverage(["get", "A.put", "B.put"], {"get:one": "r"})
    assert (found.problems, found.adapters["A.get"]) == ([], "get")
    assert found.waivers == {"A.get:one": "r"}
    assert 'The adapter key "put" is ambiguous' in coverage(["get", "put"]).problems[1]


@pytest.mark.parametrize("key", ["A.get:a*b: \n", "A.get:a*b: \\n"])
def test_any_id_can_be_waived_exactly_or_as_printed(key):
    assert coverage(waivers={key: "r"}).waivers == {"A.get:a*b: \n": "r"}


def test_keys_of_other_contracts_and_other_suites_are_left_alone():
    waivers = {"Z.op": "r", "Z.op:x": "r", "A.get:elsewhere": "r", "A.drop": "r"}
    others = vectors(Aget=["elsewhere"], Adrop=["x"])
    assert coverage([*ALL, "Z.other"], waivers, others).problems == []
    assert len(coverage(ALL, waivers).problems) == 2
