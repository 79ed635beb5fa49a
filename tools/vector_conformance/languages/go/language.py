"""Go: the go command builds the harness inside the adapter's module, through an overlay.

The overlay shows it our files as if they were there, so nothing is written into that module.
"""

import contextlib
import json
import re
import shutil
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from ...core.errors import InputError
from ...toolchain.programs import BuildError, call, nearest, which, write_files
from ...toolchain.templating import TEMPLATES, source
from ..base import Declared, Emission, Host, Job, Language, Launch, Link, Tools
from . import emit as go_emit
from . import sources
from .sources import CONVENTIONAL, SUPPORT, Package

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

    def locate(self, adapter: Path | None) -> Tools:
        go = which("go", "Install Go 1.21 or later.")
        if adapter is None:
            go = Path(call([go, "env", "GOROOT"]), "bin/go").resolve()
        return {"go": go}

    def identity(self, host: Host) -> str:
        return call([host.tools["go"], "version"], {**host.env, "GOTOOLCHAIN": "local"})

    def prepare(self, host: Host, support: Path, out: Path) -> None:
        with tempfile.TemporaryDirectory() as scratch:
            env = {**_sealed(host, Path(scratch)), "GOCACHE": str(out)}
            call([host.tools["go"], "build", *_REPRODUCIBLE, *_SEEDED.split()], env, Path(scratch))
        (out / "trim.txt").unlink(missing_ok=True)
        for entry in out.glob("*/*-a"):  # Each ends with the time at which it was written.
            entry.write_bytes(re.sub(rb"[ \d]{20}\n\Z", b"%20d\n" % 0, entry.read_bytes()))

    def fetch_packages(self, host: Host, lock: Path, out: Path) -> None:
        if lock.name != "go.sum" or not lock.with_name("go.mod").is_file():
            raise InputError(f"{lock}: a Go lock is a go.sum, with its go.mod beside it.")
        with tempfile.TemporaryDirectory() as scratch:
            # The client may add to both files, so it gets copies.
            shutil.copyfile(lock, Path(scratch, "go.sum"))
            go_mod = shutil.copyfile(lock.with_name("go.mod"), Path(scratch, "go.mod"))
            env = {**host.env, "GOMODCACHE": f"{scratch}/modules", "GOWORK": "off"}
            download = ["mod", "download", "-modcacherw", f"-modfile={go_mod}"]
            call([host.tools["go"], *download], env, lock.parent)
            downloads = Path(scratch, "modules/cache/download")
            for file in [*downloads.rglob("@v/*.mod"), *downloads.rglob("@v/*.zip")]:
                served = out / _PROXY / file.relative_to(downloads)
                served.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(file, served)

    def build(self, job: Job) -> Launch:
        if job.declared is None:
            _compile(job, nearest(job.main, ["go.mod"]), job.out, job.host.env)
        else:
            with _sealed_build(job, job.declared) as (go_mod, scratch, env):
                _compile(job, go_mod, scratch, env, _REPRODUCIBLE)
        return Launch([job.out / "harness"])

    def build_program(self, job: Job) -> Launch:
        assert job.declared, "only vector_server builds programs"
        if sources.package_name(job.main) != "main":
            raise BuildError(f"{job.main} is not in `package main`, so it starts no program.")
        folder, program = job.main.parent, job.out / "program"
        with _sealed_build(job, job.declared) as (go_mod, scratch, env):
            path = sources.import_path_of(folder, go_mod) if go_mod else "program"
            _write_overlay(job, scratch, {} if go_mod else _lone_module(job, path, env))
            _go_build(job, go_mod, scratch, env, [*_REPRODUCIBLE, "-o", program, path])
        return Launch([program])

    def linked_main(self, link: Link) -> str:
        import_path = link.adapter_path or link.attributes.get("importpath")
        if not import_path:
            raise InputError("The adapter's library has no `importpath`. Set `adapter_path`.")
        adapter = sources.read_package(link.srcs.values())
        if adapter is None:
            raise InputError(f"{import_path} {_NO_REGISTRY}")
        return _main(import_path, adapter)

    def support_types(self, package: str | None) -> str:
        return sources.support(package or CONVENTIONAL)

    def emit(self, emission: Emission) -> dict[str, str]:
        return go_emit.suite_files(emission)


