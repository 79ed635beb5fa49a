"""`bazel run SUITE -- --debug` gives the adapter the terminal."""

import os

import pytest

from support import CHECKOUT
from support.bazel import Workspace
from support.suites import RIGHT, suite, vectors_json
from support.terminal import terminal

STOPPING = """
def echo(input, ctx):
    breakpoint()
    return input

VECTOR_ADAPTERS = {"C.op": echo}
"""


@pytest.mark.parametrize("version", ["7", "9"])
def test_it_stops_at_a_breakpoint_and_continues_to_a_verdict(version):
    with Workspace(f"debugged-{version}", version=version) as workspace:
        label = suite(workspace, "debugged", vectors_json(op=[RIGHT]), STOPPING)
        workspace.bazel("build", label).ok()
        command = [CHECKOUT / "tools/bazel", "run", label, "--", "--debug", "C.op"]
        with terminal(command, workspace.root, {**os.environ, **workspace.env}) as session:
            session.expect(r"\(Pdb\) ")
            session.type("p ctx['operation'] * 2\n")
            session.expect(r"(?s)opop.*\(Pdb\) ")
            session.type("continue\n")
            session.expect("1 passed")
            assert session.wait() == 0
