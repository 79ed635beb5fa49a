"""Microsoft's scenarios for TypeSpec emitters, as npm installs them."""

import functools
import json

from vector_conformance.toolchain import cache
from vector_conformance.toolchain.node import npm_install

from . import CHECKOUT
from .command import call

LOCK = CHECKOUT / "tests/spector/packages/package-lock.json"
LIST = """
const found = {};
for (const [folder, file] of JSON.parse(process.argv[1])) {
  found[folder] = Object.keys((await import(file)).Scenarios);
}
console.log(JSON.stringify(found));
"""


@functools.cache
def package():
    """Returns the folder of @typespec/http-specs."""
    installed = cache.once(cache.place("spector", LOCK), lambda out: npm_install(LOCK, out))
    return installed / "node_modules/@typespec/http-specs"


@functools.cache
def scenarios():
    """Returns the names of the scenarios in each folder, as its mock server has them."""
    mocks = package() / "dist/specs"
    files = [(str(e.parent.relative_to(mocks)), str(e)) for e in sorted(mocks.rglob("mockapi.js"))]
    done = call("node", "--input-type=module", "--eval", LIST, json.dumps(files)).ok()
    return json.loads(done.output)


def source(folder):
    return package() / "specs" / folder / "main.tsp"
