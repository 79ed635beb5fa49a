"""What the go command and cargo tell of a project."""

import pytest

from support import write
from support.command import run, vector_file
from vector_conformance.languages import load
from vector_conformance.languages.base import Emission

ADAPTER = """use vector_support::Adapter;
pub fn adapters() -> [(&'static str, Adapter); 1] {
    [("C.op", Adapter::sync(|_, _| Ok(sdk::VALUE.into())))]
}
"""


@pytest.mark.parametrize("under_bazel", [False, True])
def test_go_emit_finds_a_replaced_module_in_a_folder_with_a_space(tmp_path, under_bazel):
    files = {"go.mod": 'module sdk\nreplace own => "./a b"\n', "a b/go.mod": "module own\n"}
    write(tmp_path, files)
    declared = [str(tmp_path / name) for name in files] if under_bazel else None
    emission = Emission(tmp_path / "suite", "testing", "own", declared=declared)
    assert "../a b/vector_support.go" in load("go").emit(emission)


def test_a_cargo_feature_may_name_a_build_dependency(tmp_path):
    package = '[package]\nname = "{}"\nversion = "1.0.0"\nedition = "2021"\n'.format
    files = {
        "Cargo.toml": package("sdk")
        + '[build-dependencies]\ntool = { path = "tool", optional = true }\n'
        + '[features]\ndefault = ["bundled"]\nbundled = ["dep:tool"]\n',
        "src/lib.rs": '#[cfg(feature = "bundled")] pub const VALUE: u8 = 1;',
        "tool/Cargo.toml": package("tool"),
        "tool/src/lib.rs": "",
        "tests/model/vector_adapters.rs": ADAPTER,
    }
    vectors = vector_file(tmp_path, "C", op=[{"input": 0, "expected": 1}])
    run("rust", write(tmp_path / "sdk", files) / "tests/model/vector_adapters.rs", vectors).ok()
