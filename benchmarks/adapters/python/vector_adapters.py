"""An echo adapter. Run as a program, it is the hand-written loop."""

import json
import sys


def echo(input: object, ctx: object) -> object:
    return input


VECTOR_ADAPTERS = {"Echo.echo": {"invoke": echo}}

if __name__ == "__main__":
    with open(sys.argv[1]) as stream:
        vectors = json.load(stream)["operations"]["echo"]["vectors"]
    for vector in vectors:
        observed, expected = echo(vector["input"], None), vector["expected"]
        if "match" in vector:  # The benchmark's one rule is `unordered`.
            observed, expected = (sorted(each, key=json.dumps) for each in (observed, expected))
        if observed != expected:
            print(f"{vector['name']}: expected {json.dumps(expected)}, got {json.dumps(observed)}")
