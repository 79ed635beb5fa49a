"""Installs Debian 13's Swift, so that it works like an ordinary one on an older system."""

import json
import shlex
import shutil
from pathlib import Path

from . import debian

_SUITE = "trixie"
_PACKAGES = ("swiftlang", "swiftlang-dev", "libc6-dev", "libstdc++-14-dev")
_NOT_NEEDED = ("binutils", "debconf", "gcc", "libpython3.13")

_PROGRAMS = (
    *("clang-17", "lld", "llvm-ar", "swift-driver", "swift-format", "swift-frontend"),
    *("swift-help", "swift-package", "swift-plugin-server"),
)
_UNUSED = (
    *("bin/clangd", "bin/docc", "bin/lldb*", "bin/sourcekit-lsp", "lib/libLTO*", "lib/liblldb*"),
    *("lib/libsourcekitd*", "lib/swift/embedded", "lib/swift/FrameworkABIBaseline"),
)

# It holds no path, because its bytes are a part of Bazel's action keys. The driver tells `swift`
# from `swiftc` by the name that it is started under. SwiftPM writes to the XDG folders.
_WRAPPER = """\
#!/bin/sh
self=$(realpath "$0")
export SDKROOT="${self%/usr/libexec/swift/bin/*}"
if [ "${self##*/}" = swift ]; then
  export XDG_CACHE_HOME="$SDKROOT/home/cache" XDG_CONFIG_HOME="$SDKROOT/home/config"
fi
exec "${self%/*}/driver/${self##*/}" "$@"
"""


def lock(path: Path) -> None:
    """Pins Swift's own packages. Mirrors drop the others, such as libc, at each point release."""
    debian.lock(path, _SUITE, _PACKAGES, _NOT_NEEDED)
    own = {
        architecture: {name: pin for name, pin in packages.items() if "swift" in name}
        for architecture, packages in json.loads(path.read_text()).items()
    }
    path.write_text(json.dumps(own, indent=2, sort_keys=True) + "\n")


def install(prefix: Path, pins: Path) -> None:
    """Unpacks Swift with the C library that it was built for, which is also what it links to."""
    current = prefix / pins.name
    debian.lock(current, _SUITE, _PACKAGES, _NOT_NEEDED)
    ((architecture, packages),) = json.loads(current.read_text()).items()
    packages |= json.loads(pins.read_text())[architecture]
    current.write_text(json.dumps({architecture: packages}))
    debian.unpack(prefix, _SUITE, current)
    swift = prefix / "usr/libexec/swift"
    for path in [path for pattern in _UNUSED for path in swift.glob(pattern)]:
        if path.is_dir():
            shutil.rmtree(path)
        else:
            path.unlink()
    shared = [*swift.glob("lib/*.so*"), *swift.glob("lib/swift/**/*.so")]
    programs = [swift / "bin" / name for name in _PROGRAMS]
    debian.relocate(prefix, programs, [path for path in shared if not path.is_symlink()])
    _wrap_driver(prefix, swift / "bin")
    _configure_clang(prefix, swift / "bin")


def _wrap_driver(prefix: Path, programs: Path) -> None:
    """Makes the prefix the default SDK. The driver warns of one that has no settings."""
    settings = {"CanonicalName": "linux", "Version": "0.0"}
    (prefix / "SDKSettings.json").write_text(json.dumps(settings))
    (programs / "driver").mkdir()
    for name in ("swift", "swiftc"):
        (programs / "driver" / name).symlink_to("../swift-driver")
        (programs / name).unlink()
        (programs / name).write_text(_WRAPPER)
        (programs / name).chmod(0o755)


def _configure_clang(prefix: Path, programs: Path) -> None:
    """Makes what clang links start with the prefix's loader, and find its libraries."""
    linking = ["-fuse-ld=lld", f"--dyld-prefix={prefix}", "-Wl,--disable-new-dtags"]
    linking += ["-Xlinker", f"-rpath={debian.libraries(prefix)}"]
    quietly = ["--start-no-unused-arguments", *linking, "--end-no-unused-arguments"]
    for name in ("clang.cfg", "clang++.cfg"):
        (programs / name).write_text(shlex.join([f"--sysroot={prefix}", *quietly]) + "\n")
