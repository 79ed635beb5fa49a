"""The judge as a client's server."""

import base64
import gzip
import json
import random
import socket
import sys
import zlib

import pytest

from support import CHECKOUT, write
from support.command import call, command, run, vector_file
from support.exchanges import CLIENT, exchange, failed, run_client, vector
from vector_conformance.judge.http import messages
from vector_conformance.judge.http.replaying import _send
from vector_conformance.judge.http.stage import Stage, Turn

JSON = [["content-type", "application/json"]]


def packed(data):
    return base64.b64encode(data).decode()


def post(**sent):
    return {"method": "POST", **sent}


PARTS = (
    '--B\r\nContent-Disposition: form-data; name="n"\r\n\r\n1\r\n'
    "--B\r\ncontent-disposition: form-data; name=f; filename=a\r\ncontent-type: a/b\r\n\r\nx\r\n"
)
UPLOAD = post(
    text=PARTS + "\r\n--B--", headers=[["content-type", "multipart/form-data; boundary=B"]]
)
# What the client sends, the request of the vector, and what the failure says.
REQUESTS = {
    "query-in-any-order": ({"path": "/?b=%20&a=1+2"}, {"query": {"a": "1 2", "b": " "}}, ""),
    "query-repeats": ({"path": "/?a=1&a=true"}, {"query": {"a": [1, True]}}, ""),
    "query-list-of-one": ({"path": "/?a=1"}, {"query": {"a": ["1"]}}, ""),
    "query-repeats-in-order": ({"path": "/?a=2&a=1"}, {"query": {"a": ["1", "2"]}}, "/query/a/0"),
    "query-unasked": ({"path": "/?a="}, {}, "/query/a: the key is not expected"),
    "query-as-sent": ({"path": "/?a=+"}, {"path": "/?a=%20"}, "differs at /path"),
    "path-as-sent": ({"path": "/a/b"}, {"path": "/a%2Fb"}, "differs at /path"),
    "path-keeps-slashes": ({"path": "//a"}, {"path": "/a"}, 'observed: "//a"'),
    "any-method": ({"method": "QUERY"}, {"method": "QUERY"}, ""),
    "wrong-method": ({"method": "PUT"}, {}, "differs at /method"),
    "header-case": ({"headers": [["X-A", "1"]]}, {"headers": {"x-A": "1"}}, ""),
    "header-lines": ({"headers": [["a", "1"], ["a", "2"]]}, {"headers": {"a": "1, 2"}}, ""),
    "header-commas": ({"headers": [["a", "1,2"]]}, {"headers": {"a": ["1", "2"]}}, ""),
    "header-twice": ({"headers": [["a", "1"], ["a", "1"]]}, {"headers": {"a": "1"}}, '"1, 1"'),
    "header-missing": ({}, {"headers": {"a": "1"}}, "/headers/a: the key is missing"),
    "header-forbidden": ({"headers": [["a", ""]]}, {"headers": {"a": None}}, "must be absent"),
    "header-absent": ({}, {"headers": {"a": None}}, ""),
    "header-choice": (
        {"headers": [["a", "y"]]},
        {"headers": {"A": ["x", "y"]}, "match": {"/headers/A": "oneOf"}},
        "",
    ),
    "pattern": ({"path": "/7"}, {"path": r"/\d", "match": {"/path": "regex"}}, ""),
    "pattern-unmet": ({"path": "/x"}, {"path": r"/\d", "match": {"/path": "regex"}}, "pattern"),
    "json": (post(text='{"b": 1.0, "a": "é"}'), post(body={"a": "é", "b": 1}), ""),
    "json-kinds": (post(text='{"a":true}'), post(body={"a": 1}), "differs at /body/a"),
    "json-repeats": (post(text='{"a":2,"a":1}'), post(body={"a": 1}), "/body: the key is missing"),
    "json-null": (post(), post(body=None), "/body: the key is missing"),
    "body-unasked": (post(text="{}", headers=JSON), post(), "/body: the key is not expected"),
    "body-free": (post(bytes=packed(b"\xff")), post(text="", match={"/text": "any"}), ""),
    "form": (post(text="b=%2B&a=x+y"), post(form={"a": "x y", "b": "+"}), ""),
    "multipart": (UPLOAD, post(multipart={"f": {"filename": "a", "text": "x\r\n"}, "n": 1}), ""),
    "multipart-bytes": (
        UPLOAD,
        post(multipart={"f": {"filename": "a", "text": "x\n"}, "n": 1}),
        "/multipart/f/text",
    ),
    "multipart-file": (UPLOAD, post(multipart={"f": "x\r\n", "n": 1}), "/multipart/f"),
    "multipart-cut": (UPLOAD | {"text": PARTS}, post(multipart={}), "no last boundary"),
    "bytes": (post(bytes="/wA="), post(base64="/wA="), ""),
    "chunked": (post(pieces=["[1,", "2]"]), post(body=[1, 2]), ""),
    **{
        coding: (
            post(bytes=packed(pack(b"[1]")), headers=[["content-encoding", coding]]),
            post(body=[1]),
            "",
        )
        for coding, pack in {"gzip": gzip.compress, "deflate": zlib.compress}.items()
    },
    "false-gzip": (
        post(text="[1]", headers=[["content-encoding", "gzip"]]),
        post(body=[1]),
        "not gzip",
    ),
}


