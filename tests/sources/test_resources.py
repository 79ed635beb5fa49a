"""A command that runs out of something says so in one line."""

import errno
import json
import os
import resource
import subprocess
import sys

import pytest

from support import CHECKOUT
from vector_conformance import cli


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
    ],
)
def test_exhaustion_anywhere_gives_its_cause(error, message, monkeypatch, capsys):
    def fail(**_):
        raise error

    monkeypatch.setattr(cli, "command", fail)
    monkeypatch.setattr(cli.gc, "disable", lambda: None)
    with pytest.raises(SystemExit, match="2"):
        cli.main()
    assert capsys.readouterr().err.startswith(message)
