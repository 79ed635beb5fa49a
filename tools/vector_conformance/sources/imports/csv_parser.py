"""Parses CSV with a header. Every cell is text, exactly as written."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator

from ...core.text import count
from ...core.values import MAX_FILE_BYTES, Json, quote
from ..parsed import UnreadableError, text_of

_QUOTED = re.compile(r'"[^"]*"')
_FIRST_LINE = re.compile(r"[^\r\n]*[^\s,;][^\r\n]*")
_STATED = re.compile(r'sep=([^\r\n"])(?=[\r\n])')  # Excel's own first line.
_HEADER = "The first row must name the columns, with no title or comment above it."


def parse(data: bytes, separators: str) -> tuple[list[Json], list[int]]:
    """Returns an object for each row, and its line. Raises UnreadableError.

    The header says which of the `separators` the file uses.
    """
    records = _records(text_of(data), separators)
    first, header = next(records, (1, []))
    names = [name.strip() for name in header]
    while names and not names[-1]:
        names.pop()
    for name, times in Counter(names).items():
        if times > 1:
            cause = f"{times} columns have the name {quote(name)}. {_HEADER}"
            raise UnreadableError((first, 1), cause)
    rows, lines = [], []
    for line, cells in records:
        if len(cells) != len(names) and (len(cells) < len(names) or any(cells[len(names) :])):
            cause = (
                f"the row has {count(len(cells), 'cell')}, but line {first} names"
                f" {count(len(names), 'column')}. {_HEADER} A cell with a separator needs quotes."
            )
            raise UnreadableError((line, 1), cause)
        rows.append(dict(zip(names, cells, strict=False)))
        lines.append(line)
    return rows, lines


def _records(text: str, separators: str) -> Iterator[tuple[int, list[str]]]:
    """Yields the rows that are not blank."""
    if stated := _STATED.match(text):
        text, separators = text[stated.end() :], stated[1]
    first = _FIRST_LINE.search(text[:65536])
    header = _QUOTED.sub("", first[0]) if first else ""
    separator = max(separators, key=header.count)
    is_spaced = 0 < header.count(separator) == header.count(separator + " ")
    csv.field_size_limit(MAX_FILE_BYTES)
    stream = io.StringIO(text, newline="")
    reader = csv.reader(stream, delimiter=separator, skipinitialspace=is_spaced, strict=True)
    line, has_one_column = 1, separator not in header
    try:
        for cells in reader:
            is_blank = not any(cells) or (len(cells) == 1 and cells[0].isspace())
            if not is_blank or (cells and has_one_column):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        cause = f'this is not valid CSV: {error}. Inside quotes, write a quote as "".'
        raise UnreadableError((line, 1), cause) from None