def test_requests_are_compared_though_the_client_hides_every_error(tmp_path):
    vectors = [
        vector(name, [{**sent, "quiet": True}], exchange(**wanted), expected=None)
        for name, (sent, wanted, _) in REQUESTS.items()
    ]
    done = run_client(tmp_path, vectors)
    assert failed(done) == [name for name, (*_, text) in REQUESTS.items() if text], done.output
    assert not done.problems
    for name, (*_, text) in REQUESTS.items():
        assert text in done.reason(f"C.op:{name}")


def test_responses_are_sent_as_written(tmp_path):
    def shown(status, content, **headers):
        return [status, [[k.replace("_", "-"), v] for k, v in headers.items()], content]

    text, link = "text/plain; charset=utf-8", messages.ADDRESS + "/next"
    lines = [["a", "1"], ["a", "2"], ["content-length", "0"]]
    cases = [
        ({"body": None}, shown(200, "null", content_type="application/json", content_length="4")),
        ({"status": 204}, shown(204, "")),
        ({"status": 599, "headers": {"a": [1, 2]}}, [599, lines, ""]),
        ({"headers": {"link": link}}, shown(200, "", link=link, content_length="0")),
        (
            {"chunks": ["a", "", "b"]},
            shown(200, "ab", content_type=text, transfer_encoding="chunked"),
        ),
        ({"chunks": ["a", "b"], "cutShort": True}, ["IncompleteRead", "ab"]),
        ({"text": "abcd", "cutShort": True}, ["IncompleteRead", "ab"]),
    ]
    cases = [({"status": 200, **response}, wanted) for response, wanted in cases]
    cases.append(({"cutShort": True}, ["RemoteDisconnected", ""]))
    vectors = [
        vector(f"r{number}", [{"show": True}], exchange("/", response), expected=wanted)
        for number, (response, wanted) in enumerate(cases)
    ]
    run_client(tmp_path, vectors).ok()


def test_a_missing_an_extra_and_a_misplaced_request_fail_their_own_vector(tmp_path):
    a, b, busy = {"path": "/a"}, {"path": "/b"}, {"status": 503}
    plain = {"name": "plain-sends", "input": [{**a, "quiet": True}], "expected": None}
    vectors = [
        vector("extra", [a, {**b, "quiet": True}], exchange("/a")),
        vector("retry", [a, a], exchange("/a", busy), exchange("/a")),
        vector("missing", [a], exchange("/a", busy), exchange("/a")),
        vector("order", [b, a], exchange("/a"), exchange("/b")),
        plain,
        {"name": "plain", "input": [], "expected": None},
        vector("result", [a], exchange("/a"), expected=201),
    ]
    done = run_client(tmp_path, vectors)
    assert failed(done) == ["extra", "missing", "order", "plain-sends", "result"]
    assert not done.problems
    assert (
        done.reason("C.op:extra") == "1 request too many, after 1 of 1\n  as it came:\n    GET /b"
    )
    assert "request 2 of 2 did not come\n  as expected:\n    GET /a" in done.reason("C.op:missing")
    assert "as expected:\n    GET /a\n  as it came:\n    GET /b" in done.reason("C.op:order")


