"""A harness that does what each input says, most of it wrong."""

import json
import os
import subprocess
import sys
import time

requests = open(os.environ["VECTOR_CONFORMANCE_REQUESTS"])  # noqa: SIM115
answers = os.open(os.environ["VECTOR_CONFORMANCE_ANSWERS"], os.O_WRONLY)


def say(message, pieces=1):
    line = (message if isinstance(message, str) else json.dumps(message)).encode() + b"\n"
    step = -(-len(line) // pieces)
    for start in range(0, len(line), step):
        os.write(answers, line[start : start + step])


say(sys.argv[1] if sys.argv[1:] else {"type": "hello", "protocol": 1, "adapters": ["M.op"]})
status = 0
while line := requests.readline():
    for case in json.loads(line)["cases"]:
        seq, act = case["seq"], case["input"]
        if act == "exit":
            sys.exit(0)
        if act == "spawn-and-hang":
            print("child", subprocess.Popen(["sleep", "600"]).pid, flush=True)
            time.sleep(600)
        if act == "resolve":
            say({"type": "resolve", "value": {"$file": "absent"}})
            requests.readline()
        status = 3 if act == "fail-at-exit" else status
        wrong = {
            "garbage": "ok",
            "skip-ahead": {"seq": seq + 1, "value": 1},
            "both": {"seq": seq, "value": 1, "error": 1},
            "neither": {"seq": seq},
            "nan": f'{{"seq":{seq},"value":NaN}}',
            "twice": f'{{"seq":{seq},"value":2,"value":1}}',
            "different": {"seq": seq, "value": 2},
        }
        say(wrong.get(act, {"value": 1, "seq": seq}), pieces=5 if act == "in-pieces" else 1)
sys.exit(status)
