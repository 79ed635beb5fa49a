"""The probe adapters, and the verdicts that their vectors must get in every language."""

import json

from . import TESTDATA

VERDICTS = TESTDATA / "verdicts"
VALUES, FAULTS = VERDICTS / "values.json", VERDICTS / "faults.json"
ENV = {"PROBE_VALUE": "from-the-environment"}


def probe(language):
    """Returns the main file of a language's probe adapter."""
    (main,) = (TESTDATA / "probes" / language).rglob("*[Aa]dapters.*")
    return main


def wanted(path, language):
    """Returns {id: (verdict, text that its reason holds)}."""
    document = json.loads(path.read_text())
    return {
        f"{document['contract']}.{operation}:{vector['name']}": (
            vector.get("wantIn", {}).get(language, vector["want"]),
            vector.get("wantText", ""),
        )
        for operation, entry in document["operations"].items()
        for vector in entry["vectors"]
    }


def assert_wanted(results, path, language):
    """Holds {id: {"verdict", "reason"}} against a verdict file."""
    wants = wanted(path, language)
    assert {id_: results[id_]["verdict"] for id_ in wants if id_ in results} == {
        id_: verdict for id_, (verdict, _) in wants.items()
    }
    for id_, (_, text) in wants.items():
        assert text in results[id_]["reason"], id_


def framework_result(outcome, reason=""):
    """Turns a test framework's "pass", "fail" or "skip" into a result."""
    if outcome == "skip":
        outcome = "unavailable" if "requirement unavailable" in reason else "waived"
    return {"verdict": outcome, "reason": reason}


def junit_results(path, id_of=lambda name: name):
    """Reads the JUnit XML of a test framework."""
    from xml.etree import ElementTree

    results = {}
    for case in ElementTree.parse(path).iter("testcase"):
        marks = [child for child in case if child.tag in ("failure", "error", "skipped")]
        outcome = "pass" if not marks else "skip" if marks[0].tag == "skipped" else "fail"
        reason = "".join(mark.get("message", "") + (mark.text or "") for mark in marks)
        results[id_of(case.get("name"))] = framework_result(outcome, reason)
    return results
