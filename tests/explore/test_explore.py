"""What `explore` reports, leaves out and survives."""

import json
import os
import sys

from support.terminal import terminal

HELLO = [{"name": "hello", "input": "hello", "expected": "hello"}]
ECHO = "return input"
NO_STARS = "return input.replace('*', '')"
SECRET = "hunter2-hunter2"


def test_many_differences_are_one_small_finding_and_a_seed_repeats_it(project):
    project.write(HELLO, one=ECHO, two="return input.encode('ascii', 'ignore').decode()")
    done = project.explore(env={"PYTHONHASHSEED": "1"})
    assert (done.status, done.inputs) == (1, ["é"])
    assert done.found[0]["x-answers"] == {"one": {"expected": "é"}, "two": {"expected": ""}}
    assert project.explore(env={"PYTHONHASHSEED": "2"}).output == done.output


def test_two_causes_in_one_input_are_not_a_third(project):
    vectors = [{"input": "a b", "expected": "a b"}]
    project.write(vectors, one=ECHO, two=NO_STARS, three="return input.replace('%', '%%')")
    assert sorted(project.explore(inputs=3000).inputs) == ["%", "*"]


def test_findings_are_explained_by_check_recorded_and_then_not_found_again(project):
    project.write(HELLO, ["*.json", "*.yaml"], one=ECHO, two=NO_STARS)
    (project.folder / "found.yaml").touch()
    assert project.run("explore", "--inputs=600", "--out=found.yaml").status == 1
    checked = project.run("check")
    assert checked.status == 2
    assert "found.yaml:8:9: the implementations differ" in checked.output
    project.run("record", "--only=one").ok()
    assert 'expected: "*"' in (project.folder / "found.yaml").read_text()
    again = project.run("explore", "--inputs=600", "--seed=1").ok()
    assert "differ on 1 vector already" in again.output
    refused = project.run("explore", "--out=found.yaml")
    assert refused.status == 2
    assert "it is not overwritten" in refused.output


def test_a_waived_difference_is_not_found_again_but_another_is(project):
    vectors = [*HELLO, {"name": "star", "input": "two * stars *", "expected": "two * stars *"}]
    module = (
        "VECTOR_ADAPTERS = {'C.op': lambda text, _: text.replace('*', '').replace('%', '%%')}\n"
        "VECTOR_WAIVERS = {'C.op:star': 'It drops stars'}"
    )
    project.write(vectors, one=ECHO, two=module)
    assert project.explore().inputs == ["%"]


def test_crashes_and_hangs_are_findings(project):
    body = "if '%' in input: os._exit(3)\nif '\\n' in input: time.sleep(600)\n" + NO_STARS
    project.write(HELLO, one=ECHO, two=body)
    done = project.explore("--vector-timeout=1", inputs=500)
    answers = {each["input"]: each["x-answers"]["two"] for each in done.found}
    assert answers["*"] == {"expected": ""}
    assert "status 3" in answers["%"]["fault"]
    assert answers["\n"] == {"fault": "timed out: no answer in 1 s"}


def test_shared_refusals_and_unsteady_answers_are_no_findings(project):
    one = (
        "if '%' in input: raise ValueError('no')\nif '!' in input: raise ValueError('no')\n" + ECHO
    )
    two = (
        "if '%' in input: raise OSError('bad')\nif '!' in input: 1 / 0\n"
        "return str(random.random()) if '*' in input else input"
    )
    project.write(HELLO, one=one, two=two)
    assert "disagreed with itself" in project.explore(inputs=1500).ok().output


def test_errors_differ_only_in_their_payloads(project):
    body = "error = ValueError(__name__)\nerror.typra_vector = {'code': %s}\nraise error"
    vectors = [{"input": "hello", "expectedError": {"code": 1}}]
    project.write(vectors, one=body % "1", two=body % "1 + ('*' in input)")
    (found,) = project.explore().found
    assert (found["input"], found["x-answers"]["two"]) == ("*", {"expectedError": {"code": 2}})


