"""Several harness processes give the verdicts that one would."""

import json
import os
import signal
import subprocess

import pytest

from support import write
from support.command import command, judged, run, vector_file
from support.exchanges import CLIENT, exchange, vector
from support.processes import assert_ends, wait_until

ADAPTER = """
import os, pathlib, threading, time

def act(input, ctx):
    print("said", input)
    if input == "crash": os._exit(3)
    if input == "hang":
        pathlib.Path(f"hanging-{os.getpid()}").touch()
        time.sleep(100)
    if input == "stray":
        thread = threading.Thread(target=lambda: 1 / 0)
        thread.start()
        thread.join()
    if input == "secret": return ctx["resolveInput"]({"$env": "JOBS_SECRET"})
    if input == "leak": return os.environ["JOBS_SECRET"]
    if input == "meet":
        pathlib.Path(f"met-{os.getpid()}").touch()
        while len(list(pathlib.Path().glob("met-*"))) < 4: time.sleep(0.01)
    return input

def count(input, ctx):
    ctx["state"]["n"] = ctx["state"].get("n", 0) + 1
    return ctx["state"]["n"]

VECTOR_ADAPTERS = {"C.op": act, "C.other": act, "C.count": count}
"""


def echoes(*inputs, **more):
    return [
        {"name": f"v{n}", "input": each, "expected": each, **more} for n, each in enumerate(inputs)
    ]


def alike(folder, *arguments, adapter=ADAPTER, **options):
    """Returns a run with three jobs, which must equal a run with one."""
    (folder / "a.py").write_text(adapter)
    runs = [
        run("python", "a.py", "vectors.json", f"--jobs={jobs}", *arguments, cwd=folder, **options)
        for jobs in (1, 3)
    ]
    one, many = (
        [(id_, r["verdict"], r["reason"], r.get("output")) for id_, r in done.results.items()]
        for done in runs
    )
    assert one, runs[0].output
    assert many == one
    assert (runs[1].problems, runs[1].status) == (runs[0].problems, runs[0].status)
    return runs[1]


def test_crashes_strays_waivers_and_features(tmp_path):
    wrong = [{"name": name, "input": 1, "expected": 2} for name in ("wrong", "known")]
    other = echoes(1, 2, 3, 4, optionalFeatures=["works"])
    vector_file(tmp_path, "C", op=echoes(0, "crash", *range(9), "stray", 1) + wrong, other=other)
    write(tmp_path, {"w.yaml": "{waivers: {'C.op:known': Known.}, unsupported: {works: Later.}}"})
    done = alike(tmp_path, "--waivers=w.yaml", adapter=ADAPTER + "del VECTOR_ADAPTERS['C.count']")
    assert done.reason("C.op:v1").startswith("crashed")
    assert done.verdicts()["C.op:known"] == "waived"
    assert "all of its vectors pass" in done.output
    assert "ZeroDivisionError" in done.output


def test_hangs_are_counted_in_the_order_of_all_the_vectors(tmp_path):
    op, other = echoes("hang", "hang", "hang", 1, 2, "hang"), echoes(*["hang", 1, 2] * 3, 3)
    vector_file(tmp_path, "C", op=op, other=other)
    done = alike(tmp_path, "--vector-timeout=0.7")
    assert done.reason("C.op:v3") == "not run: C.op timed out 3 times in a row"
    assert done.verdicts()["C.other:v9"] == "pass"


def test_a_scenario_stays_in_one_process(tmp_path):
    steps = [{"operation": "count", "input": None, "expected": n} for n in (1, 2, 3)]
    scenarios = [{"name": f"s{n}", "steps": steps} for n in range(5)]
    write(tmp_path, {"vectors.json": json.dumps({"contract": "C", "scenarios": scenarios})})
    alike(tmp_path, adapter=ADAPTER + "VECTOR_ADAPTERS = {'C.count': count}").ok()


