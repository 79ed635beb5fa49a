workspace(name = "rules_conformance")

load("//rules:repositories.bzl", "rules_conformance_toolchains", "vector_packages")

rules_conformance_toolchains()

vector_packages(
    name = "examples_pypi",
    language = "python",
    lock = "//examples:requirements.txt",
)

load("//examples/protobuf:protoc.bzl", "host_protoc")

host_protoc(name = "examples_protoc")