SLOW = [{"sleep": 0.4}, {"path": "/b"}]
BYSTANDERS = [vector(f"b{n}", SLOW if n == 0 else SLOW[1:], exchange("/b")) for n in range(3)]


@pytest.mark.parametrize("path", ["/late", "/b"])
def test_a_late_request_on_a_kept_connection_fails_its_sender_alone(tmp_path, path):
    sender = vector("sender", [{"path": "/a"}, {"path": path, "after": 0.2}], exchange("/a"))
    first = vector("first", [{"path": "/a"}], exchange("/a"))
    done = run_client(tmp_path, [first, sender, *BYSTANDERS])
    assert (failed(done), done.problems, done.status) == (["sender"], [], 1), done.output
    assert f"came late\n  as it came:\n    GET {path}" in done.reason("C.op:sender")
    assert "FAIL C.op:sender" in done.output


def test_a_late_request_is_found_though_it_came_while_a_waived_vector_ran(tmp_path):
    sender = vector("sender", [{"path": "/late", "after": 0.2}], expected=None)
    waiving = CLIENT + 'VECTOR_WAIVERS = {"C.op:wrong": "Known."}'
    done = run_client(tmp_path, [sender, vector("wrong", SLOW, exchange("/c"))], client=waiving)
    assert done.verdicts() == {"C.op:sender": "fail", "C.op:wrong": "waived"}
    assert "/late" not in done.results["C.op:wrong"]["observed"]


def test_a_request_that_only_the_first_call_sends_fails_that_call(tmp_path):
    client = CLIENT + (
        "tokens = []\n"
        "def lazy(input, ctx):\n"
        "    if input and not tokens: tokens.append(send('/token'))\n"
        "    return call(input, ctx)\n"
        "VECTOR_ADAPTERS['C.op'] = lazy"
    )
    vectors = [vector("idle", [], expected=None), *BYSTANDERS[1:]]
    done = run_client(tmp_path, vectors, client=client)
    assert (failed(done), done.problems) == (["b1"], [])


def test_a_request_after_the_last_answer_can_be_waived(tmp_path):
    sender = vector("sender", [{"after": 0.1}], expected=None)
    waiving = CLIENT + 'VECTOR_WAIVERS = {"C.op:sender": "It reports its use."}'
    done = run_client(tmp_path, [sender], client=waiving).ok()
    assert done.verdicts() == {"C.op:sender": "waived"}
    assert "FAIL" not in done.output


def test_an_expected_request_that_is_late_is_not_the_next_vectors(tmp_path):
    sender = vector("sender", [{"path": "/b", "after": 0.2}], exchange("/b"), expected=None)
    idle = vector("idle", [{"sleep": 0.4}], exchange("/b"), expected=None)
    done = run_client(tmp_path, [sender, idle])
    assert (failed(done), done.problems) == (["sender", "idle"], [])
    assert "came only after the adapter had answered" in done.reason("C.op:sender")


def test_under_pytest_a_late_request_fails_the_run_and_no_bystander(tmp_path):
    sender = vector("sender", [{"path": "/late", "after": 0.2}], expected=None)
    write(tmp_path, {"vector_adapters.py": CLIENT})
    path = vector_file(tmp_path, "C", op=[sender, *BYSTANDERS])
    command("emit", "--language=python", "--out=.", path, cwd=tmp_path).ok()
    with socket.create_server(("127.0.0.1", 0)) as unused:
        env = {"VECTOR_CONFORMANCE_SERVER_URL": f"http://127.0.0.1:{unused.getsockname()[1]}"}
    done = call("python", "-m", "pytest", "-q", cwd=tmp_path, env=env)
    assert "5 passed, 1 error" in done.output
    assert "A request came late, from C.op:sender or a vector before it." in done.output


