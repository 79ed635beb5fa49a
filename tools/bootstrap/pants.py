"""Starts the pinned Pants, and installs the macros into a project."""

import hashlib
import os
import shutil
import zipfile
from pathlib import Path

from vector_conformance.toolchain import cache

from . import environment, toolchains, wheels
from .steps import CHECKOUT, SetupError, progress, run

_LOCK = wheels.LOCKS / "pants.txt"
_PEX_VERSION = "2.1.137"
_PLATFORMS = ("linux_arm64", "linux_x86_64", "macos_arm64", "macos_x86_64")
_TOOL_ENV = "VECTOR_CONFORMANCE_TOOL_ENV"
_HOME = "3rdparty/vector_conformance"
_GENERATOR_SOURCES = (
    "third_party/python/generator.txt",
    "third_party/python/installers.txt",
    "third_party/toolchains/python.lock.json",
    "third_party/toolchains/python.toml",
    "tools/bootstrap",
    "tools/vector_conformance",
)


def install_macros(build_root: Path) -> None:
    """Writes three files that are the same on every machine, so that they can be committed."""
    if not (build_root / "pants.toml").is_file():
        raise SetupError(f"{build_root.absolute()} has no pants.toml. Give a Pants build root.")
    home = build_root / _HOME
    home.mkdir(parents=True, exist_ok=True)
    for name in ("BUILD.pants", "macros.py"):
        shutil.copyfile(CHECKOUT / "pants" / name, home / name)
    with zipfile.ZipFile(home / "sources.zip", "w") as archive:
        for source in _GENERATOR_SOURCES:
            for path in _files(CHECKOUT / source):
                entry = zipfile.ZipInfo(str(path.relative_to(CHECKOUT)))
                archive.writestr(entry, path.read_bytes(), zipfile.ZIP_DEFLATED)
    print(f"Wrote {home}. Under [GLOBAL], pants.toml needs:")
    print(f'    build_file_prelude_globs = ["{_HOME}/macros.py"]')


def _files(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    children = sorted(child for child in path.iterdir() if child.name != "__pycache__")
    return [file for child in children for file in _files(child)]


def command(arguments: list[str]) -> tuple[list[str], dict[str, str]]:
    """Returns the command line and the environment."""
    python = toolchains.named("python39")
    programs = python.install() / "bin"
    folder = cache.once(cache.place("pants", python.lock, _LOCK), lambda out: _fill(out, programs))
    pex = (folder / "pex").read_bytes()
    pin = f"{hashlib.sha256(pex).hexdigest()}|{len(pex)}"
    variables = [name for toolchain in toolchains.every() for name in toolchain.env]
    env = environment.with_toolchains()
    env["PATH"] += f"{os.pathsep}{programs}"
    settings = {
        "NO_SCIE_WARNING": "1",
        "PANTS_ANONYMOUS_TELEMETRY_ENABLED": "false",
        "PANTS_LOCAL_STORE_DIR": str(cache.root() / "pants-store"),
        "PANTS_NAMED_CACHES_DIR": str(cache.root() / "pants-named-caches"),
        "PANTS_PANTSD": "false",
        "PANTS_PEX_CLI_KNOWN_VERSIONS": repr([f"v{_PEX_VERSION}|{on}|{pin}" for on in _PLATFORMS]),
        "PANTS_PEX_CLI_URL_TEMPLATE": (folder / "pex").as_uri(),
        "PANTS_PYTHON_BOOTSTRAP_SEARCH_PATH": repr([str(programs)]),
        "PANTS_PYTHON_INFER_USE_RUST_PARSER": "true",
    }
    env[_TOOL_ENV] = " ".join([*variables, *env.get(_TOOL_ENV, "").split()])
    return [str(folder / "bin/pants"), *arguments], {**settings, **env}


def _fill(folder: Path, programs: Path) -> None:
    """Pants would download its pex from a release page, so one is made from the pinned wheel."""
    python, downloads = folder / "bin/python", folder / "wheels"
    with progress("Pants"):
        run(programs / "python3", "-Im", "venv", folder)
        # The installers' pip no longer runs on this Python.
        run(python, "-Im", "pip", "download", *wheels.PINNED, "-r", _LOCK, "--dest", downloads)
        run(python, "-Im", "pip", "install", "--no-index", "--no-deps", *downloads.iterdir())
        contents = [f"pex=={_PEX_VERSION}", "--no-index", "--find-links", str(downloads)]
        env = {"PATH": os.defpath, "PEX_ROOT": str(folder / "pex-root")}
        options = ["--console-script=pex", "--no-strip-pex-env", "--venv"]
        run(python, "-Im", "pex", *contents, *options, "-o", folder / "pex", env=env)
