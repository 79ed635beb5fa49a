"""Start-up stays quick: the judge needs the standard library alone, and the command is lazy."""

import sys

from support import CHECKOUT
from support.command import call


def imported_by(statement, *flags):
    program = f"import sys; sys.path.insert(0, 'tools'); {statement}; print(*sys.modules)"
    modules = call(sys.executable, "-IB", *flags, "-c", program, cwd=CHECKOUT).ok().output.split()
    return {name.partition(".")[0] for name in modules}


def test_the_judge_needs_only_the_standard_library():
    statement = "from vector_conformance.judge.fronts import bazel, framework"
    own = {"vector_conformance", "__main__"}
    assert imported_by(statement, "-S") - sys.stdlib_module_names == own


def test_the_command_imports_no_heavy_library_until_it_needs_one():
    heavy = {"pydantic", "pydantic_core", "jinja2", "yaml", "orjson", "msgspec"}
    heavy |= {"google", "asyncio"}
    assert imported_by("import vector_conformance.commands") & heavy == set()


def test_lowering_imports_a_format_only_when_it_meets_one():
    assert not imported_by("import vector_conformance.sources.lowering") & {"google", "yaml"}
