"""A JSON file lowers the same in pieces as whole: its cases, and each flaw with its position."""

import json
import tempfile
from pathlib import Path
from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as st

from support import strategies
from vector_conformance.core.errors import InputError
from vector_conformance.sources import reading
from vector_conformance.sources.json import pieces
from vector_conformance.sources.lowering import Lowering

SOUND = '{"input": 1, "expected": 1}'
VECTORS = st.one_of(
    strategies.values.map(lambda value: json.dumps({"input": value, "expected": value})),
    st.sampled_from(
        [
            '{"name": "twice", "input": 1e2, "expected": 100000000000000000000000}',
            '{"name": 1, "input": 1, "expected": 1}',
            '{"input": 1, "input": 2, "expected": 1}',
            '{"input": {"a": [1e400]}, "expected": 1}',
            '{"input": "\\ud800", "expected": 1}',
            '{"input": 1, "expectd": 1}',
            '{"input": 1, "expected": 1,}',
            '{"expected": 1, "input": ' + "[" * 150 + "]" * 150 + "}",
            "7",
        ]
    ),
)
LISTS = st.lists(VECTORS, max_size=5)


def contract(*lists, top="", operation=""):
    operations = ",\n".join(
        f'"op{number}": {{{operation} "sync": true, "vectors": [\n' + ",\n".join(vectors) + "]}"
        for number, vectors in enumerate(lists)
    )
    return f'\ufeff{{{top} "contract": "C", "x-note": "\\"", "operations": {{{operations}}}}}'


def snapshot(vectors, top=""):
    entries = (f'{{"contract": "C", "operation": "op", "vector": {each}}}' for each in vectors)
    return f'{{{top} "emitter": "e", "version": 1, "vectors": [' + ",\n".join(entries) + "]}"


def lowered_both_ways(text):
    """Returns the library or the refusal, which must not depend on the size of a piece."""

    def lowered():
        try:
            return Lowering().library([str(path)])
        except InputError as error:
            return str(error)

    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "v.json")
        path.write_bytes(text.encode(errors="surrogateescape"))
        whole = lowered()
        with patch.object(reading, "LARGE_BYTES", 0), patch.object(pieces, "_PIECE_BYTES", 50):
            assert lowered() == whole
    return whole


@given(LISTS, LISTS)
def test_random_vectors_with_flaws(first, second):
    assert lowered_both_ways(contract(first, second))
    assert lowered_both_ways(snapshot(first + second))


@pytest.mark.parametrize("text", [contract([SOUND] * 3, [SOUND]), snapshot([SOUND] * 3)])
def test_a_sound_file_is_split(text):
    with patch.object(pieces, "_PIECE_BYTES", 1):
        assert len(list(pieces.parse(text.encode()).documents)) == text.count(SOUND)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (contract([SOUND], top='"contract": "D",'), '"contract" is repeated'),
        (contract([SOUND], top='"operations": {},'), '"operations" is repeated'),
        (contract([SOUND], [SOUND]).replace("op1", "op\\u0030"), '"op0" is repeated'),
        (contract([SOUND], operation='"vectors": [],'), '"vectors" is repeated'),
        (snapshot([SOUND], top='"vectors": [],'), '"vectors" is repeated'),
        (contract([SOUND], top='"x-a": {"b": 1, "b": 2},'), '"b" is repeated'),
        (contract([SOUND], top='"contrct": "C",'), '"contrct" is unknown'),
        (contract([SOUND]).replace('"vectors"', '"vector"'), "`vectors` is missing"),
        (contract([SOUND, '{"input": "\udcff", "expected": 1}']), ":3:12: the file is not UTF-8"),
        (contract([]), "has no vectors"),
        ("[]", "no vector file"),
    ],
)
def test_flaws_around_the_vectors(text, cause):
    assert cause in lowered_both_ways(text)
