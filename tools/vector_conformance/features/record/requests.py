"""Turns the requests that a reference adapter sent into those of a vector."""

import re

from ...core.masking import Secrets
from ...core.values import Json, quote, show_pointer
from ...judge.http import headers, messages
from ...judge.http.showing import ANY_REQUEST
from ...judge.http.stage import Turn
from ...judge.http.wire import Received
from ...judge.verdict import diff
from ...judge.verdict.compare import differences
from .revising import revised

_CREDENTIAL_MEMBER = re.compile(
    r"(x-?)?(api[-_]?key|(access|refresh|auth|id)[-_]?token|client[-_]?(secret|assertion)"
    r"|secret|password|sig(nature)?|amz-(credential|signature|security-token)|key|token)",
    re.I,
)
_VARYING = re.compile(
    r"[0-9a-f]{8}-[0-9a-f]{4}-|\b1[5-9][0-9]{8}|20[0-9]{2}-?[0-9-]{4,5}T| GMT$", re.I
)


class NotRecordableError(Exception):
    """Says why a request is left to the vector's author."""


def new_request(turn: Turn, again: Turn | None, number: int, public: str) -> Json:
    """Returns a request as a vector writes it. `again` is the same turn in a second run.

    What the `public` text holds is no secret, and does not vary.
    """
    if again is None or len(again.taken) <= number:
        raise NotRecordableError(f"request {number + 1} did not come in a second run")
    first, second = (_written(each.taken[number], each.address, public) for each in (turn, again))
    steady = {n: v for n, v in first.pop("headers").items() if second["headers"].get(n) == v}
    del second["headers"]
    for difference in differences(first, second):
        raise NotRecordableError(
            f"request {number + 1} differs from run to run at {show_pointer(difference.place)}."
            " Write it by hand, with a `match` for that place."
        )
    start = {key: first.pop(key) for key in ("method", "path", "query")}
    return {key: value for key, value in (start | {"headers": steady}).items() if value} | first


def _written(request: Received, address: str, public: str) -> dict[str, Json]:
    value = messages.observed(request, ANY_REQUEST, address)
    if flaw := value.get("malformed") or value.get("unreadable"):
        raise NotRecordableError(f"a request is malformed: {flaw}")
    if "base64" in value:
        as_bytes = ANY_REQUEST._replace(value={**ANY_REQUEST.value, "base64": ""})
        value = messages.observed(request, as_bytes, address)
    for name, lines in request.headers.items():
        line = ", ".join(lines).replace(address, messages.ADDRESS)
        varies = _VARYING.search(line) and line not in public
        if not (headers.is_credential(name) or headers.is_incidental(name, line) or varies):
            value["headers"][name] = line
    if "multipart" in value:  # Its boundary varies.
        value["headers"].pop("content-type", None)
    for key in ("query", "form", "multipart", "body"):
        members = value[key] if isinstance(value.get(key), dict) else {}
        for name, each in members.items():
            if _CREDENTIAL_MEMBER.fullmatch(name) and isinstance(each, str) and each not in public:
                members[name] = ""
                value.setdefault("match", {})[f"/{key}/{name}"] = "any"
    return value


def objection(turn: Turn, number: int, secrets: Secrets) -> str:
    """Returns how a request differs from the one that the vector has."""
    found = messages.mismatches(turn.taken[number], turn.expected[number], turn.address)
    first = next(found, None)
    if first and first.place[:1] == ("headers",) and headers.is_credential(str(first.place[1])):
        return f"differs in the header {first.place[1]}, which record never writes"
    return diff.describe([first] if first else [], secrets)


def revised_request(turn: Turn, number: int, written: Json, public: str) -> Json:
    """Returns the vector's request, changed where it differs. It names no more headers."""
    message, request = turn.expected[number], turn.taken[number]
    if '"$answer"' in quote(written) or "chunks" in written:
        raise NotRecordableError(f"only its author can change request {number + 1}")
    observed = messages.observed(request, message, turn.address)
    new = revised(message.value, observed, message.rules)
    changed = {key: each for key, each in new.items() if each != message.value.get(key)}
    for name, each in new["headers"].items():
        if headers.is_credential(name) and each != message.value["headers"][name]:
            raise NotRecordableError(f"request {number + 1} has another {name}, a credential")
    masked = _written(request, turn.address, public).get("match", {})
    if any(
        pointer.split("/")[1] in changed for pointer in masked.keys() - written.get("match", {})
    ):
        raise NotRecordableError(f"request {number + 1} may hold a credential")
    result = {key: each for key, each in written.items() if key in new or key == "match"} | changed
    message, flaws = messages.message_of(result)
    if flaws or any(messages.mismatches(request, message, turn.address)):
        raise NotRecordableError(f"only its author can change what request {number + 1} matches")
    return result
