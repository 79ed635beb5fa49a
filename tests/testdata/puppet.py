"""A harness whose answer is the vector's input. Its argument adds to its hello."""

import json
import os
import sys
import time

STRAY = {"type": "stray", "detail": "a bug in the background"}


def serve(requests, answers):
    def say(message):
        print(json.dumps(message), file=answers, flush=True)

    hello = {"type": "hello", "protocol": 2, "adapters": ["M.op", "M.other"]}
    say({**hello, "capabilities": ["a:b", "c:d"], **json.loads("".join(sys.argv[1:]) or "{}")})
    acts = []
    for batch in map(json.loads, requests):
        for case in batch["cases"]:
            if "crash-the-next" in acts:
                sys.exit(STRAY["detail"])
            answer = case["vector"]["probe"] if batch["type"] == "probe" else case["input"]
            acts.append(answer.pop("do", None))
            if acts[-1] == "hang":
                time.sleep(600)
            say({"seq": case["seq"], **answer})
            if acts[-1] == "stray":
                say(STRAY)
    if "stray-at-exit" in acts:
        say(STRAY)


with (
    open(os.environ["VECTOR_CONFORMANCE_REQUESTS"]) as requests,
    open(os.environ["VECTOR_CONFORMANCE_ANSWERS"], "w") as answers,
):
    serve(requests, answers)
