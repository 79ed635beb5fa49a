"""Reads a waiver file, and lowers it to what the judge takes."""

from collections.abc import Iterator

from ..core.errors import InputError
from ..core.text import did_you_mean, one_line
from ..core.values import FlawError, Json, Place, flaws
from ..judge.verdict.matchers import compile_match
from ..judge.verdict.waivers import KINDS, WaiverFile
from . import reading

PINS = ("observed", "observedError", "failsWith")
_SECTIONS = ("waivers", "unsupported")
_KEYS = ("reason", *PINS, "match")


def read(path: str, shown: str | None = None) -> WaiverFile:
    """Returns a file's waivers. Raises InputError."""
    return lower(reading.read(path, shown or path), shown or path)


def lower(data: bytes, path: str) -> WaiverFile:
    """As `read`. An empty file, or an empty section, has no waivers."""
    if not (reading.is_yaml(path) or reading.is_json(path)):
        raise InputError(f"{path}: the name of a waiver file ends in .yaml, .yml or .json")
    parsed = reading.parse(data, path)
    top = next(iter(parsed.documents), None)
    found = [*parsed.flaws, *_flaws(top)]
    if any(each is not None for each in parsed.documents[1:]):
        found.append(FlawError((1,), "a waiver file is one document. Remove the `---` before this"))
    if found:
        raise reading.refusal(path, parsed, found)
    waivers, unsupported = ((top or {}).get(name) or {} for name in _SECTIONS)
    entries = {key: {"reason": e} if isinstance(e, str) else e for key, e in waivers.items()}
    return WaiverFile(path, entries, unsupported)  # type: ignore[arg-type]


def _flaws(top: Json) -> Iterator[FlawError]:
    if top is None:
        return
    if not isinstance(top, dict):
        yield FlawError((0,), "a waiver file is a mapping, with `waivers` and `unsupported`")
        return
    for name, section in top.items():
        if name not in _SECTIONS:
            hint = did_you_mean(name.lower(), _SECTIONS) or " An id goes under `waivers:`."
            yield FlawError((0, name), f'unknown key "{one_line(name)}".{hint}')
        elif section is not None and not isinstance(section, dict):
            what = "ID" if name == "waivers" else "FEATURE"
            yield FlawError(
                (0, name), f"`{name}` must be a mapping, with lines of `{what}: reason`"
            )
        else:
            check = _entry_flaws if name == "waivers" else _reason_flaws
            for key, entry in (section or {}).items():
                yield from check(entry, (0, name, key))


def _reason_flaws(reason: Json, place: Place) -> Iterator[FlawError]:
    if reason is None or (isinstance(reason, str) and not reason.strip()):
        cause = (
            "the reason is blank. Say why, with a link to the issue; quote one that starts with #"
        )
        yield FlawError(place, cause)
    elif not isinstance(reason, str):
        yield FlawError(place, "the reason must be text. Put it in quotes")
    else:
        yield from flaws(reason, place)


def _entry_flaws(entry: Json, place: Place) -> Iterator[FlawError]:
    if not isinstance(entry, dict):
        yield from _reason_flaws(entry, place)
        return
    yield from _reason_flaws(entry.get("reason"), (*place, "reason"))
    for key, value in entry.items():
        if key not in _KEYS:
            hint = did_you_mean(key, _KEYS) or f" Known: {', '.join(_KEYS)}."
            yield FlawError((*place, key), f'unknown key "{one_line(key)}".{hint}')
        elif key in PINS:
            yield from flaws(value, (*place, key))
    pins = [key for key in PINS if key in entry]
    if len(pins) > 1:
        yield FlawError((*place, pins[1]), f"a waiver has either `{pins[0]}` or `{pins[1]}`")
    if "failsWith" in entry and entry["failsWith"] not in list(KINDS):
        yield FlawError((*place, "failsWith"), f"`failsWith` is one of {', '.join(KINDS)}")
    if "match" not in entry:
        return
    if not pins or "failsWith" in pins:
        yield FlawError((*place, "match"), "`match` needs `observed` or `observedError`")
    elif not isinstance(entry["match"], dict):
        yield FlawError((*place, "match"), "`match` must map JSON Pointers to rules")
    else:
        for flaw in compile_match(entry["match"], entry[pins[0]])[1]:
            yield FlawError((*place, "match", *flaw.place[-1:]), flaw.cause)
