"""`generate` into folders, and what it leaves out."""

import sys

from support import write
from support.command import call, command
from support.contracts import KITCHEN
from support.models import SOURCE

CONFIG = """options:
  "@typra/emitter":
    emit-targets:
      - {type: Python, output-dir: ../sdk/model}
      - {type: markdown, output-dir: ../docs}
"""


def generate(folder, *arguments):
    return command("generate", *arguments, cwd=folder)


def test_a_config_fills_a_folder_that_is_checked_and_pruned(tmp_path):
    text = "namespace A.B { model One { two: C.Two } } namespace A.C { model Two {} }"
    files = {"schema/tspconfig.yaml": CONFIG, "schema/a.tsp": f"{text} model Old {{}}"}
    write(tmp_path, {**files, "sdk/model/own.py": ""})
    arguments = ["--config=schema/tspconfig.yaml", "schema/a.tsp"]
    assert "the target 'markdown' is not served" in generate(tmp_path, *arguments).ok().output
    write(tmp_path, {"schema/a.tsp": text})
    done = generate(tmp_path, "--check", *arguments)
    assert (done.status, (tmp_path / "sdk/model/_old.py").exists()) == (1, True)
    assert "sdk/model/_old.py is out of date" in done.output
    generate(tmp_path, *arguments).ok()
    generate(tmp_path, "--check", *arguments).ok()
    left = {str(path.relative_to(tmp_path / "sdk/model")) for path in tmp_path.rglob("*.py")}
    assert left >= {"own.py", "b/_one.py", "c/_two.py"}
    assert "_old.py" not in left
    use = "from sdk.model import One; print(One.load({'two': {}}))"
    assert call(sys.executable, "-c", use, cwd=tmp_path).ok().output == "One(two=Two())\n"


def test_a_package_under_node_modules_is_read_and_an_unused_type_is_left_out(tmp_path):
    text = "model Odd { a: [string] } model Good {} interface Use { get(): Good; }"
    write(tmp_path, {"node_modules/@a/b/main.tsp": text})
    options = ["--language=python", "--types=t.py", "node_modules/@a/b/main.tsp"]
    assert "Odd is left out" in generate(tmp_path, *options).ok().output
    assert "class Good(" in (tmp_path / "t.py").read_text()


def test_python_passes_its_formatter_and_type_checker(tmp_path):
    generate(tmp_path, "--language=python", "--out=sdk", "--adapters=glue.py", KITCHEN, SOURCE).ok()
    call("ruff", "format", "--isolated", "--diff", ".", cwd=tmp_path).ok()
    call("ruff", "check", "--isolated", "--select=F", ".", cwd=tmp_path).ok()
    call("mypy", "--strict", ".", cwd=tmp_path).ok()


def test_an_abstract_base_with_no_subtypes_keeps_every_key(tmp_path):
    text = """import "@typra/emitter";
    @abstract @discriminator("kind") model A { kind: string; none: Record<never> }"""
    generate(write(tmp_path, {"a.tsp": text}), "--language=python", "--types=t.py", "a.tsp").ok()
    use = "import t; v = {'kind': 'z', 'none': {}, 'y': 1}; assert t.A.load(v).save() == v"
    call(sys.executable, "-c", use, cwd=tmp_path).ok()
