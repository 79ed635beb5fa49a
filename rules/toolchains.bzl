"""Replaces the default toolchains: the pinned generator, and the host's compilers.

```starlark
vector_toolchain(name = "go", language = "go", paths = {"go": "/opt/go/bin/go"}, identity = "go1.26.3")

toolchain(name = "go_toolchain", toolchain = ":go", toolchain_type = "@rules_conformance//rules:go_toolchain_type")
```
"""

load("//rules/private:generator.bzl", _vector_generator_toolchain = "vector_generator_toolchain")
load("//rules/private:toolchain.bzl", _vector_toolchain = "vector_toolchain")

vector_generator_toolchain = _vector_generator_toolchain
vector_toolchain = _vector_toolchain
