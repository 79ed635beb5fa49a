"""Scenarios, and the items before a stream's error, against a harness of protocol 1."""

import json
import shlex
import sys

from support import write
from support.command import command, judged
from support.exchanges import exchange, failed

HARNESS = """
import json, os, sys, urllib.request
out = open(os.environ["VECTOR_CONFORMANCE_ANSWERS"], "w", buffering=1)
def say(**message): print(json.dumps(message), file=out)
adapters = ["C." + name for name in ("push", "echo", "answer", "get", "die")]
say(type="hello", protocol=1, adapters=adapters, waivers=json.loads(sys.argv[1]))
died = os.path.exists("died")
for line in open(os.environ["VECTOR_CONFORMANCE_REQUESTS"]):
    batch = json.loads(line)
    for case in batch["cases"]:
        state, value = state if case.get("keepState") else [], case["input"]
        if batch["operation"] == "push":
            value = state = [*state, value]
        if batch["operation"] == "get":
            url = os.environ["VECTOR_CONFORMANCE_SERVER_URL"] + value
            try: value = json.load(urllib.request.urlopen(url))
            except OSError: value = 1
        if batch["operation"] == "die" and (value == "always" or not died):
            open("died", "w").close(); os._exit(3)
        say(seq=case["seq"], **(value if batch["operation"] == "answer" else {"value": value}))
"""


def step(operation, input_, expected, **more):
    return {"operation": operation, "input": input_, "expected": expected, **more}


def answer(pointer):
    return {"$answer": pointer}


def file(folder, operations=None, **scenarios):
    listed = [{"name": name, "steps": steps} for name, steps in scenarios.items()]
    document = {"contract": "C", "operations": operations or {}, "scenarios": listed}
    write(folder, {"v.json": json.dumps(document), "h.py": HARNESS})


def harness(waivers=None):
    return ["--harness", shlex.join([sys.executable, "h.py", json.dumps(waivers or {})]), "v.json"]


def ran(folder, *arguments, waivers=None, **options):
    return judged(*harness(waivers), *arguments, cwd=folder, **options)


TWO = [step("push", 1, [1]), step("push", 2, [1, 2])]
WRONG = [step("push", 1, [1]), step("push", 2, [2], name="second"), step("die", "always", 0)]


def test_steps_share_a_state_and_stop_at_the_first_failure(tmp_path):
    plain = {"push": {"vectors": [{"input": n, "expected": [n]} for n in (1, 2)]}}
    file(tmp_path, plain, a=TWO, wrong=WRONG, b=TWO)
    done = ran(tmp_path)
    assert (failed(done), len(done.results), done.problems) == (["wrong"], 5, [])
    assert done.reason("C.scenarios:wrong").startswith("step 2 of 3 (push:second): differs at /0")
    assert not (tmp_path / "died").exists()
    assert ran(tmp_path, "--filter=C.scenarios:b").ok().verdicts() == {"C.scenarios:b": "pass"}


def test_an_answer_is_used_in_later_steps_and_stays_data(tmp_path):
    looks = {"$env": "HOME"}
    made = {
        "name": "a/b",
        "httpExchanges": [exchange("/", {"status": 200, "body": [looks, "x y"]})],
    }
    read = exchange(["/", answer("/a~1b/1")], {"status": 200, "body": answer("/e/code")})
    error = {"name": "e", "operation": "answer", "input": {"error": {"code": 4}}, "anyError": True}
    steps = [
        step("get", "/", [], match={"": "any"}, **made),
        step("echo", [answer("/a~1b/0"), {"$env": "WORD"}], [looks, "word"]),
        error,
        step("get", "/x%20y", answer("/e/code"), httpExchanges=[read]),
    ]
    file(tmp_path, good=steps, absent=[error, step("echo", answer("/e/other"), None)])
    done = ran(tmp_path, env={"WORD": "word"})
    assert failed(done) == ["absent"], done.output
    assert '$answer "/e/other" points at nothing' in done.reason("C.scenarios:absent")