def test_vectors_with_exchanges_are_not_varied(project):
    exchange = {"request": {"method": "GET", "path": "/"}, "response": {"status": 200}}
    vectors = [*HELLO, {"input": "call", "expected": "call", "httpExchanges": [exchange]}]
    project.write(vectors, one=ECHO, two="return input.replace('call', '')")
    output = project.explore("--live").ok().output
    assert output.startswith("Not varied: 1 vector with `httpExchanges`.\nTried 600 inputs")


def test_match_rules_of_the_seed_hold(project):
    expected = {"id": "", "tags": ["a", "b"], "size": 2}
    match = {"/id": "any", "/tags": "unordered", "/size": {"tolerance": 0.1}}
    vectors = [{"input": "ab", "expected": expected, "match": match}]
    one = "return {'id': 'one', 'tags': list(input), 'size': len(input)}"
    two = "return {'id': 'two', 'tags': list(input)[::-1], 'size': len(input.strip('*')) + 0.01}"
    project.write(vectors, one=one, two=two)
    done = project.explore()
    assert done.inputs == ["*"]
    assert done.found[0]["match"]["/id"] == ["any"]


def test_live_vectors_are_varied_only_when_told_and_secrets_stay_masked(project):
    vectors = [{"input": {"key": {"$env": "KEY"}, "text": "hello"}, "expected": ""}]
    one = "return input['key'] + os.environ['MY_TOKEN'] if '*' in input['text'] else ''"
    project.write(vectors, one=one, two="return input['key'][:0] + input['text'][:0]")
    env = {"KEY": SECRET, "MY_TOKEN": "another-value"}
    refused = project.explore(env=env)
    assert refused.status == 2
    assert "--live varies them" in refused.output
    done = project.explore("--live", env=env)
    assert done.inputs == [{"key": {"$env": "KEY"}, "text": "*"}]
    assert done.found[0]["x-answers"]["one"] == {"expected": "<$KEY><$MY_TOKEN>"}
    assert "hunter2" not in done.output


def test_a_server_runs_only_when_told(project):
    server = f"sh -c 'exec {sys.executable} -m http.server -b 127.0.0.1 $PORT'"
    two = "assert os.environ['VECTOR_CONFORMANCE_SERVER_URL']\n" + NO_STARS
    project.write(HELLO, extra=f"server = {json.dumps(server)}", one=ECHO, two=two)
    refused = project.explore()
    assert refused.status == 2
    assert "two is left out: it has a server" in refused.output
    assert project.explore("--live").inputs == ["*"]


def test_ctrl_c_keeps_what_was_found(project):
    project.write(HELLO, one=ECHO, two=NO_STARS)
    words = ["vector-conformance", "explore", "--inputs=100000000", "--out=found.yaml"]
    with terminal(words, project.folder, dict(os.environ)) as session:
        session.expect("1 finding so far")
        session.type("\x03")
        session.expect(r'(?s)input: "\*".*Stopped by SIGINT.*Wrote found.yaml')
        assert session.wait() == 130
    assert 'input: "*"' in (project.folder / "found.yaml").read_text()


def test_an_adapter_that_does_not_load_is_named(project):
    project.write(HELLO, one=ECHO, two="import nowhere\nVECTOR_ADAPTERS = {}")
    done = project.explore()
    assert done.status == 1
    assert done.output.startswith("two: The adapter module did not load")


def test_ask_names_what_is_wrong_with_a_question(project):
    project.write(HELLO, one=ECHO, two="print('asked')\nraise ValueError('no')")
    assert 'Did you mean "C.op"?' in project.run("ask", "C.opp", "1").output
    assert "The input is not JSON" in project.run("ask", "C.op", "hello").output
    done = project.run("ask", "C.op", "-1")
    assert done.output == 'one  -1\ntwo  error: "no"\n\ntwo printed:\n    asked\n'


def test_a_fixture_is_varied_and_a_variable_beside_it_is_not(project):
    (project.folder / "f.txt").write_text("some text")
    vector = {"input": {"text": {"$file": "f.txt"}, "key": {"$env": "KEY"}}, "expected": 0}
    two = "return int(input['key'] == 'sesame' and input['text'] != 'some text')"
    project.write([vector], one="return 0", two=two)
    done = project.explore("--live", env={"KEY": "sesame"})
    assert done.inputs == [{"text": "a", "key": {"$env": "KEY"}}]
