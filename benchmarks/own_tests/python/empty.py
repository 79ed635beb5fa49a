import os

import pytest

NAMES = ["registry", *(f"Echo.echo:v{n}" for n in range(int(os.environ["VECTOR_COUNT"])))]


@pytest.mark.parametrize("name", NAMES)
def test_vector(name):
    pass
