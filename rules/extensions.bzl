"""The module extension. A module needs it only for third-party packages or its own Python.

```starlark
conformance = use_extension("@rules_conformance//rules:extensions.bzl", "conformance")
conformance.packages(name = "pypi", language = "python", lock = "//sdk/python:requirements.txt")
use_repo(conformance, "pypi")
```
"""

load("//rules/private/repositories:extension.bzl", _conformance = "conformance")

conformance = _conformance
