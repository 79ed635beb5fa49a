"""Python: the harness is one script, run by the adapter's own interpreter."""

import itertools
import posixpath
from pathlib import Path, PurePosixPath

from ...toolchain.inspection import the_adapter
from ...toolchain.programs import call, nearest, which, write_files
from ...toolchain.templating import render, source
from ..base import Emission, Host, Job, Language, Launch, Layout, Link, Tools
from . import environments

_HARNESS = "vector_harness.py"
_TEMPLATE = f"python/harness/{_HARNESS}"
_SUITE = "test_vector_conformance.py"
_MANIFESTS = ("pyproject.toml", "setup.py", "setup.cfg")
_CACHES = ("__pycache__", ".tox", ".hypothesis", ".mypy_cache", ".pytest_cache", ".ruff_cache")
_SITE = "site-packages"


class Python(Language):
    name = "python"
    frameworks = ("pytest",)
    layout = Layout(["*.py", "*.pyi"], _MANIFESTS, _CACHES, search_path="PYTHONPATH")

    def locate(self, adapter: Path | None) -> Tools:
        own = environments.interpreter_for(adapter) if adapter else environments.chosen_by_uv()
        python = own or which("python3", "Install Python 3.9 or later.")
        if adapter is None:
            python = Path(call([python, "-ISc", "import sys; print(sys.executable)"])).resolve()
        return {"python": python}

    def identity(self, host: Host) -> str:
        return call([host.tools["python"], "-VV"], host.env)

    def fetch_packages(self, host: Host, lock: Path, out: Path) -> None:
        environments.install(host, lock, out / _SITE)

    def build(self, job: Job) -> Launch:
        (harness,) = write_files(job.out, {_HARNESS: source(_TEMPLATE)})
        module, import_root = _import_name(job.main)
        python, roots = _interpreter(job)
        chosen: list[str | Path] = [module, job.main]
        if job.adapter_path not in (None, module):
            chosen = [str(job.adapter_path), ""]
        # Any other value would turn assertions off.
        return Launch([*python, harness, *chosen, import_root, *roots], {"PYTHONOPTIMIZE": ""})

    def build_program(self, job: Job) -> Launch:
        (start,) = write_files(job.out, {"start.py": source("python/harness/start.py")})
        python, roots = _interpreter(job)
        return Launch([*python, start, *_import_name(job.main), *roots])

    def linked_main(self, link: Link) -> str:
        path, root, module = _linked_source(link)
        return render(
            "python/harness/linked_main.py.j2",
            harness=source(_TEMPLATE),
            module=module,
            path=path,
            root=root,
            top="../" * link.main.count("/"),
        )

    def emit(self, emission: Emission) -> dict[str, str]:
        suite = render(f"python/framework/{_SUITE}.j2", module=emission.adapter_path)
        return {_SUITE: suite, _HARNESS: source(_TEMPLATE)}


def _interpreter(job: Job) -> tuple[list[str | Path], list[Path]]:
    """Returns the command that starts Python, and the folders to import from."""
    flags = ["-B", "-Xutf8"]
    if job.declared is None:
        project = nearest(job.main, _MANIFESTS)
        roots = [project.parent, project.parent / "src"] if project else []
        roots.append(Path.cwd())
    else:
        flags.append("-IS")
        declared = job.declared
        projects = sorted(path.parent for path in declared.srcs if path.name in _MANIFESTS)
        inside = [each / name for each in (declared.package, *projects) for name in ("", "src")]
        roots = [declared.package, declared.repository, declared.root / _SITE]
        roots += [
            folder for folder in dict.fromkeys(inside) if folder.is_dir() and folder not in roots
        ]
    return [job.host.tools["python"], *flags], roots


def _import_name(main: Path) -> tuple[str, Path]:
    """Returns the adapter's dotted name, and the folder above its outermost package."""
    module = main.parent if main.stem == "__init__" else main.with_suffix("")
    names, folder = [module.name.replace(".", "_")], module.parent
    while (folder / "__init__.py").exists() and "." not in folder.name:
        names.insert(0, folder.name)
        folder = folder.parent
    return ".".join(names), folder


def _linked_source(link: Link) -> tuple[str | None, str | None, str]:
    """Returns the adapter's short path, the entry of `imports` that it is under, and its name.

    An `adapter_path` that names none of the library's own sources has a name alone.
    """
    if not link.adapter_path:
        path = the_adapter(link.srcs, r"^(VECTOR_ADAPTERS\b|from .*\bVECTOR_ADAPTERS\b)")
        root, steps = _spellings(link, path)[0]
        return path, root, _dotted(steps)
    for path in link.srcs:
        for root, steps in _spellings(link, path):
            if ".".join(steps) == link.adapter_path:
                return path, root, _dotted(steps)
    return None, None, link.adapter_path


def _spellings(link: Link, path: str) -> list[tuple[str | None, list[str]]]:
    """Returns the steps to a source from each import root above it, the deepest root first."""
    repository = "/".join(path.split("/")[:2]) if path.startswith("../") else "."
    imports = link.attributes.get("imports", [])
    roots = [posixpath.normpath(f"{repository}/{link.package}/{each}") for each in imports]
    module = PurePosixPath(path.removesuffix(".py").removesuffix("/__init__"))
    above = sorted(filter(lambda root: PurePosixPath(root) in module.parents, roots), key=len)
    return [
        (root, list(module.relative_to(root or repository).parts))
        for root in [*reversed(above), None]
    ]


def _dotted(steps: list[str]) -> str:
    """Joins the steps below the last folder that cannot be a package, such as `v1.0`."""
    folders = itertools.takewhile(lambda step: "." not in step, reversed(steps[:-1]))
    return ".".join([*reversed(list(folders)), *(s.replace(".", "_") for s in steps[-1:])])


LANGUAGE = Python()