def test_each_job_has_its_own_server_and_finds_late_requests(tmp_path):
    vectors = [vector(f"v{n}", [{"path": f"/{n}"}], exchange(f"/{n}")) for n in range(5)]
    vectors.append(vector("sender", [{"after": 0.1}], expected=None))
    vector_file(tmp_path, "C", op=vectors)
    (tmp_path / "a.py").write_text(CLIENT)
    done = run("python", "a.py", "vectors.json", "--jobs=3", cwd=tmp_path)
    assert list(done.verdicts().values()) == ["pass"] * 5 + ["fail"], done.output
    assert "came late" in done.reason("C.op:sender")


def test_a_variable_that_one_job_read_is_masked_for_all(tmp_path):
    vector_file(tmp_path, "C", op=echoes("secret", "leak"))
    done = alike(tmp_path, env={"JOBS_SECRET": "hunter2hunter2"})
    assert "<$JOBS_SECRET>" in done.reason("C.op:v1")
    assert "hunter2" not in done.output + str(done.results)


def test_adapters_that_cannot_share_fail(tmp_path):
    lock = "import fcntl as f; lock = open('lock', 'w'); f.flock(lock, f.LOCK_EX | f.LOCK_NB)"
    vector_file(tmp_path, "C", op=echoes("hang", "hang"))
    (tmp_path / "a.py").write_text(ADAPTER + lock)
    done = run("python", "a.py", "vectors.json", "-j2", "--vector-timeout=2", cwd=tmp_path)
    assert done.status == 1
    assert "If its processes share a port or a file" in done.output


def project(folder, *inputs):
    vector_file(folder, "C", op=echoes(*inputs))
    table = '[implementations.{}]\nlanguage = "python"\nadapter = "a.py"\n'
    text = 'vectors = ["vectors.json"]\njobs = 2\n' + table.format("a") + table.format("b")
    adapter = ADAPTER + "VECTOR_ADAPTERS = {'C.op': act}"
    write(folder, {"a.py": adapter, "vector-conformance.toml": text})


def test_implementations_with_jobs_run_side_by_side_and_their_logs_stay_apart(tmp_path):
    project(tmp_path, "meet", "meet")
    tally = "2 passed, 0 failed, 0 waived, 0 unavailable"
    assert (
        command("run", cwd=tmp_path)
        .ok()
        .output.startswith(f"== a\n\n{tally}\n\n== b\n\n{tally}\n\n")
    )


@pytest.mark.parametrize(
    ("number", "only"),
    [(signal.SIGINT, []), (signal.SIGTERM, ["--only=a"]), (signal.SIGKILL, [])],
)
def test_a_stopped_run_leaves_no_process(tmp_path, number, only):
    project(tmp_path, 1, 2, "hang", "hang")
    words = ["vector-conformance", "run", *only]
    with subprocess.Popen(
        words, cwd=tmp_path, stdout=subprocess.PIPE, text=True, start_new_session=True
    ) as judge:
        wait_until(
            lambda: len(list(tmp_path.glob("hanging-*"))) == (2 if only else 4), "all hang", 20
        )
        (os.kill if number == signal.SIGKILL else os.killpg)(judge.pid, number)
        output = judge.communicate(timeout=60)[0]
    for path in tmp_path.glob("hanging-*"):
        assert_ends(path.name.partition("-")[2])
    if number != signal.SIGKILL:
        assert judge.returncode == 128 + number
        assert output.count("The run was stopped") == (1 if only else 2)


@pytest.mark.parametrize("value", ["0", "1.5", "true", '"2"', "257"])
def test_bad_jobs_are_refused(tmp_path, value):
    vector_file(tmp_path, "C", op=echoes(1))
    write(tmp_path, {"vector-conformance.toml": f'vectors = ["vectors.json"]\njobs = {value}'})
    done = judged(cwd=tmp_path)
    assert done.status == 2
    assert "jobs: this must be a whole number from 1 to 256" in done.output
