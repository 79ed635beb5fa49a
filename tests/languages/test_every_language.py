"""What holds in every language, through `run` and through Bazel."""

import math
import random
import struct

import pytest

from support import CHECKOUT, probes, write
from support.command import run, vector_file
from support.docs import example_files
from vector_conformance.languages import NAMES

pytestmark = pytest.mark.parametrize("language", NAMES)

AWKWARD_NUMBERS = [
    *(0, -1, 2**31, 2**53 - 1, 2**53, 2**53 + 1, -(2**53) - 1, 2**63 - 1, 2**63, -(2**63)),
    *(2**64 - 1, 10**21, 0.1, 1e-7, 5e-324, 1.7976931348623157e308, 1e22, 1e23, 2.0**63, 2.0**64),
    *(123456789012345680000.0, 0.30000000000000004, -2.5e-300, 9007199254740992.0, 2e23),
]


def test_each_vector_gets_its_wanted_verdict(language):
    arguments = ["--vector-timeout", "2", probes.VALUES, probes.FAULTS]
    done = run(language, probes.probe(language), *arguments, env=probes.ENV)
    assert (done.status, done.problems) == (1, []), done.output
    probes.assert_wanted(done.results, probes.VALUES, language)
    probes.assert_wanted(done.results, probes.FAULTS, language)


def random_text(rng):
    points = [
        rng.choice([rng.randrange(128), rng.randrange(0x800), rng.randrange(0x110000)])
        for _ in range(rng.randrange(12))
    ]
    return "".join(chr(point) for point in points if not 0xD800 <= point <= 0xDFFF)


def random_value(rng, depth=0):
    match rng.randrange(8 if depth < 4 else 6):
        case 0:
            return rng.choice([None, True, False])
        case 1:
            return rng.choice(AWKWARD_NUMBERS)
        case 2:
            return rng.randrange(-(2**63), 2**64)
        case 3:
            (double,) = struct.unpack("d", rng.randbytes(8))
            return double if math.isfinite(double) else 0.5
        case 4 | 5:
            return random_text(rng)
        case 6:
            return [random_value(rng, depth + 1) for _ in range(rng.randrange(5))]
    return {"k" + random_text(rng): random_value(rng, depth + 1) for _ in range(rng.randrange(5))}


def mutated(rng, value):
    if isinstance(value, dict) and value:
        key = rng.choice(list(value))
        return {**value, key: mutated(rng, value[key])}
    if isinstance(value, list) and value:
        return [*value[:-1], mutated(rng, value[-1])]
    if isinstance(value, str):
        return value + "\u0301"
    if isinstance(value, float):
        return math.nextafter(value, 0 if value else 1)
    return value + 1 if type(value) is int else [value]


def test_random_values_come_back_equal_and_mutations_fail(language, tmp_path):
    rng = random.Random(20270104)
    deep = 1
    for level in range(100):
        deep = [deep] if level % 2 else {"a": deep}
    planes = "".join(chr(plane * 0x10000 + 0xFFFD) for plane in range(17))
    twins = {"\u00e9": 1, "e\u0301": 2, "a": 3, "A": 4, "": 5, "\ufeffbom": "\ufeff"}
    values = [*AWKWARD_NUMBERS, deep, planes, twins, 'é"x\n' * 1_000_000]
    values += [random_value(rng) for _ in range(400)]
    vectors, wanted = [], {}
    for number, value in enumerate(values):
        for verdict, expected in (("pass", value), ("fail", mutated(rng, value))):
            vectors.append({"name": f"{verdict}-{number}", "input": value, "expected": expected})
            wanted[f"Probe.echo:{verdict}-{number}"] = verdict
    path = vector_file(tmp_path, "Probe", echo=vectors)
    done = run(language, probes.probe(language), "--other-vectors", probes.VALUES, path)
    assert done.problems == []
    wrong = {id_: done.reason(id_) for id_ in wanted if done.verdicts()[id_] != wanted[id_]}
    assert wrong == {}


def test_the_adapter_on_its_docs_page_passes(language, tmp_path):
    files = example_files(f"docs/languages/{language}.md")
    write(tmp_path, {**example_files("docs/vectors.md"), **files})
    (main,) = [name for name in files if "adapters." in name.lower().rpartition("/")[2]]
    done = run(language, main, "greeter.yaml", cwd=tmp_path).ok()
    assert sorted(done.verdicts().values()) == ["pass", "pass", "pass", "waived"]


def test_the_quickstart_passes_under_bazel(language, workspace):
    quickstart = CHECKOUT / "examples/quickstart"
    assert (quickstart / language / "BUILD.bazel").exists()
    done = workspace.bazel("test", f"//examples/quickstart/{language}:all").ok()
    assert "1 test passes" in done.output
