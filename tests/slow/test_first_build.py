"""A consumer's first `bazel test`, on a machine that has little and reaches only its mirror."""

import base64
import http.server
import json
import shutil
import sys
import threading
from pathlib import Path

import pytest

from bootstrap import bazel, conda, toolchains, wheels
from support import CHECKOUT, write
from support.bazel import OWN_PYTHON, Workspace, module
from support.checkouts import copy_checkout
from support.command import call
from support.processes import free_port
from support.servers import serving
from support.suites import RIGHT, suite, vectors_json
from vector_conformance import languages
from vector_conformance.toolchain import cache

DOWNLOAD = """
import asyncio, os, pathlib, sys, rattler, rattler.package_streaming as streaming
async def main(folder, *files):
    for file in files:
        pathlib.Path(folder, file).parent.mkdir(parents=True, exist_ok=True)
        url = rattler.Channel("conda-forge").base_url + file
        await streaming.download_to_path(rattler.Client(), url, pathlib.Path(folder, file))
asyncio.run(main(*sys.argv[1:]))
os._exit(0)
"""
MIRROR = "VECTOR_CONFORMANCE_CONDA_MIRROR"


def python(name):
    return toolchains.named(name).install() / "bin/python3"


@pytest.fixture(scope="module")
def mirror():
    """Yields the address of a server with the pinned Python and wheels, and nothing else."""
    locks = [conda.PINS / "python.lock.json", wheels.LOCKS / "installers.txt"]
    locks.append(wheels.LOCKS / "generator.txt")

    def fill(folder):
        files = json.loads(locks[0].read_text())["linux-64"]
        call(wheels.installers(), "-c", DOWNLOAD, folder / "conda", *files).ok()
        for lock in locks[1:]:
            wheels.pip(python("python"), "download", lock, "--dest", folder / "wheels")
        call(python("python39"), "-m", "venv", folder / "old").ok()
        download = ["-m", "pip", "download", *wheels.PINNED, "-r", locks[1]]
        call(folder / "old/bin/python", *download, "--dest", folder / "wheels").ok()

    folder, port = cache.once(cache.place("test-mirror", *locks), fill), free_port()
    server = [sys.executable, "-m", "http.server", "-b", "127.0.0.1", "-d", folder, port]
    with serving(*server, port=port):
        yield f"http://127.0.0.1:{port}"


class Machine:
    """An empty home folder, a PATH with no compiler and no Python, and a proxy that is down."""

    def __init__(self, folder, mirror):
        self.folder, self.bin = folder, folder / "bin"
        self.bin.mkdir()
        for program in Path("/usr/bin").iterdir():
            if not program.name.startswith(("py", "java", "node", "npm", "go", "rust", "dotnet")):
                (self.bin / program.name).symlink_to(program)
        settings = "[global]\nrequire-virtualenv = true\nuser = true\nno-index = true\n"
        write(folder, {"pip.conf": f"{settings}find-links = {mirror}/wheels/\n"})
        (folder / "home").mkdir()
        self.env = {
            "HOME": folder / "home",
            "PATH": self.bin,
            "PIP_CONFIG_FILE": folder / "pip.conf",
            "https_proxy": f"http://127.0.0.1:{free_port()}",
            MIRROR: f"{mirror}/conda",
        }
        self.workspaces = set()

    def set_python(self, program):
        (self.bin / "python3").unlink(missing_ok=True)
        (self.bin / "python3").symlink_to(program)

    def call(self, *command, cwd=None):
        variables = [f"{name}={value}" for name, value in self.env.items()]
        return call("env", "-i", *variables, *command, cwd=cwd)

    def bazel(self, root, *arguments):
        self.workspaces.add(root)
        return self.call(*bazel.command([])[0], *arguments, cwd=root)


@pytest.fixture
def machine(mirror):
    folder = cache.root() / "test-workspaces" / f"machine-{free_port()}"  # The sandbox hides /tmp.
    folder.mkdir(parents=True)
    machine = Machine(folder, mirror)
    yield machine
    for root in filter(Path.exists, list(machine.workspaces)):
        machine.bazel(root, "clean", "--expunge")
    shutil.rmtree(folder)


def smoke(machine, name="first"):
    return copy_checkout(machine.folder / name) / "e2e/smoke"


