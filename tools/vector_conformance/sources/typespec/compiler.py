"""Runs the pinned TypeSpec compiler."""

import os
import resource
import shutil
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

import orjson

from ...core.errors import InputError
from ...core.text import printable
from ...toolchain import cache, evidence, keeping
from ...toolchain.node import find_node, npm_install
from ...toolchain.programs import BuildError, call
from ...toolchain.templating import TEMPLATES
from .. import reading
from ..parsed import text_of
from .dump import Complaint, Dump

_LIBRARY = TEMPLATES / "typespec"
_MOST_ERRORS = 100
_NEEDS_NODE = "The TypeSpec compiler needs Node.js 22 or later."
_CAUSES = {
    "Maximum call stack size": "the types or values refer to each other in too long a chain",
    "out of memory": "the TypeSpec compiler ran out of memory",
}
_FRAMES_PER_TYPE = 10
_STACK_BYTES = 160 << 20
# Nearly all that the compiler makes lives on, so a large young generation only copies it more.
_SMALL_NURSERY = "--max-semi-space-size=4"


def installed() -> tuple[Path, Path]:
    """Returns the host's Node.js, and the compiler with our library, which is downloaded once."""

    def fill(folder: Path) -> None:
        shutil.copytree(_LIBRARY, folder, ignore=lambda *_: ["packages"], dirs_exist_ok=True)
        shutil.copyfile(_LIBRARY / "packages/package.json", folder / "package.json")
        npm_install(_LIBRARY / "packages/package-lock.json", folder)
        call([node, "bundle.mjs"], cwd=folder)

    node = find_node()
    return node, cache.once(cache.place("typespec", _LIBRARY), fill)


def compile_files(
    paths: Sequence[str],
    node: Path,
    library: Path,
    root: Path,
    env: Mapping[str, str] | None = None,
) -> bytes:
    """Returns the dump of the files as one program, with paths from `root`. Raises InputError."""
    root = root.resolve()
    for path in paths:
        if not (root / path).is_file():
            raise InputError(f"{path}: cannot be read: No such file")
    try:
        arguments = [evidence.real(str(root / path)) for path in paths]
        script = library.absolute() / "dump.mjs"
        command = [*_with_large_stack(node.absolute()), _SMALL_NURSERY, script, *arguments]
        text = call(command, env, root)
    except BuildError as error:
        for sign, cause in _CAUSES.items():
            if sign in str(error):
                raise InputError(f"{paths[0]}: {cause}") from None
        printed = str(error).partition("\n")[2]
        raise InputError(f"{paths[0]}: the compiler failed:\n{printed}\n{_NEEDS_NODE}") from None
    document = orjson.loads(text)
    evidence.add(document.pop("facts"))
    for path in document.pop("undecodable"):
        with reading.located(os.path.relpath(path, root)):
            text_of(Path(path).read_bytes())
    names = {path: os.path.relpath(path, root) for path in document["files"]}
    _rename_files(document, names)
    document["files"] = sorted(names.values())
    dump = orjson.dumps(document)
    if document["errors"]:
        raise refusal(load(dump).errors, paths[0])
    return dump


def _with_large_stack(node: Path) -> list[str | Path]:
    """The compiler recurses along each chain of references."""
    hard = resource.getrlimit(resource.RLIMIT_STACK)[1]
    size = (_STACK_BYTES if hard == resource.RLIM_INFINITY else min(hard, _STACK_BYTES)) // 1024
    raising = f'ulimit -s {size} && exec "$0" "$@"'
    return ["/bin/sh", "-c", raising, node, f"--stack-size={size * 3 // 4}"]


def _rename_files(value: object, names: dict[str, str]) -> None:
    if isinstance(value, dict) and value.keys() == {"file", "line", "column"}:
        value["file"] = names.get(value["file"]) or os.path.basename(value["file"])
    elif isinstance(value, dict | list):
        for member in value.values() if isinstance(value, dict) else value:
            _rename_files(member, names)


def _on_host() -> tuple[Path, Path]:
    try:
        return installed()
    except BuildError as error:
        raise InputError(f"The TypeSpec compiler could not be installed. {error}") from None


def read(paths: Sequence[str]) -> Dump:
    """Compiles files with the host's Node.js, unless the cache has them. Raises InputError."""

    def compile_now() -> keeping.Result:
        node, library = _on_host()
        env = {"NODE_COMPILE_CACHE": f"{library}-code", **os.environ}
        return None, [compile_files(paths, node, library, Path.cwd(), env)]

    _, (dump,) = keeping.kept(["typespec", paths], compile_now)
    return load(dump)


def run_script(name: str, *arguments: str | Path) -> str:
    """Returns what a script of our library prints, with the host's Node.js. Raises InputError."""
    node, library = _on_host()
    try:
        return call([node, library / name, *arguments])
    except BuildError as error:
        raise InputError(f"{error}\n{_NEEDS_NODE}") from None


def load(dump: bytes) -> Dump:
    """Parses a dump, and makes room on the stack to follow a chain through all of its types."""
    loaded = Dump.model_validate(orjson.loads(dump))
    frames = 1000 + _FRAMES_PER_TYPE * len(loaded.types)
    sys.setrecursionlimit(max(frames, sys.getrecursionlimit()))
    return loaded


def refusal(complaints: Sequence[Complaint], default_file: str = "") -> InputError:
    """Returns the error that lists some complaints, each once."""
    lines = [str(each) if each.at else f"{default_file}: {each}" for each in complaints]
    return InputError(printable("\n".join(list(dict.fromkeys(lines))[:_MOST_ERRORS])))
