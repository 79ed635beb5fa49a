"""`explore`, on ten small functions that differ between Python, TypeScript and Go."""

import shutil
from functools import partial
from pathlib import Path

from measuring import Options, cost_of, heading, row
from support import TESTDATA

_GO = '\n[implementations.go]\nlanguage = "go"\nadapter = "go/adapters.go"\n'


def exploring(options: Options) -> None:
    """The whole command, with its harnesses, shrinking and grouping."""
    folder = shutil.copytree(TESTDATA / "explore", options.scratch / "project")
    shutil.copytree(Path(__file__).with_name("explore_go"), folder / "go")
    with open(folder / "vector-conformance.toml", "a") as project:
        project.write(_GO)
    cost_of("vector-conformance", "run", cwd=folder)  # Builds the harnesses.
    heading("explore, three languages", "Inputs", "CPU s", "Wall s", "MB")
    for size in options.sizes:
        words = ["vector-conformance", "explore", f"--inputs={size}"]
        row(f"{size:,}", *options.best(partial(cost_of, *words, status=1, cwd=folder)).cells())
