"""Samples that are left out, and other files' vectors beside a TypeSpec contract."""

from support import write
from support.command import command, run

FILES = {
    "m.tsp": """import "@typra/emitter";
model Engine { @sample(#{ id: "v8" }) id: string; }
model Wheel { @sample(#{ id: "w" }) id: string; }
interface Echo { @vector(#{ name: "one", input: 1, expected: 1 }) say(n: int32): int32; }""",
    "adapters.py": 'VECTOR_ADAPTERS = {"Echo.say": lambda value, ctx: value}',
    "v.yaml": "contract: Echo\noperations:\n  sya:\n    vectors: [{input: 1, expected: 1}]\n",
}


def test_missing_samples_are_said_once_with_the_way_out(tmp_path):
    write(tmp_path, FILES)
    done = run("python", "adapters.py", "m.tsp", cwd=tmp_path)
    (problem,) = done.problems
    assert done.status == 1
    assert "Samples.Engine and 1 more" in problem
    assert "--no-samples" in problem
    done = run("python", "adapters.py", "--no-samples", "m.tsp", cwd=tmp_path).ok()
    assert done.verdicts() == {"Echo.say:one": "pass"}
    write(tmp_path, {"vector-conformance.toml": 'vectors = ["m.tsp"]\nsamples = false\n'})
    assert command("check", cwd=tmp_path).ok().output == "1 vector, 1 operation: valid\n"


def test_an_operation_that_the_interface_lacks_is_refused(tmp_path):
    done = command("check", "v.yaml", "m.tsp", cwd=write(tmp_path, FILES))
    assert done.status == 2
    assert done.output.startswith("v.yaml:")
    assert 'the interface Echo has no operation "sya". Did you mean "say"?' in done.output


BUILD = """
vector_library(name = "v", srcs = ["m.tsp"], samples = False)
vector_library(name = "misspelt", srcs = ["m.tsp", "v.yaml"])
vector_contract_library(name = "one", language = "python", types = "one.py", vectors = ":v")
vector_contract_library(name = "two", language = "python", types = "two.py", vectors = ":v")
vector_adapter(name = "a", language = "python", main = "adapters.py", srcs = [":one", ":two"])
vector_conformance_suite(name = "s", adapter = ":a", language = "python", vectors = [":v"])
"""


def test_under_bazel_too_and_two_libraries_share_a_runtime(workspace):
    adapters = f"import one, two\nassert one.UNSET is two.UNSET\n{FILES['adapters.py']}"
    workspace.package("beside", BUILD, {**FILES, "adapters.py": adapters})
    workspace.bazel("test", "//beside:s").ok()
    assert 'has no operation "sya"' in workspace.bazel("build", "//beside:misspelt").output
