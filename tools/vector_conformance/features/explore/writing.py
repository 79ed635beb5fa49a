"""Writes findings as a vector file, with each answer under `x-answers`."""

import hashlib
import json
import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from ...core.errors import InputError
from ...core.masking import Secrets
from ...core.values import FlawError, Json
from ...judge.verdict.matchers import EXACT
from ...sources import reading
from ...sources.vectors.shapes import series_in
from .agreement import ERROR, FAULT, VALUE
from .examples import Example
from .seeds import ANSWERS_KEY
from .showing import gist, masked, spelled

_KEYS = {VALUE: "expected", ERROR: "expectedError", FAULT: "fault"}
_SETTLED = ("expected", "expectedError", "anyError")
_HEADING = (
    "# Inputs on which the implementations differ. Copy the right answer from `x-answers` to the\n"
    "# vector, or let `vector-conformance record` ask the implementation that you trust.\n"
)


def check_path(path: str) -> None:
    """Refuses a file that cannot be written, or that holds someone's work. Raises InputError."""
    if not (reading.is_json(path) or reading.is_yaml(path)):
        raise InputError(f"{path}: the name for --out ends in .yaml, .yml or .json")
    if not os.access(os.path.dirname(path) or ".", os.W_OK):
        raise InputError(f"{path}: its folder is missing, or cannot be written")
    if os.path.exists(path) and not _is_unsettled(path):
        raise InputError(
            f"{path}: it holds more than open findings, so it is not overwritten."
            " Give --out another name."
        )


def _is_unsettled(path: str) -> bool:
    data = reading.read(path, path)
    if not data.strip():
        return True
    found: list[FlawError] = []
    documents = reading.parse(data, path).documents
    every = [s for n, each in enumerate(documents) for s in series_in(each, n, found)]
    vectors = [vector for series in every for vector in series.vectors]
    if found or not vectors:
        return False
    return all(ANSWERS_KEY in each and each.keys().isdisjoint(_SETTLED) for each in vectors)


def write(path: str, examples: Sequence[Example], secrets: Secrets) -> None:
    """Writes a contract's file or, for several contracts in JSON, a snapshot."""
    check_path(path)
    contracts: dict[str, dict[str, Json]] = {}
    for example in examples:
        operation = example.seed.operation
        operations = contracts.setdefault(operation.contract, {})
        entry = operations.setdefault(operation.name, {"sync": operation.sync, "vectors": []})
        entry["vectors"].append(_vector(example, secrets))
    if reading.is_yaml(path):
        documents = ("\n".join(_yaml(*each)) + "\n" for each in contracts.items())
        text = _HEADING + "---\n".join(documents)
    else:
        text = json.dumps(_json(contracts), ensure_ascii=False, indent=2) + "\n"
    Path(path).write_text(text, encoding="utf-8")


def _vector(example: Example, secrets: Secrets) -> dict[str, Json]:
    seed = example.seed
    usual = {"stage": "callable", "operation": seed.operation.name}
    digest = hashlib.sha256(seed.setting.encode() + example.text).hexdigest()
    vector = {"name": f"explored-{digest[:8]}", "input": example.value}
    vector |= {key: each for key, each in seed.extras.items() if usual.get(key, ()) != each}
    values = [answer.content for answer in example.answers if answer.kind == VALUE]
    names = ("any", "subset", "unordered", "tolerance", EXACT)
    matches = [seed.standard.for_values.holding(value, names) for value in values]
    if matches and matches[0] and matches.count(matches[0]) == len(example.answers):
        vector["match"] = matches[0]
    vector[ANSWERS_KEY] = {
        name: {
            _KEYS[kind]: gist(secrets.mask(content)) if kind == FAULT else masked(content, secrets)
        }
        for name, (kind, content, _) in zip(example.names, example.answers, strict=True)
    }
    return vector


def _json(contracts: dict[str, dict[str, Json]]) -> Json:
    if len(contracts) == 1:
        ((contract, operations),) = contracts.items()
        return {"contract": contract, "operations": operations}
    entries = [
        {"contract": contract, "operation": name, "sync": entry["sync"], "vector": vector}
        for contract, operations in contracts.items()
        for name, entry in operations.items()
        for vector in entry["vectors"]
    ]
    return {"version": 1, "vectors": entries}


def _yaml(contract: str, operations: dict[str, Json]) -> Iterator[str]:
    """Each value is JSON on one line, which every YAML reader takes in the same way."""
    yield f"contract: {_key(contract)}"
    yield "operations:"
    for name, entry in operations.items():
        yield f"  {_key(name)}:"
        yield f"    sync: {spelled(entry['sync'])}"
        yield "    vectors:"
        for vector in entry["vectors"]:
            yield f"      - name: {vector['name']}"
            for key in (key for key in vector if key not in ("name", ANSWERS_KEY)):
                yield f"        {_key(key)}: {spelled(vector[key])}"
            yield f"        {ANSWERS_KEY}:"
            for who, answer in vector[ANSWERS_KEY].items():
                ((key, content),) = answer.items()
                yield f"          {_key(who)}: {{{key}: {spelled(content)}}}"


def _key(text: str) -> str:
    from ...sources.yaml.scalars import plain

    return text if text.isidentifier() and plain(text) == text else spelled(text)
