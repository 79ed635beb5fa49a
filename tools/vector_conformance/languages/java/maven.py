"""Gets jars, and a project's class path, through Maven."""

import hashlib
import os
import re
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ...core.errors import InputError
from ...toolchain import cache
from ...toolchain.programs import call, nearest, which, write_files
from ...toolchain.templating import render
from ..base import Host

_PLUGIN = "org.apache.maven.plugins:maven-dependency-plugin:3.8.1"
_BATCH = ("--batch-mode", "--quiet", "-Dstyle.color=never")
_PART = r"(\w[\w.+-]*)"
_PIN = re.compile(rf"{_PART}:{_PART}:{_PART}(?::{_PART})?(?:\s+([0-9a-f]{{64}}))?", re.ASCII)
_LEADING_PROPERTY = re.compile(r"^\$\{[^}]*(basedir|ProjectDirectory)\}")
_SOURCE_ELEMENTS = ("sourceDirectory", "directory", "source")


class _Jar(NamedTuple):
    group: str
    artifact: str
    version: str
    classifier: str | None
    sha256: str | None

    @property
    def coordinates(self) -> str:
        return ":".join(filter(None, self[:4]))

    @property
    def file(self) -> str:
        return f"{self.coordinates.replace(':', '-')}.jar"


def fetch(host: Host, lock: Path, out: Path) -> None:
    """Downloads the jars of a lock into `out`. Raises InputError unless each has its hash."""
    jars = list(_pins(lock))
    if not jars:
        raise InputError(f"{lock} lists no jars.")
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        write_files(scratch, {"pom.xml": render("java/pom.xml.j2", jars=jars)})
        call([_maven(), *_BATCH, f"{_PLUGIN}:copy"], host.env, scratch)
        copied = scratch / "target/dependency"
        found = {jar: hashlib.sha256((copied / jar.file).read_bytes()).hexdigest() for jar in jars}
        if wrong := [f"\n  {j.coordinates} {found[j]}" for j in jars if found[j] != j.sha256]:
            cause = "these jars do not have the SHA-256 that it pins. Maven gave:"
            raise InputError(f"{lock}: {cause}{''.join(wrong)}")
        shutil.copytree(copied, out, dirs_exist_ok=True)


def _pins(lock: Path) -> Iterator[_Jar]:
    for number, line in enumerate(lock.read_text("utf-8", "replace").splitlines(), 1):
        if text := line.partition("#")[0].strip():
            if not (pin := _PIN.fullmatch(text)):
                form = "GROUP:ARTIFACT:VERSION[:CLASSIFIER] SHA256"
                raise InputError(f"{lock}:{number}: a line has the form `{form}`.")
            yield _Jar(*pin.groups())


def _maven() -> Path:
    return which("mvn", "Install Maven 3.6.3 or later.")


def class_path(host: Host, pom: Path, out: Path) -> list[Path]:
    """Returns a project's classes and test dependencies. Maven runs only after a change.

    The classes are copied into `out`, where no other build can change them.
    """
    pom = pom.resolve()
    above = [folder / "pom.xml" for folder in reversed(pom.parents)]
    top = next(each for each in above if pom in _modules(each))
    poms = {*_modules(top), *filter(Path.exists, above)}
    watched = sorted({path for each in poms for path in _inputs(each, poms)})
    key = cache.digest(host.env.get("MAVEN_ARGS", ""), *map(fingerprint, watched))
    stamp, listing = out / "inputs.stamp", out / "dependencies.txt"

    def entries() -> list[Path]:
        listed = listing.read_text("utf-8").split(os.pathsep) if listing.exists() else []
        return [pom.with_name("target") / "classes", *map(Path, filter(None, listed))]

    def kept() -> list[Path]:
        return [
            entry if entry.suffix == ".jar" else out / str(number)
            for number, entry in enumerate(entries())
        ]

    if not stamp.exists() or stamp.read_text() != key or not all(map(Path.exists, kept())):
        # Maven trusts modification times, and keeps the copy of a resource that is gone.
        for classes in {each.with_name("target") / "classes" for each in poms} & {*entries()}:
            shutil.rmtree(classes, ignore_errors=True)
        shutil.rmtree(out, ignore_errors=True)
        out.mkdir()
        command: list[str | Path] = [nearest(pom, ["mvnw"]) or _maven(), *_BATCH]
        if top != pom:
            command += ["--also-make", "--projects", str(pom.parent.relative_to(top.parent))]
        command += ["compile", f"{_PLUGIN}:build-classpath", f"-Dmdep.outputFile={listing}"]
        call([*command, "-DoutputEncoding=UTF-8"], host.env, top.parent)
        for entry, copy in zip(entries(), kept(), strict=True):
            if entry.is_dir():
                shutil.copytree(entry, copy)
            elif entry != copy:
                copy.mkdir()
        stamp.write_text(key)
    return kept()


def _texts(pom: Path) -> Iterator[tuple[str, str]]:
    """Yields the name and text of each element that has no children."""
    for name, text in re.findall(r"<([\w.-]+)>([^<]+)</", pom.read_text("utf-8", "replace")):
        yield name, text.strip()


def _modules(pom: Path, seen: frozenset[Path] = frozenset()) -> set[Path]:
    """Returns a pom and those of its modules, at any depth."""
    if pom in seen or not pom.is_file():
        return set()
    named = [(pom.parent / text).resolve() for name, text in _texts(pom) if name == "module"]
    below = [path / "pom.xml" if path.is_dir() else path for path in named]
    return {pom}.union(*(_modules(each, seen | {pom}) for each in below))


def _inputs(pom: Path, poms: set[Path]) -> Iterator[Path]:
    """Yields what `compile` may read: `src` less its tests, and each path that the poms name.

    A path that starts with a property may start at the module or at any of its parents.
    """
    module = pom.parent
    family = [each for each in poms if module.is_relative_to(each.parent)]
    paths = {pom, module / "src", module / ".mvn"}
    for name, text in {element for each in family for element in _texts(each)}:
        relative = _LEADING_PROPERTY.sub(".", text)
        for base in [module] if relative == text else [each.parent for each in family]:
            path = Path(os.path.normpath(base / relative))
            is_aside = not module.is_relative_to(path) and not os.path.isabs(text)
            if name in _SOURCE_ELEMENTS or (is_aside and name not in ("module", "artifactId")):
                paths.add(path)
    for path in filter(os.path.exists, paths):
        yield from files_under(path, module / "target", module / "src/test")


def files_under(path: Path, *left_out: Path) -> Iterator[Path]:
    """Yields a file, or those of a folder, less its own hidden folders and Maven's output."""
    if any(map(path.is_relative_to, left_out)):
        return
    if path.is_file():
        yield path
    for name, folders, files in os.walk(path, followlinks=True):
        folder = Path(name)
        skipped = {"node_modules", "target"} if "pom.xml" in files else {"node_modules"}
        skipped.update(each for each in folders if folder == path and each.startswith("."))
        folders[:] = [f for f in folders if f not in skipped and folder / f not in left_out]
        yield from filter(Path.is_file, (folder / each for each in files))


def fingerprint(path: Path) -> str:
    """Returns text that changes with a file, even if its modification time is put back."""
    status = path.stat()
    return f"{path} {status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"
