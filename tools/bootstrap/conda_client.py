"""Solves and installs conda-forge packages. It runs on the Python of `wheels.installers`.

A lock maps each platform to its package files and their SHA-256. It holds no address.
"""

import asyncio
import json
import os
import sys
from pathlib import Path

import rattler
import rattler.exceptions

_CHANNEL = "conda-forge"
_OLDEST_SYSTEMS = {
    "linux-64": {"__unix": "0", "__linux": "4.18", "__glibc": "2.28"},
    "linux-aarch64": {"__unix": "0", "__linux": "4.18", "__glibc": "2.28"},
    "osx-64": {"__unix": "0", "__osx": "13.0"},
    "osx-arm64": {"__unix": "0", "__osx": "13.0"},
}


async def lock(path: str, downloads: str, *specs: str) -> None:
    """Writes a lock for each platform on which the specs solve."""
    gateway = rattler.Gateway(cache_dir=Path(downloads))
    platforms = {}
    for platform, system in _OLDEST_SYSTEMS.items():
        virtual = [
            rattler.GenericVirtualPackage(
                rattler.PackageName(name), rattler.Version(version), rattler.BuildString("0")
            )
            for name, version in system.items()
        ]
        try:
            records = await rattler.solve(
                [_CHANNEL],
                specs,
                gateway,
                [rattler.Subdir(platform), "noarch"],
                virtual_packages=virtual,
            )
        except (rattler.exceptions.SolverError, rattler.exceptions.GatewayError) as error:
            print(f"{platform} is left out: {str(error).splitlines()[0]}")
            continue
        platforms[platform] = {
            f"{record.subdir}/{record.file_name}": (record.sha256 or b"").hex()
            for record in records
        }
    Path(path).write_text(json.dumps(platforms, indent=2, sort_keys=True) + "\n")


async def install(path: str, downloads: str, prefix: str, claimed_prefix: str) -> None:
    """Installs this platform's packages. Their files say that they are in `claimed_prefix`."""
    platform = str(rattler.Subdir.current())
    files = json.loads(Path(path).read_text()).get(platform)
    if files is None:
        sys.exit(f"{path} pins nothing for {platform}.")
    await rattler.install(
        [_record(file, sha256) for file, sha256 in files.items()],
        prefix,
        cache_dir=Path(downloads),
        show_progress=False,
        alternative_target_prefix=claimed_prefix,
    )


def _record(file: str, sha256: str) -> rattler.RepoDataRecord:
    subdir, file_name = file.split("/")
    name, version, build = file_name.removesuffix(".conda").removesuffix(".tar.bz2").rsplit("-", 2)
    package = rattler.PackageRecord(
        name, version, rattler.BuildString(build), 0, subdir, sha256=bytes.fromhex(sha256)
    )
    channel = rattler.Channel(_CHANNEL).base_url
    return rattler.RepoDataRecord(package, file_name, channel + file, channel)


if __name__ == "__main__":
    asyncio.run(lock(*sys.argv[2:]) if sys.argv[1] == "lock" else install(*sys.argv[2:]))
    # rattler's threads cannot be stopped, and now and then abort an interpreter that shuts down.
    sys.stdout.flush()
    os._exit(0)
