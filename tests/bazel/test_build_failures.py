"""What must break `bazel build`, with its message."""

import pytest

from support.suites import ECHO, RIGHT, suite, vectors_json

CASES = {
    "new_operation": (
        {"vectors": vectors_json(op=[RIGHT], fresh=[RIGHT])},
        ["No adapter and no waiver for C.fresh.", '"C.fresh": {"invoke": lambda input, ctx: ...},'],
    ),
    "no_registry": ({"adapter": "x = 1"}, ["a has no VECTOR_ADAPTERS"]),
    "wildcard": (
        {"adapter": ECHO + "VECTOR_WAIVERS = {'C.*': 'later'}"},
        ['The waiver "C.*" is a wildcard'],
    ),
    "stale": (
        {"adapter": ECHO + "VECTOR_WAIVERS = {'C.op:gone': 'later'}"},
        ['The waiver "C.op:gone" is stale: it names no vector'],
    ),
    "undeclared_file": (
        {
            "vectors": vectors_json(op=[{**RIGHT, "input": {"$file": "f.txt"}}]),
            "files": {"f.txt": ""},
        },
        [
            "undeclared_file/v.json:1:",
            '$file "f.txt" is missing or undeclared',
            'data = ["f.txt"],',
        ],
    ),
    "undeclared_env": (
        {"vectors": vectors_json(op=[{**RIGHT, "input": {"$env": "TOKEN"}}])},
        ["does not declare: TOKEN (undeclared_env/v.json)", 'env_inherit = ["TOKEN"],'],
    ),
    "undeclared_requires": (
        {"vectors": vectors_json(op=[{**RIGHT, "requires": ["a:b"]}])},
        ["has vectors with `requires`", "live = True,"],
    ),
    "undeclared_import": (
        {"adapter": "import beside\n" + ECHO, "files": {"beside.py": ""}},
        ["No module named 'beside'"],
    ),
    "site_packages": ({"adapter": "import pytest\n" + ECHO}, ["No module named 'pytest'"]),
}


@pytest.mark.parametrize("case", CASES)
def test_the_gate_or_lowering_fails_the_build(workspace, case):
    options, messages = CASES[case]
    done = workspace.bazel("build", suite(workspace, case, **options))
    assert done.status == 1
    for message in messages:
        assert message in done.output


@pytest.mark.parametrize(
    ("attrs", "message"),
    [
        ('language = "python"', "//wiring:suite needs an `adapter`"),
        ('language = "python", adapter = ":absent"', "wiring:absent"),
        (
            'language = "go", adapter = ":adapter"',
            "is a go suite, but @@//wiring:adapter is a python",
        ),
        ('language = "python", adapter = "a.py"', "which is no vector_adapter"),
        ('language = "cobol", adapter = ":adapter"', 'There is no language "cobol"'),
    ],
)
def test_a_suite_needs_an_adapter_of_its_language(workspace, attrs, message):
    build = f"""
vector_library(name = "vectors", srcs = ["v.json"])
vector_adapter(name = "adapter", language = "python", main = "a.py")
vector_conformance_suite(name = "suite", vectors = [":vectors"], {attrs})
"""
    workspace.package("wiring", build, {"v.json": vectors_json(op=[RIGHT]), "a.py": ECHO})
    done = workspace.bazel("build", "//wiring:suite")
    assert done.status == 1
    assert message in done.output


def test_without_the_gate_the_test_still_fails(workspace):
    label = suite(workspace, "ungated", vectors_json(op=[RIGHT], fresh=[RIGHT]))
    done = workspace.test(label, "--norun_validations")
    assert done.status == 3
    assert done.problems[0].startswith("No adapter and no waiver for C.fresh.")