def test_a_crash_runs_the_whole_scenario_again(tmp_path):
    once = [TWO[0], step("die", "once", "once"), TWO[1]]
    file(tmp_path, first=TWO, once=once, always=[TWO[0], step("die", "always", 0)], last=TWO)
    done = ran(tmp_path)
    assert failed(done) == ["always"]
    assert done.reason("C.scenarios:always").startswith("step 2 of 2 (die): crashed")
    assert "what an earlier vector left behind" in done.problems[0]


def test_a_scenario_is_waived_whole_and_each_operation_needs_an_adapter(tmp_path):
    file(tmp_path, wrong=WRONG, gap=[TWO[0], step("gap", 1, 1)])
    assert ran(tmp_path).problems[0].startswith("No adapter and no waiver for C.gap.")
    done = ran(tmp_path, waivers={"C.gap": "Later.", "C.scenarios:wrong": "Known."}).ok()
    assert set(done.verdicts().values()) == {"waived"}
    assert "wildcard" in ran(tmp_path, waivers={"C.gap": "x", "C.scenarios": "x"}).problems[0]


def test_a_waiver_file_pins_the_step_the_request_and_the_items(tmp_path):
    def written(path, items):
        asked = step("get", path, 1, httpExchanges=[exchange("/a", {"status": 200, "body": 1})])
        stream = {"name": "s", "input": {"items": items, "error": 1}, "expectedError": 1}
        file(tmp_path, {"answer": {"vectors": [stream]}}, asks=[TWO[0], asked])

    written("/b", [1])
    command("waive", "--reason=Known.", "--waivers=w.yaml", *harness(), cwd=tmp_path).ok()
    assert set(ran(tmp_path, "--waivers=w.yaml").ok().verdicts().values()) == {"waived"}
    written("/c", [2])
    assert failed(ran(tmp_path, "--waivers=w.yaml")) == ["s", "asks"]


def test_a_step_of_a_sync_operation_may_not_await(tmp_path):
    awaits = [step("answer", {"awaited": True, "value": 1}, 1)]
    file(tmp_path, {"answer": {"sync": True, "vectors": []}}, awaits=awaits)
    assert "the operation is sync" in ran(tmp_path).reason("C.scenarios:awaits")


def test_the_items_before_an_error_are_compared(tmp_path):
    def stream(name, items, **wanted):
        return {"name": name, "input": {"items": items, "error": 1}, **wanted}

    loose = {"itemsBeforeError": [0, 2], "matchItemsBeforeError": {"/0": "any"}}
    vectors = [
        stream("right", [1, 2], expectedError=1, itemsBeforeError=[1, 2]),
        stream("loose", [1, 2], anyError=True, **loose),
        stream("none", [], expectedError=1),
        stream("too-few", [], expectedError=1, itemsBeforeError=[1]),
        stream("unasked", [1], expectedError=1),
        stream("unasked-by-any", [1], anyError=True),
        stream("other-error", [1], expectedError=2, itemsBeforeError=[1]),
    ]
    file(tmp_path, {"answer": {"vectors": vectors}})
    assert failed(ran(tmp_path)) == ["too-few", "unasked", "unasked-by-any", "other-error"]


def test_record_fills_in_steps_and_items(tmp_path):
    steps = [
        {"name": "a", "operation": "push", "input": 1},
        {"operation": "push", "input": answer("/a/0")},
        {"operation": "answer", "input": {"items": [1], "error": 2}},
    ]
    file(tmp_path, new=steps)
    command("record", *harness(), cwd=tmp_path).ok()
    filled = [
        {"expected": [1]},
        {"expected": [1, 1]},
        {"expectedError": 2, "itemsBeforeError": [1]},
    ]
    recorded = json.loads((tmp_path / "v.json").read_text())["scenarios"][0]["steps"]
    assert recorded == [old | new for old, new in zip(steps, filled, strict=True)]
    ran(tmp_path).ok()
