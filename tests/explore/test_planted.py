"""Ten differences between ordinary Python and ordinary TypeScript, which no vector shows."""

import json
import shutil

import pytest

from support import TESTDATA
from support.command import command

PLANTED = {
    "length": lambda text: len(text) == 1 and text > "\uffff",
    "round": lambda number: number % 1 == 0.5,
    "remainder": lambda number, by: (number < 0) != (by < 0),
    "sort": lambda numbers: len(numbers) == 2,
    "trim": lambda text: text in ("\x1c", "\x1f", "\x85", "\ufeff"),
    "encode": lambda text: len(text) == 1 and text in "!'()*",
    "keys": lambda table: len(table) == 2 and any(map(str.isdigit, table)),
    "limit": lambda name, most=None: most == 0,
    "replace": lambda text, old, new: len(text) == 2 and text == 2 * old,
    "double": lambda number: 2**30 <= abs(number) <= 2**32,
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return shutil.copytree(TESTDATA / "explore", tmp_path_factory.mktemp("planted") / "project")


def holds(check, input):
    try:
        return check(**input)
    except TypeError:
        return False


@pytest.mark.parametrize("seed", range(5))
def test_each_is_found_and_shrunk(folder, seed):
    out = folder / f"{seed}.json"
    done = command("explore", "--inputs=4000", f"--seed={seed}", f"--out={out}", cwd=folder)
    assert done.status == 1, done.output
    operations = json.loads(out.read_text())["operations"]
    for name, check in PLANTED.items():
        assert any(holds(check, each["input"]) for each in operations[name]["vectors"]), done.output
    assert sum(len(each["vectors"]) for each in operations.values()) <= 25


def test_identical_implementations_give_no_finding(folder, tmp_path):
    shutil.copytree(folder, tmp_path, dirs_exist_ok=True)
    file = tmp_path / "vector-conformance.toml"
    same = file.read_text().replace('"typescript"', '"python"')
    file.write_text(same.replace("typescript/vector-adapters.ts", "python/vector_adapters.py"))
    done = command("explore", "--inputs=3000", cwd=tmp_path).ok()
    assert done.output == "Tried 3,000 inputs on python, typescript, with seed 0: no finding.\n"


def test_ask_shows_every_answer(folder):
    done = command("ask", "Utils.round", '{"number": 2.5}', cwd=folder)
    assert (done.status, done.output) == (1, "python      2\ntypescript  3\n")
    done = command("ask", "round", '{"number": 2}', cwd=folder)
    assert (done.status, done.output) == (0, "python, typescript  2\n")
