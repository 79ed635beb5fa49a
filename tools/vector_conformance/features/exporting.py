"""Writes vectors as a Typra snapshot."""

import json
from collections.abc import Iterator, Sequence

from ..core.values import Json
from ..sources.lowering import Lowering
from ..sources.vectors.shapes import Series


def snapshot(paths: Sequence[str], base_dir: str | None = None) -> str:
    """Returns the text of a vectors.json. Raises InputError.

    References stay as written. As in Typra, the round trips of `@sample` are not in it.
    """
    runs: list[Series] = []
    Lowering(base_dir, on_run=runs.append, with_samples=False).plan(paths)
    entries = [entry for run in runs for entry in _entries(run)]
    document = {"emitter": "typra-emitter", "version": 1, "vectors": entries}
    return json.dumps(document, indent=2, ensure_ascii=False) + "\n"


def _entries(run: Series) -> Iterator[Json]:
    if run.entry is not None:
        yield run.entry
        return
    for written in run.vectors:
        vector = dict(written)
        vector.setdefault("stage", "callable")
        vector.setdefault("operation", run.operation)
        yield {
            "contract": run.contract,
            "operation": run.operation,
            "params": {},
            "returns": "unknown",
            "sync": run.sync,
            "vector": vector,
        }
