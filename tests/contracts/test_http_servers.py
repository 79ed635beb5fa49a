"""Every server, against malformed requests and against every client."""

import contextlib
import http.client
import json
import random
import re

import pytest

from support.command import run, vector_file
from support.transport import CLIENTS, HTTP, SERVERS, client_adapter, serving

pytestmark = pytest.mark.xdist_group("http")

NOTES, BASKET = "/folders/f/notes", "POST /wire/caf%C3%A9"
SEARCH, SAVE = f"GET {NOTES}?q=t", f"PUT {NOTES}/1"
CALLER = [("request-id", "r"), ("cookie", "session=s")]
PROMPT = b'{"prompt": "p"}'
# The field that is named, then the request's line, body and headers.
MALFORMED = [
    ("id", f"GET {NOTES}/seven"),
    ("id", f"GET {NOTES}/9223372036854775808"),
    ("id", f"GET {NOTES}/1.5"),
    ("id", f"GET {NOTES}/%201"),
    ("ids", f"DELETE {NOTES}/1,,2"),
    ("folder", "GET /folders/%FF/notes?q=t"),
    ("q", f"GET {NOTES}"),
    ("q", f"GET {NOTES}?Q=t"),
    ("q", f"GET {NOTES}?q=%FF"),
    ("q", f"GET {NOTES}?q=%zz"),
    ("q", f"{SEARCH}&q=u"),
    *(("limit", f"{SEARCH}&limit={n}") for n in ("", "x", "01", "1_0", "null", "2147483648")),
    *(("exact", f"{SEARCH}&exact={text}") for text in ("1", "True", "yes")),
    *(("score", f"{SEARCH}&score={text}") for text in ("NaN", "Infinity", "1e400", ".5", "true")),
    ("order", f"{SEARCH}&order=Newest"),
    ("ids", f"{SEARCH}&ids=1&ids=x"),
    ("ids", f"{SEARCH}&ids=1,2"),
    ("x-trace", SEARCH, None, [("x-trace", "a"), ("X-Trace", "b")]),
    ("x-trace", SEARCH, None, [("x-trace", b"\xff")]),
    ("theme", SEARCH, None, [("cookie", b"theme=\xff")]),
    ("request-id", "POST /renders", PROMPT, CALLER[1:]),
    ("session", "POST /renders", PROMPT, CALLER[:1]),
    ("session", "POST /renders", PROMPT, [CALLER[0], ("cookie", "Session=s")]),
    *(("body", "POST /renders", body, CALLER) for body in (b"", b"null", b"[]", b"{", b"{} {}")),
    ("body", "POST /renders", b'{"prompt": "\xff"}', CALLER),
    ("body", "POST /renders", b'{"prompt": "\\ud800"}', CALLER),
    ("body", "POST /renders", b'{"prompt": "p", "other": NaN}', CALLER),
    ("body", "POST /renders", b"[" * 100_000, CALLER),
    ("body.prompt", "POST /renders", b"{}", CALLER),
    ("body.prompt", "POST /renders", b'{"prompt": 1}', CALLER),
    ("body", SAVE, b""),
    ("body", SAVE, b'"title"'),
    ("body.title", SAVE, b'{"Title": "t"}'),
    ("body.pinned", SAVE, b'{"title": "t", "pinned": "true"}'),
    ("body", f"POST {NOTES}/preview", b"\xff"),
    ("body.fruits.0.seeds", BASKET, b'{"fruits": [{"kind": "apple"}]}'),
    ("body.fruits.0.seeds", BASKET, b'{"fruits": [{"kind": "apple", "seeds": -1}]}'),
]


@pytest.fixture(scope="module", params=SERVERS)
def url(request):
    with serving(request.param) as address:
        yield address


def send(url, line, body=None, headers=()):
    """Sends exactly this, and returns the status and the body."""
    with contextlib.closing(http.client.HTTPConnection(url.removeprefix("http://"))) as connection:
        connection.putrequest(*line.split())
        for name, value in [*headers, ("content-length", len(body or b""))]:
            connection.putheader(name, value)
        connection.endheaders(body)
        response = connection.getresponse()
        return response.status, response.read()


def test_a_malformed_request_gets_a_400_that_names_the_field(url):
    wrong = []
    for field, *request in MALFORMED:
        status, body = send(url, *request)
        answer = json.loads(body) if status == 400 else {}
        if answer.get("field") != field or not answer["message"]:
            wrong.append(f"{request!r:.150} should name {field}, but got {status} {body}")
    assert not wrong, "\n".join(wrong)


