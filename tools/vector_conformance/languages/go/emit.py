"""Go: the suite for `go test`, and the support types beside the adapter."""

import os
import shutil
from pathlib import Path

from ...core.errors import InputError
from ...toolchain.programs import BuildError, nearest
from ...toolchain.templating import render
from ..base import Emission
from . import sources
from .sources import CONVENTIONAL, Package


def suite_files(emission: Emission) -> dict[str, str]:
    """Returns the files by their paths from `out`. Raises InputError."""
    out = Path(os.path.abspath(emission.out))
    import_path, folder = _adapter(out, emission)
    adapter = sources.read_package(folder.glob("*.go"))
    if adapter is None:  # Not written yet: the suite will not compile until it is.
        adapter = Package(_package_in(folder, CONVENTIONAL), {"Adapters": "Adapters()"})
    package = sources.checked_package_name(emission.package or _package_in(out, "conformance"))
    package = package.removesuffix("_test") + "_test"
    read = [declaration.removesuffix("()") for declaration in adapter.tables.values()]
    from_out = Path(os.path.relpath(folder, out))
    suite = render(
        "go/framework/suite.go.j2",
        package=package,
        folder=from_out.as_posix(),
        unread=[name for name in sources.TABLE_NAMES if name not in read],
    )
    return {
        "vector_conformance_test.go": suite,
        "vector_harness_test.go": sources.harness(package, import_path, adapter.tables),
        (from_out / sources.SUPPORT).as_posix(): sources.support(adapter.name),
    }


def _package_in(folder: Path, default: str) -> str:
    """Returns the package that a new file in a folder has to join. A script is `main`."""
    names = {sources.package_name(file) for file in sources.own_sources(folder.glob("*.go"))}
    found = sorted(filter(None, names), key=lambda name: (name == "main", name))
    return found[0].removesuffix("_test") if found else default


def _adapter(out: Path, emission: Emission) -> tuple[str, Path]:
    """Returns the adapter's import path and its folder."""
    go_mod, import_path = nearest(out / "go.mod", ["go.mod"]), emission.adapter_path
    if import_path is None:
        inside = (out / CONVENTIONAL).is_dir() or go_mod == out / "go.mod"
        folder = (out if inside else out.parent) / CONVENTIONAL
        own = nearest(folder / "go.mod", ["go.mod"])
        return sources.import_path_of(folder, own) if own else CONVENTIONAL, folder
    sources.checked_import_path(import_path)
    if go_mod is None:
        return import_path, out.parent / import_path.rpartition("/")[2]
    modules = [go_mod, *_other_modules(emission, go_mod)]
    roots = {sources.import_path_of(each.parent, each): each.parent for each in modules}
    for module in sorted(roots, key=len, reverse=True):
        if Path(import_path).is_relative_to(module):
            return import_path, roots[module] / Path(import_path).relative_to(module)
    raise InputError(
        f"{import_path} is in none of the modules here ({', '.join(roots)}), so there is nowhere"
        " to write its support types. Name its folder in a `replace` line, or in go.work,"
        " and have `go` on PATH to read those."
    )


def _other_modules(emission: Emission, go_mod: Path) -> list[Path]:
    """Under Bazel, `emit` has no go command, and every declared module counts."""
    if emission.declared is not None:
        return [Path(path).absolute() for path in emission.declared if Path(path).name == "go.mod"]
    if not (go := shutil.which("go")):
        return []
    manifests = filter(None, [go_mod, nearest(go_mod, ["go.work"])])
    try:
        return [module for each in manifests for module in sources.local_modules(each, Path(go))]
    except BuildError as error:
        raise InputError(str(error)) from None
