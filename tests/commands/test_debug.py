"""`--debug` gives the adapter the terminal, and lets nothing time out."""

import termios

from support import write
from support.command import run, vector_file
from support.processes import assert_ends
from support.terminal import terminal

RUN = ["vector-conformance", "run", "--language=python", "--adapter=a.py", "vectors.json"]
STOPPING = """
def double(input, ctx):
    breakpoint()
    return input * 2

VECTOR_ADAPTERS = {"C.op": double}
"""


def test_a_run_stops_at_a_breakpoint_and_continues_to_a_verdict(tmp_path):
    write(tmp_path, {"a.py": STOPPING})
    vector_file(tmp_path, "C", op=[{"input": 21, "expected": 42}, {"input": 1, "expected": 3}])
    with terminal([*RUN, "--debug", "--vector-timeout=0.01"], tmp_path) as session:
        session.expect(r"\(Pdb\) ")
        session.type("!import time; time.sleep(0.1); print(input + 1000)\n")
        session.expect(r"(?s)1021.*\(Pdb\) ")
        session.type("continue\n")
        session.expect(r"\(Pdb\) ")
        session.type("continue\n")
        session.expect("(?s)FAIL C.op:#2.*1 passed, 1 failed")
        assert session.wait() == 1


def test_ctrl_c_at_a_prompt_ends_the_harness_and_restores_the_terminal(tmp_path):
    write(tmp_path, {"a.py": STOPPING})
    vector_file(tmp_path, "C", op=[{"input": 1, "expected": 2}])
    with terminal([*RUN, "--debug"], tmp_path) as session:
        pid = session.expect(r"(?s)(?=.*\(Pdb\) ).*Debugging process (\d+)")[1]
        session.type("\x03")
        session.expect("stopped by SIGINT")
        assert session.wait() == 130
        assert termios.tcgetattr(session.descriptor)[3] & termios.ECHO
    assert_ends(int(pid))


def test_the_debugger_goes_before_the_harness(tmp_path):
    write(tmp_path, {"a.py": "import os\nVECTOR_ADAPTERS = {'C.op': lambda i, c: os.getenv(i)}"})
    vector_file(tmp_path, "C", op=[{"input": "UNDER", "expected": "a b"}])
    run("python", "a.py", "vectors.json", "--debugger", "env 'UNDER=a b'", cwd=tmp_path).ok()


def test_a_breakpoint_with_no_terminal_is_no_expected_error(tmp_path):
    write(tmp_path, {"a.py": STOPPING})
    vector_file(tmp_path, "C", op=[{"input": 1, "anyError": True}])
    assert run("python", "a.py", "vectors.json", cwd=tmp_path).verdicts() == {"C.op:#1": "fail"}
