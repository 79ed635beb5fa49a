"""Downloads the crates of a Cargo.lock through cargo, and offers them to an offline build.

They travel as one archive, because a sandbox takes long to link some thousands of files.
"""

import re
import tarfile
from collections.abc import Sequence
from pathlib import Path

from ...core.errors import InputError
from ...toolchain.programs import scratch_folder, write_files
from ...toolchain.templating import render, source
from ..base import Host
from . import cargo

SUPPORT, THIRD_PARTY = "support-crates.tar", "third-party-crates.tar"

_CHECKSUM_WITH_NO_SOURCE = re.compile(r'^(version = ".*"\n)(?=checksum = )', re.MULTILINE)


def support_source() -> str:
    """Returns the crate `vector_support` as one file."""
    names = ("background", "harness", "lossless")
    return render("rust/harness/mod.rs.j2", **{n: source(f"rust/harness/{n}.rs") for n in names})


def support_crate() -> dict[str, str]:
    """Returns that file and its manifest."""
    return {"mod.rs": support_source(), "Cargo.toml": source("rust/packages/Cargo.toml")}


def support_lock() -> str:
    """Returns that crate's lock, which has no `source` lines."""
    return source("rust/packages/Cargo.lock")


def with_sources(host: Host, lock: str) -> str:
    """Returns a lock in which each crate with a checksum and no source comes from crates.io."""
    if not _CHECKSUM_WITH_NO_SOURCE.search(lock):
        return lock
    with scratch_folder(support_crate()) as crate:
        (package,) = cargo.metadata(host, crate / "Cargo.toml")["packages"]
    default = package["dependencies"][0]["source"]
    return _CHECKSUM_WITH_NO_SOURCE.sub(rf'\1source = "{default}"\n', lock)


def fetch(host: Host, lock: Path, archive: Path) -> None:
    """Writes an archive of a lock, its crates, and the configuration that points at them."""
    if lock.name != "Cargo.lock" or not lock.with_name("Cargo.toml").is_file():
        raise InputError(f"{lock}: a Rust lock is a Cargo.lock with its Cargo.toml beside it.")
    written = lock.read_text(encoding="utf-8")
    whole = with_sources(host, written)
    with scratch_folder() as scratch:
        project, content = lock.parent, scratch / "content"
        if whole != written:
            project = scratch / "project"
            write_files(project, {lock.name: whole})
            for entry in set(lock.parent.iterdir()) - {lock}:
                (project / entry.name).symlink_to(entry)
        crates = content / ".crates"
        vendor: list[str | Path] = ["vendor", "--locked", "--versioned-dirs", crates]
        vendor += ["--respect-source-config", "--manifest-path", project / "Cargo.toml"]
        config = cargo.call(host, vendor, lock.parent).replace(str(crates), crates.name)
        write_files(content, {"Cargo.lock": whole, f".cargo/{archive.stem}.toml": config})
        with tarfile.open(archive, "w") as tar:
            tar.add(content, ".", filter=_anonymous)


def _anonymous(member: tarfile.TarInfo) -> tarfile.TarInfo:
    member.mode = 0o755 if member.mode & 0o100 else 0o644
    member.mtime = member.uid = member.gid = 0
    member.uname = member.gname = ""
    return member


def unpack(archives: Sequence[Path], root: Path) -> list[str]:
    """Unpacks archives, and returns cargo's options to use them. The last one's lock stays."""
    for archive in archives:
        with tarfile.open(archive) as tar:
            # The archives are those of `fetch`. Python has filters only since 3.11.4.
            tar.extraction_filter = getattr(tarfile, "data_filter", None)
            tar.extractall(root)
    return ["--offline", *(f"--config={root}/.cargo/{each.stem}.toml" for each in archives)]
