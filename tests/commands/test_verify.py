"""`verify`, the static gate."""

import json

import pytest

from support import write
from support.command import command, vector_file


@pytest.fixture
def verify(tmp_path):
    each = [{"input": 1, "expected": 1}]
    path = vector_file(tmp_path, "C", a=each, b=each, c=each)

    def verify(adapters, waivers, *options):
        config = {"vectorAdapters": adapters, "vectorWaivers": waivers, "protectedPaths": []}
        write(tmp_path, {"typra-verify.config.json": json.dumps(config)})
        return command("verify", "--config=typra-verify.config.json", *options, path, cwd=tmp_path)

    return verify


def test_full_coverage_passes(verify):
    output = verify(["C.a", "b"], ["C.c"]).ok().output
    assert output == "vector coverage: 2/3 covered, 1 waived, 0 missing\n"


def test_a_missing_operation_blocks(verify):
    done = verify(["C.a"], ["C.b"], "--json")
    result = json.loads(done.output)
    assert (done.status, result["ok"]) == (1, False)
    counts = {"operations": 3, "covered": 1, "waived": 1, "missing": 1}
    assert result["summary"]["vectorCoverage"] == counts
    (failure,) = result["failures"]
    assert (failure["code"], failure["blocking"]) == ("vector-adapter-coverage", True)
    assert "C.c" in failure["message"]


def test_a_wildcard_is_rejected(verify):
    done = verify(["a", "b", "c"], ["C.*"])
    assert done.status == 1
    assert '[vector-adapter-coverage] The waiver "C.*" is a wildcard' in done.output


def test_a_bad_configuration_is_located(verify):
    done = verify("C.a", [])
    assert done.status == 2
    assert done.output.startswith("typra-verify.config.json:1:2: `vectorAdapters` must be a list")
