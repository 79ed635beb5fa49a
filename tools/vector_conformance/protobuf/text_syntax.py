"""Parses textproto without a schema, into fields that know where they stand."""

import re
from dataclasses import dataclass

from google.protobuf import text_format

from ..judge.values import TOO_DEEP
from ..sources.parsed import MAX_DOCUMENT_DEPTH, Position, UnreadableError

_CLOSERS = {"{": "}", "<": ">"}
_WORD = re.compile(r"[-+.\w]+")
_PREAMBLE = re.compile(r"^\d+(:\d+)? : ('.*': )?")


@dataclass(frozen=True)
class Word:
    """A number or an identifier."""

    text: str


@dataclass(frozen=True)
class Block:
    """Fields, with the positions of the brackets around them."""

    fields: list["Entry"]
    start: Position
    end: Position


Value = bytes | Word | Block


@dataclass(frozen=True)
class Entry:
    """One field as it is written: with one value, or with a list of them."""

    name: str
    position: Position
    values: list[Value]
    is_list: bool


def parse(lines: list[str]) -> Block:
    """Returns the fields of a file. Raises UnreadableError."""
    tokens = text_format.Tokenizer(lines)
    try:
        return _block(tokens, (1, 1), "", 0)
    except text_format.ParseError as error:
        cause = f"this is not valid textproto: {cause_of(error)}"
        raise UnreadableError(position_of(error), cause) from None


def position_of(error: text_format.ParseError) -> Position:
    """Returns the line and column of an error."""
    return error.GetLine() or 1, error.GetColumn() or 1


def cause_of(error: Exception) -> str:
    """Returns an error's text without its position."""
    return _PREAMBLE.sub("", str(error))


def _here(tokens: text_format.Tokenizer) -> Position:
    return position_of(tokens.ParseError(""))  # type: ignore[arg-type]


def _block(tokens: text_format.Tokenizer, start: Position, closer: str, depth: int) -> Block:
    if depth > MAX_DOCUMENT_DEPTH:
        raise UnreadableError(start, TOO_DEEP)
    fields = []
    while not tokens.LookingAt(closer):
        if tokens.AtEnd():
            raise UnreadableError(start, f"this is not valid textproto: no {closer} closes this")
        fields.append(_entry(tokens, depth))
        _ = tokens.TryConsume(",") or tokens.TryConsume(";")
    block = Block(fields, start, _here(tokens))
    tokens.NextToken()
    return block


def _entry(tokens: text_format.Tokenizer, depth: int) -> Entry:
    position, name = _here(tokens), ""
    if tokens.LookingAt("["):  # An extension, or the type of an Any.
        while not name.endswith("]") and not tokens.AtEnd():
            name += tokens.token
            tokens.NextToken()
    else:
        name = tokens.ConsumeIdentifier()
    tokens.TryConsume(":")
    if not tokens.TryConsume("["):
        return Entry(name, position, [_value(tokens, depth)], False)
    values: list[Value] = []
    while not tokens.TryConsume("]"):
        if values:
            tokens.Consume(",")
        values.append(_value(tokens, depth))
    return Entry(name, position, values, True)


def _value(tokens: text_format.Tokenizer, depth: int) -> Value:
    token, start = tokens.token, _here(tokens)
    if token.startswith(("'", '"')):
        return tokens.ConsumeByteString()
    if token not in _CLOSERS and not _WORD.fullmatch(token):
        raise tokens.ParseError("Expected a value.")  # type: ignore[arg-type]
    tokens.NextToken()
    return _block(tokens, start, _CLOSERS[token], depth + 1) if token in _CLOSERS else Word(token)
