"""A command that runs out of something says so in one line."""

import errno
import json
import os
import resource
import shutil
import subprocess
import sys

import pytest

from support import CHECKOUT
from vector_conformance.core import errors
from vector_conformance.judge.harness.capture import Capture


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the limit")
def test_a_file_too_large_for_memory_is_refused(tmp_path):
    vector = {"input": "é" * 8_000_000, "expected": 1}
    document = {"contract": "C", "operations": {"f": {"vectors": [vector]}}}
    (tmp_path / "v.json").write_text(json.dumps(document))
    done = subprocess.run(
        [sys.executable, "-m", "vector_conformance", "check", tmp_path / "v.json"],
        env={**os.environ, "PYTHONPATH": str(CHECKOUT / "tools")},
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (2**28, 2**28)),
        capture_output=True,
        text=True,
        timeout=60,
    )
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert done.stderr.startswith("Out of memory.")


@pytest.mark.parametrize(
    ("error", "message"),
    [
        (MemoryError(), "Out of memory."),
        (RecursionError(), "The input is nested too deeply"),
        (OSError(errno.ENOSPC, "No space left on device"), "No space left on device. Free some"),
        (shutil.Error([("a", "b", "[Errno 28] No space left on device")]), "No space left"),
    ],
)
def test_exhaustion_anywhere_gives_its_cause(error, message, monkeypatch, capsys):
    def fail():
        raise error

    monkeypatch.setattr(errors.gc, "disable", lambda: None)
    assert errors.exit_status(fail) == 2
    assert capsys.readouterr().err.startswith(message)


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is always full")
def test_output_that_filled_the_temporary_folder_is_no_fault_of_the_adapter():
    capture = Capture()
    with open("/dev/full", "wb") as full:
        os.dup2(full.fileno(), capture.fileno())
    with pytest.raises(OSError, match="No space left on device: "):
        capture.close()
