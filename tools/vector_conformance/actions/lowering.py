"""The actions that lower vectors and waivers."""

from pathlib import Path

from ..core.plan import write_library
from ..sources import waivers as waiver_files
from ..sources.lowering import Lowering


def lower(
    sources: list[str],
    files: dict[str, str],
    index: str,
    cases: str,
    dump: Path | None,
    samples: bool = True,
) -> None:
    """Lowers sources. `files` maps the short path of each source and fixture to its path."""
    lowering = Lowering(declared=files, with_samples=samples)
    if dump:
        from ..sources.typespec import compiler

        lowering.dump = compiler.load(dump.read_bytes())
    write_library(lowering.library(sources), index, cases)


def waivers(path: str, shown: str, out: Path) -> None:
    """Lowers a waiver file. `shown` is its short path."""
    out.write_bytes(waiver_files.read(path, shown).stored())
