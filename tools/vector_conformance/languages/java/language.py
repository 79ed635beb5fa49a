"""Java: VectorRunner holds the support types and the harness, and is compiled with the adapter."""

import contextlib
import os
import re
import shutil
from collections.abc import Iterator, Sequence
from pathlib import Path

from ...core.errors import InputError
from ...toolchain import cache
from ...toolchain.freshness import files_under, fingerprint
from ...toolchain.inspection import the_adapter
from ...toolchain.programs import BuildError, call, nearest, which, write_files
from ...toolchain.templating import TEMPLATES, render
from ..base import (
    Declared,
    Emission,
    Host,
    Job,
    Language,
    Launch,
    Layout,
    Link,
    Skeleton,
    SupportFiles,
    Tools,
)
from . import gradle, maven, names
from .starting import check_folder

_RUNNER = "VectorRunner"
_JARS = "jars"
_HOW_TO_GET = "Install a JDK, version 17 or later."
_BUILD_FILES = ("pom.xml", "build.gradle", "build.gradle.kts")
# For a process that lives a second or two, the optimizing compiler costs more than it saves.
_QUICK_START = ("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData")
_UTF8 = ("-Dfile.encoding=UTF-8", "-Dstdout.encoding=UTF-8", "-Dstderr.encoding=UTF-8")
_SHARING = (
    "-J-XX:+IgnoreUnrecognizedVMOptions",
    "-J-XX:+AutoCreateSharedArchive",
    "-J-Xlog:disable",
)
# Inline concatenation saves the start of the invokedynamic machinery.
_JAVAC = ("-encoding", "UTF-8", "-g", "-proc:none", "-Xprefer:source", "-XDstringConcat=inline")


