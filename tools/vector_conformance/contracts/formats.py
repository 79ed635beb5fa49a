"""The formats of strings, as patterns."""

from typing import NamedTuple


class Format(NamedTuple):
    """`says` is what an error expects. Samples use `example` where they need a value."""

    says: str
    pattern: str
    example: str


_DAYS = r"(0[1-9]|1[0-2])-(0[1-9]|1\d|2[0-8])|(0[13-9]|1[0-2])-(29|30)|(0[13578]|1[02])-31"
_LEAP_YEAR = r"\d\d(0[48]|[2468][048]|[13579][26])|([02468][048]|[13579][26])00"
_DATE = rf"(\d{{4}}-({_DAYS})|({_LEAP_YEAR})-02-29)"
_MINUTE = r"([01]\d|2[0-3]):[0-5]\d"
_SECOND = rf"{_MINUTE}:([0-5]\d|60)"
_ZONE = rf"([Zz]|[-+]{_MINUTE})"
_DATE_TIME = rf"{_DATE}[Tt]{_SECOND}(\.\d+)?{_ZONE}"
_HTTP_DATE = (
    r"(Mon|Tue|Wed|Thu|Fri|Sat|Sun), (0[1-9]|[12]\d|3[01])"
    rf" (Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec) \d{{4}} {_SECOND} GMT"
)
_AMOUNT = r"\d+([.,]\d+)?"
_CLOCK = rf"T({_AMOUNT}H({_AMOUNT}M)?({_AMOUNT}S)?|{_AMOUNT}M({_AMOUNT}S)?|{_AMOUNT}S)"
_CALENDAR = "|".join(
    f"{_AMOUNT}{units[0]}" + "".join(f"({_AMOUNT}{unit})?" for unit in units[1:])
    for units in ("YMWD", "MWD", "WD", "D")
)
_BYTE = r"(25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)"
_MOMENT, _HTTP_MOMENT = "2000-01-01T00:00:00Z", "Sat, 01 Jan 2000 00:00:00 GMT"


def _whole(says: str, pattern: str, example: str) -> Format:
    return Format(says, f"^({pattern})$", example)


def _base64(says: str, letter: str, padding: str) -> Format:
    tail = f"{letter}{{2}}(==){padding}|{letter}{{3}}={padding}"
    return _whole(says, f"({letter}{{4}})*({tail})?", "")


FORMATS = {
    "date": _whole("a date such as 2000-01-31", _DATE, "2000-01-01"),
    "time": _whole("a time such as 23:59:00", rf"{_SECOND}(\.\d+)?{_ZONE}?|{_MINUTE}", "00:00:00"),
    "date-time": _whole(f"a date and time such as {_MOMENT}", _DATE_TIME, _MOMENT),
    "http-date": _whole(f"a date such as {_HTTP_MOMENT}", _HTTP_DATE, _HTTP_MOMENT),
    "header-date": _whole("a date and time", f"{_HTTP_DATE}|{_DATE_TIME}", _HTTP_MOMENT),
    "duration": _whole("a duration such as PT5M", f"-?P(({_CALENDAR})({_CLOCK})?|{_CLOCK})", "P0D"),
    "uri": _whole("an absolute URL", r"[A-Za-z][A-Za-z0-9+.-]*:[^\s\x00-\x1f\x7f]+", "about:blank"),
    "base64": _base64("base64", "[A-Za-z0-9+/]", ""),
    "base64url": _base64("base64url", "[A-Za-z0-9_-]", "?"),
    "uuid": _whole(
        "a UUID",
        "[0-9A-Fa-f]{8}(-[0-9A-Fa-f]{4}){3}-[0-9A-Fa-f]{12}",
        "00000000-0000-0000-0000-000000000000",
    ),
    "email": _whole("an email address", r"[^\s@]+@[^\s@]+", "a@example.com"),
    "ipv4": _whole("an IPv4 address", rf"{_BYTE}(\.{_BYTE}){{3}}", "127.0.0.1"),
}
