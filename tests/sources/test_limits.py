"""Input past a limit is refused in little memory. The benchmark shows how quickly."""

import pytest

from support import hostile
from support.command import call


@pytest.mark.parametrize("case", hostile.CASES)
def test_a_limit_refuses_under_a_memory_cap(tmp_path, case):
    path, cause = hostile.write(tmp_path, case)
    done = call("sh", "-c", 'ulimit -v 1000000; exec vector-conformance check "$0"', path)
    assert done.status == 2, done.output
    assert done.output.startswith(f"{path}:")
    assert cause in done.output