def test_python_39_an_empty_home_and_a_mirror_are_enough(machine):
    machine.set_python(python("python39"))
    root = smoke(machine)
    assert "1 test passes" in machine.bazel(root, "test", "//...").ok().output

    # `--all` would also fetch for Bazel's own modules, which are empty here.
    ours = [f"{name}_{kind}" for name in languages.NAMES for kind in ("tools", "support")]
    start = "--repo=@@rules_conformance++conformance+vector_"
    machine.bazel(root, "fetch", *(start + name for name in [*ours, "typespec"])).ok()
    build = root / "BUILD.bazel"
    go = 'vector_adapter(name = "go", language = "go", main = "a.go")\n'
    write(root, {"BUILD.bazel": build.read_text() + go, "a.go": "package a\n"})
    assert "`go` is not on PATH. Install Go" in machine.bazel(root, "build", "//:go").output
    (machine.bin / "go").symlink_to(toolchains.named("go").install() / "bin/go")
    machine.bazel(root, "build", "--nobuild", "//:go").ok()


def test_the_users_python_needs_no_other_and_a_vendored_copy_needs_no_mirror(machine):
    root = smoke(machine)
    with open(root / "MODULE.bazel", "a") as text:
        text.write(OWN_PYTHON.format(prefix=python("python").parents[1]))
    del machine.env[MIRROR]
    machine.bazel(root, "build", "//:vectors").ok()
    machine.set_python(python("python39"))
    assert_works_vendored(machine, root)


def test_a_vendored_workspace_works_at_another_path(machine):
    machine.set_python(python("python39"))
    assert_works_vendored(machine, smoke(machine))


def assert_works_vendored(machine, root):
    machine.bazel(root, "vendor", "--vendor_dir=vendor", "//:suite").ok()
    machine.bazel(root, "clean", "--expunge").ok()
    moved = (machine.folder / "first").rename(machine.folder / "moved") / "e2e/smoke"
    shutil.rmtree(machine.folder / "home/.cache/vector-conformance")
    write(machine.folder, {"pip.conf": "[global]\nno-index = true\n"})
    machine.env[MIRROR] = str(machine.folder / "nothing")
    done = machine.bazel(moved, "test", "--vendor_dir=vendor", "//:suite").ok()
    assert "1 test passes" in done.output


def test_the_installers_outlive_the_python_that_made_them(machine):
    where = "from bootstrap import wheels; print(wheels.installers())"
    gone = machine.folder / "gone"
    shutil.copytree(python("python39").parents[1], gone, symlinks=True)
    machine.call(gone / "bin/python3", "-Bc", where, cwd=CHECKOUT / "tools").ok()
    shutil.rmtree(gone)
    done = machine.call(python("python"), "-Bc", where, cwd=CHECKOUT / "tools").ok()
    machine.call(done.output.splitlines()[-1], "-c", "import pip").ok()


@pytest.mark.parametrize("name", ["python39", "python"])
def test_a_mirror_that_fails_is_named_without_its_password(machine, mirror, name):
    machine.env[MIRROR] = mirror.replace("://", "://me:secret@") + "/wrong"
    done = machine.call(python(name), "-B", CHECKOUT / "tools/bootstrap", "install", "buildifier")
    assert done.status == 2
    assert f"set {MIRROR}" in done.output
    assert "secret" not in done.output
    assert "Traceback" not in done.output


@pytest.mark.parametrize("name", ["python39", "python"])
def test_a_mirror_takes_its_login_from_netrc(machine, name):
    logins = []

    class Refusing(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            logins.append(self.headers["Authorization"])
            self.send_error(404)

    write(machine.folder, {"home/.netrc": "machine 127.0.0.1 login me password secret\n"})
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Refusing) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        machine.env[MIRROR] = f"http://127.0.0.1:{server.server_port}"
        machine.call(python(name), "-B", CHECKOUT / "tools/bootstrap", "install", "buildifier")
        server.shutdown()
    assert set(logins) == {f"Basic {base64.b64encode(b'me:secret').decode()}"}


def test_bazel_8_builds_gates_tests_and_records():
    with Workspace("bazel-8", {"MODULE.bazel": module()}, version="8") as workspace:
        assert "8.7.0" in workspace.bazel("info", "release").ok().output
        label = suite(workspace, "sdk", vectors_json(op=[{"name": "one", "input": 1}]))
        workspace.bazel("run", f"{label}.record").ok()
        assert workspace.test(label).ok().verdicts() == {"C.op:one": "pass"}
        suite(workspace, "sdk", vectors_json(op=[RIGHT], fresh=[RIGHT]))
        assert "No adapter and no waiver for C.fresh." in workspace.bazel("build", label).output
