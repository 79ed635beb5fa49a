"""`run` at a terminal: progress, --watch and Ctrl-C."""

import contextlib
import os
import pty
import signal
import subprocess

from support import write
from support.command import run, vector_file
from support.processes import assert_ends, wait_until

ARGUMENTS = ["vector-conformance", "run", "--language=python", "--adapter=a.py", "vectors.json"]
ECHO = "VECTOR_ADAPTERS = {'C.op': lambda i, c: i}\n"


@contextlib.contextmanager
def started(folder, log, *options):
    with log.open("w") as output:
        process = subprocess.Popen([*ARGUMENTS, *options], cwd=folder, stdout=output, stderr=output)
    with process:
        try:
            yield process
        finally:
            process.terminate()


def test_progress_shows_on_a_terminal_only(tmp_path):
    write(tmp_path, {"a.py": ECHO})
    vector_file(tmp_path, "C", op=[{"input": 1, "expected": 1}] * 2)
    ours, theirs = pty.openpty()
    subprocess.run(ARGUMENTS, cwd=tmp_path, stdout=theirs, stderr=theirs, check=True)
    assert b"1 of 2 vectors" in os.read(ours, 1000)
    quiet = run("python", "a.py", "vectors.json", cwd=tmp_path).output
    assert quiet == "2 passed, 0 failed, 0 waived, 0 unavailable\n"


def test_the_printed_waiver_line_can_be_pasted(tmp_path):
    write(tmp_path, {"a.py": ECHO})
    path = vector_file(tmp_path, "C", op=[{"name": 'a "b"\n\\', "input": 1, "expected": 2}])
    line = run("python", tmp_path / "a.py", path).output.partition("waivers:\n")[2].splitlines()[0]
    write(tmp_path, {"a.py": f"{ECHO}VECTOR_WAIVERS = {{{line}}}"})
    assert list(run("python", tmp_path / "a.py", path).ok().verdicts().values()) == ["waived"]


def test_watch_follows_vectors_and_code_and_outlives_bad_input(tmp_path):
    project, log = write(tmp_path / "project", {"a.py": ECHO}), tmp_path / "log"
    vector_file(project, "C", op=[{"input": 1, "expected": 1}])
    with started(project, log, "--watch", "--results=results.json") as process:
        wait_until(lambda: "1 passed" in log.read_text(), "the first run")
        write(project, {"vectors.json": "{,"})
        wait_until(lambda: "not valid JSON" in log.read_text(), "the refusal")
        vector_file(project, "C", op=[{"input": 1, "expected": 2}] * 2)
        wait_until(lambda: "2 failed" in log.read_text(), "the failure")
        write(project, {"a.py": ECHO.replace(": i}", ": 2}")})
        wait_until(lambda: "2 passed" in log.read_text(), "the fix")
        process.send_signal(signal.SIGINT)
        assert process.wait() == 130
    assert "Traceback" not in log.read_text()


def test_ctrl_c_leaves_no_process_behind(tmp_path):
    source = """
import os, subprocess
def invoke(input, ctx):
    child = subprocess.Popen(["sleep", "600"])
    with open("pids.tmp", "w") as pids: print(os.getpid(), child.pid, file=pids)
    os.rename("pids.tmp", "pids")
    child.wait()
VECTOR_ADAPTERS = {"C.op": invoke}
"""
    write(tmp_path, {"a.py": source})
    vector_file(tmp_path, "C", op=[{"input": 1, "expected": 1}])
    with started(tmp_path, tmp_path / "log") as process:
        wait_until((tmp_path / "pids").exists, "the adapter runs")
        process.send_signal(signal.SIGINT)
        assert process.wait() == 130
    for pid in (tmp_path / "pids").read_text().split():
        assert_ends(pid)
