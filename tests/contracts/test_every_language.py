"""Generated code loads, saves and refuses alike in every language."""

import pytest

from support import CHECKOUT, write
from support.command import run
from support.contracts import KITCHEN_VECTORS, generated, random_models
from vector_conformance.languages import NAMES

pytestmark = pytest.mark.parametrize("language", NAMES)


def test_the_kitchen_and_random_models_get_their_verdicts(language, tmp_path):
    source = write(tmp_path, {"random.tsp": random_models(seed=7)}) / "random.tsp"
    done = run(language, generated(language, tmp_path / "project", source), source, KITCHEN_VECTORS)
    assert done.problems == []
    wrong = {
        id_: result["reason"] or "it passed"
        for id_, result in done.results.items()
        if result["verdict"] != ("fail" if ":bad-" in id_ else "pass")
    }
    assert wrong == {}
    assert sum(id_.startswith("Samples.Random") for id_ in done.results) == 25


def test_the_example_passes_under_bazel(language, workspace):
    assert (CHECKOUT / "examples/typespec" / language / "BUILD.bazel").exists()
    done = workspace.bazel("test", f"//examples/typespec/{language}:all").ok()
    assert "1 test passes" in done.output
