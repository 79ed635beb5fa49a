"""Python's bugs and background failures, under the judge and under pytest."""

import sys

import pytest

from support import write
from support.command import call, command, run, vector_file

ADAPTER = """\
import _thread, asyncio, decimal, gc, threading, time, unittest
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor, as_completed

POOL, KEPT = ThreadPoolExecutor(2), []

def throw(error): raise error
def late(text): time.sleep(0.05); raise ValueError(text)
async def later(text): await asyncio.sleep(0.05); raise ValueError(text)
def own(base, name="Own"): return type(name, (base,), {})("x")
def again(): again()
def check(): assert False
def unpack(): a, b = [1]
def marked(error, **marks): vars(error).update(marks); return error
class Doomed:
    def __del__(self): raise ValueError("in-finalizer")

def start(text, ctx): eval(text)
VECTOR_ADAPTERS = {"C.op": lambda text, ctx: eval(text), "C.start": start}
"""
BUGS = [
    *("None.member", "1 + 'a'", "misspelt", "__import__('absent')", "[][0]", "{}['itmes']"),
    *("1 / 0", "1 % 0", "decimal.Decimal(1) / 0", "decimal.Decimal(0) / 0", "check()"),
    *("throw(NotImplementedError)", "again()", "unpack()", "next(iter([]))", "exit(0)"),
    *("throw(unittest.SkipTest())", "exec('if 1:\\nx')", "throw(RuntimeError('Not implemented'))"),
    "throw(ExceptionGroup('', [ValueError(), ExceptionGroup('', [KeyError()])]))",
    "throw(marked(OSError(), vector_fault=True))",
]
ERRORS = [
    *("int('x')", "throw(RuntimeError())", "decimal.Decimal('x')", "throw(own(KeyError))"),
    *("throw(own(TypeError))", "throw(own(AssertionError))", "throw(own(Exception, 'KeyError'))"),
    "throw(marked(IndexError(), typra_vector=0))",
    "throw(marked(ValueError(), __cause__=KeyError()))",
    "throw(ExceptionGroup('', [ValueError(), marked(KeyError(), typra_vector=0)]))",
    "list(POOL.map(int, 'xyz'))",
    "[each.result() for each in [POOL.submit(int, letter) for letter in 'xyz']]",
    "asyncio.gather(later('a'), later('b'))",
    "asyncio.to_thread(late, 'awaited')",
]
STRAYS = {
    "on-thread": "threading.Thread(target=late, args=['on-thread']).start()",
    "on-daemon": "threading.Thread(target=late, args=['on-daemon'], daemon=True).start()",
    "on-timer": "threading.Timer(0.05, late, ['on-timer']).start()",
    "in-pool": "KEPT.append(POOL.submit(late, 'in-pool'))",
    "in-freed-task": "asyncio.ensure_future(later('in-freed-task'))",
    "in-kept-task": "KEPT.append(asyncio.ensure_future(later('in-kept-task')))",
    "in-executor": "asyncio.get_running_loop().run_in_executor(None, late, 'in-executor')",
    "in-callback": "asyncio.get_running_loop().call_later(0.05, late, 'in-callback')",
    "in-finalizer": "Doomed()",
}
ANY_ERROR = {"expectedError": None, "match": {"": "any"}}


def suite(folder, errors=(), starts=(), extra=""):
    write(folder, {"suite/vector_adapters.py": ADAPTER + extra})
    operations = {
        "op": [{"name": text, "input": text, **ANY_ERROR} for text in errors],
        "start": [{"input": text, "expected": None} for text in starts],
    }
    return vector_file(folder, "C", **{name: each for name, each in operations.items() if each})


def under_run(folder, vectors, **options):
    return run("python", folder / "suite/vector_adapters.py", vectors, **options)


def under_pytest(folder, vectors):
    command("emit", "--language=python", "--out=suite", vectors, cwd=folder).ok()
    return call(sys.executable, "-m", "pytest", "suite", cwd=folder, timeout=120)


def test_bugs_fail_and_the_errors_of_an_sdk_pass(tmp_path):
    done = under_run(tmp_path, suite(tmp_path, BUGS + ERRORS), env={"PYTHONOPTIMIZE": "1"})
    wanted = dict.fromkeys(BUGS, "fail") | dict.fromkeys(ERRORS, "pass")
    assert {id_[len("C.op:") :]: each["verdict"] for id_, each in done.results.items()} == wanted
    assert "vector_adapters.py" in done.reason("C.op:{}['itmes']")
    assert done.problems == []


@pytest.mark.parametrize("front", [under_run, under_pytest])
def test_each_background_failure_fails_the_suite_and_no_vector(tmp_path, front):
    on_import = "threading.Thread(target=late, args=['on-import']).start()\n"
    done = front(tmp_path, suite(tmp_path, starts=STRAYS.values(), extra=on_import))
    assert done.status == 1
    assert f"{len(STRAYS) + (front is under_pytest)} passed" in done.output
    assert [name for name in [*STRAYS, "on-import"] if f"Error: {name}" not in done.output] == []


@pytest.mark.parametrize("front", [under_run, under_pytest])
def test_work_that_is_handled_or_lingers_fails_nothing(tmp_path, front):
    starts = [
        "KEPT.append(pool := ProcessPoolExecutor(1)) or pool.submit(abs, 1).result()",
        "POOL.submit(late, 'heeded').add_done_callback(lambda future: future.exception())",
        "KEPT.append(asyncio.ensure_future(asyncio.sleep(3600)))",
        f"threading.Thread(target=time.sleep, args=[3600], daemon={front is under_pytest}).start()",
    ]
    front(tmp_path, suite(tmp_path, ERRORS[-4:], starts)).ok()