def test_a_client_that_hangs_or_crashes_leaves_the_others_their_responses(tmp_path):
    client = CLIENT + (
        "def wild(input, ctx):\n"
        "    while input == 'loop': send('/again')\n"
        "    return os._exit(send('/a') and 3) if input == 'crash' else call(input, ctx)\n"
        "VECTOR_ADAPTERS['C.op'] = wild"
    )
    good = [vector(name, [{"path": "/a"}], exchange("/a")) for name in "abc"]
    bad = [vector(name, name, exchange("/a")) for name in ("crash", "loop")]
    vectors = [good[0], bad[0], good[1], bad[1], good[2]]
    done = run_client(tmp_path, vectors, "--vector-timeout=1", client=client)
    assert (failed(done), done.problems) == (["crash", "loop"], [])
    assert done.reason("C.op:crash").startswith("crashed")


def test_a_pattern_that_backtracks_is_stopped(tmp_path):
    wanted = exchange("/(a+)+", match={"/path": "regex"})
    vectors = [vector("slow", [{"path": "/" + "a" * 60 + "b"}], wanted)]
    assert "timed out" in run_client(tmp_path, vectors, "--vector-timeout=0.5").reason("C.op:slow")


def test_a_proxy_gets_nothing_and_a_real_key_is_not_shown(tmp_path):
    client = (
        "import os, urllib.request as r\n"
        "key = {'authorization': 'Bearer ' + os.environ['REAL_KEY'], 'cookie': 'crumbs'}\n"
        "url = os.environ['VECTOR_CONFORMANCE_SERVER_URL']\n"
        "VECTOR_ADAPTERS = {'C.op': lambda i, c: r.urlopen(r.Request(url, None, key)).status}"
    )
    other = exchange(headers={"authorization": "Bearer made-up"})
    with socket.create_server(("127.0.0.1", 0)) as proxy:
        address = f"http://127.0.0.1:{proxy.getsockname()[1]}"
        env = {"http_proxy": address, "no_proxy": "", "NO_PROXY": "", "REAL_KEY": "sk-0123456789"}
        vectors = [vector("any", None, exchange()), vector("named", None, other)]
        done = run_client(tmp_path, vectors, "--vector-timeout=5", client=client, env=env)
    assert failed(done) == ["named"]
    assert "authorization: Bearer <$REAL_KEY>\n" in done.output
    assert "0123456789" not in done.output
    assert "crumbs" not in done.output


def test_a_suite_has_one_server(tmp_path):
    server = """python -c "import os, socket, time
s = socket.create_server(('127.0.0.1', int(os.environ['PORT']))); time.sleep(60)" """
    done = run_client(tmp_path, [vector("a", [{}], exchange())], "--server", server)
    assert "the suite has a server of its own" in done.problems[0]


def test_a_suite_with_no_exchanges_imports_no_server(tmp_path):
    write(tmp_path, {"a.py": "VECTOR_ADAPTERS = {'C.op': lambda input, ctx: input}"})
    path = vector_file(tmp_path, "C", op=[{"input": 1, "expected": 1}])
    python = [sys.executable, "-Ximporttime", "-m", "vector_conformance"]
    arguments = ["run", "--language=python", "--adapter=a.py", path]
    env = {"PYTHONPATH": str(CHECKOUT / "tools")}
    done = call(*python, *arguments, cwd=tmp_path, env=env).ok()
    assert "judge.suite" in done.output
    assert not any(name in done.output for name in ("judge.http", "judge.play", "http.server"))


@pytest.fixture
def stage():
    stage = Stage()
    yield stage
    stage.close()


def connect(stage):
    return socket.create_connection(("127.0.0.1", int(stage.address.rpartition(":")[2])), 10)


def test_expect_100_trailers_and_pipelining(stage):
    stage.play(turn := Turn([exchange(method="PUT", text="ab"), exchange()], stage.address))
    with connect(stage) as client, client.makefile("rb") as lines:
        client.sendall(
            b"PUT / HTTP/1.1\r\nExpect: 100-continue\r\nTransfer-Encoding: chunked\r\n\r\n"
        )
        assert lines.readline() == b"HTTP/1.1 100 Continue\r\n"
        client.sendall(b"2;x=y\r\nab\r\n0\r\nSum: 1\r\n\r\nGET / HTTP/1.0\r\n\r\n")
        assert lines.read().count(b"HTTP/1.1 200 OK") == 2
    assert (len(turn.taken), turn.others) == (2, [])


