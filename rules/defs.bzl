"""Turns test vectors into a mandatory conformance suite for each language.

```starlark
load("@rules_conformance//rules:defs.bzl", "vector_adapter", "vector_conformance_suite", "vector_library")

vector_library(name = "vectors", srcs = ["renderer.yaml"], data = glob(["fixtures/**"]))

vector_adapter(name = "adapter", language = "python", main = "vector_adapters.py", srcs = ["renderer.py"])

vector_conformance_suite(name = "python", vectors = [":vectors"], language = "python", adapter = ":adapter")
```
"""

load("//rules/private:adapter.bzl", _vector_adapter = "vector_adapter", _vector_server = "vector_server")
load("//rules/private:contracts.bzl", _vector_contract_library = "vector_contract_library")
load("//rules/private:emit.bzl", _vector_emit = "vector_emit")
load("//rules/private:library.bzl", _vector_library = "vector_library")
load("//rules/private:report.bzl", _vector_parity_report = "vector_parity_report")
load("//rules/private:suite.bzl", _vector_conformance_suite = "vector_conformance_suite")
load("//rules/private:support.bzl", _vector_support = "vector_support")

vector_adapter = _vector_adapter
vector_conformance_suite = _vector_conformance_suite
vector_contract_library = _vector_contract_library
vector_emit = _vector_emit
vector_library = _vector_library
vector_parity_report = _vector_parity_report
vector_server = _vector_server
vector_support = _vector_support
