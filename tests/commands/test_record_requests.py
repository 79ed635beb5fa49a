"""`record` fills in requests."""

import json

from support import write
from support.command import command, run, vector_file
from support.exchanges import CLIENT, exchange, vector

SIGNING = (
    CLIENT
    + """
import uuid
def signed(input, ctx):
    own = {"Authorization": "Bearer hidden", "X-Api-Key": "hidden", "User-Agent": "sdk/1"}
    own |= {"X-Run": str(os.getpid()), "X-Id": str(uuid.uuid4()), "Api-Version": "2"}
    for each in input:
        each["headers"] = [*own.items(), *each.get("headers", ())]
        each["path"] = each["path"].format(pid=os.getpid(), key="hidden", env=os.getenv("MY_TOKEN"))
    return call(input, ctx)
VECTOR_ADAPTERS = {"C.op": signed}
"""
)
OK = {"response": {"status": 200}}


def recorded(folder, vectors, *arguments):
    write(folder, {"a.py": SIGNING})
    path = vector_file(folder, "C", op=vectors)
    options = {"cwd": folder, "env": {"MY_TOKEN": "tok-0123456789"}}
    done = command("record", "--language=python", "--adapter=a.py", path, *arguments, **options)
    return done, json.loads(path.read_text())["operations"]["op"]["vectors"]


def test_requests_are_written_without_credentials_or_what_varies(tmp_path):
    kind = {"content-type": "application/json"}
    post = {"method": "POST", "path": "/a?b=1&b=2", "text": "[1]", "headers": list(kind.items())}
    sends = [post, {"path": "/k?api_key={key}"}]
    done, (written,) = recorded(tmp_path, [{"input": sends, "httpExchanges": [OK, OK]}])
    done.ok()
    version = {"api-version": "2"}
    assert [each["request"] for each in written["httpExchanges"]] == [
        {
            "method": "POST",
            "path": "/a",
            "query": {"b": ["1", "2"]},
            "headers": version | kind,
            "body": [1],
        },
        {
            "method": "GET",
            "path": "/k",
            "query": {"api_key": ""},
            "headers": version,
            "match": {"/query/api_key": "any"},
        },
    ]
    assert written["expected"] == 200
    run("python", "a.py", "vectors.json", cwd=tmp_path).ok()


def test_what_cannot_be_written_safely_is_left(tmp_path):
    causes = {
        "differs from run to run at /path": [{"path": "/{pid}"}],
        "holds the value of $MY_TOKEN": [{"path": "/{env}"}],
        "1 request too many": [{"path": "/"}] * 2,
        "did not come": [],
    }
    vectors = [{"input": sends, "httpExchanges": [OK]} for sends in causes.values()]
    done, after = recorded(tmp_path, vectors)
    assert (done.status, after) == (1, vectors)
    assert all(cause in done.output for cause in causes), done.output
    assert "0123456789" not in done.output


def test_update_changes_what_differs_but_no_credential(tmp_path):
    def old(name, **headers):
        return vector(name, [{"path": "/new"}], exchange("/old", headers=headers))

    vectors = [old("moved", **{"Api-Version": "1"}), old("key", authorization="Bearer made-up")]
    assert recorded(tmp_path, vectors)[1] == vectors
    done, (moved, key) = recorded(tmp_path, vectors, "--update")
    assert moved["httpExchanges"] == [exchange("/new", headers={"api-version": "2"})]
    assert key == vectors[1]
    assert "hidden" not in done.output


def test_in_yaml_a_request_goes_before_its_response_and_comments_stay(tmp_path):
    old = """contract: C
operations:
  op:
    vectors:
      - input: [{path: /a}]
        httpExchanges:
          - response: {status: 200}  # Empty.
        expected: 200
"""
    write(tmp_path, {"a.py": CLIENT, "v.yaml": old})
    command("record", "--language=python", "--adapter=a.py", "v.yaml", cwd=tmp_path).ok()
    request = '- request: {"method": "GET", "path": "/a"}\n            response'
    assert (tmp_path / "v.yaml").read_text() == old.replace("- response", request)
