"""Writes vectors as a Typra snapshot."""

import json
from collections.abc import Iterator, Sequence

from ..core import references
from ..core.errors import InputError
from ..core.values import Json, quote
from ..sources.lowering import Lowering
from ..sources.vectors.cases import is_data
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
    if series.sync_steps is not None:
        raise InputError(
            f"{series.contract} has scenarios, for which a snapshot has no form. To export the"
            " rest, keep them in a file of their own."
        )
    if series.entry is not None:
        yield series.entry
        return
    for index, written in enumerate(series.vectors):
        if series.origin:
            _refuse_lookalikes(written["input"], series.row_of(index))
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


def _refuse_lookalikes(input_: Json, row: str) -> None:
    for kind, target, place in references.found_in(input_):
        if is_data(input_, place):
            raise InputError(
                f"{row}: a snapshot would turn the imported data {quote({kind: target})} into a"
                " reference. To export the rest, leave this row out with `when`."
            )
