"""Runs real Pants in copies of examples/pants."""

import re
import shutil
import uuid

from . import CHECKOUT, write
from .command import call

EXAMPLE = CHECKOUT / "examples/pants"
_SUMMARY = re.compile(r"^[✓✕] (\S+) (succeeded|failed) in \S+s( \(cached locally\))?\.$", re.M)


class Project:
    """Its vectors are like no other copy's, so that no test starts in Pants' lasting cache."""

    def __init__(self, folder, files=None):
        self.root = folder / "project"
        shutil.copytree(EXAMPLE, self.root, ignore=shutil.ignore_patterns(".*", "3rdparty"))
        write(self.root, files or {})
        for vectors in self.root.rglob("*.yaml"):
            vectors.write_text(f"# {uuid.uuid4()}\n{vectors.read_text()}")
        call(CHECKOUT / "pants/install", self.root).ok()

    def edit(self, name, old, new):
        text = (self.root / name).read_text()
        assert old in text
        write(self.root, {name: text.replace(old, new)})

    def test(self, *specs, env=None):
        return call(
            CHECKOUT / "tools/pants", "test", "--output=all", *specs, cwd=self.root, env=env
        )


def outcomes(done):
    """Returns "succeeded", "failed" or "cached" for each test that Pants lists."""
    found = _SUMMARY.findall(done.output)
    return {address: "cached" if cached else word for address, word, cached in found}


def log_of(done, address):
    """Returns what one test printed."""
    heading = rf"Completed: Test with shell command - {re.escape(address)} - .*\n"
    found = re.search(heading + r"((?s:.*?))^(?:[\d:.]+ \[|[✓✕])", done.output, re.M)
    assert found, done.output
    return found[1]
