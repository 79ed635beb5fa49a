"""Go: the tables of a `binary_rule`'s library that only some builds have.

Only the user's rule knows the platform and the tags. So each such table is read in a file of its
own, with the constraints of the files that declare it, and that rule decides whether it counts.
"""

import re
from collections.abc import Iterable
from pathlib import Path

from ...toolchain.inspection import text_of
from ...toolchain.templating import render
from . import sources

_SYSTEMS = (
    "aix|android|darwin|dragonfly|freebsd|hurd|illumos|ios|js|linux|nacl|netbsd|openbsd|plan9"
    "|solaris|wasip1|windows|zos"
)
_PROCESSORS = (
    "386|amd64|amd64p32|arm|armbe|arm64|arm64be|loong64|mips|mipsle|mips64|mips64le|mips64p32"
    "|mips64p32le|ppc|ppc64|ppc64le|riscv|riscv64|s390|s390x|sparc|sparc64|wasm"
)


def constraint(file: Path) -> str:
    """Returns the expression under which a file is compiled, or "" if it always is."""
    text = text_of(file)
    comments = re.match(r"(\s+|//.*|/\*(?s:.*?)\*/)*", text)
    head = re.sub(r"(//.*)|/\*(?s:.*?)\*/", r"\1", comments[0] if comments else "")
    terms = re.findall(r"^\s*//go:build\s+(.*\S)", head, re.MULTILINE) or [
        " || ".join(line.split()).replace(",", " && ")
        for line in re.findall(r"^\s*//\s*\+build\s+(.*\S)", head, re.MULTILINE)
    ]
    suffix = re.search(f"(?:_({_SYSTEMS}))?(?:_({_PROCESSORS}))?$", file.name.partition(".")[0])
    terms += filter(None, suffix.groups() if suffix else ())
    if re.search(r'^\s*import\s+"C"', text, re.MULTILINE):
        terms.append("cgo")
    return " && ".join(f"({term})" for term in terms)


def candidates(files: Iterable[Path]) -> list[Path]:
    """Returns the sources that some build compiles."""
    return [file for file in sources.own_sources(files) if constraint(file) != "(ignore)"]


def constrained_tables(files: Iterable[Path], package: sources.Package) -> dict[str, str]:
    """Maps each table that only some builds have to the expression for those builds."""
    found: dict[str, list[str]] = {table: [] for table in package.tables}
    for file in files:
        if sources.package_name(file) == package.name:
            for table, _ in sources.tables_in(file):
                found[table].append(constraint(file))
    return {table: " || ".join(terms) for table, terms in found.items() if all(terms)}


def table_files(
    import_path: str, package: sources.Package, constrained: dict[str, str]
) -> dict[str, str]:
    """Returns a file for each table, by the names in rules/private/languages.bzl."""
    return {
        f"{table.lower()}.go": render(
            "go/harness/table.go.j2",
            import_path=sources.checked_import_path(import_path),
            table=table,
            declaration=package.tables.get(table),
            constraint=constrained.get(table),
        )
        for table in sorted(set(sources.TABLE_NAMES.values()))
    }
