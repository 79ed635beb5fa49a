"""Vectors for which a filter makes the judge offer tests that the framework then leaves out."""

# An offer that was not declined would fail the next test, or end the run inside a vector.
_NAMES = ["keep1", "keep2", "keep3", "drop4", "keep5", "keep6", "keep7", "drop8"]
VECTORS = [{"name": name, "input": 1, "expected": int("keep" in name)} for name in _NAMES]
KEPT = [name for name in _NAMES if "keep" in name]
KEPT_NUMBERS = [_NAMES.index(name) + 1 for name in KEPT]


def assert_only_the_kept_passed(results, operation):
    passed = {id_ for id_, result in results.items() if result["verdict"] == "pass"}
    assert passed == {f"{operation}:{name}" for name in KEPT}
