"""The Mustache and purl suites, from their own files, against published libraries under Bazel.

tests/testdata/upstream_suites has the two mappings, and a package for each language. The waiver
files are made here, by `waive`, since they quote upstream's data.
"""

import json
import shutil
from collections import Counter

import pytest

from support import CHECKOUT, TESTDATA
from support.bazel import Workspace, module

CORPORA = CHECKOUT.parent / "shared/corpora"
SUITES = TESTDATA / "upstream_suites"
MODULES = ("dynamic-names", "inheritance", "lambdas")
# How many cases each pinned library gets wrong: in Mustache's required modules, and in purl.
KNOWN_WRONG = {"python": (1, 83), "typescript": (1, 78), "go": (6, 7)}

pytestmark = pytest.mark.xdist_group("upstream-suites")


@pytest.fixture(scope="module")
def space():
    includes = "".join(f'include("//{each}:packages.MODULE.bazel")\n' for each in KNOWN_WRONG)
    with Workspace("upstream-suites", {"MODULE.bazel": module(extra=includes)}) as made:
        shutil.copytree(SUITES, made.root, dirs_exist_ok=True)
        for name in ("mustache", "purl"):
            shutil.copytree(CORPORA / name, made.root / name, copy_function=shutil.copyfile)
        yield made


@pytest.mark.parametrize("name", ["mustache", "purl"])
def test_a_mapping_has_at_most_20_lines(name):
    assert len((SUITES / f"{name}.yaml").read_text().splitlines()) <= 20


@pytest.mark.parametrize("language", KNOWN_WRONG)
def test_every_case_passes_or_is_pinned_or_unsupported(space, language):
    waivers = space.root / language / "waivers.yaml"
    waivers.write_text("unsupported:\n" + "".join(f"  {each}: Not built\n" for each in MODULES))
    space.bazel("run", f"//{language}:suite.waive", "--", "--reason=The library differs").ok()
    results = space.test(f"//{language}:suite").ok().results

    contracts = Counter(id_.partition(".")[0] for id_ in results)
    assert contracts == {"Mustache": _cases("mustache"), "Purl": _cases("purl")}
    assert {each["verdict"] for each in results.values()} == {"pass", "waived"}
    pinned = [each for each in results.values() if "The library differs" in each["reason"]]
    wrong = Counter(each["id"].partition(".")[0] for each in pinned)
    assert (wrong["Mustache"], wrong["Purl"]) == KNOWN_WRONG[language]
    assert all(each["place"].startswith(("mustache/specs/", "purl/tests/")) for each in pinned)


def _cases(name):
    files = (CORPORA / name).rglob("*.json")
    return sum(len(json.loads(path.read_bytes())["tests"]) for path in files)
