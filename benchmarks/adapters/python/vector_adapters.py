"""An echo adapter. Run as a program, it is the hand-written loop."""

import json
import sys


def echo(input: object, ctx: object) -> object:
    return input


VECTOR_ADAPTERS = {"Echo.echo": {"invoke": echo}}

if __name__ == "__main__":
    with open(sys.argv[1]) as stream:
        vectors = json.load(stream)["operations"]["echo"]["vectors"]
    print(sum(echo(vector["input"], None) == vector["expected"] for vector in vectors))
