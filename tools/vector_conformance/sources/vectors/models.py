"""The two shapes of a vector file. They only check: lowering goes on with the parsed values."""

from typing import Annotated, Any, Literal, Required

from pydantic import ConfigDict, Field, with_config
from typing_extensions import TypedDict

CONTRACT_PATTERN = r"^[^:*?\s]+$"
OPERATION_PATTERN = r"^[^.:*?\s]+$"
ContractName = Annotated[str, Field(pattern=CONTRACT_PATTERN)]
OperationName = Annotated[str, Field(pattern=OPERATION_PATTERN)]
Text = Annotated[str, Field(min_length=1)]
Globs = Annotated[list[Text], Field(min_length=1)]
Sync = Annotated[bool, Field(description="An adapter that returns an awaitable fails.")]


@with_config(ConfigDict(strict=True))
class _Strict(TypedDict):
    pass


# sources/vectors/exchanges.py checks the values of these three, since it can say more of a flaw.
class _Message(TypedDict, total=False):
    headers: Annotated[Any, Field(description="Those not named are free. A null forbids one.")]
    body: Annotated[Any, Field(description="A JSON body.")]
    text: Annotated[Any, Field(description="A body of text.")]
    base64: Annotated[Any, Field(description="A body of bytes.")]
    form: Annotated[Any, Field(description="A URL-encoded body, by name.")]
    multipart: Annotated[Any, Field(description="As `form`. A file is {filename, text}.")]
    chunks: Annotated[Any, Field(description="A body in pieces, each a text or {base64: TEXT}.")]
    match: Annotated[
        Any, Field(description="Maps JSON Pointers, such as /body/id, to looser rules.")
    ]


class Request(_Message, total=False):
    """A request. It needs `method` and `path`."""

    method: Any
    path: Annotated[Any, Field(description="Compared as sent.")]
    query: Annotated[Any, Field(description="Compared decoded, in any order.")]


class Response(_Message, total=False):
    """A response. It needs `status`."""

    status: Any
    cutShort: Annotated[Any, Field(description="With true, the connection closes before the end.")]


class Exchange(TypedDict, total=False):
    """One request and its response."""

    request: Request
    response: Response


class Vector(_Strict, total=False):
    """One case: `input`, and `expected`, `expectedError` or `anyError`. Others are passed on."""

    name: Annotated[Text, Field(description="The end of the id Contract.operation:name.")]
    description: str | None
    input: Annotated[Any, Field(description="May hold {$file: P}, {$json: P} and {$env: NAME}.")]
    expected: Annotated[Any, Field(description="The value that the adapter must return.")]
    expectedError: Annotated[Any, Field(description="The error's payload, or {message: TEXT}.")]
    anyError: Annotated[bool, Field(description="Expects an error, whatever it says.")]
    optionalFeatures: Annotated[list[Text], Field(description="What an implementation may lack.")]
    match: Annotated[dict[str, Any], Field(description="Maps JSON Pointers to looser rules.")]
    requires: Annotated[list[Text], Field(description="Capability tokens, checked in order.")]
    httpExchanges: Annotated[list[Exchange], Field(description="The requests that must be sent.")]
    itemsBeforeError: Annotated[list[Any], Field(description="What a stream gives, then fails.")]
    matchItemsBeforeError: Annotated[dict[str, Any], Field(description="As `match`, for those.")]
    stage: str
    operation: str
    provider: str
    targetApi: str
    portability: Any
    normalization: Any


class Operation(_Strict, total=False):
    """The vectors of one operation."""

    description: str | None
    sync: Sync
    vectors: Required[list[Vector]]


class Step(Vector, total=False):
    """A vector that names its operation. {$answer: /STEP/POINTER} is part of an earlier answer."""

    operation: Required[OperationName]  # type: ignore[misc]


class Scenario(_Strict, total=False):
    """Several calls that share `state`, and are one test."""

    name: Annotated[Text, Field(description="The end of the id Contract.scenarios:name.")]
    description: str | None
    optionalFeatures: list[Text]
    requires: list[Text]
    steps: Required[Annotated[list[Step], Field(min_length=1)]]


# `for` cannot be the name of an attribute.
_For = TypedDict("_For", {"for": dict[str, Any]}, total=False)


@with_config(ConfigDict(strict=True))
class Import(_For, total=False):
    """Maps the rows of another suite's files to vectors. A string may hold {{ EXPRESSION }}."""

    description: str | None
    files: Required[Annotated[Text | Globs, Field(description="Globs, from this file's folder.")]]
    when: Annotated[Any, Field(description="Leaves out the rows for which it is false.")]
    operation: Required[Text]
    sync: Sync
    vector: Required[Any]


class Contract(_Strict, total=False):
    """One contract, as people write it. It has `operations`, `imports` or `scenarios`."""

    contract: Required[ContractName]
    description: str | None
    operations: dict[OperationName, Operation]
    imports: list[Import]
    scenarios: list[Scenario]


class SnapshotEntry(_Strict, total=False):
    """One vector of a snapshot."""

    contract: Required[ContractName]
    operation: Required[OperationName]
    sync: Sync
    vector: Required[Vector]


class Snapshot(_Strict):
    """A vectors.json, as Typra writes it."""

    version: Literal[1]
    vectors: list[SnapshotEntry]
