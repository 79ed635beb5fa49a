"""A suite's server: started, awaited, and never left behind."""

import shlex
import subprocess
import sys

import pytest

from support import write
from support.command import run, vector_file
from support.processes import assert_ends, wait_until
from support.suites import RIGHT, suite, vectors_json

SERVER = """
import http.server, os, subprocess, time
class Handler(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        if self.path == "/die": os._exit(7)
        self.send_response(200); self.end_headers(); self.wfile.write(self.path.encode())
child = subprocess.Popen(["sleep", "600"])
with open(os.environ["PIDS"], "w") as pids: print(os.getpid(), child.pid, file=pids)
time.sleep(0.3)
http.server.HTTPServer(("127.0.0.1", int(os.environ["PORT"])), Handler).serve_forever()
"""
ADAPTER = """
import os, time, urllib.request
def get(path, ctx):
    if path == "/hang":
        with open(os.environ["PIDS"], "a") as pids: print(os.getpid(), file=pids)
        time.sleep(600)
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    return direct.open(os.environ["VECTOR_CONFORMANCE_SERVER_URL"] + path).read().decode()
VECTOR_ADAPTERS = {"C.op": get}
"""


@pytest.fixture
def project(tmp_path, monkeypatch):
    monkeypatch.setenv("PIDS", str(tmp_path / "pids"))
    monkeypatch.chdir(write(tmp_path, {"server.py": SERVER, "a.py": ADAPTER}))
    yield tmp_path
    for pid in (tmp_path / "pids").read_text().split():
        assert_ends(pid)


def arguments(project, *paths):
    vectors = vector_file(project, "C", op=[{"input": path, "expected": path} for path in paths])
    return ["--server", shlex.join([sys.executable, "server.py"]), str(vectors)]


def test_vectors_wait_for_the_server_which_ends_after_a_time_out_too(project):
    done = run("python", "a.py", "--vector-timeout=3", *arguments(project, "/a", "/hang", "/b"))
    assert list(done.verdicts().values()) == ["pass", "fail", "pass"]


def test_a_server_that_dies_fails_the_suite(project):
    done = run("python", "a.py", *arguments(project, "/die"))
    assert done.problems[0].startswith("The server ended early: it exited with status 7.")


def test_a_server_that_never_listens_is_shown(project):
    write(project, {"server.py": SERVER.replace("time.sleep(0.3)", "exit('no database')")})
    done = run("python", "a.py", *arguments(project, "/a"))
    assert done.problems == [
        "The server never listened on 127.0.0.1:$PORT: it exited with status 1.\n    no database"
    ]


def test_nothing_outlives_a_judge_that_is_killed(project):
    command = ["vector-conformance", "run", "--language=python", "--adapter=a.py"]
    (project / "pids").touch()
    with subprocess.Popen([*command, *arguments(project, "/hang")]) as judge:
        wait_until(lambda: len((project / "pids").read_text().split()) == 3, "the vector hangs")
        judge.kill()


def test_nothing_outlives_a_test_that_bazel_times_out(project, workspace):
    attrs = f'server = ":server", env = {{"PIDS": "{project / "pids"}"}}, tags = ["no-sandbox"]'
    vectors = vectors_json(op=[{**RIGHT, "input": "/hang"}])
    label = suite(workspace, "served", vectors, ADAPTER, attrs, files={"server.py": SERVER})
    with (workspace.root / "served/BUILD.bazel").open("a") as build:
        build.write('vector_server(name = "server", language = "python", main = "server.py")')
    workspace.bazel("test", label, "--test_timeout=8")
    log = (workspace.logs(label) / "test.log").read_text()
    assert "The run was stopped" in log
    assert "while C.op:one was running" in log
    assert len((project / "pids").read_text().split()) >= 2


def test_record_under_bazel_gets_the_server(project, workspace):
    attrs = f'server = ":server", env = {{"PIDS": "{project / "pids"}"}}'
    vectors = vectors_json(op=[{"input": "/a"}])
    label = suite(workspace, "served_record", vectors, ADAPTER, attrs, files={"server.py": SERVER})
    with (workspace.root / "served_record/BUILD.bazel").open("a") as build:
        build.write('vector_server(name = "server", language = "python", main = "server.py")')
    workspace.bazel("run", f"{label}.record").ok()
    recorded = (workspace.root / "served_record/v.json").read_text()
    assert recorded == vectors_json(op=[{"input": "/a", "expected": "/a"}])
