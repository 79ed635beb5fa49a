"""Rust: the harness is a small main, linked with the adapter and the crate `vector_support`."""

import os
import re
import shutil
from pathlib import Path

from ...core.errors import InputError
from ...core.values import quote
from ...toolchain.freshness import listed_in
from ...toolchain.inspection import text_of
from ...toolchain.programs import call, nearest, scratch_folder, which, write_files
from ...toolchain.templating import render, source
from ..base import Emission, Host, Job, Language, Launch, Layout, Link, Skeleton, Tools
from . import cargo, packages, project

_HOW_TO_GET = "Install Rust 1.85 or later, with rustup or from conda-forge."
_TARGET_FOLDERS = ("tests", "examples", "benches", "src/bin")
_MODULE_PATH = re.compile(r"[A-Za-z_]\w*(::[A-Za-z_]\w*)*", re.ASCII)


class Rust(Language):
    name = "rust"
    frameworks = ("cargo",)
    layout = Layout(["*.rs"], ["Cargo.toml"], build_folders={"target": ["Cargo.toml"]})

    def locate(self, adapter: Path | None) -> Tools:
        # In the adapter's folder, rustup follows that project's rust-toolchain.toml.
        question: list[str | Path] = [which("rustc", _HOW_TO_GET), "--print=sysroot"]
        answer = call([*question, "--print=host-tuple"], cwd=adapter and adapter.parent)
        sysroot, platform = answer.splitlines()
        beside = Path(sysroot, "bin/cargo")
        linker = os.environ.get(cargo.linker_variable(platform), "cc")
        return {
            "rustc": Path(sysroot, "bin/rustc"),
            "cargo": beside if beside.exists() else which("cargo", _HOW_TO_GET),
            "cc": which(linker, "Rust links through a C compiler. Install gcc or clang."),
        }

    def identity(self, host: Host) -> str:
        return "\n".join(
            [
                call([host.tools["rustc"], "-vV"], host.env),
                call([host.tools["cargo"], "-V"], host.env),
                call([host.tools["cc"], "--version"], host.env).partition("\n")[0],
            ]
        )

    def fetch_support(self, host: Host, out: Path) -> None:
        files = {**packages.support_crate(), "Cargo.lock": packages.support_lock()}
        with scratch_folder(files) as crate:
            packages.fetch(host, crate / "Cargo.lock", out / packages.SUPPORT)

    def fetch_packages(self, host: Host, lock: Path, out: Path) -> None:
        packages.fetch(host, lock, out / packages.THIRD_PARTY)

    def prepare(self, host: Host, support: Path, out: Path) -> None:
        with scratch_folder(packages.support_crate()) as root:
            offline = packages.unpack([support / packages.SUPPORT], root)
            command = ["build", "-q", "--locked", "--features=alone", *offline, *cargo.PROFILE]
            cargo.call(cargo.hermetic(host, root), command, root)
            for library in (root / "target/debug/deps").glob("lib*"):
                if library.suffix in (".rlib", ".so", ".dylib"):
                    shutil.copy(library, out)

    def build(self, job: Job) -> Launch:
        if job.adapter_path:
            raise InputError("A Rust adapter is found by its file. It takes no adapter path here.")
        _refuse_private_tables(job.main)
        package = project.find(job)
        return Launch([project.build(job, package) if package else _build_alone(job)])

    def linked_main(self, link: Link) -> str:
        if link.adapter_path and not _MODULE_PATH.fullmatch(link.adapter_path):
            raise InputError(
                f"adapter_path {quote(link.adapter_path)} is no path of a module in the library,"
                " such as `conformance::adapters`."
            )
        for path in link.srcs.values():
            if re.search(r"^pub fn adapters\(\)", text_of(path), re.MULTILINE):
                _refuse_private_tables(path, visible="pub ")
        module = f"adapter::{link.adapter_path}" if link.adapter_path else "adapter"
        return render("rust/harness/main.rs.j2", file=None, module=module)

    def support_types(self, package: str | None) -> str:
        return packages.support_source()

    def skeleton(self, folder: Path) -> Skeleton:
        """Cargo takes each file of some folders for a target, unless the manifest names it."""
        manifest = nearest(folder.resolve() / "Cargo.toml", ["Cargo.toml"])
        place = manifest and folder.resolve().relative_to(manifest.parent).as_posix()
        if manifest and place in _TARGET_FOLDERS and '"vector_adapters"' not in text_of(manifest):
            return Skeleton(folder / "conformance")
        return Skeleton(folder)

    def emit(self, emission: Emission) -> dict[str, str]:
        file = project.literal(emission.adapter_path or "vector_adapters.rs")
        if not file.endswith(".rs"):
            raise InputError(
                f"{quote(file)} is no .rs file. Give its path from the suite's folder."
            )
        if (emission.out / file).is_file():
            _refuse_private_tables(emission.out / file)
        suite = render("rust/framework/vector_conformance_test.rs.j2", file=file)
        return {
            "vector_conformance_test.rs": suite,
            "vector_support/mod.rs": packages.support_source(),
            "vector_support/cargo_test.rs": source("rust/framework/cargo_test.rs"),
        }


def _refuse_private_tables(adapter: Path, visible: str = "pub") -> None:
    """The harness cannot see a private function, and would take the table for absent."""
    tables = r"^((?:pub\S* )?)(?:const )?fn (waivers|doubles|capabilities)\(\)"
    for visibility, name in re.findall(tables, text_of(adapter), re.MULTILINE):
        if not visibility.startswith(visible):
            raise InputError(f"{adapter.name}: `{name}` is private. Write `pub fn {name}()`.")


def _build_alone(job: Job) -> Path:
    """Compiles an adapter that has no Cargo.toml, with one call of rustc."""
    prepared = job.prepared()
    command: list[str | Path] = [job.host.tools["rustc"], job.out / "main.rs", "--edition=2021"]
    command += ["--cfg=test", "--crate-name=vector_harness", "--out-dir", job.out, "-L", prepared]
    command += [f"--extern={name}" for name in ("serde", "serde_json", "tokio", "vector_support")]
    command += [f"-Clinker={job.host.tools['cc']}", "-g" if job.debug else "-Cstrip=debuginfo"]
    command += cargo.without_paths(job.declared.root) if job.declared else ["--emit=link,dep-info"]

    def compile_() -> None:
        write_files(job.out, {"main.rs": project.main_for(job, job.out)})
        call(command, job.host.env)

    job.unless_fresh([str(job.main)], compile_, lambda: listed_in(job.out.glob("*.d"), job.out))
    return job.out / "vector_harness"


LANGUAGE = Rust()
