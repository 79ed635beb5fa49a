"""vector-conformance.toml: a bare command finds its sources and implementations there."""

import json
import sys
from xml.etree import ElementTree

import pytest

from support import TESTDATA, write
from support.command import call, command
from vector_conformance.commands.subject import chosen
from vector_conformance.core.errors import InputError
from vector_conformance.features.project import writing
from vector_conformance.features.project.model import Implementation

VECTORS = """\
contract: M
operations:
  op:
    vectors:
      - {name: one, input: 1, expected: 1}
      - {name: it's two, input: 2, expected: 2}
"""
PROJECT = f"""\
vectors = ["vectors/*.yaml"]

[implementations.absent]
language = "python"
adapter = "absent.py"

[implementations.right]
language = "python"
adapter = "right/adapters.py"

[implementations."always one"]
harness = "{sys.executable} miniature.py"
"""


@pytest.fixture
def project(tmp_path):
    files = {
        "vector-conformance.toml": PROJECT,
        "vectors/m.yaml": VECTORS,
        "right/adapters.py": "VECTOR_ADAPTERS = {'M.op': lambda input, context: input}",
        "miniature.py": (TESTDATA / "miniature.py").read_text(),
    }
    return write(tmp_path, files)


def test_a_bare_run_judges_every_implementation_from_any_folder(project):
    here = project / "right"
    done = command("run", "--results=r.json", "--junit=j.xml", "--report", "p.html", cwd=here)
    assert done.status == 1
    assert done.output.endswith(
        "              absent     right   always one\n"
        "M.op          0/2 FAIL   2/2     1/2 FAIL\n"
        "\n"
        "passed        0          2       1\n"
        "failed        2          0       1\n"
        "waived        0          0       0\n"
        "unavailable   0          0       0\n"
        "errors        1          0       0\n"
        "              RED        green   RED\n"
    ), done.output
    results = json.loads((here / "r.json").read_text())
    assert results["problems"] == ["absent: The adapter ../absent.py does not exist."]
    passed = [each["implementation"] for each in results["results"] if each["verdict"] == "pass"]
    assert passed == ["right", "right", "always one"]
    suites = ElementTree.parse(here / "j.xml").getroot()
    assert {each.get("name"): each.get("failures") for each in suites} == {
        "absent": "2",
        "right": "0",
        "always one": "1",
    }
    assert "always one" in (here / "p.html").read_text()
    write(project, {"out/results.json": (here / "r.json").read_bytes()})
    assert "always one" in command("report", project / "out").ok().output

    rerun = done.output.rpartition("  rerun: ")[2].splitlines()[0]
    again = call("sh", "-c", rerun, cwd=here).output
    assert again.endswith("0 passed, 1 failed, 0 waived, 0 unavailable\n")

    outputs = ("--results=r.json", "--junit=j.xml", "--report=p.html")
    assert command("run", "--only=rihgt", *outputs, cwd=here).status == 2
    assert {path.name for path in here.glob("*.*")} == {"adapters.py"}


def test_check_and_record_use_it(project):
    assert "absent.py does not exist" in command("check", cwd=project).output
    assert command("check", "--only=right", cwd=project).ok().output.startswith("2 vectors, 1 op")
    write(project, {"vectors/m.yaml": VECTORS.replace(", expected: 2", "")})
    assert "Pick one implementation with --only" in command("record", cwd=project).output
    command("record", "--only=right", cwd=project / "vectors").ok()
    assert (project / "vectors/m.yaml").read_text() == VECTORS


