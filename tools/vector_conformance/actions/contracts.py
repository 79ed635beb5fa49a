"""The actions on TypeSpec sources."""

from pathlib import Path

from ..contracts.request import Request
from ..features import generating
from ..sources.typespec import compiler
from ..sources.typespec.picking import Picks
from ..toolchain.programs import scratch_folder, write_files


def compile_typespec(sources: dict[str, Path], node: Path, library: Path, out: Path) -> None:
    """Compiles copies of the sources, so that an import of an undeclared file fails."""
    with scratch_folder() as scratch:
        root = scratch / "workspace"
        write_files(root, sources)
        out.write_bytes(compiler.compile_files(list(sources), node, library, root))


def write_runtime(language: str, request: Request, out: Path) -> None:
    """Writes the fixed code. Libraries in one folder ask alike, so Bazel runs this once."""
    out.write_text(generating.runtime(language, request), encoding="utf-8")


def generate(
    dump: Path,
    language: str,
    request: Request,
    outs: dict[str, Path],
    picked: list[str],
    without: list[str],
) -> None:
    """Writes the files of `vector_contract_library`. The request has their short paths."""
    texts = generating.generate(
        compiler.load(dump.read_bytes()), language, request, Picks(picked, without)
    )
    for part, text in texts.items():
        outs[part].write_text(text, encoding="utf-8")
