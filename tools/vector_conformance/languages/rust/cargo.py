"""Calls cargo, and writes the TOML that it reads."""

import json
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from ...toolchain import programs
from ..base import Host

# The adapter is compiled as `cargo test` would, with its checks. What handles JSON is optimized.
PROFILE = [
    "--config=profile.dev.debug=false",
    *(
        f"--config=profile.dev.package.{name}.{setting}"
        for name in ("serde_json", "vector_support")
        for setting in ("opt-level=2", "debug-assertions=false")
    ),
]


def call(host: Host, arguments: Sequence[str | Path], cwd: Path) -> str:
    """Returns cargo's standard output. It reads the configuration of `cwd`. Raises BuildError."""
    env = {**host.env, "RUSTC": str(host.tools["rustc"])}
    return programs.call([host.tools["cargo"], *arguments], env, cwd)


def metadata(host: Host, manifest: Path) -> Any:
    """Returns what the manifests of a workspace say, with all that they inherit filled in."""
    arguments = ["metadata", "--no-deps", "--offline", "--format-version=1"]
    return json.loads(call(host, [*arguments, "--manifest-path", manifest], manifest.parent))


def linker_variable(platform: str) -> str:
    """Returns the variable through which cargo's users choose a linker."""
    return f"CARGO_TARGET_{re.sub(r'[-.]', '_', platform).upper()}_LINKER"


def without_paths(root: Path) -> list[str]:
    """Returns rustc's flags that keep a scratch folder's path out of what it writes."""
    return [f"--remap-path-prefix={root}=."]


def hermetic(host: Host, root: Path) -> Host:
    """Returns tools that build into `root`/target, reproducibly, with no setting of the user's."""
    flags = [f"-Clinker={host.tools['cc']}", *without_paths(root)]
    env = {
        **{name: value for name, value in host.env.items() if not name.startswith("CARGO_")},
        "CARGO_ENCODED_RUSTFLAGS": "\x1f".join(flags),
        "CARGO_HOME": str(root / ".cargo-home"),
        "CARGO_INCREMENTAL": "0",
        "CARGO_TARGET_DIR": str(root / "target"),
    }
    return Host(host.tools, env)


def toml(document: Mapping[str, Any]) -> str:
    """Returns a TOML document with one line for each top-level key."""
    return "".join(f"{inline(key)} = {inline(value)}\n" for key, value in document.items())


def inline(value: Any) -> str:
    """Returns a value, or a key, as TOML on one line."""
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{inline(k)} = {inline(v)}" for k, v in value.items()) + "}"
    if isinstance(value, list):
        return f"[{', '.join(map(inline, value))}]"
    return json.dumps(value, ensure_ascii=False)
