"""Writes vector files with `imports`, and shows what they lower to."""

import json
from pathlib import Path

import pytest

from support import write
from vector_conformance.core.errors import InputError
from vector_conformance.core.plan import unpack
from vector_conformance.sources.lowering import Lowering

ECHO = {"input": "{{ case }}", "expected": "{{ case }}"}


def mapping(vector=ECHO, files="up/*", rows="{{ document }}", **more):
    """Returns a vector file with one entry. Each of the entry's keys has a line, from 3."""
    entry = {"files": files, "for": {"case": rows} if rows else {}, "operation": "op"}
    lines = [
        f"{key}: {json.dumps(value)}" for key, value in (entry | {"vector": vector} | more).items()
    ]
    return "contract: C\nimports:\n  - " + "\n    ".join(lines) + "\n"


def lower(text, files, **options):
    """Writes the files in the current folder, and returns the vectors. Values become JSON."""
    as_text = {
        k: v if isinstance(v, str | bytes) else json.dumps(v, indent=1) for k, v in files.items()
    }
    write(Path.cwd(), {"v.yaml": text, **as_text})
    return Lowering(**options).plan(["v.yaml"]).vectors


def refusal(text, files, **options):
    with pytest.raises(InputError) as caught:
        lower(text, files, **options)
    return str(caught.value)


def inputs(vectors):
    return [json.loads(unpack(vector.case)[2]) for vector in vectors]


def wholes(vectors):
    return [json.loads(unpack(vector.case)[3]) for vector in vectors]
