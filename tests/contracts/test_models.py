"""Every language's runtime applies the table alike."""

import os

import pytest

from support import write
from support.command import run, vector_file
from support.contracts import generated
from support.models import VECTORS, text_vectors
from support.random_models import random_source, spoilt_text_vectors, value_vectors
from vector_conformance import languages
from vector_conformance.contracts.table import Table
from vector_conformance.features import generating
from vector_conformance.sources.typespec import compiler


@pytest.fixture(scope="module")
def sources(tmp_path_factory):
    """The shared models, and seeded ones that use them, followed by the vectors of both."""
    folder, seed = tmp_path_factory.mktemp("models"), int(os.environ.get("MODELS_SEED", "18"))
    text, values = random_source(seed)
    source = write(folder, {"random.tsp": text}) / "random.tsp"
    table = Table(generating.translate(compiler.read([str(source)]))).entries
    texts = [*text_vectors(), *spoilt_text_vectors(seed, table)]
    spoilt = vector_file(folder, "Samples", "spoilt.json", **value_vectors(seed, table, values))
    return source, VECTORS, vector_file(folder, "Loader", text=texts), spoilt


@pytest.mark.parametrize("language", languages.NAMES)
def test_every_construct_loads_and_saves_as_the_cases_say(language, sources, tmp_path):
    adapter = generated(language, tmp_path / "project", sources[0], project="models")
    done = run(language, adapter, *sources)
    assert done.problems == []
    wrong = {
        id_: result["reason"] or "it passed"
        for id_, result in done.results.items()
        if result["verdict"] != ("fail" if ":bad-" in id_ else "pass")
    }
    assert wrong == {}
    assert len(done.results) > 800, done.output
