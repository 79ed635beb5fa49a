"""Small Python suites, as Bazel packages."""

import json

ECHO = "VECTOR_ADAPTERS = {'C.op': lambda input, ctx: input}\n"
RIGHT = {"name": "one", "input": 1, "expected": 1}


def vectors_json(**operations):
    entries = {name: {"vectors": vectors} for name, vectors in operations.items()}
    return json.dumps({"contract": "C", "operations": entries})


def suite(workspace, name, vectors=None, adapter=ECHO, attrs="", library="", files=None):
    """Writes a package, and returns the label of its suite."""
    build = f"""
vector_library(name = "vectors", srcs = ["v.json"], {library})
vector_adapter(name = "adapter", language = "python", main = "a.py")
vector_conformance_suite(
    name = "suite", vectors = [":vectors"], language = "python", adapter = ":adapter", {attrs}
)
"""
    own = {"v.json": vectors or vectors_json(op=[RIGHT]), "a.py": adapter}
    workspace.package(name, build, {**own, **(files or {})})
    return f"//{name}:suite"
