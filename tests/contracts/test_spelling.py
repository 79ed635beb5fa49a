"""The tables from which every language's names and types are spelled."""

from pathlib import PurePosixPath

import pytest

from vector_conformance import languages
from vector_conformance.contracts import schema
from vector_conformance.contracts.request import Request
from vector_conformance.contracts.spelling import Names, spell


def name(text):
    return schema.name_among(text, set())


ENUM = schema.Enum(name("Colour"), "")
MODEL = schema.Model(name("Circle"), "")
UNION = schema.Union(name("Shape"), "", "kind")
SCALARS = ("string", "boolean", "float64", "unknown", *schema.INTEGER_RANGES)


@pytest.mark.parametrize("language", languages.NAMES)
def test_a_language_spells_every_kind_of_type(language):
    request = Request({"types": PurePosixPath("Contracts.txt")})
    declared = schema.Schema([ENUM], [MODEL], [UNION])
    emitter = languages.load_emitter(language)(declared, request, "types")
    for item in (*map(schema.Scalar, SCALARS), ENUM, MODEL, UNION):
        inner = emitter.type(item)
        for container in (schema.Array, schema.Record):
            outer = emitter.type(container(item))
            assert inner in outer != inner
        assert inner in emitter.type(schema.nullable(item))


def test_the_most_exact_form_serves():
    forms = {
        "scalar": "{kind}",
        "integer": "int",
        "int64": "long",
        "container": "{kind}<{item}>",
        "nullable integer": "{item}?",
    }

    def spelled(type_):
        return spell(type_, forms, str, {})

    assert spelled(schema.Array(schema.Nullable(schema.Scalar("int8")))) == "array<int?>"
    assert spelled(schema.Nullable(schema.Scalar("int64"))) == "long?"
    assert spelled(schema.Nullable(schema.STRING)) == "nullable<string>"


def test_only_whole_names_are_reserved_or_escaped():
    identifier = Names("snake", "self model_.*", "type", "r#{}")
    given = ("self", "selfish", "modelName", "type", "types")
    expected = ["self_", "selfish", "model_name_", "r#type", "types"]
    assert [identifier(name(each)) for each in given] == expected
