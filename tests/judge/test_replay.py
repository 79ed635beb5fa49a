"""The judge as a service's client."""

import json
import shlex
import sys

from support import write
from support.command import judged, vector_file
from support.exchanges import exchange, failed, run_client, vector

SERVICE = """
import http.server, itertools, json, os, time
notes, ids = {}, (f"n/{number}" for number in itertools.count(os.getpid()))
class Handler(http.server.BaseHTTPRequestHandler):
    def reply(self, status, value, more=0):
        body = json.dumps(value).encode()
        self.send_response(status); self.send_header("content-length", len(body) + more)
        self.end_headers(); self.wfile.write(body)
    def do_POST(self):
        try: note = json.loads(self.rfile.read(int(self.headers["content-length"])))
        except ValueError: return self.reply(400, "not JSON")
        notes["/" + (id := next(ids)).replace("/", "%2F")] = note
        self.reply(201, {"id": id})
    def do_GET(self):
        if self.path == "/hang": time.sleep(60)
        if self.path == "/drop": return
        if self.path == "/headers": return self.reply(200, sorted(self.headers.keys()))
        self.reply(200, notes.get(self.path, self.path), more=self.path == "/cut")
http.server.ThreadingHTTPServer(("127.0.0.1", int(os.environ["PORT"])), Handler).serve_forever()
"""
OK = {"status": 200}


def replayed(folder, path, *arguments):
    write(folder, {"service.py": SERVICE})
    server = shlex.join([sys.executable, "service.py"])
    return judged("--server", server, path, *arguments, cwd=folder)


def sent(name, *exchanges):
    return {"name": name, "httpExchanges": list(exchanges)}


def test_responses_are_compared(tmp_path):
    vectors = [
        vector("shared", "unused", exchange("/a", OK | {"body": "/a?q=x%20y"}, query={"q": "x y"})),
        sent("raw", exchange("/%zz?%", OK | {"body": "/%zz?%"})),
        sent("malformed", exchange("/", {"status": 400}, method="POST", text="{")),
        sent("adds-nothing", exchange("/headers", OK | {"body": ["Host"]})),
        sent(
            "cut", exchange("/cut", OK | {"cutShort": True}), exchange("/drop", {"cutShort": True})
        ),
        sent("status", exchange(), exchange("/b", {"status": 404})),
        sent("body", exchange("/a", OK | {"text": ""})),
        sent("header", exchange("/a", OK | {"headers": {"date": None}})),
        sent("not-whole", exchange("/cut", OK | {"body": "/cut"})),
        sent("pattern", exchange("/.", match={"/path": "regex"})),
        sent("hangs", exchange("/hang")),
        {"name": "plain", "input": 1, "expected": 1},
    ]
    done = replayed(tmp_path, vector_file(tmp_path, "C", op=vectors), "--vector-timeout=2")
    assert failed(done) == ["status", "body", "header", "not-whole", "pattern", "hangs"], (
        done.output
    )
    assert done.verdicts()["C.op:plain"] == "unavailable"
    assert done.reason("C.op:status").startswith("response 2 of 2, to GET /b, differs at /status")
    assert done.reason("C.op:hangs").startswith("timed out")


def test_a_step_uses_the_id_that_the_service_chose(tmp_path):
    made = {"status": 201, "body": {"id": ""}, "match": {"/body/id": "any"}}
    create = sent("made", exchange("/", made, method="POST", body=7))
    read = sent("read", exchange(["/", {"$answer": "/made/id"}], OK | {"body": 7}))
    read |= {"input": {"$answer": "/made/only/an/adapter/has/this"}, "expected": 7}
    steps = [each | {"operation": "op"} for each in (create, read)]
    write(tmp_path, {"v.json": json.dumps({"contract": "C", "scenarios": [{"steps": steps}]})})
    assert replayed(tmp_path, "v.json").ok().verdicts() == {"C.scenarios:#1": "pass"}


def test_a_service_with_nothing_to_send_it_is_not_green(tmp_path):
    done = replayed(tmp_path, vector_file(tmp_path, "C", op=[vector("none", 1)]))
    assert done.status == 1
    assert "no vector has `httpExchanges`" in done.problems[0]


def test_a_client_skips_what_is_for_a_service(tmp_path):
    done = run_client(tmp_path, [sent("raw", exchange("/%zz")), vector("a", [{}], exchange())])
    assert done.ok().verdicts() == {"C.op:raw": "unavailable", "C.op:a": "pass"}
