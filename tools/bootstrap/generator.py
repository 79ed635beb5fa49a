"""Builds the generator's pex, and installs it to a folder that Bazel takes as an input.

A zipped pex unpacks itself on each start in a sandbox, at eight times the cost of the rest.
"""

import os
import shutil
import tempfile
from pathlib import Path

from vector_conformance.toolchain import cache

from . import interpreter, toolchains, wheels
from .steps import CHECKOUT, SetupError, progress, run

_PACKAGE = CHECKOUT / "tools/vector_conformance"
_LOCK = wheels.LOCKS / "generator.txt"


def install(folder: Path, python: Path | None = None) -> None:
    """Writes `site` and, unless the user gives an interpreter, `python` into a folder."""
    if python is None:
        pinned = toolchains.named("python")
        if not pinned.pinned_here:
            raise SetupError(f"{pinned.not_pinned()}, and name it with conformance.python().")
        shutil.copytree(interpreter.hermetic(), folder / "python", dirs_exist_ok=True)
        python = pinned.install() / "bin/python3"
    version = run(
        python, "-ISc", "import sys, sysconfig; print(sys.version, sysconfig.get_platform())"
    )
    entry = cache.place("generator", version, _LOCK, _PACKAGE, Path(__file__))
    cache.once(entry, lambda out: _build(out, python, _wheels(python, version)))
    shutil.copytree(entry / "site", folder / "site", dirs_exist_ok=True)
    print(entry.name)


def _wheels(python: Path, version: str) -> Path:
    def fill(folder: Path) -> None:
        wheels.pip(python, "download", _LOCK, "--dest", folder / "wheels")

    return cache.once(cache.place("wheels", version, _LOCK), fill) / "wheels"


def _build(out: Path, python: Path, wheel_folder: Path) -> None:
    pex, site, programs = out / "generator.pex", out / "site", wheels.installers().parent
    with progress("the generator"), tempfile.TemporaryDirectory(dir=out) as sources:
        package = Path(sources, _PACKAGE.name)
        shutil.copytree(_PACKAGE, package, ignore=shutil.ignore_patterns("__pycache__"))
        env = {"PATH": os.defpath, "PEX_ROOT": str(cache.root() / "pex"), "PEX_IGNORE_RCFILES": "1"}
        contents = [wheel.name.partition("-")[0] for wheel in sorted(wheel_folder.iterdir())]
        contents += ["--pre-resolved-dists", str(wheel_folder), "-D", sources, "-m", package.name]
        run(programs / "pex", "--python", python, *contents, "--no-compress", "-o", pex, env=env)
        flat = ["venv", "create", "--layout", "flat", "--copies", "--pex-repository", str(pex)]
        run(programs / "pex3", *flat, "--python", python, "-d", site, env=env)
        (site / "__main__.py").write_text(f"from {package.name}.__main__ import main\nmain()\n")
        # Scripts and install records name the interpreter's path.
        shutil.rmtree(site / "bin", ignore_errors=True)
        for record in site.glob("*.dist-info/RECORD"):
            record.unlink()
        interpreter.compile_all(python, site, "-x", r"/templates/")
