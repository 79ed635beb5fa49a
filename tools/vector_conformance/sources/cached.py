"""Lowers files through the cache. While they are unchanged, no parser is even imported."""

from collections.abc import Sequence
from typing import NamedTuple

from ..core.plan import Library, Plan, assemble
from ..toolchain import keeping


class Lowered(NamedTuple):
    """A library, and what `Lowering` gathered while it made it."""

    library: Library
    base_dir: str | None
    fixtures: Sequence[str] = ()
    embedded: Sequence[str] = ()
    searched: Sequence[str] = ()
    left_out: int = 0

    def plan(self) -> Plan:
        """Returns the vectors, with their ids. Raises InputError."""
        return assemble([self.library], base_dir=self.base_dir)


def lowered(
    paths: Sequence[str],
    base_dir: str | None = None,
    with_samples: bool = True,
    recording: bool = False,
    inputs: set[str] | None = None,
) -> Lowered:
    """Does what `Lowering` does. Raises InputError.

    `inputs` gathers the other files and folders that matter, even if the files are refused.
    """
    if not paths:
        return Lowered(Library([], []), base_dir)
    seen = set() if inputs is None else inputs

    def lower() -> keeping.Result:
        from .lowering import Lowering

        lowering = Lowering(base_dir, recording=recording, with_samples=with_samples)
        read = (lowering.fixtures, lowering.embedded, lowering.searched)
        try:
            sources, cases = lowering.library(paths)
        finally:
            seen.update(*read)
        return [sources, list(map(sorted, read)), lowering.left_out], cases

    key = ["library", paths, base_dir, with_samples, recording]
    (sources, (fixtures, embedded, searched), left_out), cases = keeping.kept(key, lower)
    seen.update(fixtures, embedded, searched)
    return Lowered(Library(sources, cases), base_dir, fixtures, embedded, searched, left_out)
