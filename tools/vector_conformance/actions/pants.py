"""The steps of the Pants macros in pants/macros.py. Each runs at the root of its sandbox.

A macro cannot write JSON, so `start` takes the request as a Python literal, from a variable.
"""

import ast
import json
import os
import re
import shlex
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from .. import languages
from ..core.errors import RED, InputError
from ..core.plan import Plan
from ..judge.fronts.bazel import Declarations, undeclared
from ..judge.harness.process import HarnessProcess
from ..judge.output import console
from ..judge.output.results import Heading
from ..judge.running import Reports, Subject, run_and_report
from ..judge.stopping import exit_on_signals
from ..judge.suite import Settings
from ..judge.verdict.waivers import NO_WAIVERS
from ..languages import harnesses
from ..languages.base import Host, Link
from ..sources import waivers as waiver_files
from ..sources.lowering import Lowering
from ..toolchain import cache
from ..toolchain.programs import call, scratch_folder, write_files
from . import perform

_FILTER = "VECTOR_CONFORMANCE_FILTER"
_FORCE = "PANTS_TEST_FORCE"
_GENERATOR = Path(__file__).absolute().parents[3]
_NOT_A_PATH = re.compile(r"^(//|!)|[:*?[]")


@dataclass(frozen=True)
class Adapter:
    """What a `vector_adapter` tells its suites. Its tools' versions thereby enter their key."""

    language: str
    main: str
    adapter_path: str
    pex: bool
    identity: str


def start() -> None:
    """Does the step that the macro asks for, and exits."""
    exit_on_signals()
    request = ast.literal_eval(os.environ.pop("VECTOR_CONFORMANCE_REQUEST"))
    raise SystemExit(perform(json.dumps(request)))


def library(folder: str, name: str, srcs: list[str]) -> None:
    """Lists the vector files of a `vector_library`. Only they are in the sandbox."""
    # Pants only warns of a file that is missing. Listed all the same, it fails the suite.
    named = [os.path.join(folder, entry) for entry in srcs if not _NOT_A_PATH.search(entry)]
    sources = [*map(os.path.normpath, named), *sorted(_files())]
    if not sources:
        raise InputError(f"{folder}:{name} has no vectors: `srcs` is empty.")
    write_files(Path(folder), {f"{name}.vector_library": json.dumps(sources)})


def adapter(folder: str, name: str, language: str, main: str, adapter_path: str, pex: bool) -> None:
    """Describes an adapter."""
    if language not in languages.NAMES:
        names = ", ".join(languages.NAMES)
        raise InputError(f"There is no language {language}. The languages are: {names}.")
    main, kind = os.path.normpath(os.path.join(folder, main)), languages.load(language)
    if pex:
        version = [f"./{main}/__main__.py", "-c", "import sys; print(sys.version)"]
        identity = call(version, _pex_env())
    else:
        identity = kind.identity(Host(kind.locate(None), dict(os.environ)))
    described = Adapter(language, main, adapter_path, pex, identity)
    write_files(Path(folder), {f"{name}.vector_adapter": json.dumps(asdict(described))})


def test(
    folder: str,
    address: str,
    language: str,
    vectors: list[str],
    other_vectors: list[str],
    adapter: str,
    command: list[str],
    server: list[str],
    declared: Declarations,
    needs_force: bool,
    must_have: list[str],
    vector_timeout: float,
    jobs: int,
    waivers: str,
) -> None:
    """Runs a `vector_conformance_suite`, and exits with its status."""
    plan, others = _plan(folder, vectors), _plan(folder, other_vectors)
    pants_test = f"{_FORCE}=true " * needs_force + shlex.join(["pants", "test", address])
    problems = list(undeclared(declared, plan))
    if needs_force and os.environ.get(_FORCE, "").lower() != "true":
        problems.append(
            "The suite is live, and a Pants older than 2.30 would cache its result. Run:\n"
            f"    {pants_test}"
        )
    if problems:
        print(f"{address} cannot pass:\n\n{console.show_problems(problems)}")
        raise SystemExit(RED)

    settings = Settings(
        filters=[os.environ[_FILTER]] if os.environ.get(_FILTER) else [],
        timeout=vector_timeout,
        jobs=jobs,
        must_have=must_have,
        other_vectors=others.vectors,
        secret_names=declared.env_inherit,
        waivers=waiver_files.read(os.path.join(folder, waivers)) if waivers else NO_WAIVERS,
    )
    os.environ.update(declared.env)
    reports = Reports(Heading(address), lambda id_: f"{_FILTER}={shlex.quote(id_)} {pants_test}")
    with scratch_folder() as scratch:
        if adapter:
            described = Adapter(**_described(folder, adapter, "adapter"))
            harness = _harness(described, language, scratch)
        else:
            harness = HarnessProcess(command)
        subject = Subject((lambda: harness) if adapter or command else None, server)
        raise SystemExit(run_and_report(plan, subject, settings, reports))


def _plan(folder: str, libraries: Sequence[str]) -> Plan:
    sources = [path for library in libraries for path in _described(folder, library, "library")]
    return Lowering(declared={path: path for path in [*sources, *_files()]}).plan(sources)


def _harness(adapter: Adapter, name: str, scratch: Path) -> HarnessProcess:
    if adapter.language != name:
        raise InputError(f"The suite is for {name}, but its adapter is in {adapter.language}.")
    language, main = languages.load(name), Path(adapter.main)
    if not main.exists():
        raise InputError(f"{main}: the adapter's `main` is missing.")
    adapter_path = adapter.adapter_path or None
    if not adapter.pex:
        return harnesses.build(language, str(main), adapter_path, scratch / "harness")
    # A packed pex holds first-party sources as plain files, each at its import path.
    sources = {str(path.relative_to(main)): path for path in sorted(main.rglob("*.py"))}
    sources = {path: file for path, file in sources.items() if not path.startswith("__")}
    script = scratch / "vector_main.py"
    link = Link(script.name, "", sources, [], {}, adapter_path)
    script.write_text(language.linked_main(link), encoding="utf-8")
    return HarnessProcess([f"./{main}/__main__.py", str(script)], _pex_env())


def _pex_env() -> dict[str, str]:
    return {**os.environ, "PEX_ROOT": str(cache.root() / "adapter-pexes"), "PYTHONUTF8": "1"}


def _files() -> Iterator[str]:
    """Yields the user's files in the sandbox."""
    for folder, below, names in os.walk(os.curdir):
        below[:] = [name for name in below if Path(folder, name).absolute() != _GENERATOR]
        yield from (os.path.normpath(os.path.join(folder, name)) for name in names)


def _described(folder: str, address: str, kind: str) -> Any:
    """Returns what a target wrote of itself. Its address is read as Pants reads it in `folder`."""
    place, _, name = address.partition(":")
    if not place or place.startswith("./"):
        place = os.path.normpath(os.path.join(folder, place))
    path = Path(place.removeprefix("//"), f"{name or os.path.basename(place)}.vector_{kind}")
    if not path.is_file():
        raise InputError(f"{address} is not a vector_{kind}.")
    return json.loads(path.read_bytes())
