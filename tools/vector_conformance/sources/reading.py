"""Opens a vector file, and reports its flaws by line and column."""

import contextlib
import os
import shlex
from collections.abc import Iterator, Sequence

from ..core.errors import InputError
from ..core.text import count, printable
from ..core.values import MAX_FILE_BYTES, TOO_LARGE, FlawError
from ..toolchain import evidence
from .parsed import Documents, Parsed, UnreadableError

_MOST_FLAWS = 100
LARGE_BYTES = 1024 * 1024


def is_json(path: str) -> bool:
    """Tells JSON from the rest, by the file's name."""
    return path.lower().endswith(".json")


def is_yaml(path: str) -> bool:
    """Tells YAML from JSON, by the file's name."""
    return path.lower().endswith((".yaml", ".yml"))


def is_typespec(path: str) -> bool:
    """Tells TypeSpec from the rest, by the file's name."""
    return path.endswith(".tsp")


def is_textproto(path: str) -> bool:
    """Tells protobuf's text format from the rest, by the file's name."""
    return path.endswith((".txtpb", ".textproto"))


def is_descriptor_set(path: str) -> bool:
    """Tells a protobuf descriptor set from vector files, by the file's name."""
    return path.endswith((".proto.bin", ".pb", ".binpb", ".desc"))


def read(path: str, shown: str) -> bytes:
    """Returns the bytes of a vector file. Raises InputError."""
    try:
        with open(path, "rb") as stream:
            if os.fstat(stream.fileno()).st_size > MAX_FILE_BYTES:
                raise InputError(f"{shown}: {TOO_LARGE}. Split it.")
            data = stream.read()
    except OSError as error:
        raise InputError(f"{shown}: cannot be read: {error.strerror}") from None
    evidence.note_content(path, data)
    return data


def parse(data: bytes, shown: str) -> Parsed:
    """Parses a vector file. Raises InputError."""
    with located(shown):
        if is_yaml(shown):
            from .yaml import yaml_parser

            return yaml_parser.parse(data)
        if is_json(shown):
            from .json import json_parser

            return json_parser.parse(data)
    if shown.endswith(".proto"):
        out = f"--descriptor_set_out={shown.removesuffix('.proto')}.binpb"
        raise InputError(
            f"{shown}: give its descriptor set instead (under Bazel, its proto_library in"
            f" `protos`):\n    {shlex.join(['protoc', '--include_imports', out, shown])}"
        )
    raise InputError(
        f"{shown}: the name of a vector file ends in .json, .yaml, .yml, .tsp, .txtpb or"
        " .textproto, and that of a descriptor set in .binpb, .pb, .desc or .proto.bin"
    )


def parse_in_pieces(data: bytes, shown: str) -> Documents:
    """As `parse`, but a large JSON file comes as many documents. Use it within `located`."""
    if len(data) < LARGE_BYTES or not is_json(shown):
        return parse(data, shown)
    from .json import pieces

    return pieces.parse(data)


@contextlib.contextmanager
def located(shown: str) -> Iterator[None]:
    """Turns a parser's UnreadableError into an InputError that names the file."""
    try:
        yield
    except UnreadableError as error:
        line, column = error.position
        raise InputError(printable(f"{shown}:{line}:{column}: {error}")) from None


def refusal(shown: str, parsed: Documents, found: Sequence[FlawError]) -> InputError:
    """Returns the error that lists a file's flaws, in the file's order."""
    first = found[:_MOST_FLAWS]
    located = zip(parsed.locate([flaw.place for flaw in first]), first, strict=True)
    lines = [
        printable(f"{shown}:{line}:{column}: {cause}")
        for (line, column), cause in sorted({(position, flaw.cause) for position, flaw in located})
    ]
    if len(found) > len(first):
        lines.append(f"{shown}: ... and {count(len(found) - len(first), 'more flaw')}")
    return InputError("\n".join(lines))
