"""Gets jars, and a project's class path, through Maven."""

import os
import re
import shutil
from collections.abc import Iterator
from hashlib import sha256
from pathlib import Path

from ...core.errors import InputError
from ...toolchain import cache
from ...toolchain.freshness import files_under, unless_fresh
from ...toolchain.programs import BuildError, call, nearest, scratch_folder, which
from ...toolchain.templating import TEMPLATES, render
from ..base import Host, Job

_EXTENSION = TEMPLATES / "java/harness/maven"
PLUGIN = "org.apache.maven.plugins:maven-dependency-plugin:3.8.1"
BATCH = ("--batch-mode", "--quiet", "-Dstyle.color=never")
_NOT_INPUTS = (".git", ".idea", "node_modules")
COORDINATES = r"\w[\w.+-]*(?::\w[\w.+-]*){2,3}"
_PIN = re.compile(rf"({COORDINATES})(?:\s+([0-9a-f]{{64}}))?", re.ASCII)


def fetch(host: Host, lock: Path, out: Path) -> None:
    """Downloads the jars of a lock into `out`. Raises InputError unless each has its hash."""
    pins = list(_pins(lock))
    if not pins:
        raise InputError(f"{lock} lists no jars.")
    files = {jar: f"{jar.replace(':', '-')}.jar" for jar, _ in pins}
    with scratch_folder({"pom.xml": render("java/packages/pom.xml.j2", files=files)}) as project:
        call([find_maven(), *BATCH, f"{PLUGIN}:copy"], host.env, project)
        copied = project / "target/dependency"
        found = {jar: sha256((copied / files[jar]).read_bytes()).hexdigest() for jar in files}
        if wrong := [f"\n  {jar} {found[jar]}" for jar, pinned in pins if found[jar] != pinned]:
            cause = "these jars do not have the SHA-256 that it pins. Maven gave:"
            raise InputError(f"{lock}: {cause}{''.join(wrong)}")
        shutil.copytree(copied, out, dirs_exist_ok=True)


def _pins(lock: Path) -> Iterator[tuple[str, str | None]]:
    """Yields the coordinates of each jar, and its hash."""
    for number, line in enumerate(lock.read_text("utf-8", "replace").splitlines(), 1):
        if text := line.partition("#")[0].strip():
            if not (pin := _PIN.fullmatch(text)):
                form = "GROUP:ARTIFACT:VERSION[:CLASSIFIER] SHA256"
                raise InputError(f"{lock}:{number}: a line has the form `{form}`.")
            yield pin[1], pin[2]


def find_maven(pom: Path | None = None) -> Path:
    """Returns a project's wrapper, or else the `mvn` on PATH. Raises InputError."""
    return (pom and nearest(pom, ["mvnw"])) or which("mvn", "Install Maven 3.6.3 or later.")


def class_path(job: Job, pom: Path) -> list[Path]:
    """Returns a project's classes, built in `job.out`, and its test dependencies."""
    out = job.out.resolve() / "maven"
    poms = [folder / "pom.xml" for folder in reversed(pom.resolve().parents)]

    def listed(name: str, separator: str = "\n") -> list[Path]:
        text = (out / name).read_text("utf-8") if (out / name).exists() else ""
        return [Path(os.path.normpath(entry)) for entry in text.split(separator) if entry]

    def read() -> Iterator[Path]:
        unread = set(listed("unread.txt"))
        for top in (*poms, *listed("read.txt")):
            yield from files_under(top, lambda path: path in unread or path.name in _NOT_INPUTS)
        yield from (jar for jar in listed("dependencies.txt", os.pathsep) if not jar.exists())

    stamp, key = job.out / "maven.stamp", job.host.env.get("MAVEN_ARGS", "")
    unless_fresh(stamp, key, lambda: _build(job.host, poms, out), read)
    return [out / "own/classes", *listed("dependencies.txt", os.pathsep)]


def _build(host: Host, poms: list[Path], out: Path) -> None:
    """Builds the last pom and the modules that it needs, from the first pom that takes it in."""
    # Maven trusts modification times, and keeps the copy of a resource that is gone.
    shutil.rmtree(out, ignore_errors=True)
    out.mkdir()
    maven = find_maven(poms[-1])
    command: list[str | Path] = [maven, *BATCH, "test-compile", f"{PLUGIN}:build-classpath"]
    command += [f"-Dmdep.outputFile={out / 'dependencies.txt'}", "-DoutputEncoding=UTF-8"]
    command += [f"-Dmaven.ext.class.path={_extension(host, maven)}", f"-Dvector.out={out}"]
    for top in filter(Path.exists, poms):
        module = poms[-1].relative_to(top.parent)
        try:
            call([*command, "--also-make", "--projects", module], host.env, top.parent)
            return
        except BuildError as error:
            if top == poms[-1] or "Could not find the selected project" not in str(error):
                raise


def _extension(host: Host, maven: Path) -> Path:
    """Returns the classes of VectorBuild, compiled against this Maven's own libraries."""

    def compile_(out: Path) -> None:
        env = {**host.env, "MAVEN_OPTS": "-XshowSettings:properties"}
        shown = call(["sh", "-c", '"$0" --version 2>&1', maven], env, maven.parent)
        (home,) = re.findall(r"^ *maven\.home = (.*)", shown, re.MULTILINE)
        shutil.copytree(_EXTENSION / "META-INF", out / "META-INF", copy_function=shutil.copyfile)
        options = ["-proc:none", "-cp", f"{home}/lib/*", "-d", str(out)]
        call([host.tools["javac"], *options, _EXTENSION / "VectorBuild.java"], host.env)

    folder = cache.place("maven-extension", str(maven), str(host.tools["javac"]), _EXTENSION)
    return cache.once(folder, compile_)
