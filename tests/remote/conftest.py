"""A real remote execution service on loopback: BuildGrid, PostgreSQL and a BuildBox worker."""

import contextlib
import os
import shutil
import string
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from bootstrap import toolchains, wheels
from support.command import call
from support.processes import free_port, wait_until
from support.servers import debian_programs, serving
from vector_conformance.toolchain import cache


@contextlib.contextmanager
def database():
    """Yields its address. PostgreSQL needs an ordinary user, and files that this user can read."""
    user = {"user": "nobody", "group": "nogroup", "extra_groups": []} if os.getuid() == 0 else {}
    with tempfile.TemporaryDirectory() as scratch:
        os.chmod(scratch, 0o755)
        programs, data, port = Path(scratch, "prefix/bin"), Path(scratch, "data"), free_port()
        toolchains.named("postgresql").unpack(programs.parent, str(programs.parent))
        data.mkdir()
        if user:
            shutil.chown(data, user["user"])
        create = [programs / "initdb", "--auth=trust", "--username=grid", "--encoding=UTF8", data]
        subprocess.run([*create, "--no-sync"], check=True, cwd=scratch, **user)
        options = ["-D", data, "-h", "127.0.0.1", "-p", port, "-k", "", "-F"]
        with serving(programs / "postgres", *options, cwd=scratch, **user):
            ready = [programs / "pg_isready", "-h", "127.0.0.1", "-p", port, "-U", "grid"]
            wait_until(lambda: call(*ready).status == 0, "PostgreSQL is ready")
            yield f"postgresql://grid@127.0.0.1:{port}/postgres"


def buildgrid():
    lock = wheels.LOCKS / "buildgrid.txt"

    def install(folder):
        call(sys.executable, "-Im", "venv", "--without-pip", folder).ok()
        wheels.pip(folder / "bin/python", "install", lock)

    return cache.once(cache.place("buildgrid", sys.version, lock), install) / "bin/bgd"


@pytest.fixture(scope="session")
def executor(tmp_path_factory):
    """Yields the service's address."""
    folder, port, local_port = tmp_path_factory.mktemp("grid"), free_port(), free_port()
    programs = [f"usr/bin/buildbox-{name}" for name in ("casd", "worker", "run-hosttools")]
    casd, worker, runner = debian_programs("forky", "buildbox", *programs)
    remote, local = f"http://127.0.0.1:{port}", f"127.0.0.1:{local_port}"
    # A worker has none of its client's variables.
    bare = {"cwd": folder, "env": {"PATH": os.defpath, "BUILDBOX_STAGER": "copy-or-link"}}

    with contextlib.ExitStack() as servers:
        address = servers.enter_context(database())
        settings = string.Template(Path(__file__).with_name("buildgrid.yml").read_text())
        text = settings.substitute(port=port, database=address, store=folder / "store")
        (folder / "buildgrid.yml").write_text(text)
        call(buildgrid(), "migrate", "apply", address).ok()
        start = [buildgrid(), "server", "start", folder / "buildgrid.yml"]
        servers.enter_context(serving(*start, port=port))
        options = [f"--cas-remote={remote}", f"--bind={local}", folder / "worker-store"]
        servers.enter_context(serving(casd, *options, port=local_port, **bare))
        options = [f"--bots-remote={remote}", f"--cas-remote=http://{local}", "--concurrent-jobs=2"]
        servers.enter_context(serving(worker, *options, f"--buildbox-run={runner}", **bare))
        yield f"grpc://127.0.0.1:{port}"
