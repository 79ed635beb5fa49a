"""Styles, bodies, headers, visibility and credentials, against literal exchanges."""

import shlex
import shutil
import sys
from pathlib import PurePosixPath

import pytest

from support.command import call, judged, run
from support.transport import HTTP
from vector_conformance.contracts.request import Request
from vector_conformance.core.errors import InputError
from vector_conformance.features import generated_files, generating
from vector_conformance.sources.typespec import compiler
from vector_conformance.sources.typespec.picking import Picks

pytestmark = pytest.mark.xdist_group("http-shapes")

SHAPES = HTTP / "shapes"
ADAPTERS = {
    "python": "vector_adapters.py",
    "typescript": "vector-adapters.ts",
    "go": "sdk/adapters.go",
}
CLIENT = {"types": "contracts", "adapters": "generated", "client": "client"}
SERVER = {"types": "contracts", "server": "routes"}


@pytest.fixture(scope="module")
def dump():
    return compiler.read([str(SHAPES / "api.tsp")])


def generate(dump, folder, language, parts, *picked):
    ending = {"python": "py", "typescript": "ts", "go": "go"}[language]
    # In Go, a folder is a package.
    home = folder / ("sdk" if "client" in parts else "api") if language == "go" else folder
    request = Request({k: PurePosixPath(home / f"{v}.{ending}") for k, v in parts.items()})
    shutil.copytree(SHAPES, folder, dirs_exist_ok=True)
    schema = generating.translate(dump, Picks(picked))
    generated_files.write(generating.files(schema, language, request))


@pytest.mark.parametrize("language", ADAPTERS)
def test_a_client_sends_and_reads_the_exchanges(dump, tmp_path, language):
    generate(dump, tmp_path, language, CLIENT)
    run(language, ADAPTERS[language], "served.yaml", "sent.yaml", cwd=tmp_path).ok()


def test_fastapi_serves_the_interface_that_is_picked(dump, tmp_path, capsys):
    generate(dump, tmp_path, "python", SERVER, "Served")
    said = capsys.readouterr().err
    assert "Sent is left out, as it was not picked" in said
    assert "do not check @useAuth" in said
    server = shlex.join([sys.executable, "service.py"])
    judged("--server", server, "served.yaml", cwd=tmp_path).ok()


def test_go_serves_the_interface_that_is_picked(dump, tmp_path):
    generate(dump, tmp_path, "go", SERVER, "Served")
    call("go", "build", "-o", "serve", "./service", cwd=tmp_path).ok()
    judged("--server", tmp_path / "serve", "served.yaml", cwd=tmp_path).ok()


@pytest.mark.parametrize("language", ["python", "go"])
def test_what_a_server_cannot_do_is_refused_by_name(dump, tmp_path, language):
    with pytest.raises(InputError, match=rf"tsp:\d+:\d+: a multipart body .* {language} server"):
        generate(dump, tmp_path, language, SERVER)


def test_an_unknown_interface_is_refused(dump):
    with pytest.raises(InputError, match=r"no interface Serve.*Served"):
        generating.translate(dump, Picks(["Serve"]))
