"""Reads a textproto vector file as the document that the same vectors would be in YAML."""

import contextlib
from collections.abc import Iterator, Sequence

from google.protobuf import json_format, text_format
from google.protobuf.descriptor import Descriptor, MethodDescriptor
from google.protobuf.message import DecodeError
from google.protobuf.message_factory import GetMessageClass

from ...core.text import did_you_mean
from ...core.values import FlawError, Json, Place, quote, steps_in
from ..parsed import Position, nearest, text_of
from ..yaml import scalars
from . import messages, text_syntax
from .scalars import json_key
from .services import Services
from .text_syntax import Block, Entry, Value

# A field that is marked may be repeated.
_FILE = {"contract": False, "description": False, "operations": True}
_OPERATION = {"name": False, "description": False, "sync": False, "vectors": True}
_VECTOR = {
    **dict.fromkeys(("name", "description", "input", "expected", "expected_error"), False),
    **dict.fromkeys(("match", "requires"), True),
}
_MATCH = {"pointer": False, "rule": True, "tolerance": False, "pattern": False, "choices": True}

_Given = dict[str, list[tuple[Position, Value]]]


class TextFile:
    """A parsed file, as lowering needs it. Raises UnreadableError."""

    def __init__(self, data: bytes, services: Services) -> None:
        lines = enumerate(text_of(data).split("\n"), 1)
        self._lines = [text_syntax.respelled(line, number) for number, line in lines]
        self._services = services
        self._positions: dict[Place, Position] = {(0,): (1, 1)}
        self.flaws: list[FlawError] = []
        self.documents = [self._file(text_syntax.parse(self._lines))]

    def locate(self, places: Sequence[Place]) -> list[Position]:
        """Returns the line and column of each place, or of the nearest one above it."""
        return nearest(self._positions, places)

    def lines(self, place: Place) -> Sequence[int]:
        """Returns the line of each vector of an operation."""
        count = len(self.documents[0]["operations"][place[2]]["vectors"])
        return [self._positions[(*place, index)][0] for index in range(count)]

    def _flaw(self, position: Position, cause: str) -> None:
        self._positions[position] = position
        self.flaws.append(FlawError(position, cause))

    def _given(self, position: Position, block: Value, shape: dict[str, bool]) -> _Given:
        """Returns the values of each field of one of our own messages."""
        given: _Given = {}
        if not isinstance(block, Block):
            self._flaw(position, "this must be a message, in braces")
            return given
        for entry in block.fields:
            if entry.name not in shape:
                hint = did_you_mean(entry.name, list(shape)) or f" Known: {', '.join(shape)}."
                self._flaw(entry.position, f"the field {quote(entry.name)} is unknown.{hint}")
            elif not shape[entry.name] and (entry.name in given or entry.is_list):
                self._flaw(entry.position, f"`{entry.name}` takes one value")
            else:
                given.setdefault(entry.name, []).extend((entry.position, v) for v in entry.values)
        return given

    def _simple(self, given: _Given, place: Place, *names: str) -> dict[str, Json]:
        """Returns those of some single fields that are there."""
        present = {name: given[name][0] for name in names if name in given}
        self._positions |= {(*place, name): position for name, (position, _) in present.items()}
        return {name: self._untyped(*each) for name, each in present.items()}

    def _untyped(self, position: Position, value: Value) -> Json:
        """Returns the JSON of a value that has no message to say what it means."""
        if isinstance(value, str):
            if value.lstrip("-.")[:1].isdigit():  # 010 is octal here, and 1.5f a number.
                with contextlib.suppress(ValueError):
                    return text_format.ParseInteger(value, is_signed=True, is_long=True)
                value = value if "x" in value.lower() else value.rstrip("fF")
            return scalars.plain(value)
        if isinstance(value, bytes):
            try:
                return value.decode()
            except UnicodeDecodeError:
                self._flaw(position, "this string is not UTF-8 text")
                return value.decode(errors="replace")
        result: dict[str, Json] = {}
        for entry in value.fields:
            if entry.name in result:
                self._flaw(entry.position, f"`{entry.name}` is repeated. Write a list, in [ ].")
            items = [self._untyped(entry.position, each) for each in entry.values]
            result[entry.name] = items if entry.is_list else items[0]
        return result

    def _file(self, block: Block) -> Json:
        given = self._given(block.start, block, _FILE)
        document = self._simple(given, (0,), "contract", "description")
        operations = document["operations"] = {}
        for position, value in given.get("operations", []):
            fields = self._given(position, value, _OPERATION)
            name = self._untyped(*fields["name"][0]) if "name" in fields else None
            if not isinstance(name, str) or name in operations:
                self._flaw(position, "each of `operations` needs a `name` of its own")
                continue
            place = (0, "operations", name)
            self._positions[place] = fields["name"][0][0]
            rpc = self._services.rpc(str(document.get("contract")), name)
            operations[name] = self._simple(fields, place, "description", "sync")
            operations[name]["vectors"] = [
                self._vector(*each, (*place, "vectors", n), rpc)
                for n, each in enumerate(fields.get("vectors", []))
            ]
        return document

    def _vector(
        self, position: Position, block: Value, place: Place, rpc: MethodDescriptor | None
    ) -> Json:
        known = len(self.flaws)
        given = self._given(position, block, _VECTOR)
        self._positions |= {(*place, name): each[0][0] for name, each in given.items() if each}
        self._positions[place] = position
        vector = self._simple(given, place, "name", "description", "expected_error")
        if "expected_error" in vector:
            vector["expectedError"] = vector.pop("expected_error")
        if "requires" in given:
            vector["requires"] = [self._untyped(*each) for each in given["requires"]]
        request, response = (rpc.input_type, rpc.output_type) if rpc else (None, None)
        for key, message in (("input", request), ("expected", response)):
            if key in given:
                vector[key] = self._message(*given[key][0], message) if message else {}
        if rpc and len(self.flaws) == known:
            for each in given.get("match", []):
                self._match(*each, vector, place)
        return vector

    def _message(self, position: Position, block: Value, message: Descriptor) -> Json:
        if not isinstance(block, Block):
            self._flaw(position, f"this must be a {message.full_name}, in braces")
            return None
        (line, column), (last_line, last_column) = block.start, block.end
        lines = self._lines[line - 1 : last_line]
        lines[-1] = lines[-1][: last_column - 1]
        lines[0] = " " * column + lines[0][column:]
        pool, parsed = message.file.pool, GetMessageClass(message)()
        try:
            text_format.Parse("\n".join(lines), parsed, descriptor_pool=pool)
            printed = json_format.MessageToDict(parsed, descriptor_pool=pool)
        except (text_format.Error, json_format.Error, DecodeError, TypeError, ValueError) as error:
            if isinstance(error, text_format.ParseError) and error.GetLine():
                inner_line, inner_column = text_syntax.position_of(error)
                position = (line + inner_line - 1, inner_column)
            self._flaw(position, f"in {message.full_name}: {text_syntax.cause_of(error)}")
            return None
        _restore_defaults(block, message, printed)
        return printed

    def _match(self, position: Position, block: Value, vector: Json, place: Place) -> None:
        given = self._given(position, block, _MATCH)
        fields = self._simple(given, position, "pointer", "tolerance", "pattern")
        text = fields.get("pointer", "")
        if not isinstance(text, str):
            self._flaw(position, "`pointer` must be a string")
            return
        self._positions[(*place, "match", text)] = position
        rules = vector.setdefault("match", {}).setdefault(text, [])
        rules += [self._untyped(*each) for each in given.get("rule", [])]
        if "tolerance" in fields:
            rules.append({"tolerance": fields["tolerance"]})
        if "pattern" in fields and "choices" in given:
            self._flaw(position, "a match has `pattern` or `choices`, not both")
        elif "pattern" in fields or "choices" in given:
            choices = [self._untyped(*each) for each in given.get("choices", [])]
            rules.append("regex" if "pattern" in fields else "oneOf")
            outcome = "expectedError" if "expectedError" in vector else "expected"
            if not _put(vector, outcome, text, fields.get("pattern", choices)):
                self._flaw(position, f"match {quote(text)} points at nothing in `{outcome}`")


