"""Builds the harness for `run`, in the cache folder."""

import functools
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from ..judge.harness.process import HarnessProcess
from ..toolchain import cache
from ..toolchain.templating import TEMPLATES
from .base import Host, Job, Language
from .support import note


def build(
    language: Language,
    adapter: str,
    adapter_path: str | None = None,
    out: Path | None = None,
    vectors: Sequence[Path] = (),
    debug: bool = False,
) -> HarnessProcess:
    """Returns the harness of an adapter, not yet started. Raises BuildError or InputError.

    `out` takes the place of the cache's folder, for an adapter whose own path will not last.
    """
    main = Path(os.path.abspath(adapter))
    host = Host(language.locate(main), dict(os.environ))
    key = cache.digest(*map(_stamp, host.tools.values()), *_definition(language))
    support = functools.cache(lambda: support_folder(language, host))

    def prepared() -> Path:
        folder = cache.place(f"{language.name}-prepared", key)
        return cache.once(folder, lambda out: language.prepare(host, support(), out))

    out = out or cache.place(f"harnesses/{language.name}", str(main), key, *["debug"] * debug)
    with cache.locked(out):
        out.mkdir(exist_ok=True)
        job = Job(main, out, host, support, prepared, None, adapter_path, vectors, key, debug)
        launch = language.build(job)
        sys.stderr.write(note(language, Path(adapter), adapter_path, out / "support.stamp"))
    env = {name: _text(value) for name, value in launch.env.items()}
    return HarnessProcess([_text(word) for word in launch.command], {**os.environ, **env})


def support_folder(language: Language, host: Host) -> Path:
    """Returns the packages that a language's harness needs, which are downloaded once."""
    folder = cache.place(f"{language.name}-support", *_definition(language))
    return cache.once(folder, lambda out: language.fetch_support(host, out))


def _definition(language: Language) -> list[Path]:
    """Returns all that a language consists of, for the keys of what it puts in the cache."""
    return [TEMPLATES / language.name, Path(__file__).with_name(language.name)]


def _stamp(tool: Path) -> str:
    status = tool.stat()
    return f"{tool} {status.st_size} {status.st_mtime_ns}"


def _text(value: str | Path | Sequence[Path]) -> str:
    return str(value) if isinstance(value, str | Path) else os.pathsep.join(map(str, value))
