"""RFC 6570's own cases, under Bazel, against the published std-uritemplate libraries.

Each folder of tests/testdata/uri_templates is a package with a suite named `suite`, and a
`packages.MODULE.bazel` that declares its third-party packages.
"""

import json
import shutil
from collections import Counter

import pytest

from support import CHECKOUT, TESTDATA
from support.bazel import Workspace, module

CORPUS = CHECKOUT.parent / "shared/corpora/uri-templates/vectors.json"
ADAPTERS = TESTDATA / "uri_templates"
LANGUAGES = sorted(folder.name for folder in ADAPTERS.iterdir())

pytestmark = pytest.mark.xdist_group("uri-templates")


@pytest.fixture(scope="module")
def corpus():
    includes = "".join(f'include("//{each}:packages.MODULE.bazel")\n' for each in LANGUAGES)
    with Workspace("uri-templates", {"MODULE.bazel": module(extra=includes)}) as space:
        shutil.copytree(ADAPTERS, space.root, dirs_exist_ok=True)
        library = (
            'vector_library(name="corpus", srcs=["v.json"], visibility=["//visibility:public"])'
        )
        space.package("corpus", library, {"v.json": CORPUS.read_bytes()})
        yield space


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_case_passes_or_is_waived_by_id(corpus, language):
    tally = Counter(corpus.test(f"//{language}:suite").ok().verdicts().values())
    assert tally["pass"] + tally["waived"] == 270
    assert tally["pass"] > 240


def test_explore_finds_what_the_cases_miss_in_a_few_small_examples(corpus):
    suites = json.dumps([f"//{language}:suite" for language in LANGUAGES])
    corpus.package("all", f'vector_parity_report(name = "parity", suites = {suites})')
    target = ["--nocheck_visibility", "//all:parity.explore"]
    done = corpus.bazel("run", *target, "--", "--out=found.json")
    assert done.status == 1, done.output
    found = json.loads((corpus.root / "found.json").read_text())["operations"]["expand"]["vectors"]
    assert len(found) <= 25
    assert all(len(each["input"]["template"]) <= 6 for each in found), done.output
    said = [
        [each["x-answers"][name].get("expected") for name in ("python", "typescript", "go")]
        for each in found
    ]
    assert ["%2A", "*", "%2A"] in said
    assert ["#%25aa", "#%25aa", "#%aa"] in said or ["%25aa", "%25aa", "%aa"] in said
    assert ["1000000", "1000000", "1e%2B06"] in said
    assert ["1e-07", "1e-7", "1e-07"] in said
    assert ["-0.0", "0", "-0"] in said
    assert ["b,a,a,a", "b,a,a,a", "a,a,b,a"] in said
