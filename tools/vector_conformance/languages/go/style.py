"""Names and comments as Go's own tools want them."""

import re

_LISTED = """ACL AMQP API ASCII CPU CSS DB DNS EOF GID GUID HTML HTTP HTTPS ID IP JSON QPS RAM RPC
    RTP SLA SMTP SQL SSH TCP TLS TS TTL UDP UI UID URI URL UTF8 UUID VM XML XMPP XSRF XSS YAML"""
_INITIALISMS = frozenset(_LISTED.split())
_WORD = re.compile(r"[A-Z][a-z]*[0-9]*")
# A line by itself that gofmt would rewrite as a heading, unless it ends a sentence.
_TITLE = re.compile(r"(?<=\n\n)([^\W\d_a-z][^\n]*[^\W_])(?=\n\n)")


def with_initialisms(name: str) -> str:
    """Turns `UserId` into `UserID`, and `apiUrls` into `apiURLs`."""
    return _WORD.sub(lambda found: _word(found[0]), name)


def _word(word: str) -> str:
    upper = word.upper()
    if upper in _INITIALISMS or upper.rstrip("0123456789") in _INITIALISMS:
        return upper
    return f"{upper[:-1]}s" if word.endswith("s") and upper[:-1] in _INITIALISMS else word


def comment(lines: list[str]) -> list[str]:
    """Returns the lines of a doc comment that gofmt leaves alone: plain paragraphs."""
    text = _TITLE.sub(r"\1.", re.sub(r"\n{3,}", "\n\n", "\n".join(lines)))
    text = re.sub(r"(?<!`)``(?!`)", "\u201c", text).replace("''", "\u201d")
    return [f"// {line}".rstrip() for line in text.split("\n")] if text else []
