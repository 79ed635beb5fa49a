"""Exchanges and scenarios under Bazel: the gate, shards, the report, and a service alone."""

import json

from support.exchanges import CLIENT, exchange, vector
from support.suites import suite

SERVER = """
import http.server, os
address = "127.0.0.1", int(os.environ["PORT"])
http.server.HTTPServer(address, http.server.BaseHTTPRequestHandler).serve_forever()
"""
MORE = """
vector_parity_report(name = "report", suites = [":suite"])
vector_server(name = "server", language = "python", main = "server.py")
vector_conformance_suite(name = "service", vectors = [":vectors"], server = ":server")
"""


def test_one_library_holds_a_client_and_a_service(workspace):
    asks = vector("asks", [{}], exchange("/", {"status": 501}), expected=501)
    steps = [asks | {"operation": "op", "name": name} for name in "abc"]
    scenarios = [{"name": "thrice", "steps": steps}]
    document = {"contract": "C", "operations": {"op": {"vectors": [asks]}}, "scenarios": scenarios}
    attrs, files = 'shard_count = 2, tags = ["block-network"]', {"server.py": SERVER}
    label = suite(workspace, "exchanges", json.dumps(document), CLIENT, attrs, files=files)
    with (workspace.root / "exchanges/BUILD.bazel").open("a") as build:
        build.write(MORE)

    workspace.bazel("test", "//exchanges:all").ok()
    for log in workspace.logs(label).glob("shard_*/test.log"):
        assert "1 passed, 0 failed" in log.read_text()
    assert "2 passed" in (workspace.logs("//exchanges:service") / "test.log").read_text()
    report = (workspace.root / "bazel-bin/exchanges/report.json").read_text()
    assert "C.scenarios:thrice" in report
    assert "not run in a build" not in report
    assert "(cached) PASSED" in workspace.bazel("test", label).ok().output
