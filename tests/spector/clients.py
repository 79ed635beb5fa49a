"""Generates a language's clients for the specs, and has one process make all of their calls."""

import contextlib
import io
import json
import os
import re
import sys
from pathlib import Path, PurePosixPath

from support import write
from support.command import call
from vector_conformance import languages
from vector_conformance.contracts.request import Request
from vector_conformance.features import generated_files, generating
from vector_conformance.languages import harnesses
from vector_conformance.languages.base import Host

HERE = Path(__file__).parent
ENDINGS = {"python": "py", "typescript": "ts", "go": "go"}
GO_ENTRY = """package %s

func Call(address string, secrets map[string]string, key string, input any) (any, error) {
	return MergeAdapters(%s)[key].Invoke(input, VectorContext{})
}
"""


def generate(schema, language, folder):
    """Writes one spec's package. Raises InputError."""
    parts = ("types", "client", "adapters")
    paths = {each: PurePosixPath(folder, f"{each}.{ENDINGS[language]}") for each in parts}
    request = Request(paths, package=folder.name if language == "go" else None)
    with contextlib.redirect_stderr(io.StringIO()):
        generated_files.write(generating.files(schema, language, request))


def outcomes(language, folder, calls):
    """Returns the result or the error of each call."""
    write(folder, {"calls.json": json.dumps(calls)})
    packages = sorted({each["package"] for each in calls})
    {"python": _python, "typescript": _typescript, "go": _go}[language](folder, packages).ok()
    return json.loads((folder / "outcomes.json").read_text())


def _python(folder, packages):
    write(folder, {f"{each}/__init__.py": "" for each in packages})
    return call(sys.executable, "-P", HERE / "drive.py", folder)


def _typescript(folder, _):
    write(folder, {"package.json": '{"type": "module"}'})
    tools = harnesses.support_folder(languages.load("typescript"), Host({}, os.environ))
    loader = tools / "node_modules/tsx/dist/loader.mjs"
    return call("node", "--import", loader, HERE / "drive.mjs", folder, cwd=folder)


def _go(folder, packages):
    imports = "".join(f'import "specs/{each}"\n' for each in packages)
    entries = "".join(f'"{each}": {each}.Call,\n' for each in packages)
    files = {
        "go.mod": "module specs\n\ngo 1.21\n",
        "main.go": (HERE / "drive.go").read_text(),
        "packages.go": f"package main\n{imports}var packages = map[string]entry{{\n{entries}}}\n",
    }
    for each in packages:
        files[f"{each}/support.go"] = languages.load("go").support_types(each)
        files[f"{each}/entry.go"] = GO_ENTRY % (each, ", ".join(_go_adapters(folder / each)))
    write(folder, files)
    return call("go", "run", "-gcflags=-N -l", ".", cwd=folder)


def _go_adapters(package):
    """Yields an expression for the adapters of each client."""
    text = (package / "client.go").read_text()
    for name in re.findall(r"(?m)^func New(\w+)Client\(", text):
        with_secrets = f"New{name}ClientWithCredentials"
        if with_secrets in text:
            yield f"{name}Adapters({with_secrets}(address, nil, secrets))"
        else:
            yield f"{name}Adapters(New{name}Client(address, nil))"
