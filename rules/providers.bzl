"""The providers, for rules of your own that read vectors or adapters.

```starlark
load("@rules_conformance//rules:providers.bzl", "VectorLibraryInfo")
```
"""

load(
    "//rules/private:providers.bzl",
    _VectorAdapterInfo = "VectorAdapterInfo",
    _VectorLibraryInfo = "VectorLibraryInfo",
    _VectorPackagesInfo = "VectorPackagesInfo",
    _VectorSuiteInfo = "VectorSuiteInfo",
)

VectorAdapterInfo = _VectorAdapterInfo
VectorLibraryInfo = _VectorLibraryInfo
VectorPackagesInfo = _VectorPackagesInfo
VectorSuiteInfo = _VectorSuiteInfo
