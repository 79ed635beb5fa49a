"""Writes a jar lock from what Maven resolves."""

import re
from collections.abc import Sequence
from hashlib import sha256
from pathlib import Path

from ...core.errors import InputError
from ...core.values import quote
from ...toolchain.programs import call, scratch_folder
from ...toolchain.templating import render
from .maven import BATCH, COORDINATES, PLUGIN, find_maven

_HEADER = "# Written by `vector-conformance lock-jars`"
# GROUP:ARTIFACT:TYPE[:CLASSIFIER]:VERSION:SCOPE:FILE, and then perhaps some remarks.
_LISTED = re.compile(
    r"^ +([^:\s]+:[^:\s]+):[^:\s]+(:[^:\s]+)?(:[^:\s]+):(compile|provided|runtime|test|system)"
    r":(/.*?\.jar)(?= |\x1b|$)",
    re.MULTILINE,
)


def of_jars(jars: Sequence[str]) -> str:
    """Returns the lock of some jars, and of all that they need. Raises InputError or BuildError."""
    for jar in jars:
        if not re.fullmatch(COORDINATES, jar, re.ASCII):
            raise InputError(f"{quote(jar)} is not GROUP:ARTIFACT:VERSION[:CLASSIFIER].")
    text = render("java/packages/wanted.xml.j2", jars=[jar.split(":") for jar in jars])
    with scratch_folder({"pom.xml": text}) as project:
        return f"{_HEADER} for {' '.join(jars)}\n{_resolved(project / 'pom.xml', find_maven())}"


def of_project(pom: Path) -> str:
    """Returns the lock of a project's test class path. Raises InputError or BuildError."""
    return f"{_HEADER} from a POM\n{_resolved(pom.absolute(), find_maven(pom))}"


def _resolved(pom: Path, maven: Path) -> str:
    with scratch_folder() as scratch:
        listing = scratch / "listing.txt"
        options = [f"-DoutputFile={listing}", "-DoutputAbsoluteArtifactFilename=true"]
        options += ["-DoutputEncoding=UTF-8", "--non-recursive", f"--file={pom}"]
        call([maven, *BATCH, *options, f"{PLUGIN}:list"], cwd=pom.parent)
        found = _LISTED.findall(listing.read_text("utf-8"))
    if not found:
        raise InputError("Maven found no jars to lock. Of several modules, give one's own POM.")
    lines = []
    for name, classifier, version, scope, file in found:
        if scope == "system" or version.endswith("-SNAPSHOT"):
            raise InputError(
                f"{name}{version} is a snapshot or a local file, so no hash can pin it."
            )
        digest = sha256(Path(file).read_bytes()).hexdigest()
        lines.append(f"{name}{version}{classifier} {digest}\n")
    return "".join(sorted(lines))
