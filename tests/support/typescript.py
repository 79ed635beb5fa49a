"""The real tsc, Prettier and Vitest."""

import os

from vector_conformance.languages.base import Host
from vector_conformance.languages.typescript.language import LANGUAGE
from vector_conformance.toolchain import cache

from . import probes, write

LOCK = probes.probe("typescript").parent / "tools/package-lock.json"


def project_with_tools(folder):
    """Makes an ES module project of a folder, with the tools in its node_modules."""

    def fill(out):
        LANGUAGE.fetch_packages(Host({}, os.environ), LOCK, out)

    packages = cache.once(cache.place("typescript-test-tools", LOCK), fill) / "node_modules"
    (folder / "node_modules").mkdir()
    for package in packages.iterdir():
        (folder / "node_modules" / package.name).symlink_to(package)
    return write(folder, {"package.json": '{"type": "module"}'})
