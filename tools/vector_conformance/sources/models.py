"""The two shapes of a vector file."""

from typing import Annotated, Any, Literal, NotRequired

from pydantic import ConfigDict, Field, with_config
from typing_extensions import TypedDict

CONTRACT_PATTERN = r"^[^:*?\s]+$"
OPERATION_PATTERN = r"^[^.:*?\s]+$"

_CONFIG = ConfigDict(strict=True)
_Text = Annotated[str, Field(min_length=1)]
_Contract = Annotated[str, Field(pattern=CONTRACT_PATTERN)]
_OperationName = Annotated[str, Field(pattern=OPERATION_PATTERN)]
_Sync = Annotated[bool, Field(description="An adapter that returns an awaitable fails.")]


@with_config(_CONFIG)
class Vector(TypedDict, total=False):
    """One case: `input`, and one of `expected` and `expectedError`. Other keys are passed on."""

    name: Annotated[_Text, Field(description="The end of the id Contract.operation:name.")]
    description: str | None
    input: Annotated[Any, Field(description="May hold {$file: P}, {$json: P} and {$env: NAME}.")]
    expected: Annotated[Any, Field(description="The value that the adapter must return.")]
    expectedError: Annotated[Any, Field(description="The error's payload, or {message: TEXT}.")]
    match: Annotated[dict[str, Any], Field(description="Maps JSON Pointers to looser rules.")]
    requires: Annotated[list[_Text], Field(description="Capability tokens, checked in order.")]
    stage: str
    operation: str
    provider: str
    targetApi: str
    portability: Any
    normalization: Any


@with_config(_CONFIG)
class Operation(TypedDict):
    """The vectors of one operation."""

    description: NotRequired[str | None]
    sync: NotRequired[_Sync]
    vectors: list[Vector]


@with_config(_CONFIG)
class Contract(TypedDict):
    """One contract, as people write it."""

    contract: _Contract
    description: NotRequired[str | None]
    operations: dict[_OperationName, Operation]


@with_config(_CONFIG)
class SnapshotEntry(TypedDict):
    """One vector of a snapshot."""

    contract: _Contract
    operation: _OperationName
    sync: NotRequired[_Sync]
    vector: Vector


@with_config(_CONFIG)
class Snapshot(TypedDict):
    """A vectors.json, as Typra writes it."""

    version: Literal[1]
    vectors: list[SnapshotEntry]
