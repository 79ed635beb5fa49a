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
    seen: list[Series] = []
    Lowering(base_dir, on_series=seen.append, with_samples=False).plan(paths)
    entries = [entry for series in seen for entry in _entries(series)]
    document = {"emitter": "typra-emitter", "version": 1, "vectors": entries}
    return json.dumps(document, indent=2, ensure_ascii=False) + "\n"


def _entries(series: Series) -> Iterator[Json]:
    if series.entry is not None:
        yield series.entry
        return
    for written in series.vectors:
        vector = dict(written)
        vector.setdefault("stage", "callable")
        vector.setdefault("operation", series.operation)
        yield {
            "contract": series.contract,
            "operation": series.operation,
            "params": {},
            "returns": "unknown",
            "sync": series.sync,
            "vector": vector,
        }
