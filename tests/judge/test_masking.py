"""No run of a secret survives masking, however it is spelled."""

import base64
import html
import json
import random
import string
import textwrap
import urllib.parse

import pytest

from vector_conformance.core.masking import Secrets

CHARACTERS = string.ascii_letters + string.digits + string.punctuation * 2 + " \n\té€😀"


def go_json(text):
    return (
        json.dumps(text, ensure_ascii=False)[1:-1].replace("&", "\\u0026").replace("<", "\\u003c")
    )


SPELLINGS = {
    "plain": str,
    "json": lambda text: json.dumps(text)[1:-1],
    "go": go_json,
    "php": lambda text: json.dumps(text)[1:-1].replace("/", "\\/"),
    "json in json": lambda text: json.dumps(go_json(text))[1:-1],
    "repr": lambda text: repr(text)[1:-1],
    "bytes": lambda text: repr(text.encode())[2:-1],
    "html": html.escape,
    "pointer": lambda text: text.replace("~", "~0").replace("/", "~1"),
    "percent": urllib.parse.quote,
    "form": urllib.parse.quote_plus,
    "json in a url": lambda text: urllib.parse.quote(go_json(text)),
}


def secrets_of(value):
    secrets = Secrets()
    secrets.add("K", value)
    return secrets


def cases():
    """Yields a secret, and a part of it that has at least 8 characters."""
    rng = random.Random(1)
    for _ in range(200):
        secret = "".join(rng.choices(CHARACTERS, k=rng.randint(8, 40)))
        start = rng.randint(0, len(secret) - 8)
        yield secrets_of(secret), secret[start : rng.randint(start + 8, len(secret))]


@pytest.mark.parametrize("name", SPELLINGS)
def test_every_run_is_masked(name):
    for secrets, part in cases():
        assert secrets.mask(f"«{SPELLINGS[name](part)}»") == "«<$K>»", part


@pytest.mark.parametrize("encode", [base64.b64encode, base64.urlsafe_b64encode])
@pytest.mark.parametrize("before", [b"", b"a", b"u:"])
def test_base64_is_masked_at_any_offset(encode, before):
    for secrets, part in cases():
        text = encode(b"abc" + before + part.encode() + b"xyz").decode()
        head, tail = secrets.mask(text).split("<$K>")
        # Only a digit that a neighbour shares may stay.
        assert len(head) <= 5 + len(before)
        assert len(tail.rstrip("=")) <= 5


def test_a_secret_over_several_lines_is_masked():
    secret = "sk-0123456789abcdefghij"
    assert secrets_of(secret).mask("\n  ".join(textwrap.wrap(secret, 5)) + "\n.") == "<$K>\n."
    assert (
        secrets_of("ab\ncd\nef\ngh").mask("'ab\\n' +\n  'cd\\n' +\n  'ef\\n' +\n 'gh'") == "'<$K>'"
    )


def test_a_short_secret_is_masked_whole_and_other_text_stays():
    assert secrets_of("a&b").mask("a&b a%26b a& YSZi \\n%20") == "<$K> <$K> a& <$K> \\n%20"
    assert secrets_of("0123456789").mask("0123456 &amp; \\u{110000}") == "0123456 &amp; \\u{110000}"
    assert secrets_of(" ").mask("a b") == "a b"
