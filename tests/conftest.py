import shutil

import pytest
from hypothesis import settings

pytest.register_assert_rewrite("support")

from support import CHECKOUT  # noqa: E402
from support.bazel import Workspace, module  # noqa: E402

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def workspace():
    """One Bazel server for most tests. Each test writes a package, or runs an example."""
    extra = (CHECKOUT / "MODULE.bazel").read_text().partition("# For the examples alone.")[2]
    extra = extra.replace('"//rules:', '"@rules_conformance//rules:')
    with Workspace("shared", {"MODULE.bazel": module(extra=extra)}) as shared:
        shutil.copytree(
            CHECKOUT / "examples", shared.root / "examples", ignore=lambda *_: ["pants"]
        )
        yield shared


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "workspace" in item.fixturenames:
            item.add_marker(pytest.mark.xdist_group("shared-workspace"))
        elif not item.get_closest_marker("xdist_group"):
            # A file stays on one worker, which then compiles its shared fixtures once.
            item.add_marker(pytest.mark.xdist_group(f"{item.path.parent.name}-{item.path.stem}"))
