"""`report` shows only what the build in an event file stands behind."""

import json

import pytest

from support import write
from support.bazel import Workspace
from support.command import command

BUILD = """
vector_library(name = "vectors", srcs = ["v.json"])
vector_adapter(name = "adapter", language = "python", main = "a.py")
vector_conformance_suite(name = "s", vectors = [":vectors"], language = "python", {})
"""
VECTORS = [{"name": str(n), "input": n, "expected": n} for n in range(3)]
ECHO = "VECTOR_ADAPTERS = {'op': lambda i, c: i}"
WRONG = ECHO.replace(": i}", ": 0}")
WHOLE = "| All 1 | 3 pass |"


@pytest.fixture(scope="module")
def workspace():
    with Workspace("events") as opened:
        yield opened


@pytest.fixture
def build(workspace):
    def build(source, *options, attributes='adapter = ":adapter"'):
        vectors = json.dumps({"contract": "C", "operations": {"op": {"vectors": VECTORS}}})
        workspace.package("p", BUILD.format(attributes), {"v.json": vectors, "a.py": source})
        flags = ["--build_event_json_file=events.json", "--nobuild_event_json_file_path_conversion"]
        workspace.bazel("test", "-k", "//...", *flags, *options)
        return report(workspace, "events.json")

    return build


def report(workspace, *arguments):
    return command("report", *arguments, cwd=workspace.root)


def test_a_suite_that_no_longer_builds_is_broken(workspace, build):
    assert WHOLE in build(ECHO).ok().output
    assert WHOLE in build(ECHO).ok().output  # From the cache.
    report(workspace, "--json=base.json", "events.json").ok()
    for source, attributes in (("def (", 'adapter = ":adapter"'), (ECHO, 'adapter = ":absent"')):
        output = build(source, attributes=attributes).output
        assert "//p:s is broken" in output
        assert " pass" not in output
        done = report(workspace, "--baseline=base.json", "events.json")
        assert done.status == 1
        assert "| Operation | python (broken) |" in done.output
    refused = report(workspace, "bazel-testlogs")
    assert refused.status == 2
    assert "--build_event_json_file" in refused.output


def test_old_shards_do_not_count_and_every_run_does(build):
    sharded = 'adapter = ":adapter", shard_count = 2'
    zipped = ["--runs_per_test=2", "--zip_undeclared_test_outputs"]
    assert "**1 pass, 2 fail**" in build(WRONG, *zipped, attributes=sharded).output
    assert "**1 pass, 2 fail**" in build(WRONG, "--flaky_test_attempts=2").output
    assert WHOLE in build(ECHO).output


def test_a_filtered_or_timed_out_suite_is_not_whole(build):
    assert "**partial**, 1 pass" in build(ECHO, "--test_filter=C.op:1").output
    slow = "import time\n" + ECHO.replace(": i}", ": time.sleep(60)}")
    output = build(slow, "--test_timeout=1").output
    assert "**broken**" in output or "**partial**" in output


def test_a_package_that_does_not_load_is_not_passed_over(workspace, build):
    write(workspace.root, {"q/BUILD.bazel": "oops("})
    output = build(ECHO).output
    (workspace.root / "q/BUILD.bazel").unlink()
    assert "suites may be missing" in output


def test_events_that_are_cut_short_or_outdated_are_refused(workspace, build):
    build(ECHO)
    events = (workspace.root / "events.json").read_bytes()
    lines = b"".join(events.splitlines(keepends=True)[:-3])
    write(workspace.root, {"old.json": events, "cut.json": events[:-9], "lines.json": lines})
    for name in ("cut.json", "lines.json"):
        assert "cut short" in report(workspace, name).output
    build(WRONG)
    assert "a later build has replaced" in report(workspace, "old.json").output
