"""Go: the go command builds the harness inside the adapter's module, through an overlay.

The overlay shows it our files as if they were there, so nothing is written into that module.
"""

import contextlib
import json
import re
import shutil
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from ...core.errors import InputError
from ...toolchain.inspection import is_generated, text_of
from ...toolchain.programs import BuildError, call, nearest, scratch_folder, which, write_files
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
from . import constraints, sources
from .emit import suite_files
from .sources import CONVENTIONAL, SUPPORT

_MAIN_FOLDER = "vector-conformance-harness"
_PROXY = "goproxy"
# These enter the key of each compiled package, so `prepare` and `build` must agree on them.
_REPRODUCIBLE = ("-trimpath", "-gcflags=all=-dwarf=false")
# With their imports, a quarter of the standard library's work. net/http would double that.
_SEEDED = """bufio context encoding/base64 encoding/hex encoding/json log maps net/url path/filepath
    regexp runtime/debug slices sort time"""
_NO_REGISTRY = "declares neither `func Adapters()` nor `var VectorAdapters`."


class Go(Language):
    name = "go"
    frameworks = ("testing",)
    layout = Layout(["*.go"], ["go.mod", "go.work"])

    def locate(self, adapter: Path | None) -> Tools:
        go = which("go", "Install Go 1.21 or later.")
        if adapter is None:
            go = Path(call([go, "env", "GOROOT"]), "bin/go").resolve()
        return {"go": go}

    def identity(self, host: Host) -> str:
        return call([host.tools["go"], "version"], {**host.env, "GOTOOLCHAIN": "local"})

    def prepare(self, host: Host, support: Path, out: Path) -> None:
        with scratch_folder() as scratch:
            env = {**_sealed(host, scratch), "GOCACHE": str(out)}
            call([host.tools["go"], "build", *_REPRODUCIBLE, *_SEEDED.split()], env, scratch)
        (out / "trim.txt").unlink(missing_ok=True)
        for entry in out.glob("*/*-a"):  # Each ends with the time at which it was written.
            entry.write_bytes(re.sub(rb"[ \d]{20}\n\Z", b"%20d\n" % 0, entry.read_bytes()))

    def fetch_packages(self, host: Host, lock: Path, out: Path) -> None:
        if lock.name != "go.sum" or not lock.with_name("go.mod").is_file():
            raise InputError(f"{lock}: a Go lock is a go.sum, with its go.mod beside it.")
        # The client may add to both files, so it gets copies.
        with scratch_folder({"go.sum": lock, "go.mod": lock.with_name("go.mod")}) as scratch:
            env = {**host.env, "GOMODCACHE": f"{scratch}/modules", "GOWORK": "off"}
            download = ["mod", "download", "-modcacherw", f"-modfile={scratch}/go.mod"]
            call([host.tools["go"], *download], env, lock.parent)
            downloads = scratch / "modules/cache/download"
            served = [*downloads.rglob("@v/*.mod"), *downloads.rglob("@v/*.zip")]
            write_files(out / _PROXY, {str(file.relative_to(downloads)): file for file in served})

    def build(self, job: Job) -> Launch:
        if job.declared is None:
            _compile(_Build(job, nearest(job.main, ["go.mod"]), job.out, job.host.env))
        else:
            with _sealed_build(job, job.declared) as build:
                _compile(build)
        return Launch([job.out / "harness"])

    def build_program(self, job: Job) -> Launch:
        assert job.declared, "only vector_server builds programs"
        if sources.package_name(job.main) != "main":
            raise BuildError(f"{job.main} is not in `package main`, so it starts no program.")
        with _sealed_build(job, job.declared) as build:
            path = build.own_path(default="program")
            build.write_overlay(path, {})
            build.link(path, job.out / "program")
        return Launch([job.out / "program"])

    def linked_main(self, link: Link) -> str:
        import_path, adapter, constrained = _linked(link)
        always = {table: way for table, way in adapter.tables.items() if table not in constrained}
        return sources.harness("main", import_path, always, beside=bool(constrained))

    def beside_linked_main(self, link: Link) -> dict[str, str]:
        return constraints.table_files(*_linked(link))

    def support_types(self, package: str | None) -> str:
        return sources.support(package or CONVENTIONAL)

    def support_files(self, adapter: Path, adapter_path: str | None) -> SupportFiles:
        package = sources.package_name(adapter) or CONVENTIONAL
        return {adapter.with_name(SUPPORT): lambda: sources.support(package)}

    def skeleton(self, folder: Path) -> Skeleton:
        go_mod = nearest(folder / "go.mod", ["go.mod"])
        has_any = not go_mod or re.search(r"(?m)^\s*go\s+1\.(1[89]|[2-9]\d)", text_of(go_mod))
        return Skeleton(folder, {"any": "any" if has_any else "interface{}"})

    def emit(self, emission: Emission) -> dict[str, str]:
        return suite_files(emission)


def _linked(link: Link) -> tuple[str, sources.Package, dict[str, str]]:
    """Returns a library's import path, its package and its constrained tables."""
    import_path = link.adapter_path or link.attributes.get("importpath")
    if not import_path:
        raise InputError("The adapter's library has no `importpath`. Set `adapter_path`.")
    files = constraints.candidates(link.srcs.values())
    adapter = sources.read_package(files)
    if adapter is None:
        raise InputError(f"{import_path} {_NO_REGISTRY}")
    return import_path, adapter, constraints.constrained_tables(files, adapter)


