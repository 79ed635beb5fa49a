/// Added by vector-conformance. The vectors are a test target of their own, which cargo must know.
#[test]
fn the_vectors_have_a_test_target() {
    let manifest = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/Cargo.toml"));
    let mut settings = manifest.lines().filter_map(|line| line.split('#').next());
    assert!(
        settings.any(|line| line.contains("vector_conformance_test.rs")),
        "Give vector_conformance_test.rs a [[test]] entry in Cargo.toml, with `harness = false`."
    );
}
