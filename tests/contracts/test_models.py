"""Every language's runtime applies the table alike."""

import pytest

from support.command import run, vector_file
from support.contracts import generated
from support.models import SOURCE, VECTORS, text_vectors
from vector_conformance import languages

PORTED = [name for name in languages.NAMES if languages.load_emitter(name).is_ported]


@pytest.mark.parametrize("language", PORTED)
def test_every_construct_loads_and_saves_as_the_cases_say(language, tmp_path):
    adapter = generated(language, tmp_path / "project", SOURCE, project="models")
    cases = vector_file(tmp_path, "Loader", text=list(text_vectors()))
    done = run(language, adapter, SOURCE, VECTORS, cases)
    assert done.problems == []
    wrong = {
        id_: result["reason"] or "it passed"
        for id_, result in done.results.items()
        if result["verdict"] != ("fail" if ":bad-" in id_ else "pass")
    }
    assert wrong == {}
    assert len(done.results) > 170, done.output