def _main(import_path: str, adapter: Package) -> str:
    return sources.harness("main", import_path, adapter.tables, source("go/main.go"))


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
def _sealed_build(
    job: Job, declared: Declared
) -> Iterator[tuple[Path | None, Path, dict[str, str]]]:
    """Yields the declared go.mod, a scratch folder, and an environment with a seeded cache."""

    def declared_above(name: str) -> Path | None:
        found = nearest(job.main, [name])
        return found if found in declared.srcs else None

    with tempfile.TemporaryDirectory() as temporary:
        scratch = Path(temporary)
        env = _sealed(job.host, scratch)
        env["GOWORK"] = str(declared_above("go.work") or "off")
        if declared.has_packages:
            env["GOPROXY"] = (declared.root / _PROXY).as_uri()
        # Go touches the entries that it reads, so it cannot be given the action's own inputs.
        shutil.copytree(job.prepared(), env["GOCACHE"], copy_function=shutil.copyfile)
        for folder in (Path(env["GOCACHE"]), *Path(env["GOCACHE"]).glob("*/")):
            folder.chmod(0o755)
        yield declared_above("go.mod"), scratch, env


def _compile(
    job: Job, go_mod: Path | None, work: Path, env: Mapping[str, str], flags: Sequence[str] = ()
) -> None:
    """Leaves it to the go command to see what has changed, and to compile only that."""
    folder = job.main.parent
    adapter = sources.read_package(folder.glob("*.go"))
    if adapter is None:
        raise BuildError(f"The package of {job.main} {_NO_REGISTRY}")
    if (folder / SUPPORT).exists() and not sources.is_generated(folder / SUPPORT):
        raise BuildError(f"{folder / SUPPORT} has the name of a generated file. Rename it.")
    own_path = sources.import_path_of(folder, go_mod) if go_mod else CONVENTIONAL
    import_path = sources.checked_import_path(job.adapter_path or own_path)

    def write_overlay() -> None:
        files = {
            SUPPORT: sources.support(adapter.name),
            f"{_MAIN_FOLDER}/main.go": _main(import_path, adapter),
        }
        _write_overlay(job, work, files if go_mod else files | _lone_module(job, import_path, env))

    generator = [TEMPLATES / "go", Path(__file__), Path(sources.__file__)]
    job.unless_fresh([repr((adapter, import_path, go_mod)), *generator], write_overlay)
    if sources.may_be_left_out(job.main, adapter):
        listing = ["-e", "-f", '{{join .GoFiles "\\n"}}\n{{join .CgoFiles "\\n"}}', import_path]
        if job.main.name not in _go(job, go_mod, work, env, "list", listing).splitlines():
            raise BuildError(
                f"Go leaves {job.main} out of package {adapter.name}, for its name, its package"
                " clause or a build constraint. Another file's adapters would run in its place."
            )
    target = f"{import_path}/{_MAIN_FOLDER}"
    _go_build(job, go_mod, work, env, [*flags, "-o", job.out / "harness", target])


def _lone_module(job: Job, import_path: str, env: Mapping[str, str]) -> dict[str, str]:
    """Returns the go.mod that makes the main file's folder a module by itself."""
    version = re.findall(r"go(1\.\d+)", call([job.host.tools["go"], "env", "GOVERSION"], env))[0]
    return {"go.mod": f"module {import_path}\n\ngo {version}\n"}


def _write_overlay(job: Job, work: Path, files: Mapping[str, str]) -> None:
    write_files(work / "overlay", files)
    replace = {str(job.main.parent / name): str(work / "overlay" / name) for name in files}
    write_files(work, {"overlay.json": json.dumps({"Replace": replace})})


def _go_build(
    job: Job, go_mod: Path | None, work: Path, env: Mapping[str, str], words: Sequence[str | Path]
) -> None:
    _go(job, go_mod, work, env, "build", ["-ldflags=-s -w", *words])


def _go(
    job: Job,
    go_mod: Path | None,
    work: Path,
    env: Mapping[str, str],
    verb: str,
    words: Sequence[str | Path],
) -> str:
    start = _main_module(go_mod) if go_mod else job.main.parent
    env = {**env, "PWD": str(start), **({} if go_mod else {"GOWORK": "off"})}
    # Go's index of imports and build constraints trusts a file's size and modification time.
    env["GODEBUG"] = f"{env.get('GODEBUG', '')},goindex=0".lstrip(",")
    options: list[str | Path] = ["-buildvcs=false", "-overlay", work / "overlay.json"]
    return call([job.host.tools["go"], verb, *options, *words], env, start)


def _main_module(go_mod: Path) -> Path:
    """A module with no go.sum, which the one around it replaces, takes its versions from that."""
    outer = nearest(go_mod.parent, ["go.mod"])
    if outer and outer.with_name("go.sum").exists() and not go_mod.with_name("go.sum").exists():
        return outer.parent if go_mod in sources.local_modules(outer) else go_mod.parent
    return go_mod.parent


LANGUAGE = Go()
