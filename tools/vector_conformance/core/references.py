"""Resolves `$file`, `$json` and `$env` in a vector's input."""

from __future__ import annotations

import os
from collections.abc import Callable, Collection

from .masking import Secrets
from .values import (
    MAX_FILE_BYTES,
    TOO_LARGE,
    FlawError,
    Json,
    Place,
    decode,
    flaws,
    pointer,
    portable_input,
    quote,
)

KINDS = ("$file", "$json", "$env")

Fetch = Callable[[str, str, Place], Json]


def substitute(
    value: Json, fetch: Fetch, place: Place = (), kinds: Collection[str] = KINDS
) -> Json:
    """Replaces each reference by `fetch(kind, target, place)`, and looks no further into that."""
    if isinstance(value, list):
        return [substitute(item, fetch, (*place, i), kinds) for i, item in enumerate(value)]
    if not isinstance(value, dict):
        return value
    if len(value) == 1:
        ((kind, target),) = value.items()
        if kind in kinds:
            return fetch(kind, target, place)
    return {key: substitute(item, fetch, (*place, key), kinds) for key, item in value.items()}


def found_in(value: Json, kinds: Collection[str] = KINDS) -> list[tuple[str, Json, Place]]:
    """Returns the kind, target and place of each reference."""
    found = []
    substitute(value, lambda *reference: found.append(reference), kinds=kinds)
    return found


def check_target(kind: str, target: Json, place: Place) -> None:
    """Raises FlawError unless the target could name a variable or a relative file."""
    if not isinstance(target, str) or not target or "\0" in target:
        raise FlawError(place, f"{kind} needs a name, as a string")
    if kind != "$env" and os.path.isabs(target):
        cause = "is absolute; write it relative to the vector file's folder"
        raise FlawError(place, f"{kind} {quote(target)} {cause}")


def read_fixture(kind: str, target: str, path: str, place: Place) -> Json:
    """Returns the text (`$file`) or the value (`$json`) of the file at `path`."""
    try:
        if os.path.getsize(path) > MAX_FILE_BYTES:
            raise ValueError(TOO_LARGE)
        with open(path, "rb") as stream:
            data = stream.read()
        return data.decode() if kind == "$file" else json_input(data, len(place))
    except FileNotFoundError:
        cause = "is missing"
    except OSError as error:
        cause = f"cannot be read: {error.strerror}"
    except UnicodeDecodeError as error:
        cause = f"is not UTF-8 text: see byte {error.start}"
    except ValueError as error:
        cause = f"cannot be used: {error}"
    raise FlawError(place, f"{kind} {quote(target)} {cause}")


def json_input(data: bytes, depth: int = 0) -> Json:
    """Parses JSON for an adapter. Raises FlawError or, if it is no JSON, ValueError."""
    value = decode(data)
    found = list(flaws(value, depth=depth))
    if not found:
        value = portable_input(value, found)
    if found:
        raise found[0]
    return value


def resolve(value: Json, base_dir: str, secrets: Secrets, data: Collection[str] = ()) -> Json:
    """Returns the value that the adapter receives. Raises FlawError.

    What stands at the pointers in `data` is no reference, whatever it looks like.
    """

    def fetch(kind: str, target: str, place: Place) -> Json:
        if data and pointer(place) in data:
            return {kind: target}
        check_target(kind, target, place)
        if kind != "$env":
            return read_fixture(
                kind, target, os.path.normpath(os.path.join(base_dir, target)), place
            )
        text = secrets.read(target)
        if next(flaws(text), None):
            raise FlawError(place, f"$env {quote(target)} is not UTF-8 text")
        return text

    return substitute(value, fetch)
