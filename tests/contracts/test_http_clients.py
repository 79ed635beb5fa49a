"""Every client, against a server that misbehaves."""

import shlex
import sys

import pytest

from support.command import run
from support.transport import CLIENTS, HTTP, client_adapter

pytestmark = pytest.mark.xdist_group("http")


@pytest.fixture(scope="module", params=CLIENTS)
def done(request):
    server = shlex.join([sys.executable, str(HTTP / "misbehaving.py")])
    vectors = [HTTP / "responses.yaml", HTTP / "spellings.yaml"]
    done = run(request.param, client_adapter(request.param), "--server", server, *vectors)
    assert done.problems == [], done.output
    return done


def reasons(done, *contracts):
    """Returns why the vectors of some contracts did not pass."""
    results = {id_: each for id_, each in done.results.items() if id_.startswith(contracts)}
    assert results
    return {id_: each["reason"] for id_, each in results.items() if each["verdict"] != "pass"}


def test_any_response_but_the_declared_one_is_an_error_with_its_status_and_body(done):
    assert {
        id_: why for id_, why in reasons(done, "RenderApi").items() if ":fault-" not in id_
    } == {}


@pytest.mark.parametrize("case", ["cut-short", "result-cut-short", "error-cut-short", "hang-up"])
def test_a_failure_of_the_transport_meets_no_expectation(done, case):
    assert done.verdicts()[f"RenderApi.create:fault-{case}"] == "fail"


def test_requests_are_spelled_as_typespec_spells_them(done):
    assert reasons(done, "Notes", "Wire") == {}
