"""A Python harness loads the very file that was chosen, as it is now."""

import os
import py_compile
import sys

import pytest

from support import write
from support.command import call, command, judged, run, vector_file
from vector_conformance.languages.base import Link
from vector_conformance.languages.python.language import LANGUAGE

ONE = [{"input": 1, "expected": 1}]
RIGHT = "VECTOR_ADAPTERS = {'C.op': lambda input, ctx: input}\n"
WRONG = "VECTOR_ADAPTERS = {'C.op': lambda input, ctx: 'wrong'}\n"
RELATIVE = "from . import helper\nVECTOR_ADAPTERS = helper.VECTOR_ADAPTERS\n"


def package(folder):
    return {f"{folder}/a.py": RELATIVE, f"{folder}/helper.py": RIGHT, f"{folder}/__init__.py": ""}


LAYOUTS = [
    {"json.py": "import json\njson.dumps(1)\n" + RIGHT},
    {"csv.py": "import csv\ncsv.reader\n" + RIGHT},
    {"time.py": RIGHT},
    {"my.adapters.py": RIGHT},
    {"types/__init__.py": RELATIVE, "types/helper.py": RIGHT},
    *map(package, ["test", "v1.0", "json", "v1.0/sdk"]),
]
layouts = pytest.mark.parametrize("files", LAYOUTS, ids=lambda files: next(iter(files)))


@layouts
def test_run_loads_an_adapter_of_any_name(tmp_path, files):
    main = write(tmp_path, files) / next(iter(files))
    run("python", main, vector_file(tmp_path, "C", op=ONE)).ok()


def linked(folder, src, import_path, imports=(), adapter_path=None):
    main = "suites/a_srcs/vector_main.py"
    attributes = {"imports": list(imports)}
    link = Link(main, os.path.dirname(src), {src: folder / src}, [], attributes, adapter_path)
    write(folder, {main: LANGUAGE.linked_main(link)})
    # As in rules_python, the standard library comes first.
    start = f"import runpy, sys; sys.path += {[str(folder / each) for each in import_path]}\n"
    write(folder, {"start": start + f"runpy.run_path('{folder / main}', run_name='__main__')"})
    harness = f"{sys.executable} -I {folder / 'start'}"
    return judged("--harness", harness, vector_file(folder, "C", op=ONE))


@layouts
def test_a_linked_main_loads_an_adapter_of_any_name(tmp_path, files):
    linked(write(tmp_path, files), next(iter(files)), ["."]).ok()


@pytest.mark.parametrize("adapter_path", [None, "adapters"])
def test_a_dependency_does_not_stand_in_for_a_library(tmp_path, adapter_path):
    files = {"base/adapters.py": RIGHT, "base/impl.py": RIGHT, "own/impl.py": WRONG}
    write(tmp_path, {**files, "own/adapters.py": "from impl import VECTOR_ADAPTERS"})
    done = linked(tmp_path, "own/adapters.py", [".", "base", "own"], ["."], adapter_path)
    assert "wrong" in done.reason("C.op:#1")


def test_two_emitted_suites_keep_their_own_adapters(tmp_path):
    write(tmp_path, {"a/vector_adapters.py": RIGHT, "b/vector_adapters.py": WRONG})
    vectors = vector_file(tmp_path, "C", op=ONE)
    for out in "ab":
        command("emit", "--language=python", f"--out={out}", vectors, cwd=tmp_path).ok()
    done = call(sys.executable, "-m", "pytest", "--import-mode=importlib", "a", "b", cwd=tmp_path)
    assert "1 failed, 3 passed" in done.output
    assert "FAILED b/" in done.output


@pytest.mark.parametrize("mode", ["TIMESTAMP", "UNCHECKED_HASH"])
@pytest.mark.parametrize("edited", ["a.py", "sdk/lazy.py"])
def test_no_old_bytecode_is_used_but_that_of_installed_packages(tmp_path, mode, edited):
    files = {
        "a.py": "import installed\n"
        "VECTOR_ADAPTERS = {'C.op': lambda i, c: [1, installed.N, __import__('sdk.lazy').lazy.N]}",
        "sdk/lazy.py": "N = 1",
        "site-packages/installed.py": "N = 1",
    }
    write(tmp_path, files)
    for name in (edited, "site-packages/installed.py"):
        path, before = tmp_path / name, (tmp_path / name).stat()
        py_compile.compile(path, invalidation_mode=py_compile.PycInvalidationMode[mode])
        path.write_text(files[name].replace("1", "2"))
        os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    call(sys.executable, "-m", "venv", "--without-pip", tmp_path / ".venv").ok()
    wanted = [2, 1, 1] if edited == "a.py" else [1, 1, 2]
    vectors = vector_file(tmp_path, "C", op=[{"input": 0, "expected": wanted}])
    env = {"PYTHONPATH": str(tmp_path / "site-packages")}
    run("python", tmp_path / "a.py", vectors, env=env).ok()
    command("emit", "--language=python", "--adapter-path=a", "--out=s", vectors, cwd=tmp_path).ok()
    call(sys.executable, "-m", "pytest", "s", cwd=tmp_path, env=env).ok()
