"""Generated Python."""

import sys

from support import CHECKOUT, write
from support.command import call, command, run
from support.contracts import KITCHEN, KITCHEN_VECTORS, generated

EXAMPLE = CHECKOUT / "examples/typespec"


def test_it_passes_strict_mypy(tmp_path):
    generated("python", tmp_path, KITCHEN)
    write(tmp_path, {"cancel.py": "class Token: ...\n"})
    options = ["--types=own.py", "--cancellation-type=cancel.Token", EXAMPLE / "renderer.tsp"]
    command("generate", "--language=python", *options, cwd=tmp_path).ok()
    call("mypy", "--strict", "contracts.py", "generated.py", "own.py", cwd=tmp_path).ok()
    use = "import contracts as c; print(c.echo_effects['raise'], c.Point.load({'x': 1.0}).save())"
    output = call(sys.executable, "-W", "error", "-c", use, cwd=tmp_path).ok().output
    assert output == "{'atomic': True, 'nonFatal': False} {'x': 1, 'y': 0}\n"


def test_a_missing_method_stops_the_module_from_loading(tmp_path):
    main = generated("python", tmp_path, KITCHEN)
    main.write_text(main.read_text().replace("def nothing", "def other"))
    done = run("python", main, KITCHEN_VECTORS)
    assert "abstract method 'nothing'" in done.problems[0]
