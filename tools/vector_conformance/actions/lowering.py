"""The action of `vector_library`."""

from ..judge.plan import write_library
from ..sources.lowering import Lowering


def lower(sources: list[str], files: dict[str, str], index: str, cases: str) -> None:
    """Lowers sources. `files` maps the short path of each source and fixture to its path."""
    write_library(Lowering(declared=files).library(sources), index, cases)
