"""Cargo projects that vendor their crates, or deny more than cargo does."""

import pytest

from support import write
from support.command import call, command, run, vector_file

ADAPTER = """//! The adapter.
use vector_support::Adapter;

/// The registry.
pub fn adapters() -> Vec<(&'static str, Adapter)> {
    vec![("C.op", Adapter::sync(|_, _| Ok(sdk::text(1).into())))]
}
"""
LIBRARY = """//! The SDK.

/// Spells a number.
pub fn text(number: u8) -> String {
    itoa::Buffer::new().format(number).to_owned()
}
"""
PACKAGE = (
    '[package]\nname = "sdk"\nversion = "0.1.0"\nedition = "{}"\n[dependencies]\nitoa = "{}"\n'
)
EMITTED = """
[dev-dependencies]
libtest-mimic = "0.8.2"
serde = "1"
serde_json = { version = "1", features = ["float_roundtrip"] }
tokio = { version = "1.41", features = ["net", "rt", "time"] }

[[test]]
name = "vector_adapters"
path = "tests/vector_conformance_test.rs"
harness = false

[lints.rust]
missing_docs = "forbid"
unsafe_code = "forbid"
missing_debug_implementations = "deny"
unreachable_pub = "deny"
unused_results = "deny"
warnings = "deny"
"""


@pytest.fixture
def vectors(tmp_path):
    return vector_file(tmp_path, "C", op=[{"input": 1, "expected": "1"}])


def test_a_vendored_workspace_of_an_old_edition_keeps_its_own_crates(tmp_path, vectors):
    files = {
        "Cargo.toml": '[workspace]\nmembers = ["sdk"]\n',
        "sdk/Cargo.toml": PACKAGE.format(2015, "=1.0.5"),
        "sdk/src/lib.rs": LIBRARY,
        "sdk/tests/conformance/adapters.rs": ADAPTER,
    }
    write(tmp_path, files)
    settings = call("sh", "-c", "cargo vendor 2>/dev/null", cwd=tmp_path).ok().output
    write(tmp_path, {".cargo/config.toml": settings})
    before = sorted(tmp_path.rglob("*"))
    for _ in range(2):
        run("rust", "sdk/tests/conformance/adapters.rs", vectors, cwd=tmp_path).ok()
    assert sorted(tmp_path.rglob("*")) == before

    write(tmp_path, {"sdk/src/lib.rs": "broken"})
    done = run("rust", "sdk/tests/conformance/adapters.rs", vectors, cwd=tmp_path)
    assert "error: expected" in done.output
    assert '"reason"' not in done.output


def test_lints_of_the_project_do_not_fail_the_harness(tmp_path, vectors):
    files = {
        "Cargo.toml": PACKAGE.format(2021, "1") + EMITTED,
        "src/lib.rs": LIBRARY,
        "tests/vector_adapters.rs": ADAPTER,
    }
    write(tmp_path, files)
    command("emit", "--language=rust", "--out=tests", vectors, cwd=tmp_path).ok()
    flags = {"RUSTFLAGS": "-Fmissing_docs -Dwarnings -Dunreachable_pub -Dunused_results"}
    run("rust", "tests/vector_adapters.rs", vectors, cwd=tmp_path, env=flags).ok()
    assert "2 passed" in call("cargo", "test", "-q", cwd=tmp_path).ok().output
    call(
        "cargo", "clippy", "--test=vector_adapters", "--", "-Dclippy::unwrap_used", cwd=tmp_path
    ).ok()
