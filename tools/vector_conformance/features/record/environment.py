"""Guesses which values of the environment an adapter's answer must not carry into a file."""

import os
import re

from ...core.masking import RUN, Secrets

_ORDINARY = re.compile(
    r"\w*(PATH|HOME|DIR|_ENV)|LANG(UAGE)?|LC_\w+|XDG_\w+|(OLD)?PWD|SHELL|\w*TERM|USER(NAME)?"
    r"|LOGNAME|HOSTNAME|EDITOR|TZ|_"
)
_SECRET_NAME = re.compile(
    r"(KEY|TOKEN|SECRET|PASS(WORD|WD|PHRASE)?|_PWD|CREDENTIALS?|AUTH|COOKIE|_PAT|_PIN)S?(_|\d*$)",
    re.I,
)
_SETTING = re.compile(r"true|false|none|\d{,5}|.{,3}", re.I)
_LOCATION = re.compile(r"\w+://|[/~.][\w.-]*/")
_URL_PASSWORD = re.compile(r"://[^/:@\s]*:([^/@\s]{4,})@")
_LONG_WORD = re.compile(r"[A-Za-z0-9]{12,}")


def likely_secrets(public: str, known: Secrets) -> Secrets:
    """Returns the `known` secrets, and the environment's values that may be more.

    An ordinary value is none, nor is one in the `public` text.
    """
    secrets = Secrets(known.names)
    for name, value in os.environ.items():
        if _ORDINARY.fullmatch(name) or _SETTING.fullmatch(value) or value in public:
            continue
        if _SECRET_NAME.search(name) and not _LOCATION.match(value):
            secrets.add(name, value)
        elif len(value) >= RUN:
            secrets.add(name, value, whole=True)
        words = _LONG_WORD.findall(value)
        random = [word for word in words if not (word.isalpha() or word.isdigit())]
        for part in [*_URL_PASSWORD.findall(value), *random]:
            if part not in public:
                secrets.add(name, part, whole=part not in random)
    return secrets
