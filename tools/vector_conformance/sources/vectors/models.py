"""The two shapes of a vector file.

They are pydantic's core schemas, since deriving those from classes is a quarter of a short run.
"""

from pydantic_core import core_schema as core
from pydantic_core.core_schema import CoreSchema, TypedDictField, TypedDictSchema

CONTRACT_PATTERN = r"^[^:*?\s]+$"
OPERATION_PATTERN = r"^[^.:*?\s]+$"


def _field(schema: CoreSchema, doc: str = "", *, required: bool = False) -> TypedDictField:
    described = {"pydantic_js_updates": {"description": doc}} if doc else None
    return core.typed_dict_field(schema, required=required, metadata=described)


def _model(title: str, doc: str, /, **fields: TypedDictField) -> TypedDictSchema:
    described = {"pydantic_js_updates": {"title": title, "description": doc}}
    return core.typed_dict_schema(fields, ref=title, metadata=described, config={"strict": True})


_ANY, _STRING, _TEXT = core.any_schema(), core.str_schema(), core.str_schema(min_length=1)
_OPERATION_NAME = core.str_schema(pattern=OPERATION_PATTERN)
_CONTRACT_NAME = _field(core.str_schema(pattern=CONTRACT_PATTERN), required=True)
_DESCRIPTION = _field(core.nullable_schema(_STRING))
_SYNC = _field(core.bool_schema(), "An adapter that returns an awaitable fails.")

VECTOR = _model(
    "Vector",
    "One case: `input`, and one of `expected` and `expectedError`. Other keys are passed on.",
    name=_field(_TEXT, "The end of the id Contract.operation:name."),
    description=_DESCRIPTION,
    input=_field(_ANY, "May hold {$file: P}, {$json: P} and {$env: NAME}."),
    expected=_field(_ANY, "The value that the adapter must return."),
    expectedError=_field(_ANY, "The error's payload, or {message: TEXT}."),
    match=_field(core.dict_schema(_STRING, _ANY), "Maps JSON Pointers to looser rules."),
    requires=_field(core.list_schema(_TEXT), "Capability tokens, checked in order."),
    stage=_field(_STRING),
    operation=_field(_STRING),
    provider=_field(_STRING),
    targetApi=_field(_STRING),
    portability=_field(_ANY),
    normalization=_field(_ANY),
)
OPERATION = _model(
    "Operation",
    "The vectors of one operation.",
    description=_DESCRIPTION,
    sync=_SYNC,
    vectors=_field(core.list_schema(VECTOR), required=True),
)
CONTRACT = _model(
    "Contract",
    "One contract, as people write it.",
    contract=_CONTRACT_NAME,
    description=_DESCRIPTION,
    operations=_field(core.dict_schema(_OPERATION_NAME, OPERATION), required=True),
)
_ENTRY = _model(
    "SnapshotEntry",
    "One vector of a snapshot.",
    contract=_CONTRACT_NAME,
    operation=_field(_OPERATION_NAME, required=True),
    sync=_SYNC,
    vector=_field(VECTOR, required=True),
)
SNAPSHOT = _model(
    "Snapshot",
    "A vectors.json, as Typra writes it.",
    version=_field(core.literal_schema([1]), required=True),
    vectors=_field(core.list_schema(_ENTRY), required=True),
)
