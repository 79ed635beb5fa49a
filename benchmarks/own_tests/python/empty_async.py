import os

import pytest

NAMES = ["registry", *(f"Echo.echo:v{n}" for n in range(int(os.environ["VECTOR_COUNT"])))]


@pytest.mark.asyncio(loop_scope="module")
@pytest.mark.parametrize("name", NAMES)
async def test_vector(name):
    pass
