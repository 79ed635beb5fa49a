"""Python: the harness is one script, run by the adapter's own interpreter."""

import os
import shutil
import tempfile
from pathlib import Path, PurePosixPath

from .base import Emission, Host, Job, Language, Launch, Link, Tools
from .inspection import the_adapter
from .programs import call, nearest, which, write_files
from .templating import render, source

_HARNESS = "vector_harness.py"
_TEMPLATE = f"python/{_HARNESS}"
_SITE = "site-packages"
# Bytecode with no path or time in it. A file that does not compile fails when it is imported.
_COMPILE = (
    "import compileall, py_compile, sys; compileall.compile_dir(sys.argv[1], quiet=2, stripdir="
    "sys.argv[1], invalidation_mode=py_compile.PycInvalidationMode.UNCHECKED_HASH)"
)


class Python(Language):
    name = "python"
    frameworks = ("pytest",)

    def locate(self, adapter: Path | None) -> Tools:
        if adapter and (own := nearest(adapter, [".venv/bin/python", "venv/bin/python"])):
            return {"python": own}
        python = which("python3", "Install Python 3.9 or later.")
        if adapter is None:
            python = Path(call([python, "-ISc", "import sys; print(sys.executable)"])).resolve()
        return {"python": python}

    def identity(self, host: Host) -> str:
        return call([host.tools["python"], "-VV"], host.env)

    def fetch_packages(self, host: Host, lock: Path, out: Path) -> None:
        site = out / _SITE
        with tempfile.TemporaryDirectory() as venv:
            call([host.tools["python"], "-Im", "venv", venv], host.env)
            pip: list[str | Path] = [Path(venv, "bin/python"), "-Im", "pip", "install"]
            pip += ["--require-hashes", "--no-compile", "--target", site, "--requirement", lock]
            call(pip, host.env)
        # Scripts name the interpreter's path, and RECORD holds their hashes.
        shutil.rmtree(site / "bin", ignore_errors=True)
        for record in site.glob("*.dist-info/RECORD"):
            record.unlink()
        call([host.tools["python"], "-ISc", _COMPILE, site], host.env)

    def build(self, job: Job) -> Launch:
        (harness,) = write_files(job.out, {_HARNESS: source(_TEMPLATE)})
        module, import_root = _import_name(job.main)
        python, roots = _interpreter(job)
        return Launch([*python, harness, job.adapter_path or module, import_root, *roots])

    def build_program(self, job: Job) -> Launch:
        (start,) = write_files(job.out, {"start.py": source("python/start.py")})
        python, roots = _interpreter(job)
        return Launch([*python, start, *_import_name(job.main), *roots])

    def linked_main(self, link: Link) -> str:
        module = link.adapter_path or _linked_name(link)
        return render("python/linked_main.py.j2", harness=source(_TEMPLATE), module=module)

    def emit(self, emission: Emission) -> dict[str, str]:
        suite = render("python/test_vector_conformance.py.j2", module=emission.adapter_path)
        return {"test_vector_conformance.py": suite, _HARNESS: source(_TEMPLATE)}


def _interpreter(job: Job) -> tuple[list[str | Path], list[Path]]:
    """Returns the command that starts Python, and the folders to import from."""
    # Cached bytecode is trusted by size and whole seconds, which can miss a quick edit.
    flags = ["-B", "-Xutf8"]
    if job.declared is None:
        project = nearest(job.main, ["pyproject.toml", "setup.py", "setup.cfg"])
        roots = [project.parent, project.parent / "src"] if project else []
        roots.append(Path.cwd())
    else:
        flags.append("-IS")
        roots = [job.declared.package, job.declared.repository, job.declared.root / _SITE]
    return [job.host.tools["python"], *flags], roots


def _import_name(main: Path) -> tuple[str, Path]:
    """Returns the adapter's dotted name, and the folder above its outermost package."""
    names, folder = ([] if main.stem == "__init__" else [main.stem]), main.parent
    while (folder / "__init__.py").exists():
        names.insert(0, folder.name)
        folder = folder.parent
    return ".".join(names), folder


def _linked_name(link: Link) -> str:
    """Returns the dotted name of the source with the registry, from the deepest import root."""
    path = the_adapter(link.srcs, r"^(VECTOR_ADAPTERS\b|from .*\bVECTOR_ADAPTERS\b)")
    module = PurePosixPath(*path.split("/")[2 if path.startswith("../") else 0 :]).with_suffix("")
    roots = [os.path.normpath(f"./{link.package}/{i}") for i in link.attributes.get("imports", [])]
    root = max((root for root in roots if module.is_relative_to(root)), key=len, default=".")
    return ".".join(module.relative_to(root).parts).removesuffix(".__init__")


LANGUAGE = Python()
