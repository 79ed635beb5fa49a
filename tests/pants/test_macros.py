"""The macros alone, with recorders for the target types of Pants 2.30 and later."""

import runpy
import typing
from pathlib import PurePath

import pytest

from support import CHECKOUT
from support.command import call

SUITE = {"name": "suite", "vectors": [":vectors"], "language": "go", "adapter": ":adapter"}


def targets_of(macro, is_newer=True, **arguments):
    targets = {}

    def record(name, **fields):
        targets[name] = fields

    if is_newer:
        record.cache_scope = True
    symbols = dict.fromkeys(["files", "pex_binary", "shell_command", "test_shell_command"], record)
    symbols |= {name: getattr(typing, name) for name in typing.__all__}
    symbols |= {"build_file_dir": lambda: PurePath("sdk"), "env": lambda _, default: default}
    runpy.run_path(CHECKOUT / "pants/macros.py", symbols)[macro](**arguments)
    return targets


@pytest.mark.parametrize(
    ("options", "scope"),
    [
        ({}, None),
        ({"live": True}, "session"),
        ({"live": True, "cache_scope": "success"}, "session"),
        ({"env_inherit": ["KEY"]}, "success_per_pantsd_restart"),
        ({"env_inherit": ["KEY"], "upload_env": True}, None),
    ],
)
def test_a_newer_pants_is_told_how_long_to_keep_a_result(options, scope):
    suite = targets_of("vector_conformance_suite", **SUITE, **options)["suite"]
    assert suite.get("cache_scope") == scope
    assert "PANTS_TEST_FORCE" not in suite["extra_env_vars"]


def test_an_older_pants_uploads_no_variable_unless_it_is_told_to():
    with pytest.raises(ValueError, match="upload_env=True"):
        targets_of("vector_conformance_suite", is_newer=False, **SUITE, env_inherit=["KEY"])


def test_a_newer_pants_asks_for_the_versions_of_tools_each_time():
    go = targets_of("vector_adapter", name="adapter", language="go", main="a.go")
    python = targets_of("vector_conformance_suite", **SUITE | {"language": "python"})
    assert go["adapter"]["cache_scope"] == python["suite.adapter"]["cache_scope"] == "session"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"adapter": ""}, "//sdk:suite needs an `adapter`"),
        ({"harness": "run.sh"}, "//sdk:suite needs an `adapter`"),
        ({"adapter": "", "harness": ":program"}, "needs a `harness_command`"),
        ({"server_command": ["serve"]}, "needs a `server`"),
        ({"vectors": []}, "has no `vectors`"),
        ({"adapter_path": "a"}, "go with a Python adapter"),
        ({"vector_timeout": 0}, "must be more than 0"),
    ],
)
def test_a_wrong_suite_is_refused_as_its_build_file_is_read(options, message):
    with pytest.raises(ValueError, match=message):
        targets_of("vector_conformance_suite", **SUITE | options)


def test_install_needs_a_build_root(tmp_path):
    done = call(CHECKOUT / "pants/install", tmp_path)
    assert (done.status, list(tmp_path.iterdir())) == (2, [])
    assert "has no pants.toml" in done.output