class Java(Language):
    name = "java"
    frameworks = ("junit",)
    compiled_once = (f"{_RUNNER}.java",)
    layout = Layout(
        code=["*.java", "*.kt"],
        manifests=[*_BUILD_FILES, "settings.gradle", "settings.gradle.kts"],
        tool_folders=[".gradle"],
        build_folders={"target": ["pom.xml"], "build": ["build.gradle", "build.gradle.kts"]},
        search_path="CLASSPATH",
    )

    def locate(self, adapter: Path | None) -> Tools:
        home = os.environ.get("JAVA_HOME")
        if adapter is None:
            show = '"$0" -J-XshowSettings:properties -version 2>&1'
            settings = call(["sh", "-c", show, which("javac", _HOW_TO_GET)])
            (home,) = re.findall(r"^ *java\.home = (.*)", settings, re.MULTILINE)
        if home and Path(home, "bin/javac").exists():
            return {tool: Path(home, "bin", tool).resolve() for tool in ("java", "javac")}
        return {tool: which(tool, _HOW_TO_GET) for tool in ("java", "javac")}

    def identity(self, host: Host) -> str:
        return call([host.tools["java"], "--version"], host.env)

    def fetch_support(self, host: Host, out: Path) -> None:
        maven.fetch(host, TEMPLATES / "java/packages/jars.txt", out)

    def fetch_packages(self, host: Host, lock: Path, out: Path) -> None:
        maven.fetch(host, lock, out / _JARS)

    def build(self, job: Job) -> Launch:
        adapter = names.adapter_class(job.main, job.adapter_path)
        package = names.runner_package(adapter, job.main)
        if job.declared is None:
            class_path = _build_in_project(job, package)
        else:
            class_path = _build_declared(job, job.declared, package)
        own = job.out / "classes" / f"{adapter.replace('.', '/')}.class"
        if not job.adapter_path and not own.exists():
            # Java would go on to look for that name in the dependencies.
            raise BuildError(f"{job.main} declares no class {adapter}.")
        java, runner = job.host.tools["java"], names.qualified(package, _RUNNER)
        return Launch([java, "-ea", *_QUICK_START, *_UTF8, "-cp", class_path, runner, adapter])

    def linked_main(self, link: Link) -> str:
        srcs = {name: path for name, path in link.srcs.items() if path.suffix == ".java"}
        runner = next((path for path in srcs.values() if path.stem == _RUNNER), None)
        srcs = {name: path for name, path in srcs.items() if path != runner}
        if link.adapter_path:
            adapter = names.checked(link.adapter_path, "class")
            main = next((p for p in srcs.values() if p.stem == adapter.rpartition(".")[2]), None)
        else:
            main = srcs[the_adapter(srcs, r"\bstatic\b[^;={}()]*\badapters\s*\(\s*\)")]
            adapter = names.adapter_class(main, None)
        package = names.package_of(runner) if runner else names.runner_package(adapter, main)
        return render(
            "java/harness/VectorMain.java.j2",
            runner=names.qualified(package, _RUNNER),
            adapter=adapter,
        )

    def support_types(self, package: str | None) -> str:
        if not package:
            raise InputError("Give vector_support the `package` that VectorRunner is to be in.")
        return _runner(names.checked(package, "package"))

    def support_files(self, adapter: Path, adapter_path: str | None) -> SupportFiles:
        package = names.runner_package(names.adapter_class(adapter, adapter_path), adapter)
        root, _ = _source_root(adapter.absolute())
        is_nested = root != adapter.absolute().parent
        folder = os.path.relpath(root.joinpath(*package.split(".")) if is_nested else root)
        return {Path(folder, f"{_RUNNER}.java"): lambda: _runner(package)}

    def skeleton(self, folder: Path) -> Skeleton:
        check_folder(folder)
        return Skeleton(folder)

    def emit(self, emission: Emission) -> dict[str, str]:
        folder, package = _place_in_project(emission.out)
        adapter = emission.adapter_path and names.checked(emission.adapter_path, "class")
        package = emission.package or (names.runner_package(adapter) if adapter else package)
        package = package and names.checked(package, "package")
        suite = render(
            "java/framework/VectorConformanceTest.java.j2",
            package=package,
            adapter=adapter or "VectorAdapters",
            judge=(folder / "vector_judge").as_posix(),
        )
        return {"VectorConformanceTest.java": suite, f"{_RUNNER}.java": _runner(package)}


def _runner(package: str) -> str:
    return render("java/harness/VectorRunner.java.j2", package=package)


def _build_declared(job: Job, declared: Declared, package: str) -> list[Path]:
    """Compiles every Java source. Other sources become resources, as in Maven's layout."""
    jars = _with_jackson(job, sorted((declared.root / _JARS).glob("*.jar")))
    sources = [path for path in declared.srcs if path.suffix == ".java"]
    classes = _compile(job, package, sources, jars)
    for path in set(declared.srcs).difference(sources):
        base = declared.package if path.is_relative_to(declared.package) else declared.root
        name = re.sub(r"^(.*/)?src/[^/]+/resources/", "", path.relative_to(base).as_posix())
        write_files(classes, {name: path})
    return [classes, *jars]


def _build_in_project(job: Job, package: str) -> list[Path]:
    """Compiles the adapter and the sources that it refers to, against its project's classes."""
    root, sources = _source_root(job.main)
    roots = [root]
    build_file = nearest(job.main, ["pom.xml", *gradle.BUILD_FILES])
    if build_file and build_file.name == "pom.xml":
        libraries = maven.class_path(job, build_file)
    else:
        inherited = _inherited_class_path(job.host)
        is_given = any(path.suffix == ".jar" for path in inherited)
        built = gradle.class_path(job, build_file) if build_file and not is_given else None
        libraries = [*(built or ()), *inherited]
        if built is None and root.match("src/*/java"):
            roots.append(root.parents[1] / "main/java")
    libraries = _with_jackson(job, libraries)

    near = [
        path for each in roots for path in files_under(each, _is_aside) if path.suffix == ".java"
    ]
    read = [*near, *(path for each in libraries for path in files_under(each))]
    key = [package, *map(str, sources), *map(fingerprint, read)]
    job.unless_fresh(key, lambda: _compile_among(job, package, sources, near, [*roots, *libraries]))
    resources = [each.with_name("resources") for each in roots if each.match("src/*/java")]
    return [job.out / "classes", *filter(Path.is_dir, resources), *libraries]


