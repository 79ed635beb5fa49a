"""The real tsc, Prettier, Vitest and Jest."""

import os

from vector_conformance.languages.base import Host
from vector_conformance.languages.typescript.language import LANGUAGE
from vector_conformance.toolchain import cache

from . import probes, write
from .command import call

LOCK = probes.probe("typescript").parent / "tools/package-lock.json"
TOOLS = """jest@30.5.2 ts-jest@29.4.16 typescript@5.9.3 @types/node@20.19.43 pnpm@12.31.0
    @babel/core@7 @babel/preset-env@7 @babel/preset-typescript@7"""
PRESETS = [["@babel/preset-env", {"targets": {"node": "current"}}], "@babel/preset-typescript"]
JEST_WITH_BABEL = {"babel": {"presets": PRESETS}}


def project_with_tools(folder):
    """Makes an ES module project of a folder, with the tools in its node_modules."""

    def fill(out):
        LANGUAGE.fetch_packages(Host({}, os.environ), LOCK, out)

    packages = cache.once(cache.place("typescript-test-tools", LOCK), fill) / "node_modules"
    (folder / "node_modules").mkdir()
    for package in packages.iterdir():
        (folder / "node_modules" / package.name).symlink_to(package)
    return write(folder, {"package.json": '{"type": "module"}'})


def jest_and_pnpm():
    """Returns a node_modules that has them."""

    def install(out):
        write(out, {"package.json": "{}"})
        call("npm", "install", "--no-audit", "--no-fund", *TOOLS.split(), cwd=out).ok()

    return cache.once(cache.place("test-jest", TOOLS), install) / "node_modules"
