"""Go: reads an adapter's package and its module, and writes the source that goes with them."""

import json
import posixpath
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from ...core.errors import InputError
from ...core.values import quote
from ...toolchain.inspection import code_of, is_generated, text_of
from ...toolchain.programs import call
from ...toolchain.templating import render, source

CONVENTIONAL = "vectoradapters"
SUPPORT = "vector_support.go"
TABLE_NAMES = {
    name: table
    for table in ("Adapters", "Waivers", "Doubles", "Capabilities")
    for name in (table, f"Vector{table}")
}

_KEYWORDS = re.compile(
    "_|break|case|chan|const|continue|default|defer|else|fallthrough|for|func|go|goto|if|import"
    "|interface|map|package|range|return|select|struct|switch|type|var"
)


@dataclass(frozen=True)
class Package:
    """An adapter's package. `tables` maps each table that it has to the way to read it."""

    name: str
    tables: dict[str, str]


def own_sources(files: Iterable[Path]) -> list[Path]:
    """Returns the files that the go command would look at, less those that we wrote."""
    return [
        file
        for file in sorted(files)
        if file.suffix == ".go" and file.name[0] not in "._" and not is_generated(file)
    ]


def package_name(file: Path) -> str | None:
    """Returns the name in a file's package clause."""
    clause = re.match(r"\s*package\s+(\w+)", code_of(file))
    return clause[1] if clause else None


def read_package(files: Iterable[Path]) -> Package | None:
    """Returns the package that has a registry, if one does. Raises InputError."""
    packages: dict[str, Package] = {}
    for file in own_sources(files):
        if not (name := package_name(file)):
            continue
        tables = packages.setdefault(name, Package(name, {})).tables
        for table, declared in tables_in(file):
            if tables.setdefault(table, declared) != declared:
                raise InputError(
                    f"Package {name} declares both {tables[table]} and {declared}. Keep one."
                )
    return next((each for each in packages.values() if "Adapters" in each.tables), None)


def tables_in(file: Path) -> Iterator[tuple[str, str]]:
    """Yields each table that a file declares for its package, with the way to read it."""
    if not file.name.endswith("_test.go"):
        for declared in _declarations(code_of(file)):
            if table := TABLE_NAMES.get(declared.removesuffix("()")):
                yield table, declared


def may_be_left_out(file: Path, package: Package) -> bool:
    """Tells whether it takes the go command to know if a file is compiled into a package."""
    constrained = re.search(r'^\s*//\s*(go:build|\+build)|"C"', text_of(file), re.MULTILINE)
    plain_name = file.name == "vector_adapters.go" or re.fullmatch(r"[^._]+\.go", file.name)
    return bool(constrained) or not plain_name or package_name(file) != package.name


def _declarations(code: str) -> Iterator[str]:
    """Yields a file's top-level functions, as `Name()`, and its variables."""
    kept, hidden, previous = [], 0, ""
    for piece in re.split(r"([][(){}])", code):
        if piece in ("(", "[", "{") and (hidden or not re.search(r"\bvar\s*\Z", previous)):
            hidden += 1
        elif hidden:
            hidden -= piece in (")", "]", "}")
            kept.append("" if hidden else "~")
        else:
            kept.append(piece)
        previous = piece
    # Each bracket is now a `~`, except for those of `var (...)`.
    outline = "".join(kept)
    yield from (f"{name}()" for name in re.findall(r"\bfunc\s+(\w+)\s*~", outline))
    for group, single in re.findall(r"\bvar\b\s*(?:\(([^)]*)\)|((?:,\s*|[^\n;])*))", outline):
        for names in re.findall(r"(?:\A|[\n;])\s*(\w+(?:\s*,\s*\w+)*)", group or single):
            yield from re.findall(r"\w+", names)


def import_path_of(folder: Path, go_mod: Path) -> str:
    """Returns the import path of a folder of a module. It needs no compiler. Raises InputError."""
    directives = re.sub(r"//.*", "", text_of(go_mod))
    module = re.search(r'^\s*module[\s(]+["`]?([^\s"`]+)', directives, re.MULTILINE)
    if not module:
        raise InputError(f"{go_mod} has no `module` line.")
    return posixpath.normpath(f"{module[1]}/{folder.relative_to(go_mod.parent).as_posix()}")


def local_modules(manifest: Path, go: Path, env: Mapping[str, str] | None = None) -> list[Path]:
    """Returns the go.mod files of the folders that a go.mod or a go.work names."""
    facts = json.loads(call([go, manifest.suffix[1:], "edit", "-json", manifest], env))
    folders = [each["DiskPath"] for each in facts.get("Use") or ()]
    folders += [r["New"]["Path"] for r in facts.get("Replace") or () if "Version" not in r["New"]]
    found = (Path(posixpath.normpath(manifest.parent / folder), "go.mod") for folder in folders)
    return [go_mod for go_mod in found if go_mod.is_file()]


def is_package_name(name: str) -> bool:
    """Tells whether a package clause can hold a name."""
    return name.isidentifier() and not _KEYWORDS.fullmatch(name)


def checked_package_name(name: str) -> str:
    """Returns the name. Raises InputError."""
    if not is_package_name(name):
        raise InputError(f"{quote(name)} is not the name of a Go package.")
    return name


def checked_import_path(path: str) -> str:
    """Returns the path. Raises InputError."""
    element = r"[\w~+-]+(\.+[\w~+-]+)*"
    if not re.fullmatch(f"{element}(/{element})*", path, re.ASCII):
        raise InputError(
            f"{quote(path)} is not a Go import path, such as example.com/sdk/adapters."
        )
    return path


def support(package: str) -> str:
    """Returns the support types, for the adapter's own package. Raises InputError."""
    return render("go/harness/support.go.j2", package=checked_package_name(package))


def harness(package: str, import_path: str, tables: dict[str, str], beside: bool = False) -> str:
    """Returns the core, bound to an adapter, as one file. Raises InputError.

    `beside` says that other files read more tables.
    """
    parts = ["core", "inputs", "results", "streams", *(["main"] if package == "main" else [])]
    return render(
        "go/harness/harness.go.j2",
        package=package,
        import_path=checked_import_path(import_path),
        tables=dict(sorted(tables.items())),
        beside=beside,
        parts=[source(f"go/harness/{name}.go") for name in parts],
    )
