"""A harness's first message, which lists its registry."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from ...core.text import one_line
from ...core.values import Json, quote

PROTOCOL_VERSIONS = (1, 2)
_PLAIN_LINES = {"adapter": "<key>", "waiver": '<key>: "why, and a link to the issue"'}


class Registry(NamedTuple):
    """What a harness says that its adapter module holds."""

    language: str
    adapters: Sequence[str]
    waivers: dict[str, str]
    capabilities: Sequence[str]
    hints: dict[str, str]

    def line(self, kind: str, key: str) -> str:
        """Returns the source line that registers an `adapter` or a `waiver`."""
        return self.hints.get(kind, _PLAIN_LINES[kind]).replace("<key>", one_line(quote(key)))


def registry_in(hello: Json) -> Registry:
    """Raises ValueError."""
    if not isinstance(hello, dict) or hello.get("type") != "hello":
        raise ValueError("its first message is not a hello")
    if hello.get("protocol") not in PROTOCOL_VERSIONS:
        known = " or ".join(map(str, PROTOCOL_VERSIONS))
        raise ValueError(f"it speaks protocol {quote(hello.get('protocol'))}, not {known}")
    waivers = _field(hello, "waivers", dict)
    return Registry(
        language=str(hello.get("language", "")),
        adapters=sorted(map(str, _field(hello, "adapters", list))),
        waivers={key: text if isinstance(text, str) else "" for key, text in waivers.items()},
        capabilities=_field(hello, "capabilities", list),
        hints={kind: str(line) for kind, line in _field(hello, "hints", dict).items()},
    )


def _field(hello: dict[str, Json], name: str, kind: type) -> Json:
    value = hello.get(name) or kind()
    if not isinstance(value, kind):
        raise ValueError(f"`{name}` in its hello is not an {'object' if kind is dict else 'array'}")
    return value
