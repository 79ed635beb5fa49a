"""Reads Bazel's JSON build event file, which says what results one build stands behind."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import unquote

import orjson

from ...core.errors import InputError

RECIPE = """\
    bazel test --keep_going --build_event_json_file=events.json \\
        --nobuild_event_json_file_path_conversion //...
    vector-conformance report events.json"""

_SUITE_KIND = "vector_suite_test rule"
# Without a zip, Bazel 7 names this folder, and Bazel 9 each file in it.
_FOLDER = "test.outputs"
_OUTPUTS = ("test.outputs/results.json", "test.outputs__outputs.zip", "test.outputs/outputs.zip")
_SOUND_ENDS = ("SUCCESS", "TESTS_FAILED", "NO_TESTS_FOUND")
_NOT_RUN = "Bazel did not run it."
_SLACK_SECONDS = 0.1

_Event = dict[str, Any]


class Run(NamedTuple):
    """One run of a suite or of a shard: Bazel's status, and its results file or archive."""

    status: str
    output: Path | None


class Suite(NamedTuple):
    """What became of one suite. `broken` says why it has not all of its results."""

    label: str
    runs: list[Run]
    broken: str = ""


@dataclass
class _Target:
    kind: str | None = None
    failure: str = ""
    skipped: bool = False
    summary: _Event | None = None
    attempts: dict[tuple[str, int, int], dict[int, _Event]] = field(default_factory=dict)


def is_event_file(data: bytes) -> bool:
    """Tells build events from results, by the start of the file."""
    return b"".join(data[:100].split()).startswith(b'{"id":{"started"')


def suites(path: Path, data: bytes) -> list[Suite]:
    """Returns the suites of a build, and the targets that may be suites. Raises InputError."""
    try:
        return _suites(path, [orjson.loads(line) for line in data.splitlines() if line.strip()])
    except orjson.JSONDecodeError:
        raise _unfinished(path) from None
    except (LookupError, TypeError, ValueError, AttributeError) as error:
        raise InputError(f"{path}: these are no build events of Bazel: {error!r}") from None


def _unfinished(path: Path) -> InputError:
    return InputError(f"{path}: the build events are cut short. Bazel still runs, or was killed.")


def _suites(path: Path, events: list[_Event]) -> list[Suite]:
    finished = next((event["finished"] for event in events if "finished" in event), None)
    if not finished or not any(event.get("lastMessage") for event in events):
        raise _unfinished(path)
    if (command := events[0]["started"]["command"]) not in ("test", "coverage"):
        raise InputError(f"{path}: these are the events of `bazel {command}`. Use:\n{RECIPE}")
    targets: dict[str, _Target] = {}
    for event in events:
        ((what, id_),) = event["id"].items()
        if what in ("targetConfigured", "targetCompleted", "testResult", "testSummary"):
            _note(targets.setdefault(id_["label"], _Target()), what, id_, event)
    ended = int(finished["finishTimeMillis"]) / 1000
    found = [
        _suite(path, label, target, ended)
        for label, target in sorted(targets.items())
        if target.kind in (_SUITE_KIND, None) and not target.skipped
    ]
    # A BUILD file that does not load has no targets, and so no events.
    end = finished["exitCode"].get("name")
    if end not in _SOUND_ENDS and not any(target.failure for target in targets.values()):
        found.append(Suite("(the build)", [], f"Bazel ended with {end}, so suites may be missing."))
    if not found:
        raise InputError(f"{path}: this build tested no vector_conformance_suite")
    return found


def _note(target: _Target, what: str, id_: _Event, event: _Event) -> None:
    # Of all aspects, only the one that runs validation actions speaks for a suite: its gate is one.
    if "ValidateTarget" not in id_.get("aspect", "ValidateTarget"):
        return
    if "aborted" in event:
        reason = event["aborted"].get("reason")
        if reason == "SKIPPED":
            target.skipped = True
        elif what == "targetConfigured" or reason == "ANALYSIS_FAILURE":
            target.failure = "Bazel did not analyse it."
        elif what == "targetCompleted":
            target.failure = "Bazel stopped before it was built."
    elif what == "targetConfigured":
        target.kind = event["configured"].get("targetKind", target.kind or "")
    elif what == "targetCompleted" and not event["completed"].get("success"):
        target.failure = "It did not build."
    elif what == "testSummary":
        target.summary = event["testSummary"]
    elif what == "testResult":
        key = (str(id_.get("configuration")), id_.get("run", 1), id_.get("shard", 1))
        target.attempts.setdefault(key, {})[id_.get("attempt", 1)] = event["testResult"]


def _suite(path: Path, label: str, target: _Target, ended: float) -> Suite:
    # A test can run, and pass, while its gate fails.
    if target.failure or not target.attempts:
        return Suite(label, [], target.failure or _NOT_RUN)
    last = [attempts[max(attempts)] for _, attempts in sorted(target.attempts.items())]
    runs = [
        Run(result.get("status", "NO_STATUS"), next(_outputs(path, result, ended), None))
        for result in last
    ]
    status = (target.summary or {}).get("overallStatus", "NO_STATUS")
    judged = status in ("PASSED", "FLAKY", "FAILED")
    return Suite(label, runs, "" if judged else f"Bazel gave it the status {status}.")


def _outputs(path: Path, result: _Event, ended: float) -> Iterator[Path]:
    for file in result.get("testActionOutput", ()):
        if file["name"] not in (_FOLDER, *_OUTPUTS):
            continue
        if not file["uri"].startswith("file://"):
            raise InputError(f"{path}: the results are in a remote cache. Use:\n{RECIPE}")
        output = Path(unquote(file["uri"].removeprefix("file://")))
        if output.is_dir():
            output /= "results.json"
            if not output.exists():
                continue
        if not output.is_file():
            raise InputError(
                f"{path}: {output} is not there. Make the report where Bazel ran, right after it,"
                " and without --remote_download_minimal."
            )
        if output.stat().st_mtime > ended + _SLACK_SECONDS:
            raise InputError(f"{path}: a later build has replaced {output}. Test again:\n{RECIPE}")
        yield output
