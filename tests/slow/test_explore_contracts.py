"""Under Bazel, `explore` gets the types of a contract, and a suite's server."""

import json

BUILD = """
vector_library(name = "vectors", srcs = ["c.tsp", "v.json"])
vector_adapter(name = "one", language = "python", main = "one.py")
vector_adapter(name = "two", language = "python", main = "two.py")
vector_conformance_suite(name = "a", vectors = [":vectors"], language = "python", adapter = ":one")
vector_conformance_suite(
    name = "b", vectors = [":vectors"], language = "python", adapter = ":two", server = "serve.sh",
)
vector_parity_report(name = "r", suites = [":a", ":b"])
"""
VECTORS = {"contract": "C", "operations": {"paint": {"vectors": [{"input": {}, "expected": 0}]}}}
FILES = {
    "c.tsp": "enum Color { red, green }\ninterface C { paint(color?: Color): int32; }\n",
    "v.json": json.dumps(VECTORS),
    "one.py": "VECTOR_ADAPTERS = {'C.paint': lambda input, _: 0}\n",
    "two.py": "VECTOR_ADAPTERS = {'C.paint': lambda input, _: int('green' in input.values())}\n",
    "serve.sh": "#!/bin/sh\nexec python3 -m http.server -b 127.0.0.1 $PORT\n",
}


def test_types_and_servers(workspace):
    workspace.package("explored_types", BUILD, FILES)
    (workspace.root / "explored_types/serve.sh").chmod(0o755)
    target = "//explored_types:r.explore"
    assert "is left out: it has a server" in workspace.bazel("run", target).output
    done = workspace.bazel("run", target, "--", "--live")
    assert 'input: {"color": "green"}' in done.output
    assert "python (//explored_types:b)  1" in done.output