def test_the_command_line_wins_over_a_table_and_a_table_over_the_top(project, monkeypatch):
    text = 'vector_timeout = 5\nmust_have = ["a"]\n' + PROJECT + "vector_timeout = 7\n"
    monkeypatch.chdir(write(project, {"vector-conformance.toml": text, "more.yaml": ""}))
    assert [each.vector_timeout for each in chosen().implementations] == [5, 5, 7]
    given = {"vector_timeout": 9, "must_have": ("b",), "sources": ("more.yaml",)}
    (one,) = chosen(only=("right",), **given).implementations
    assert (one.vector_timeout, one.must_have) == (9, ("a", "b"))
    assert (one.sources, one.other_vectors) == (("more.yaml",), ("vectors/m.yaml",))
    assert chosen(harness="true").sources == ("vectors/m.yaml",)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("vectors =", "vector =", 'vector: unknown key. Did you mean "vectors"?'),
        ("*.yaml", "*.yml", 'vectors: "vectors/*.yml" matches no file.'),
        ("/*.yaml", "", 'For a folder, write "vectors/*.yaml"'),
        ('"python"', '"Python"', 'absent.language: there is no language "Python". Did you'),
        ('adapter = "absent.py"', "", "implementations.absent: `adapter` is missing"),
        ("harness =", 'vector_timeout = "5"\nharness =', '"always one".vector_timeout: this must'),
        ("[implementations.absent]", "", "language: this key belongs in a table"),
    ],
)
def test_a_mistake_names_its_place_and_cause(project, monkeypatch, old, new, message):
    monkeypatch.chdir(write(project, {"vector-conformance.toml": PROJECT.replace(old, new, 1)}))
    with pytest.raises(InputError) as raised:
        chosen()
    assert str(raised.value).startswith("vector-conformance.toml: ")
    assert message in str(raised.value)


@pytest.mark.parametrize(
    ("new", "start", "hint"),
    [
        ("adapter = absent.py", "5:11: this is not valid TOML: Invalid value.", ""),
        ('adapter = "src\\absent.py"', "5:", "Write paths with /."),
        ('adapter\xa0= "absent.py"', "5:8: ", "The line has a no-break space"),
        pytest.param("jobs = " + "1" * 5000, "", "not valid TOML", id="a long number"),
    ],
)
def test_bad_toml_names_its_place_and_cause(project, monkeypatch, new, start, hint):
    text = PROJECT.replace('adapter = "absent.py"', new, 1)
    monkeypatch.chdir(write(project, {"vector-conformance.toml": text}))
    with pytest.raises(InputError) as raised:
        chosen()
    assert str(raised.value).startswith(f"vector-conformance.toml:{start}")
    assert hint in str(raised.value)


def test_a_file_from_windows_reads_the_same(project, monkeypatch):
    monkeypatch.chdir(project)
    clean = chosen()
    write(project, {"vector-conformance.toml": "\ufeff" + PROJECT.replace("\n", "\r\n")})
    assert chosen() == clean


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (
            '[implementations.a]\r\nharness = "x" # Me.\r\n[implementations.b]\r\n  harness = "x"',
            '[implementations.a]\r\nharness = "x" # Me.\r\n[implementations.b]\r\n  harness = "x"'
            '\r\n  waivers = "b.waivers.yaml"\r\n',
        ),
        (
            'implementations.b.harness = "x"\n',
            'implementations.b.harness = "x"\nimplementations.b.waivers = "b.waivers.yaml"\n',
        ),
    ],
)
def test_a_waiver_file_is_added_to_its_own_table_under_a_free_name(tmp_path, monkeypatch, old, new):
    monkeypatch.chdir(write(tmp_path, {"p.toml": old, "waivers.yaml": "# Another's."}))
    assert writing.add_waivers("p.toml", Implementation("b")) == "b.waivers.yaml"
    assert (tmp_path / "p.toml").read_bytes() == new.encode()


def test_init_writes_the_file_and_extends_it(tmp_path):
    file = tmp_path / "vector-conformance.toml"
    assert command("init", "--language=python", cwd=tmp_path).ok().output.endswith(" run\n")
    file.write_text(mine := file.read_text() + "# Mine.")
    write(tmp_path, {"second/m.yaml": VECTORS})
    done = command("init", "--language=python", cwd=tmp_path / "second").ok()
    assert done.output.endswith("run --only python-second\n")
    command("init", "--language=python", "--out=third", "second/m.yaml", cwd=tmp_path).ok()
    assert file.read_text().startswith(mine + "\n\n[implementations.python-second]\n")
    assert file.read_text().endswith(
        'waivers = "third/waivers.yaml"\nvectors = ["second/m.yaml"]\n'
    )
    assert command("run", cwd=tmp_path).output.endswith("RED\n")
    command("waive", "--reason=Not written yet", cwd=tmp_path).ok()
    assert command("run", cwd=tmp_path).ok().output.count("green") == 3

    before = file.read_text()
    (tmp_path / "third/vector_adapters.py").unlink()
    command("init", "--language=python", "--out=third", cwd=tmp_path).ok()
    assert file.read_text() == before
