"""Unpacks pinned packages of any Debian suite into a folder, and makes their programs run there.

It needs apt and a Debian mirror among the machine's own sources, but no root and no chroot. A lock
maps an architecture to the version and SHA-256 of each package. It holds no address.
"""

import contextlib
import hashlib
import json
import os
import shutil
import sysconfig
import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

from .steps import SetupError, run

_KEYRING = "/usr/share/keyrings/debian-archive-keyring.gpg"
_NO_MIRROR = "This toolchain comes from Debian's packages: it needs apt, with a Debian mirror."

Apt = Callable[..., str]


def available() -> bool:
    """Returns whether this machine has apt, and the keys with which to check Debian's packages."""
    return bool(shutil.which("apt-get")) and os.path.exists(_KEYRING)


def lock(path: Path, suite: str, names: Sequence[str], without: Sequence[str] = ()) -> None:
    """Pins packages and what they depend on, as if those in `without` were installed."""
    with _private_apt(suite, without) as (apt, _):
        plan = apt("apt-get", "install", "--simulate", "patchelf", *names)
        needed = [line.split()[1] for line in plan.splitlines() if line.startswith("Inst ")]
        shown = apt("apt-cache", "show", "--no-all-versions", *needed)
    pins = {}
    for stanza in shown.strip().split("\n\n"):
        fields = dict(line.partition(": ")[::2] for line in stanza.splitlines())
        pins[fields["Package"]] = {"version": fields["Version"], "sha256": fields["SHA256"]}
    path.write_text(json.dumps({_architecture(): pins}, indent=2, sort_keys=True) + "\n")


def unpack(root: Path, suite: str, path: Path) -> None:
    """Downloads the packages of a lock, checks them, and unpacks them. No script of theirs runs."""
    with _private_apt(suite) as (apt, downloads):
        pins = json.loads(path.read_text()).get(_architecture())
        if pins is None:
            raise SetupError(f"{path} pins nothing for {_architecture()}.")
        relock = f"python3 -B tools/bootstrap lock {path.name.partition('.')[0]}"
        hint = f"A mirror drops a version once it is replaced. To pin the current ones: {relock}"
        wanted = [f"{name}={pin['version']}" for name, pin in pins.items()]
        apt("apt-get", "download", *wanted, hint=hint)
        for name, pin in pins.items():
            (package,) = downloads.glob(f"{name}_*.deb")
            with package.open("rb") as stream:
                if hashlib.file_digest(stream, "sha256").hexdigest() != pin["sha256"]:
                    raise SetupError(f"{package.name} does not have the SHA-256 that {path} pins.")
            run("dpkg-deb", "--extract", package, root)
    for merged in ("lib", "lib64"):
        (root / merged).symlink_to(f"usr/{merged}")


def libraries(root: Path) -> Path:
    """Returns the folder of the suite's shared libraries."""
    return root / "usr/lib" / str(sysconfig.get_config_var("MULTIARCH"))


def loader(root: Path) -> Path:
    """Returns the suite's dynamic loader, which its C library needs."""
    (found,) = libraries(root).glob("ld-linux*")
    return found


def relocate(root: Path, programs: Iterable[Path], shared: Iterable[Path] = ()) -> None:
    """Makes programs use the suite's loader and libraries, wherever they are started from.

    A program's search path also serves the libraries that it loads, except those with a RUNPATH
    of their own. Name these in `shared`.
    """
    patchelf = (loader(root), "--library-path", libraries(root), root / "usr/bin/patchelf")
    search = ["--force-rpath", "--add-rpath", str(libraries(root))]
    for program in programs:
        run(*patchelf, "--set-interpreter", loader(root), *search, program)
    for library in shared:
        run(*patchelf, *search, library)


@contextlib.contextmanager
def _private_apt(suite: str, installed: Sequence[str] = ()) -> Iterator[tuple[Apt, Path]]:
    """Yields a way to call apt on a state of its own, and the folder that it downloads to."""
    mirror = _mirror()
    with tempfile.TemporaryDirectory() as scratch:
        state = Path(scratch)
        (state / "lists/partial").mkdir(parents=True)
        (state / "sources.list").write_text(f"deb [signed-by={_KEYRING}] {mirror} {suite} main\n")
        (state / "status").write_text("".join(map(_installed, installed)))
        settings = {
            "Dir::Cache": state,
            "Dir::Etc::sourcelist": state / "sources.list",
            "Dir::Etc::sourceparts": "-",
            "Dir::Etc::preferences": "-",
            "Dir::Etc::preferencesparts": "-",
            "Dir::State": state,
            "Dir::State::status": state / "status",
            "Acquire::IndexTargets::deb::DEP-11::DefaultEnabled": "false",
            "Acquire::Languages": "none",
            "Acquire::Retries": "3",
            "APT::Install-Recommends": "false",
        }
        # The machine's hooks would refresh its own package caches after our update.
        (state / "apt.conf").write_text(
            "#clear APT::Update;\n" + "".join(f'{k} "{v}";\n' for k, v in settings.items())
        )

        def apt(program: str, *arguments: str, hint: str = "") -> str:
            with contextlib.chdir(state):
                env = {**os.environ, "LC_ALL": "C"}
                return run(program, "-c", state / "apt.conf", *arguments, env=env, hint=hint)

        apt("apt-get", "update", "--error-on=any")
        yield apt, state


def _installed(name: str) -> str:
    return f"Package: {name}\nStatus: install ok installed\nArchitecture: all\nVersion: 99:0\n\n"


def _mirror() -> str:
    """Returns the first of the machine's sources that is Debian's main archive."""
    if not available():
        raise SetupError(_NO_MIRROR)
    # With no release information, this also works before the machine's first `apt-get update`.
    sources = run("apt-get", "indextargets", "--no-release-info", "--format", "$(REPO_URI)")
    for address in sources.split():
        if address.rstrip("/").endswith(("/debian", "/debian.list")):
            return address
    raise SetupError(_NO_MIRROR)


def _architecture() -> str:
    return run("dpkg", "--print-architecture").strip()
