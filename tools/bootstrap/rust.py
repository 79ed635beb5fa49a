"""Installs conda-forge's Rust, whose C linker would write its own path into every program."""

from pathlib import Path

from . import toolchains


def install(prefix: Path, lock: Path) -> None:
    """Unpacks the packages, and takes the run path out of the linker's defaults."""
    toolchains.named("rust").unpack(prefix, str(prefix))
    for specs in prefix.glob("lib/gcc/*/*/specs"):
        specs.write_text(specs.read_text().replace(f"%{{!static:-rpath {prefix}/lib}}", ""))
