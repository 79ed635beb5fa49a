"""Copies of the working tree, as users get it: a folder, or a git repository."""

import shutil

from . import CHECKOUT
from .bazel import Workspace
from .command import call

_ALWAYS_THE_SAME = {
    "GIT_CONFIG_GLOBAL": "/dev/null",
    "GIT_CONFIG_NOSYSTEM": "1",
    **{
        f"GIT_{role}_{key}": value
        for role in ("AUTHOR", "COMMITTER")
        for key, value in (("NAME", "a"), ("EMAIL", "a@example.com"), ("DATE", "2020-01-01T00:00Z"))
    },
}


def copy_checkout(folder):
    """Copies what a commit of the working tree would hold, but for the tests."""
    ignored = ["__pycache__", "bazel-*", "node_modules"]
    at_the_top = [".git", "MODULE.bazel.lock", "dist", "tests"]

    def ignore(parent, names):
        patterns = ignored + at_the_top if parent == str(CHECKOUT) else ignored
        return shutil.ignore_patterns(*patterns)(parent, names)

    return shutil.copytree(CHECKOUT, folder, symlinks=True, ignore=ignore, dirs_exist_ok=True)


def commit_checkout(folder):
    """Makes a repository of the working tree. Returns its commit, which only its files decide."""
    shutil.rmtree(folder, ignore_errors=True)
    copy_checkout(folder)
    script = "git init -q -b main && git add -A && git commit -qm copy && git rev-parse HEAD"
    return call("sh", "-c", script, cwd=folder, env=_ALWAYS_THE_SAME).ok().output.strip()


def checkout_workspace(name):
    """Returns a copy of the working tree, as a workspace of its own."""
    workspace = Workspace(name, {})
    copy_checkout(workspace.root)
    return workspace
