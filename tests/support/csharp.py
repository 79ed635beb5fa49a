"""Compiles C# programs, and runs an emitted suite under the stand-in for xUnit."""

import json
import os

from vector_conformance.languages.base import Host
from vector_conformance.languages.csharp.language import LANGUAGE
from vector_conformance.languages.csharp.sdk import Sdk

from . import CHECKOUT, TESTDATA, probes
from .command import call, command

IMPLICIT_USINGS = CHECKOUT / "templates/csharp/harness/ImplicitUsings.cs"
STAND_IN = TESTDATA / "xunit_stand_in/Xunit.cs"
# The oldest language of a supported SDK, and every warning.
STRICT = ("-langversion:12", "-warnaserror", "-warn:9999")


def find_sdk():
    return Sdk.of(Host(LANGUAGE.locate(None), dict(os.environ)))


def program(sdk, out, sources, *options, root=None):
    sdk.compile(out, sources, *STRICT, *options, root=root or TESTDATA)
    out.with_suffix(".runtimeconfig.json").write_text(sdk.runtime_config())
    return [str(sdk.host.tools["dotnet"]), str(out)]


def emit(folder, *arguments):
    command("emit", "--language=csharp", "--out=suite", *arguments, cwd=folder).ok()
    return [*sorted(folder.glob("suite/*.cs")), STAND_IN]


def outcomes(tests, folder, **env):
    report = folder / "report.json"
    report.unlink(missing_ok=True)
    done = call(*tests, report, env={**probes.ENV, **env})
    rows = json.loads(report.read_text()) if report.exists() else []
    done.results = {name: probes.framework_result(*rest) for name, *rest in rows}
    return done
