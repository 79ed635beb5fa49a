"""A server that answers as the header `request-id` says, or else shows the request in a 418."""

import http.server
import json
import os

JSON, RESULT = "application/json", b'{"text": "t"}'
ANSWERS = {
    "created": (201, JSON, b'{"text": "t", "extra": 1}'),
    "ok": (200, JSON, RESULT),
    "bad-request": (400, JSON + "; charset=utf-8", b'{"message": "no", "id": 9007199254740993}'),
    "problem": (422, "application/problem+json", b'{"title": "no"}'),
    "html": (500, "text/html", "<h1>Désolé</h1>".encode()),
    "json-as-text": (503, "text/plain", RESULT),
    "redirect": (307, "text/plain", b"moved"),
    "no-content": (204, None, b""),
    "empty": (201, JSON, b""),
    "wrong-type": (201, JSON, b'{"text": 1}'),
    "not-json": (201, JSON, b'{"text": "t"} x'),
    "not-utf-8": (201, JSON, b'{"text": "\xff"}'),
    "cut-short": (201, JSON, RESULT),
    "error-cut-short": (400, JSON, RESULT),
}
SHOWN = ("content-type", "cookie", "sizes", "x-languages", "x-trace")


class Handler(http.server.BaseHTTPRequestHandler):
    def answer(self):
        sent = self.rfile.read(int(self.headers.get("content-length", 0))).decode()
        case = self.headers.get("request-id", "")
        if case == "hang-up":
            return
        request = {name: self.headers[name] for name in SHOWN if name in self.headers}
        request["line"] = f"{self.command} {self.path}"
        if sent:
            request["content"] = json.loads(sent) if request["content-type"] == JSON else sent
        status, content_type, body = ANSWERS.get(case, (418, JSON, json.dumps(request).encode()))
        self.send_response(status)
        self.send_header("content-length", len(body) + case.endswith("cut-short"))
        self.send_header("connection", "close")
        self.send_header("location", "/elsewhere")
        if content_type:
            self.send_header("content-type", content_type)
        self.end_headers()
        self.wfile.write(body)

    do_GET = do_PUT = do_POST = do_DELETE = answer


http.server.HTTPServer(("127.0.0.1", int(os.environ["PORT"])), Handler).serve_forever()
