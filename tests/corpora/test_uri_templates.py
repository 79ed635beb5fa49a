"""RFC 6570's own cases, under Bazel, against the published std-uritemplate libraries.

Each folder of tests/testdata/uri_templates is a package with a suite named `suite`, and a
`packages.MODULE.bazel` that declares its third-party packages.
"""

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
