workspace(name = "rules_conformance")

load("//rules:repositories.bzl", "rules_conformance_toolchains")

rules_conformance_toolchains()
