"""Checks a vector's `httpExchanges`."""

import base64
import re
from collections.abc import Callable, Iterator

from ...core import references
from ...core.values import FlawError, Json, Place, members, quote
from ...judge.http import wire
from ...judge.http.messages import BODY_KEYS, message_of
from ...judge.play.steps import ANSWER, is_answer
from . import keys, models

UNREQUESTED = (
    "the exchange has no `request`. Write one, or let `vector-conformance record` fill it in."
)
_PATH = re.compile(r"[!-~]*")
_OF_A_FILE = ("filename", "contentType", "text", "base64")
_Flaws = Iterator[FlawError]


def checked(exchanges: Json, in_scenario: bool, recording: bool, found: list[FlawError]) -> Json:
    """Returns the exchanges as the judge takes them. Flaws have places inside the list."""
    if not isinstance(exchanges, list):
        return []  # The model has refused it.
    checker = _Checker(in_scenario)
    lowered = []
    for index, exchange in enumerate(exchanges):
        if not isinstance(exchange, dict):
            continue
        found.extend(keys.unknown(exchange, models.Exchange, (index,)))
        if "request" not in exchange and not recording:
            found.append(FlawError((index,), UNREQUESTED))
        if "response" not in exchange:
            found.append(FlawError((index,), "the exchange has no `response`"))
        sides = [side for side in ("request", "response") if side in exchange]
        lowered.append({s: checker.message(exchange[s], (index, s), found) for s in sides})
    return lowered


def _without_answers(value: Json) -> Json:
    return references.substitute(value, lambda *_: "", kinds=[ANSWER])


class _Checker:
    def __init__(self, in_scenario: bool) -> None:
        self._in_scenario = in_scenario
        self._checks: dict[str, Callable[[Json, Place], _Flaws]] = {
            "method": _method,
            "path": self._path,
            "status": _status,
            "query": self._members,
            "form": self._members,
            "multipart": self._multipart,
            "headers": self._headers,
            "text": self._text,
            "base64": _base64,
            "chunks": _chunks,
            "cutShort": lambda value, place: _need(type(value) is bool, place, "true or false"),
            "match": lambda value, place: _need(isinstance(value, dict), place, "an object"),
        }

    def message(self, written: Json, place: Place, found: list[FlawError]) -> Json:
        if not isinstance(written, dict):
            return {}  # The model has refused it.
        model = models.Request if place[-1] == "request" else models.Response
        lowered = {key: value for key, value in written.items() if key in model.__annotations__}
        wrong = list(keys.unknown(written, model, place)) or list(_whole(lowered, place))
        for key in filter(self._checks.__contains__, lowered):
            wrong.extend(self._checks[key](lowered[key], (*place, key)))
        if not wrong and isinstance(path := lowered.get("path"), list):
            lowered["path"] = [{"encode": each} if is_answer(each) else each for each in path]
        if not wrong and "match" in lowered:
            flaws = message_of(_without_answers(lowered) if self._in_scenario else lowered)[1]
            wrong = [FlawError((*place, "match", *flaw.place), flaw.cause) for flaw in flaws]
        found.extend(wrong)
        return lowered

    def _is_answer(self, value: Json) -> bool:
        return self._in_scenario and is_answer(value)

    def _text(self, value: Json, place: Place) -> _Flaws:
        return _need(isinstance(value, str) or self._is_answer(value), place, "a string")

    def _path(self, path: Json, place: Place) -> _Flaws:
        pieces = path if isinstance(path, list) and self._in_scenario else [path]
        texts = [piece for piece in pieces if not self._is_answer(piece)]
        if not (texts and all(isinstance(text, str) for text in texts)):
            yield from _need(False, place, "a string or, in a step, a list of strings and answers")
        elif not (texts[0] is pieces[0] and (texts[0].startswith("/") or path == "*")):
            yield FlawError(place, '`path` must start with "/"')
        elif not _PATH.fullmatch("".join(texts)):
            cause = "is compared as sent, so percent-encode its spaces and what is not ASCII"
            yield FlawError(place, f"`path` {cause}")

    def _members(self, given: Json, place: Place) -> _Flaws:
        if not isinstance(given, dict):
            yield from _need(False, place, "an object")
            return
        for name, value in given.items():
            for each in value if isinstance(value, list) else [] if value is None else [value]:
                if not (isinstance(each, str | int) or self._is_answer(each)):
                    cause = "must be a string, a list of strings, or null. Put a number in quotes."
                    yield FlawError((*place, name), f"the value of {quote(name)} {cause}")

    def _multipart(self, given: Json, place: Place) -> _Flaws:
        yield from _need(isinstance(given, dict), place, "an object")
        for name, value in given.items() if isinstance(given, dict) else ():
            for part in value if isinstance(value, list) else [value]:
                if isinstance(part, dict) and not self._is_answer(part):
                    yield from _file(part, (*place, name))
                else:
                    yield from self._members({name: [part]}, place)

    def _headers(self, given: Json, place: Place) -> _Flaws:
        yield from self._members(given, place)
        seen = set()
        for name, value in given.items() if isinstance(given, dict) else ():
            texts = [v for v in (value if isinstance(value, list) else [value]) if type(v) is str]
            cause = ""
            if not wire.TOKEN.fullmatch(name):
                cause = "has a name that HTTP does not allow"
            elif name.lower() in seen:
                cause = "is repeated. Give its values as one list."
            elif value == []:
                cause = "has no value. To forbid it, write null."
            elif any(not wire.HEADER_VALUE.fullmatch(v) or v != v.strip(" \t") for v in texts):
                cause = "holds a control character, or has a space at one end"
            if cause:
                yield FlawError((*place, name), f"the header {quote(name)} {cause}")
            seen.add(name.lower())


