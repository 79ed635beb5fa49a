"""Rewrites `@protocol` models as interfaces, and leaves every other character as it was."""

import codecs
import os
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ...core.errors import InputError
from ...sources import reading
from ...sources.parsed import positions, skip, text_of
from ...sources.typespec import compiler
from ...sources.typespec.dump import At, Complaint
from . import old_methods, outline
from .old_methods import LossError
from .outline import Model, Outline, Use

_LINE_END = re.compile(r"\r\n?|\n")
_REST_OF_LINE = re.compile(r"[ \t]*(\r\n?|\n|\Z)")
_SPACES = re.compile(r"[ \t]*")


class Change(NamedTuple):
    """A file's bytes, before and after."""

    path: str
    old: bytes
    new: bytes


class _Piece(NamedTuple):
    """Text of the new file, with the index in an old one that it comes from."""

    text: str
    file: "_File"
    origin: int
    is_kept: bool = False


@dataclass(eq=False)
class _File:
    path: str
    data: bytes
    text: str
    outline: Outline
    removed: list[tuple[int, int]] = field(default_factory=list)
    replaced: list[tuple[int, int, list[_Piece]]] = field(default_factory=list)

    def complaint(self, index: int, cause: str) -> Complaint:
        ((line, column),) = positions(self.text, [index])
        return Complaint(At(file=self.path, line=line, column=column), cause)

    def line_start(self, index: int) -> int:
        return max(self.text.rfind(end, 0, index) for end in "\r\n") + 1

    def pieces(self) -> list[_Piece]:
        pieces, done = [], 0
        edits = [*((start, end, []) for start, end in self._gaps()), *self.replaced]
        for start, end, new in sorted(edits, key=lambda edit: edit[:2]):
            pieces += [_Piece(self.text[done:start], self, done, True), *new]
            done = end
        return [*pieces, _Piece(self.text[done:], self, done, True)]

    def _gaps(self) -> Iterator[tuple[int, int]]:
        """Yields what is removed, with the lines that it leaves empty."""
        text, gaps = self.text, list[tuple[int, int]]()
        for start, end in sorted(self.removed):
            if gaps and not text[gaps[-1][1] : start].strip():
                start = gaps.pop()[0]
            gaps.append((start, end))
        for start, end in gaps:
            line, rest = self.line_start(start), _REST_OF_LINE.match(text, end)
            if text[line:start].strip() or not rest:
                yield start, skip(_SPACES, text, end)
                continue
            above = text[:line].removesuffix("\n").removesuffix("\r")
            follows_blank = not above[self.line_start(len(above)) :].strip()
            yield line, skip(_REST_OF_LINE, text, rest.end()) if follows_blank else rest.end()


def changes(paths: Sequence[str]) -> list[Change]:
    """Returns the files that have the old form, and writes nothing. Raises InputError."""
    files = _read(paths)
    complaints = [
        file.complaint(index, cause)
        for file in files.values()
        for index, cause in file.outline.errors
    ]
    if complaints := complaints or list(_convert(list(files.values()))):
        raise compiler.refusal(complaints)
    pieces = {real: file.pieces() for real, file in files.items()}
    texts = {real: "".join(piece.text for piece in each) for real, each in pieces.items()}
    changed = {real: file for real, file in files.items() if texts[real] != file.text}
    if changed and (complaints := list(_new_errors(files, pieces, texts))):
        raise compiler.refusal(complaints)
    mark = codecs.BOM_UTF8
    return [
        Change(file.path, file.data, mark * file.data.startswith(mark) + texts[real].encode())
        for real, file in changed.items()
    ]


def _read(paths: Sequence[str]) -> dict[str, _File]:
    """Returns each file once, by its real path."""
    read: dict[str, tuple[str, bytes, str]] = {}
    for path in paths:
        if not reading.is_typespec(path):
            raise InputError(f"{path}: migrate rewrites only .tsp files")
        data = reading.read(path, path)
        with reading.located(path):
            read.setdefault(os.path.realpath(path), (path, data, text_of(data)))
    outlines = outline.outlines({real: text for real, (_, _, text) in read.items()})
    return {real: _File(*read[real], each) for real, each in zip(read, outlines, strict=True)}


