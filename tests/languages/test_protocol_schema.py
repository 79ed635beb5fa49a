"""What the judge and each real harness say to each other fits the protocol's JSON Schema."""

import json

import pytest
from jsonschema import Draft202012Validator

from support import CHECKOUT, probes
from vector_conformance import languages
from vector_conformance.judge.suite import Settings, run_suite
from vector_conformance.languages import harnesses
from vector_conformance.sources.lowering import Lowering

DEFINITIONS = json.loads((CHECKOUT / "docs/protocol.schema.json").read_text())["$defs"]


def validator(side):
    return Draft202012Validator({"$ref": f"#/$defs/{side}", "$defs": DEFINITIONS})


@pytest.mark.parametrize("language", languages.NAMES)
def test_every_line_fits(language, monkeypatch):
    harness = harnesses.build(languages.load(language), str(probes.probe(language)))
    send, receive, sent, received = harness.send, harness.receive, [], []
    monkeypatch.setattr(harness, "send", lambda line, *more: sent.append(line) or send(line, *more))
    monkeypatch.setattr(harness, "receive", lambda *a: received.append(receive(*a)) or received[-1])
    outcome = run_suite(Lowering().plan([str(probes.VALUES)]), harness, Settings())
    assert len(received) > outcome.tally()["pass"] > 0
    for side, lines in (("fromJudge", sent), ("fromHarness", received)):
        for line in lines:
            validator(side).validate(json.loads(line))


@pytest.mark.parametrize(
    "line", [{"seq": 1}, {"seq": 1, "value": 1, "error": 1}, {"type": "hello"}]
)
def test_a_broken_line_does_not_fit(line):
    assert not validator("fromHarness").is_valid(line)