@dataclass(frozen=True)
class _Build:
    """The go command in a job's module, with an overlay that lies in `work`."""

    job: Job
    go_mod: Path | None
    work: Path
    env: Mapping[str, str]

    def own_path(self, default: str) -> str:
        """Returns the import path of the main file's folder."""
        return sources.import_path_of(self.job.main.parent, self.go_mod) if self.go_mod else default

    def write_overlay(self, import_path: str, files: dict[str, str]) -> None:
        """Adds files to the main file's folder. With no go.mod, that becomes a module by itself."""
        if not self.go_mod:
            release = call([self.job.host.tools["go"], "env", "GOVERSION"], self.env)
            version = re.findall(r"go(1\.\d+)", release)[0]
            files = {**files, "go.mod": f"module {import_path}\n\ngo {version}\n"}
        written = zip(files, write_files(self.work / "overlay", files), strict=True)
        replace = {str(self.job.main.parent / name): str(path) for name, path in written}
        write_files(self.work, {"overlay.json": json.dumps({"Replace": replace})})

    def link(self, import_path: str, program: Path) -> None:
        flags = _REPRODUCIBLE if self.job.declared else ()
        symbols = "-gcflags=all=-N -l" if self.job.debug else "-ldflags=-s -w"
        self.go("build", symbols, *flags, "-o", program, import_path)

    def go(self, verb: str, *words: str | Path) -> str:
        start = self._main_module(self.go_mod) if self.go_mod else self.job.main.parent
        env = {**self.env, "PWD": str(start), **({} if self.go_mod else {"GOWORK": "off"})}
        # Go's index of imports and build constraints trusts a file's size and modification time.
        env["GODEBUG"] = f"{env.get('GODEBUG', '')},goindex=0".lstrip(",")
        options = ["-buildvcs=false", f"-overlay={self.work}/overlay.json"]
        return call([self.job.host.tools["go"], verb, *options, *words], env, start)

    def _main_module(self, go_mod: Path) -> Path:
        """A module with no go.sum takes its versions from one around it that replaces it."""
        outer = nearest(go_mod.parent, ["go.mod"])
        if outer and outer.with_name("go.sum").exists() and not go_mod.with_name("go.sum").exists():
            replaced = sources.local_modules(outer, self.job.host.tools["go"], self.env)
            return outer.parent if go_mod in replaced else go_mod.parent
        return go_mod.parent


def _sealed(host: Host, scratch: Path) -> dict[str, str]:
    """Returns an offline environment. With no home folder, Go's telemetry is off."""
    return {
        **{name: value for name, value in host.env.items() if name != "HOME"},
        "CGO_ENABLED": "0",
        "GOCACHE": str(scratch / "cache"),
        "GODEBUG": "goindex=0",  # The index is cached under the paths of the sources.
        "GOFLAGS": "-modcacherw",
        "GOPATH": str(scratch / "path"),
        "GOPROXY": "off",
        "GOSUMDB": "off",
        "GOTOOLCHAIN": "local",
        "GOWORK": "off",
    }


@contextlib.contextmanager
def _sealed_build(job: Job, declared: Declared) -> Iterator[_Build]:
    """Yields a build with the declared go.mod, in a scratch folder, with a seeded cache."""

    def declared_above(name: str) -> Path | None:
        found = nearest(job.main, [name])
        return found if found in declared.srcs else None

    with scratch_folder() as scratch:
        env = _sealed(job.host, scratch)
        env["GOWORK"] = str(declared_above("go.work") or "off")
        if declared.has_packages:
            env["GOPROXY"] = (declared.root / _PROXY).as_uri()
        # Go touches the entries that it reads, so it cannot be given the action's own inputs.
        shutil.copytree(job.prepared(), env["GOCACHE"], copy_function=shutil.copyfile)
        for folder in (Path(env["GOCACHE"]), *Path(env["GOCACHE"]).glob("*/")):
            folder.chmod(0o755)
        yield _Build(job, declared_above("go.mod"), scratch, env)


def _compile(build: _Build) -> None:
    """Leaves it to the go command to see what has changed, and to compile only that."""
    job, folder = build.job, build.job.main.parent
    adapter = sources.read_package(folder.glob("*.go"))
    if adapter is None:
        raise BuildError(f"The package of {job.main} {_NO_REGISTRY}")
    if (folder / SUPPORT).exists() and not is_generated(folder / SUPPORT):
        raise BuildError(f"{folder / SUPPORT} has the name of a generated file. Rename it.")
    import_path = sources.checked_import_path(job.adapter_path or build.own_path(CONVENTIONAL))

    def write_overlay() -> None:
        main = sources.harness("main", import_path, adapter.tables)
        files = {SUPPORT: sources.support(adapter.name), f"{_MAIN_FOLDER}/main.go": main}
        build.write_overlay(import_path, files)

    job.unless_fresh([repr((adapter, import_path, build.go_mod))], write_overlay)
    if sources.may_be_left_out(job.main, adapter):
        listing = ["-e", "-f", '{{join .GoFiles "\\n"}}\n{{join .CgoFiles "\\n"}}', import_path]
        if job.main.name not in build.go("list", *listing).splitlines():
            raise BuildError(
                f"Go leaves {job.main} out of package {adapter.name}, for its name, its package"
                " clause or a build constraint. Another file's adapters would run in its place."
            )
    build.link(f"{import_path}/{_MAIN_FOLDER}", job.out / "harness")


LANGUAGE = Go()