def _convert(files: list[_File]) -> Iterator[Complaint]:
    """Notes each file's edits, and yields what stands in their way."""
    models = [(file, model) for file in files for model in file.outline.models]
    uses: dict[int, list[tuple[_File, Use]]] = {}
    for file in files:
        for use in sorted(file.outline.uses, key=lambda use: use.start):
            number = _target(file, use, models) if use.name in ("protocol", "method") else None
            if number is not None:
                uses.setdefault(number, []).append((file, use))
            elif use.name == "protocol":
                yield file.complaint(use.start, "the model of this @protocol is in no given file")
    for number, each in uses.items():
        if any(use.name == "protocol" for _, use in each):
            yield from _convert_model(*models[number], each)


def _target(file: _File, use: Use, models: list[tuple[_File, Model]]) -> int | None:
    """Returns the number of the model that a use names, from the nearest namespace outwards."""
    scopes = [use.scope[:n] for n in range(len(use.scope), -1, -1)]
    scopes += [scope + using for scope in scopes for using in file.outline.usings]
    for scope in scopes:
        numbers = [n for n, (_, model) in enumerate(models) if model.path == scope + use.target]
        if numbers:
            return min(numbers, key=lambda n: models[n][0] is not file)
    return None


def _convert_model(home: _File, model: Model, uses: list[tuple[_File, Use]]) -> Iterator[Complaint]:
    if not model.is_bare:
        cause = "an interface cannot keep this model's properties, base or template parameters"
        yield home.complaint(model.name_start, f"{cause}. Move them to a model of their own.")
        return
    operations: list[tuple[_File, int, list[str]]] = []
    for file, use in uses:
        start = min([use.start, *(doc.start for doc in use.docs)])  # Its doc comments go with it.
        try:
            if use.has_directives:
                raise LossError(use.start, "its directive would pass to another statement")
            inside = [each for each in file.outline.comments if start <= each.start < use.end]
            comments = [file.text[each.start : each.end].rstrip("\r") for each in inside]
            if use.name == "method":
                comments += old_methods.operation(use, file.text)
            if comments:
                operations.append((file, use.start, comments))
        except LossError as error:
            yield file.complaint(error.index, str(error))
        file.removed.append((start, use.end))
    _write_interface(home, model, operations)


def _write_interface(
    file: _File, model: Model, operations: list[tuple[_File, int, list[str]]]
) -> None:
    text, keyword = file.text, file.text.rindex("model", 0, model.name_start)
    while any(each.start <= keyword < each.end for each in file.outline.comments):
        keyword = text.rindex("model", 0, keyword)
    file.replaced.append((keyword, keyword + len("model"), [_Piece("interface", file, keyword)]))
    if not operations:
        return
    found = _LINE_END.search(text)
    line_end = found[0] if found else "\n"
    line = file.line_start(keyword)
    margin = text[line : skip(_SPACES, text, line)]
    inner = line_end + margin + ("\t" if "\t" in margin else "  ")
    pieces = [
        _Piece(line_end * bool(n) + "".join(inner + each for each in lines), origin, index)
        for n, (origin, index, lines) in enumerate(operations)
    ]
    brace = model.end - 1
    pieces.append(_Piece(line_end + margin, file, brace))
    file.replaced.append((len(text[:brace].rstrip()), brace, pieces))


def _new_errors(
    files: dict[str, _File], pieces: dict[str, list[_Piece]], texts: dict[str, str]
) -> Iterator[Complaint]:
    """Yields the errors that the conversion would add, each at its origin in the old text."""
    after = outline.errors(texts)
    before = outline.errors({real: file.text for real, file in files.items()}) if after else []
    known = Counter((path, message) for path, _, message in before)
    for path, offset, message in after:
        known[path, message] -= 1
        if known[path, message] >= 0:
            continue
        cause = f"the converted file would not compile: {message}"
        if "Unknown identifier" in message:
            cause += ". If another file declares it, give that file too."
        if path not in files:
            yield Complaint(None, f"{os.path.relpath(path)}: {cause}")
            continue
        index = outline.index_of(texts[path], offset)
        for piece in pieces[path]:
            if index < len(piece.text) or piece is pieces[path][-1]:
                yield piece.file.complaint(piece.origin + index * piece.is_kept, cause)
                break
            index -= len(piece.text)
