"""What the judge spends on an HTTP exchange and on a scenario's step."""

import json
import time

from measuring import Options, heading, row
from vector_conformance import languages
from vector_conformance.judge.suite import Settings, run_suite
from vector_conformance.languages import harnesses
from vector_conformance.sources.lowering import Lowering

_COUNT = 2000
_ADAPTER = """
import http.client, json, os
address = os.environ.get("VECTOR_CONFORMANCE_SERVER_URL", "http://unused")
connection = http.client.HTTPConnection(address.removeprefix("http://"))
HEADERS = {"accept": "application/json", "authorization": "Bearer made-up", "user-agent": "sdk/1"}

def save(note, ctx):
    connection.request("PUT", f"/notes/{note['id']}?full=true", json.dumps(note), HEADERS)
    return json.load(connection.getresponse())

def save_and_close(note, ctx):
    try:
        return save(note, ctx)
    finally:
        connection.close()

VECTOR_ADAPTERS = {"Notes.save": save, "Notes.close": save_and_close, "Notes.echo": lambda n, _: n}
"""


def _call(number: int) -> dict:
    note = {"id": number, "title": f"Note {number}", "tags": ["a", "b"], "text": "word " * 40}
    return {"input": note, "expected": note}


def _with_exchange(number: int) -> dict:
    call = _call(number)
    request = {"method": "PUT", "path": f"/notes/{number}", "query": {"full": "true"}}
    request |= {"headers": {"authorization": "Bearer made-up"}, "body": call["input"]}
    response = {"status": 200, "body": call["expected"]}
    return call | {"httpExchanges": [{"request": request, "response": response}]}


def _suites() -> dict[str, dict]:
    def vectors(operation: str, make) -> dict:
        return {"operations": {operation: {"vectors": list(map(make, range(_COUNT)))}}}

    steps = [{"operation": "echo", **_call(number)} for number in range(_COUNT)]
    return {
        "A plain vector": vectors("echo", _call),
        "A step of a scenario": {
            "scenarios": [{"steps": steps[start : start + 4]} for start in range(0, _COUNT, 4)]
        },
        "A vector with an exchange, on a kept connection": vectors("save", _with_exchange),
        "The same, on a new connection": vectors("close", _with_exchange),
    }


def exchanges(options: Options) -> None:
    """The CPU of the judge's own process, with all its threads, and without lowering."""
    heading(f"exchanges, {_COUNT:,} of each", "The judge's cost of", "CPU ms")
    adapter, path = options.scratch / "vector_adapters.py", options.scratch / "vectors.json"
    adapter.write_text(_ADAPTER)
    for name, content in _suites().items():
        path.write_text(json.dumps({"contract": "Notes", **content}))
        plan, costs = Lowering().plan([str(path)]), []
        for _ in range(options.repeats):
            harness = harnesses.build(languages.load("python"), str(adapter))
            started = time.process_time()
            outcome = run_suite(plan, harness, Settings())
            costs.append(time.process_time() - started)
            assert outcome.green, outcome.problems
        row(name, f"{min(costs) / _COUNT * 1000:.3f}")
