"""Solves and installs conda-forge packages. It runs on the Python of `wheels.installers`.

A lock maps each platform to its package files and their SHA-256. It holds no address.
"""

import asyncio
import json
import os
import re
import sys
from pathlib import Path
from typing import Any, NoReturn

import rattler
import rattler.exceptions

_MIRROR = "VECTOR_CONFORMANCE_CONDA_MIRROR"
_OLDEST_SYSTEMS = {
    "linux-64": {"__unix": "0", "__linux": "4.18", "__glibc": "2.28"},
    "linux-aarch64": {"__unix": "0", "__linux": "4.18", "__glibc": "2.28"},
    "osx-64": {"__unix": "0", "__osx": "13.0"},
    "osx-arm64": {"__unix": "0", "__osx": "13.0"},
}


async def lock(path: str, downloads: str, specs: str, unsolved: str) -> None:
    """Writes a lock for each platform on which the specs solve. Both lists are JSON."""
    gateway = rattler.Gateway(cache_dir=Path(downloads))
    platforms = {}
    for platform, system in _OLDEST_SYSTEMS.items():
        virtual = [
            rattler.GenericVirtualPackage(
                rattler.PackageName(name), rattler.Version(version), rattler.BuildString("0")
            )
            for name, version in system.items()
        ]
        subdirs = [rattler.Subdir(platform), rattler.Subdir("noarch")]
        try:
            records = await rattler.solve(
                [_channel()], json.loads(specs), gateway, subdirs, virtual_packages=virtual
            )
            for spec in json.loads(unsolved):
                found = await gateway.query([_channel()], subdirs, [spec], recursive=False)
                records.append(max(record for each in found for record in each))
        except (
            rattler.exceptions.SolverError,
            rattler.exceptions.GatewayError,
            ValueError,
        ) as error:
            print(f"{platform} is left out: {str(error).splitlines()[0]}")
            continue
        platforms[platform] = {
            f"{record.subdir}/{record.file_name}": (record.sha256 or b"").hex()
            for record in records
        }
    Path(path).write_text(json.dumps(platforms, indent=2, sort_keys=True) + "\n")


async def install(path: str, downloads: str, platform: str, prefix: str, claimed: str = "") -> None:
    """Installs a platform's packages. Their files say that they are in `claimed`, if given."""
    files = json.loads(Path(path).read_text())[platform]
    channel = _channel()
    elsewhere: dict[str, Any] = {"alternative_target_prefix": claimed} if claimed else {}
    try:
        await rattler.install(
            [_record(channel, file, sha256) for file, sha256 in files.items()],
            prefix,
            cache_dir=Path(downloads),
            show_progress=False,
            client=rattler.Client.authenticated_client(),
            **elsewhere,
        )
    except rattler.exceptions.InstallerError as error:
        _stop(
            f"Cannot install the packages of {Path(path).name} from {channel}: {error}\n"
            f"To use a mirror, set {_MIRROR} to the address of its conda-forge channel."
        )


def _channel() -> str:
    mirror = os.environ.get(_MIRROR)
    if mirror and not mirror.startswith(("http://", "https://", "file://", "/")):
        _stop(f"{_MIRROR} must be an http, https or file URL, or an absolute path.")
    return rattler.Channel(mirror or "conda-forge").base_url


def _record(channel: str, file: str, sha256: str) -> rattler.RepoDataRecord:
    subdir, file_name = file.split("/")
    name, version, build = file_name.removesuffix(".conda").removesuffix(".tar.bz2").rsplit("-", 2)
    build_string: Any = getattr(rattler, "BuildString", str)  # Python 3.9 has an older rattler.
    package = rattler.PackageRecord(
        name, version, build_string(build), 0, subdir, sha256=bytes.fromhex(sha256)
    )
    return rattler.RepoDataRecord(package, file_name, channel + file, channel)


def _stop(problem: str = "") -> NoReturn:
    """rattler's threads cannot be stopped, and now and then abort an interpreter that ends."""
    print(re.sub(r"(?<=://)[^/\s]*@|(?<=/t/)[^/\s]*", "***", problem), file=sys.stderr, flush=True)
    sys.stdout.flush()
    os._exit(bool(problem))


if __name__ == "__main__":
    asyncio.run(lock(*sys.argv[2:]) if sys.argv[1] == "lock" else install(*sys.argv[2:]))
    _stop()
