"""Tells which headers of a request belong to the API, and which to the moment or the caller."""

from __future__ import annotations

import re

_CREDENTIAL = re.compile(
    r"auth|cookie|token|secret|passw|credential|signature|session|jwt|csrf|xsrf|hmac|apikey"
    r"|(^|-)(key|sig|pin|otp)($|-)"
)
_INCIDENTAL = re.compile(
    r"host|connection|keep-alive|te|upgrade|http2-settings|expect|priority|baggage|b3|via"
    r"|content-(length|encoding)|transfer-encoding|accept-(encoding|language)|sec-.*"
    r"|x-stainless-.*|x-fern-.*|amz-sdk-.*|x-goog-api-client|x-b3-.*|x-forwarded-.*"
    r"|.*(user-agent|telemetry|idempotency|nonce|timestamp|trace|span-id).*|(.*-)?date"
    r"|.*(request|correlation|invocation)-?id"
)


def is_credential(name: str) -> bool:
    """Tells whether a header's value may be a secret."""
    return bool(_CREDENTIAL.search(name.replace("_", "-")))


def is_incidental(name: str, value: str) -> bool:
    """Tells whether a header varies with the run, the machine or the HTTP library."""
    return bool(_INCIDENTAL.fullmatch(name)) or (name, value) == ("accept", "*/*")
