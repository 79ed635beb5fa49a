workspace(name = "rules_conformance")

load("//rules:repositories.bzl", "rules_conformance_toolchains", "vector_packages")

rules_conformance_toolchains()

vector_packages(
    name = "typespec_example_pypi",
    language = "python",
    lock = "//examples/typespec/python:requirements.txt",
)
