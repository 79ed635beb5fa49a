"""The HTTP example with the interface Wire added, generated for each language."""

import contextlib
import functools
import os
import shlex
import shutil
import sys

from vector_conformance.judge.harness.children import running
from vector_conformance.toolchain import cache

from . import CHECKOUT, TESTDATA
from .command import call, command
from .processes import free_port, wait_for_port

HTTP, EXAMPLE = TESTDATA / "http", CHECKOUT / "examples/http"
CLIENTS = {
    "python": "wire_adapters.py",
    "typescript": "wire-adapters.ts",
    "go": "clientadapters/adapters.go",
}
SERVERS = ("python", "go")


@functools.cache
def project(language):
    """Returns the folder. Its path is a lasting one, so that compilers' caches stay warm."""
    worker = os.environ.get("PYTEST_XDIST_WORKER", "")
    folder = cache.place(f"test-http/{language}", str(CHECKOUT), worker)
    shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(EXAMPLE / language, folder)
    shutil.copytree(HTTP / language, folder, dirs_exist_ok=True)
    options = shlex.split((HTTP / f"{language}.args").read_text())
    command("generate", f"--language={language}", *options, HTTP / "wire.tsp", cwd=folder).ok()
    return folder


def client_adapter(language):
    return project(language) / CLIENTS[language]


@contextlib.contextmanager
def serving(language):
    """Runs a language's server, and yields its address."""
    folder, port = project(language), free_port()
    if language == "go":
        call("go", "build", "-o", "serve", "./wireserver", cwd=folder).ok()
    program = [folder / "serve"] if language == "go" else [sys.executable, "wire_server.py"]
    with running(program, {**os.environ, "PORT": str(port)}, folder, sys.stderr.fileno()):
        wait_for_port(port)
        yield f"http://127.0.0.1:{port}"
