"""Repository rules, for WORKSPACE files. With Bzlmod, use extensions.bzl.

```starlark
load("@rules_conformance//rules:repositories.bzl", "rules_conformance_toolchains")

rules_conformance_toolchains()
```
"""

load("//rules/private/repositories:packages.bzl", _vector_packages = "vector_packages")
load("//rules/private/repositories:setup.bzl", _rules_conformance_toolchains = "rules_conformance_toolchains")

rules_conformance_toolchains = _rules_conformance_toolchains
vector_packages = _vector_packages
