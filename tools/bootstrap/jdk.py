"""Installs conda-forge's JDK so that it trusts what the system trusts, as a distribution's does."""

from pathlib import Path

from . import toolchains

_SYSTEM_STORES = (Path("/etc/ssl/certs/java/cacerts"), Path("/etc/pki/java/cacerts"))


def install(prefix: Path, _lock: Path) -> None:
    """With the JDK's own list of authorities, Maven could not reach a company's mirror."""
    toolchains.named("java").unpack(prefix, str(prefix))
    if system := next(filter(Path.exists, _SYSTEM_STORES), None):
        own = prefix / "lib/jvm/lib/security/cacerts"
        own.unlink()
        own.symlink_to(system)
