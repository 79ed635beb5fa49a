import json
import os

import pytest

with open(os.environ["VECTOR_FILE"]) as stream:
    VECTORS = json.load(stream)["operations"]["echo"]["vectors"]


def echo(value):
    return value


@pytest.mark.parametrize("vector", VECTORS, ids=[f"Echo.echo:{each['name']}" for each in VECTORS])
def test_vector(vector):
    assert echo(vector["input"]) == vector["expected"]