@pytest.mark.parametrize(
    "sent",
    [
        b"GET /a b HTTP/1.1\r\n\r\n",
        b"GET / HTTP/1.1\r\nContent-Length: 5\r\n\r\n",
        b"GET / HTTP/1.1\r\nContent-Length: -1\r\n\r\n",
        b"GET / HTTP/1.1\r\nContent-Length: 999999999999\r\n\r\n",
        b"GET / HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\nzz\r\n",
    ],
)
def test_a_malformed_request_is_never_the_expected_one(stage, sent):
    stage.play(turn := Turn([exchange()], stage.address))
    with connect(stage) as client, client.makefile("rb") as lines:
        client.sendall(sent)
        client.shutdown(socket.SHUT_WR)
        assert lines.read().startswith(b"HTTP/1.1 400")
    assert not turn.taken
    assert turn.others[0].request.flaw


def test_the_port_is_on_loopback_and_closes_with_its_connections():
    stage = Stage()
    assert stage._listener._socket.getsockname()[0] == "127.0.0.1"
    with connect(stage) as client:
        client.sendall(b"GET / HTTP/1.1\r\n\r\n")
        assert client.recv(4096).startswith(b"HTTP/1.1 400")
        stage.close()
        assert client.recv(1) == b""
    with pytest.raises(ConnectionRefusedError):
        connect(stage)


def test_whatever_the_judge_sends_it_takes_for_the_same(stage):
    chance = random.Random(17)

    def text():
        return "".join(chance.choices('ab &=+%/?#,;"é😀\r\n\0', k=chance.randrange(4)))

    def members():
        return {text() + "k": chance.choice([text(), [text(), text()]]) for _ in range(2)}

    def body():
        data = packed(chance.randbytes(5))
        kinds = {"body": members(), "text": text(), "form": members(), "base64": data}
        file = {"filename": "é.bin", "contentType": "a/b", "base64": data}
        kinds["multipart"] = {
            "a": text(),
            "b[]": [text(), file],
            "c": {"filename": "", "text": text()},
        }
        kinds["chunks"] = [text(), text()]
        key = chance.choice(list(kinds))
        zipped = key != "base64" and chance.random() < 0.3
        return {
            key: kinds[key],
            "headers": {"a": ["é", "b"], "content-encoding": "gzip" if zipped else None},
        }

    for _ in range(150):
        written = exchange("/a", {"status": 200, **body()}, method="PUT", query=members(), **body())
        stage.play(turn := Turn([written], stage.address))
        request, response = (messages.message_of(each)[0] for each in written.values())
        came = _send(request, messages.example(request, stage.address), stage.address)
        assert not turn.others, json.dumps(written)
        assert not list(messages.mismatches(came, response, stage.address)), json.dumps(written)


def test_the_type_error_of_fetch_is_expected_only_where_the_judge_cut_the_response(tmp_path):
    adapter = """
const get = async () => (await fetch(process.env.VECTOR_CONFORMANCE_SERVER_URL)).text();
const lost = async () => { await get(); throw new TypeError("fetch failed"); };
export const vectorAdapters = { "C.get": { invoke: get }, "C.lost": { invoke: lost } };
"""

    def failing(name, response):
        return {
            "name": name,
            "input": 0,
            "anyError": True,
            "httpExchanges": [exchange("/", response)],
        }

    cut = {"cutShort": True}
    get = [failing("head", cut), failing("body", {"status": 200, "text": "ab", **cut})]
    path = vector_file(
        write(tmp_path, {"a.mjs": adapter}), "C", get=get, lost=[failing("whole", None)]
    )
    assert failed(run("typescript", "a.mjs", path, cwd=tmp_path)) == ["whole"]


def test_ask_gives_a_client_a_server_that_refuses(tmp_path):
    vector_file(tmp_path, "C", op=[vector("a", [{}], exchange())])
    project = (
        'vectors = ["vectors.json"]\n[implementations.a]\nlanguage = "python"\nadapter = "a.py"'
    )
    write(tmp_path, {"a.py": CLIENT, "vector-conformance.toml": project})
    assert "400" in command("ask", "C.op", "[{}]", cwd=tmp_path).ok().output
