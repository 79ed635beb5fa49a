"""The actions on TypeSpec sources."""

import os
import shutil
import tempfile
from pathlib import Path, PurePosixPath

from ..contracts.request import Request
from ..features import generating
from ..sources.typespec import compiler


def compile_typespec(sources: dict[str, str], node: str, library: str, out: str) -> None:
    """Compiles copies of the sources, so that an import of an undeclared file fails."""
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch, "workspace")
        root.mkdir()
        for short_path, path in sources.items():
            copy = Path(os.path.normpath(root / short_path))
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, copy)
        Path(out).write_bytes(
            compiler.compile_files(list(sources), Path(node), Path(library), root)
        )


def generate(dump: str, language: str, outs: dict[str, list[str]], **options: str | None) -> None:
    """Writes the files of `vector_contract_library`. Each has a short path, then its real one."""
    paths = {part: PurePosixPath(short_path) for part, (short_path, _) in outs.items()}
    program = compiler.load(Path(dump).read_bytes())
    texts = generating.generate(program, language, Request(paths, **options))
    for part, text in texts.items():
        Path(outs[part][1]).write_text(text, encoding="utf-8")
