"""The vectors for tests/testdata/contracts/models."""

import json
import re

from .contracts import CONTRACTS

MODELS = CONTRACTS / "models"
SOURCE, VECTORS = MODELS / "models.tsp", MODELS / "vectors.yaml"


def text_vector(name, text, expected, option=""):
    given = {"text": text, "array": option == "array", "long": option == "long"}
    return {"name": name, "input": given, "expected": expected}


def text_vectors():
    """Yields those of cases.txt, and some at the limit of depth."""
    for number, line in enumerate((MODELS / "cases.txt").read_text().split("\n"), 1):
        if found := re.fullmatch(r"(?!#)(?:(array|long) )?(.*) => (.*)", line):
            option, text, result = found.groups()
            if result.startswith("!"):
                steps = re.findall(r"\w+", result)
                expected = {"refused": [int(each) if each.isdigit() else each for each in steps]}
            else:
                expected = json.loads(text if result == "same" else result)
            yield text_vector(f"line-{number}", text, expected, option)
    for depth, expected in [(128, {}), (129, {"refused": []}), (100_000, {"refused": []})]:
        text = '{"other":' + "[" * (depth - 1) + "]" * (depth - 1) + "}"
        yield text_vector(f"depth-{depth}", text, expected)
    text = '{"node":' + '{"next":' * 90 + "{}" + "}" * 91
    yield text_vector("deep-models", text, json.loads(text))
    yield text_vector("empty", "", {"refused": []})
    yield text_vector("byte-order-mark", "\ufeff{}", {"refused": []})
