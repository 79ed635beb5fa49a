"""`--only` names implementations, and an empty name does not stand for all of them."""

import pytest

from support import write
from support.command import command, vector_file

PROJECT = """vectors = ["vectors.json"]
[implementations.python]
language = "python"
adapter = "adapter.py"
"""


@pytest.mark.parametrize("only", ["", ",", "python,"])
def test_an_empty_name_is_refused(tmp_path, only):
    vector_file(tmp_path, "C", op=[{"input": 1, "expected": 1}])
    write(tmp_path, {"vector-conformance.toml": PROJECT, "adapter.py": ""})
    done = command("check", f"--only={only}", cwd=tmp_path)
    assert done.status == 2
    assert 'has no implementation ""' in done.output
