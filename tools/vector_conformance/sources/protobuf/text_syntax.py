"""Parses textproto without a schema, into fields that know where they stand."""

import contextlib
import re
from dataclasses import dataclass

from google.protobuf import text_format

from ...core.values import TOO_DEEP
from ..parsed import MAX_DOCUMENT_DEPTH, Position, UnreadableError

_CLOSERS = {"{": "}", "<": ">"}
_WORD = re.compile(
    r"-?([a-z_]\w*|0x[0-9a-f]+|0[0-7]+|((0|[1-9]\d*)(\.\d*)?|\.\d+)(e[-+]?\d+)?f?)",
    re.ASCII | re.IGNORECASE,
)
_COMMENT_OR_STRING = re.compile(r"""#.*|"(?:[^"\\]|\\.)*+"|'(?:[^'\\]|\\.)*+'""")
_ESCAPE = re.compile(
    r"""\\(?:(?P<plain>[abfnrtv\\'"]|[0-3][0-7]{2}|[0-7]{1,2}(?![0-7])|[xX][0-9a-fA-F])"""
    r"|(?P<unicode>u(?i:d[89ab]..\\ud[c-f]..|[0-9a-f]{4})|U[0-9a-fA-F]{8})|.)"
)
_PREAMBLE = re.compile(r"^\d+(:\d+)? : ('.*': )?")


@dataclass(frozen=True)
class Block:
    """Fields, with the positions of the brackets around them."""

    fields: list["Entry"]
    start: Position
    end: Position


# Bytes were in quotes. A string is a number or an identifier.
Value = bytes | str | Block


@dataclass(frozen=True)
class Entry:
    """One field as it is written: with one value, or with a list of them."""

    name: str
    position: Position
    values: list[Value]
    is_list: bool


def respelled(line: str, number: int) -> str:
    """Returns a line whose escapes Python's parser reads as protoc does. No token moves.

    That parser keeps the backslash of an escape that it does not know, and decodes \\u005c twice.
    """

    def literal(found: re.Match[str]) -> str:
        try:
            text = found[0] if found[0][0] == "#" else _ESCAPE.sub(_escape, found[0])
        except ValueError as error:
            cause = f"this is not valid textproto: {error}. For a backslash, write two."
            raise UnreadableError((number, found.start() + 1), cause) from None
        return text.ljust(len(found[0]))

    return _COMMENT_OR_STRING.sub(literal, line) if "\\" in line else line


def _escape(found: re.Match[str]) -> str:
    if found["plain"]:
        return found[0].lower()
    if found["unicode"]:
        with contextlib.suppress(UnicodeError):
            halves = found[0].encode().decode("unicode_escape")
            character = halves.encode("utf-16", "surrogatepass").decode("utf-16")
            return f"\\{ord(character):03o}" if character.isascii() else character
    if found[0] != "\\?":
        raise ValueError(f"the escape {found[0]} stands for no character")
    return "?"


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
        raise tokens.ParseError(f"Expected a value, not {token!r}.")  # type: ignore[arg-type]
    tokens.NextToken()
    return _block(tokens, start, _CLOSERS[token], depth + 1) if token in _CLOSERS else token