def _need(is_met: object, place: Place, what: str) -> _Flaws:
    if not is_met:
        name = f"`{place[-1]}`" if isinstance(place[-1], str) else f"each item of `{place[-2]}`"
        yield FlawError(place, f"{name} must be {what}")


def _whole(message: dict[str, Json], place: Place) -> _Flaws:
    """Checks the keys of a message against each other."""
    bodies = [key for key in message if key in BODY_KEYS]
    if len(bodies) > 1:
        yield FlawError((*place, bodies[1]), f"there is a body already, in `{bodies[0]}`")
    is_dropped = message == {"cutShort": True}
    for key in ("method", "path") if place[-1] == "request" else () if is_dropped else ("status",):
        if key not in message:
            yield FlawError(place, f"`{key}` is missing")
    if "query" in message and "?" in str(message.get("path")):
        yield FlawError((*place, "query"), "there is a query already, in `path`")
    if message.get("status") in (204, 304) and (bodies or message.get("cutShort")):
        yield FlawError((*place, "status"), f"a {message['status']} response has no body")


def _method(value: Json, place: Place) -> _Flaws:
    is_method = isinstance(value, str) and wire.TOKEN.fullmatch(value) and value == value.upper()
    return _need(is_method, place, "a word in capitals, such as GET")


def _status(value: Json, place: Place) -> _Flaws:
    return _need(type(value) is int and 200 <= value <= 999, place, "a number from 200 to 999")


def _base64(value: Json, place: Place) -> _Flaws:
    try:
        base64.b64decode("".join(value.split()), validate=True)
    except (AttributeError, ValueError):
        yield from _need(False, place, "a string in base64")


def _file(part: dict[str, Json], place: Place) -> _Flaws:
    for key, value in part.items():
        if key not in _OF_A_FILE:
            yield FlawError((*place, key), f"a file's keys are {', '.join(_OF_A_FILE)}")
        elif key == "base64":
            yield from _base64(value, (*place, key))
        elif not isinstance(value, str):
            yield from _need(False, (*place, key), "a string")
        elif key != "text" and not wire.HEADER_VALUE.fullmatch(value):
            yield FlawError((*place, key), f"`{key}` holds a control character")
    if ("text" in part) == ("base64" in part):
        yield FlawError(place, "a file has either `text` or `base64`")


def _chunks(value: Json, place: Place) -> _Flaws:
    yield from _need(isinstance(value, list), place, "a list")
    for index, chunk in members(value if isinstance(value, list) else []):
        if isinstance(chunk, dict) and list(chunk) == ["base64"]:
            yield from _base64(chunk["base64"], (*place, index, "base64"))
        else:
            yield from _need(isinstance(chunk, str), (*place, index), "a string or {base64: TEXT}")
