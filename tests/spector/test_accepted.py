"""How many scenarios are in folders that `generate` accepts unchanged."""

import contextlib
import io
from pathlib import PurePosixPath

from support import spector
from vector_conformance.contracts.request import Request
from vector_conformance.core.errors import InputError
from vector_conformance.features import generating
from vector_conformance.sources.typespec import compiler

AT_LEAST = {"python": 706, "typescript": 706, "go": 706}


def refusal(dump, language):
    """Returns the first cause for which a client is not generated, if there is one."""
    request = Request({part: PurePosixPath(f"sdk/{part}") for part in ("types", "client")})
    try:
        with contextlib.redirect_stderr(io.StringIO()):
            generating.generate(dump, language, request)
    except InputError as error:
        return str(error).splitlines()[0]
    return None


def test_no_fewer_scenarios_are_accepted_than_the_docs_say(capsys):
    accepted, lines = dict.fromkeys(AT_LEAST, 0), []
    for folder, names in spector.scenarios().items():
        try:
            dump = compiler.read([str(spector.source(folder))])
            causes = {language: refusal(dump, language) for language in AT_LEAST}
        except InputError as error:
            causes = dict.fromkeys(AT_LEAST, str(error).splitlines()[0])
        for language, cause in causes.items():
            if cause:
                lines.append(f"{language} {folder} ({len(names)}): {cause.rpartition('.tsp')[2]}")
            else:
                accepted[language] += len(names)
    total = sum(map(len, spector.scenarios().values()))
    with capsys.disabled():
        print("", *sorted(lines), f"Accepted, of {total}: {accepted}", sep="\n")
    assert all(accepted[each] >= least for each, least in AT_LEAST.items()), accepted
