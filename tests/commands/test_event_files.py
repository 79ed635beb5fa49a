"""Forms of Bazel's build events that tests/bazel/test_build_events.py does not produce."""

import json

from support import TESTDATA, write
from support.command import command

RESULTS = (TESTDATA / "released/24b46b3/results.json").read_text()


def report(folder, name, uri, status="FAILED", built=True):
    target = {"label": "//shop:python"}
    result = {"status": status, "testActionOutput": [{"name": name, "uri": uri}]}
    end = {"finishTimeMillis": "9" * 13, "exitCode": {"name": "TESTS_FAILED"}}
    events = [
        {"id": {"started": {}}, "started": {"command": "test"}},
        {
            "id": {"targetConfigured": target},
            "configured": {"targetKind": "vector_suite_test rule"},
        },
        {"id": {"testResult": target}, "testResult": result},
        {"id": {"testSummary": target}, "testSummary": {"overallStatus": status}},
        {"id": {"targetCompleted": target}, "completed": {"success": built}},
        {"id": {"buildFinished": {}}, "finished": end, "lastMessage": True},
    ]
    write(folder, {"events.json": "\n".join(map(json.dumps, events))})
    return command("report", folder / "events.json")


def test_bazel_7_names_the_folder_of_unzipped_outputs(tmp_path):
    uri = write(tmp_path / "my logs/test.outputs", {"results.json": RESULTS}).as_uri()
    assert "| All 2 | **4 pass, 1 fail" in report(tmp_path, "test.outputs", uri).ok().output
    assert "**broken**, **4 pass" in report(tmp_path, "test.outputs", uri, "TIMEOUT").output
    assert "| All 0 | **broken** |" in report(tmp_path, "test.outputs", uri, built=False).output


def test_results_that_are_not_on_this_machine_are_refused(tmp_path):
    name = "test.outputs/results.json"
    for uri, cause in (
        ("bytestream://cache.example/blobs/0/1", "--nobuild_event_json_file_path_conversion"),
        ((tmp_path / name).as_uri(), "is not there"),
    ):
        done = report(tmp_path, name, uri)
        assert done.status == 2
        assert cause in done.output
