"""Cuts the pinned CPython down to an input that a sandbox can link in a few milliseconds."""

import shutil
import tempfile
import zipfile
from pathlib import Path

from vector_conformance.toolchain import cache

from . import toolchains
from .steps import progress, run

_UNUSED_PACKAGES = (
    *("__pycache__", "_pyrepl", "config-*", "ctypes", "curses", "dbm", "ensurepip", "idlelib"),
    *("lib-dynload", "pydoc_data", "site-packages", "sqlite3", "test", "tkinter", "turtle*"),
    *("unittest", "venv", "wsgiref", "xml", "xmlrpc"),
)
_UNUSED_EXTENSIONS = (
    *("_bz2*", "_codecs_*", "_ctypes*", "_curses*", "_dbm*", "_elementtree*", "_hashlib*"),
    *("_interp*", "_lzma*", "_sqlite3*", "_ssl*", "_test*", "_tkinter*", "_uuid*", "_xx*"),
    *("pyexpat*", "readline*", "xx*"),
)
_LIBRARIES = ("libz.so.?", "libz.?.dylib", "libmpdec.so.?", "libmpdec.?.dylib", "libgcc_s.so.?")


def hermetic() -> Path:
    """Returns an interpreter folder whose bytes do not depend on where it was made."""
    python = toolchains.named("python")

    def fill(out: Path) -> None:
        with progress("the generator's interpreter"), tempfile.TemporaryDirectory(dir=out) as whole:
            python.unpack(Path(whole, "prefix"), claimed_prefix="/vector-conformance")
            _prune(Path(whole, "prefix"), out / "python")

    return cache.once(cache.place("interpreter", python.lock, Path(__file__)), fill) / "python"


def compile_all(python: Path, folder: Path, *options: str) -> None:
    """Writes bytecode that holds no path or time, and that Python trusts without a check."""
    mode = ["--invalidation-mode", "unchecked-hash", "-s", str(folder)]
    run(python, "-IBm", "compileall", "-qf", *mode, *options, folder)


def _prune(whole: Path, out: Path) -> None:
    program = (whole / "bin/python3").resolve()
    library = whole / "lib" / program.name
    (out / "bin").mkdir(parents=True)
    shutil.copy(program, out / "bin/python3")
    shutil.copytree(
        library / "lib-dynload",
        out / "lib" / program.name / "lib-dynload",
        ignore=shutil.ignore_patterns(*_UNUSED_EXTENSIONS),
    )
    for pattern in _LIBRARIES:
        for shared in (whole / "lib").glob(pattern):
            shutil.copy(shared, out / "lib")

    modules = whole / "modules"
    shutil.copytree(library, modules, ignore=shutil.ignore_patterns(*_UNUSED_PACKAGES))
    compile_all(program, modules, "-b")
    with zipfile.ZipFile(out / "lib" / f"{program.name.replace('.', '')}.zip", "w") as archive:
        for module in sorted(modules.rglob("*.pyc")):
            archive.writestr(zipfile.ZipInfo(str(module.relative_to(modules))), module.read_bytes())