def _put(holder: Json, key: str, pointer: str, value: Json) -> bool:
    """Puts a value at a pointer below a member. A step may be a field's name in the .proto."""
    slot: str | int = key
    try:
        for name in steps_in(pointer):
            holder = holder[slot]
            if isinstance(holder, list):
                slot = int(name)
            else:
                first, *rest = name.split("_")
                camel = first + "".join(word[:1].upper() + word[1:] for word in rest)
                slot = camel if name not in holder and camel in holder else name
        holder[slot] = value
    except (LookupError, TypeError, ValueError):
        return False
    return True


def _restore_defaults(block: Block, message: Descriptor, printed: Json) -> None:
    """Adds a null for each field that is written but not printed, since `match` must know."""
    if message.full_name == "google.protobuf.Any":
        for entry in block.fields:
            if entry.name.startswith("[") and isinstance(entry.values[0], Block):
                packed = message.file.pool.FindMessageTypeByName(entry.name[:-1].split("/")[-1])
                _restore_defaults(entry.values[0], packed, printed)
    if messages.has_own_form(message):
        return
    known = messages.fields_of(message)
    for name in dict.fromkeys(entry.name for entry in block.fields if entry.name in known):
        field = known[name]
        member = printed.setdefault(json_key(field), None)
        if field.message_type is None or member is None:
            continue
        blocks = list(_blocks(block.fields, name))
        if messages.is_map(field):
            _restore_in_map(blocks, field.message_type, member)
            continue
        for inner, item in zip(blocks, member if field.is_repeated else [member], strict=False):
            _restore_defaults(inner, field.message_type, item)


def _restore_in_map(entries: list[Block], entry: Descriptor, printed: Json) -> None:
    message = entry.fields_by_name["value"].message_type
    for each in entries if message else ():
        key = next((field.values[0] for field in each.fields if field.name == "key"), "")
        name = key.decode() if isinstance(key, bytes) else str(key)
        for inner in _blocks(each.fields, "value") if name in printed else ():
            _restore_defaults(inner, message, printed[name])  # type: ignore[arg-type]


def _blocks(fields: list[Entry], name: str) -> Iterator[Block]:
    values = (value for entry in fields if entry.name == name for value in entry.values)
    return (value for value in values if isinstance(value, Block))