def _compile_among(
    job: Job, package: str, sources: list[Path], near: list[Path], class_path: list[Path]
) -> Path:
    """Compiles, and adds the files of types that javac misses: it looks only by file name."""
    while True:
        try:
            return _compile(job, package, sources, class_path)
        except BuildError as error:
            words = set(re.findall(r"[\w$]+", str(error)))
            more = [f for f in near if f not in sources and words & names.other_types(f)]
            if not more:
                raise
            sources = [*sources, *more]


def _is_aside(path: Path) -> bool:
    return path.name.startswith(".") or path.name == "node_modules"


def _source_root(main: Path) -> tuple[Path, list[Path]]:
    """Returns the folder above the adapter's package, and the sources that javac cannot find."""
    parts = tuple(filter(None, names.package_of(main).split(".")))
    if main.parts[-len(parts) - 1 : -1] == parts:
        return main.parents[len(parts)], [main]
    return main.parent, sorted(main.parent.glob("*.java"))


def _inherited_class_path(host: Host) -> list[Path]:
    entries = [Path(e).absolute() for e in host.env.get("CLASSPATH", "").split(os.pathsep) if e]
    expanded = [sorted(e.parent.glob("*.jar")) if e.name == "*" else [e] for e in entries]
    return [path for paths in expanded for path in paths]


def _with_jackson(job: Job, libraries: list[Path]) -> list[Path]:
    """Puts our Jackson first, unless the project's own is new enough for the harness."""
    own = (re.search(r"jackson-databind-2\.(\d+)", path.name) for path in libraries)
    if any(int(version[1]) >= 16 for version in own if version):
        return libraries
    return [*sorted(job.support().glob("*.jar")), *libraries]


def _compile(job: Job, package: str, sources: Sequence[Path], class_path: Sequence[Path]) -> Path:
    """Returns a new folder of classes. An emitted suite among the sources is left out."""
    classes = job.out / "classes"
    shutil.rmtree(classes, ignore_errors=True)
    classes.mkdir()
    own = [path for path in sources if path.stem not in (_RUNNER, "VectorConformanceTest")]
    (runner,) = write_files(job.out, {f"{_RUNNER}.java": _runner(package)})
    paths = os.pathsep.join(map(str, class_path))
    with _javac(job) as javac:
        call([*javac, *_JAVAC, "-d", classes, "-cp", paths, runner, *own], job.host.env)
    return classes


@contextlib.contextmanager
def _javac(job: Job) -> Iterator[list[str]]:
    """Yields the compiler's command. Under `run`, JDK 19 and later keep its classes ready."""
    javac = job.host.tools["javac"]
    command = [str(javac), *(f"-J{flag}" for flag in (*_QUICK_START, *_UTF8))]
    if job.declared:
        yield command
        return
    archive = cache.place("javac-classes", fingerprint(javac))
    with cache.locked(archive):
        yield [*command, *_SHARING, f"-J-XX:SharedArchiveFile={archive}.jsa"]


def _place_in_project(out: Path) -> tuple[Path, str]:
    """Returns a folder's path from its project's root, and the package that the path implies."""
    out = Path(os.path.abspath(out))
    if usual := re.fullmatch(r".*/(src/[^/]+/java)((?:/.*)?)", out.as_posix()):
        return Path(usual[1] + usual[2]), usual[2][1:].replace("/", ".")
    build_file = nearest(out / "vector_judge", _BUILD_FILES)
    return Path(os.path.relpath(out, build_file.parent if build_file else None)), ""


LANGUAGE = Java()