def test_other_clients_spellings_are_read(url):
    line = f"GET {NOTES}?q=a+b&tags=a%2Cb&tags=c&after=1.0e3&other=%zz"
    headers = [("X-Languages", "en, fr"), ("x-languages", "de"), ("cookie", "x; theme=a; theme=b")]
    status, body = send(url, line, None, headers)
    assert status == 200, body
    assert json.loads(body) == {
        "folder": "f",
        "text": "a b",
        "limit": 10,
        "after": 1000,
        "ids": [],
        "tags": ["a", "b", "c"],
        "languages": ["en", "fr", "de"],
        "theme": "a",
    }


def test_a_body_cannot_stand_in_for_another_parameter(url):
    status, body = send(url, SAVE, b'{"title": "t", "id": 2}')
    assert (status, json.loads(body)["id"]) == (200, 1)


def test_an_unexpected_error_is_hidden_and_other_routes_are_not_found(url):
    assert send(url, "GET /wire/crash") == (500, b"Internal Server Error")
    assert send(url, "GET /folders/a/b/notes?q=t")[0] == 404
    assert send(url, "GET /folders%2Ff/notes?q=t")[0] == 404
    assert send(url, f"PATCH {NOTES}")[0] == 405


PIECES = [
    *"/.?%;, +&=#:@\\\"'{}[]<>|^`*$~aZ0",
    *("..", "%2F", "%2e", "%zz", "{id}", "$&", "null", "true"),
    *("\r\n", "\n", "\t", "\0", "\x7f", "\x85", "\xa0", "é", "e\u0301", "\u2028", "\ufeff", "😀"),
]


# docs/http.md, said again: what each place takes.
def fits_path(text):
    return text not in ("", ".", "..")


def fits_header(text):
    return text.isascii() and text.isprintable() and text == text.strip()


def fits_cookie(text):
    return fits_header(text) and not re.search(r'[ ",;\\]', text)


def fits_list(text):
    return text != "" and "," not in text


def awkward_vectors(text):
    """Yields a contract, an operation and a vector for each place that text can go."""

    def vector(given, expected, name=None, fits=True):
        outcome = {"expected": expected} if fits else {"expectedError": {"refused": name}}
        return {"input": given, **outcome}

    for key, value, name, fits in [
        ("folder", text, "folder", fits_path(text)),
        ("text", text, "q", True),
        ("tags", ["a", text], "tags", fits_list(text)),
        ("trace", text, "x-trace", fits_header(text)),
        ("languages", [text, "a"], "x-languages", fits_list(text) and fits_header(text)),
        ("theme", text, "theme", fits_cookie(text)),
    ]:
        given = {"folder": "f", "text": "t", "limit": 1, "ids": [], key: value}
        yield "Notes", "search", vector(given, given, name, fits)
    note = {"id": 1, "title": text, "pinned": True}
    yield "Notes", "save", vector({"folder": "f", **note}, note)
    yield "Notes", "preview", vector({"folder": "f", "markdown": text}, text)
    yield "Wire", "anything", vector({"name": text}, text, "any-name", fits_path(text))
    for given, fits in [
        ({"param": [text, "a"], "colors": [], "sizes": []}, fits_list(text)),
        ({"param": ["a"], "colors": [text, text], "sizes": ["s"]}, True),
    ]:
        yield "Wire", "lists", vector(given, list(given.values()), "param", fits)


@pytest.mark.parametrize("client", CLIENTS)
def test_awkward_text_arrives_unchanged_or_is_refused(url, client, tmp_path):
    rng, contracts = random.Random(8), {}
    texts = ["", *PIECES, *("".join(rng.choices(PIECES, k=rng.randint(2, 4))) for _ in range(30))]
    for text in texts:
        for contract, operation, vector in awkward_vectors(text):
            contracts.setdefault(contract, {}).setdefault(operation, []).append(vector)
    files = [
        vector_file(tmp_path, name, f"{name}.json", **each) for name, each in contracts.items()
    ]
    env = {"VECTOR_CONFORMANCE_SERVER_URL": url}
    done = run(client, client_adapter(client), *files, HTTP / "wire.yaml", env=env).ok()
    assert list(done.verdicts().values()).count("pass") > 11 * len(texts)
