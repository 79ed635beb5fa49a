"""Where a lock pins nothing, tools/dev and tools/bazel take the host's programs."""

import platform
import shutil

import pytest

from bootstrap import bazel, environment, generator, toolchains
from bootstrap.steps import SetupError
from support import write
from support.command import call
from vector_conformance.toolchain import cache


@pytest.fixture
def host(monkeypatch, tmp_path):
    """Returns the only folder on the PATH of a system for which nothing is pinned."""
    real_bazel = toolchains.named("bazel9").install() / "bin/bazel-real"
    write(tmp_path, {"bin/go": "#!/bin/sh\necho the host go\n"})
    (tmp_path / "bin/go").chmod(0o755)
    (tmp_path / "bin/bazel").symlink_to(real_bazel)
    monkeypatch.setattr(platform, "machine", lambda: "riscv64")
    monkeypatch.setenv(cache.VARIABLE, str(tmp_path / "cache"))
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    monkeypatch.delenv("BAZEL_REAL", raising=False)
    return tmp_path / "bin"


def test_a_program_of_the_host_is_used_with_its_own_variables(host, monkeypatch):
    monkeypatch.setenv("JAVA_HOME", "/opt/jdk")
    monkeypatch.delenv("DOTNET_CLI_TELEMETRY_OPTOUT")
    env = environment.with_toolchains()
    assert shutil.which("go", path=env["PATH"]) == str(host / "go")
    assert (env["JAVA_HOME"], env["DOTNET_CLI_TELEMETRY_OPTOUT"]) == ("/opt/jdk", "1")


def test_a_missing_program_says_what_to_install(host):
    done = call("node", env=environment.with_toolchains())
    assert done.status == 127
    assert "riscv64). Install nodejs 24, and put `node` on PATH." in done.output


def test_bazel_is_the_hosts_unless_that_is_a_launcher(host):
    assert bazel.command(["version"])[0][0] == str(host / "bazel")
    (host / "go").replace(host / "bazel")
    with pytest.raises(SetupError, match=r"Install bazel 9.*BAZEL_REAL"):
        bazel.command(["version"])


def test_the_generator_asks_for_the_users_python(host, tmp_path):
    with pytest.raises(SetupError, match=r"conformance\.python"):
        generator.install(tmp_path)
