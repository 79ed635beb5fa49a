"""What is particular to Rust, under the judge."""

import os
import re

import pytest

from support import write
from support.command import run, vector_file
from vector_conformance.toolchain import cache

SAMPLE = """\
#![allow(dead_code)]
use std::collections::HashMap;
use serde_json::Value;
use vector_support::{Adapter, Context, VectorError};

pub fn adapters() -> HashMap<&'static str, Adapter> {
    let mut m = HashMap::new();
    m.insert("C.render", Adapter::sync(render_adapter));
    m.insert("C.process", Adapter::asynchronous(|input, ctx| {
        let input = input.clone();
        async move { Ok(process(&input["request"]).await) }
    }));
    m
}

fn render_adapter(_: &Value, ctx: &Context) -> Result<Value, VectorError> {
    Ok(ctx.doubles.clone())
}

async fn process(request: &Value) -> Value {
    request.clone()
}
"""

TABLES = {
    "waivers": 'HashMap<String, String> { [("C.absent".into(), "why".into())].into() }',
    "doubles": 'HashMap<String, Value> { [("clock".into(), 0.into())].into() }',
    "capabilities": "HashMap<&'static str, fn(&Context) -> bool> {"
    ' [("a:b", (|_| true) as fn(&Context) -> bool)].into() }',
}

# The vector `when` fails on purpose, and shows when the harness was linked.
WHEN = {"name": "when", "input": True, "expected": None}
TELL_WHEN = 'if input == true { panic!("{:?}", std::env::current_exe()?.metadata()?.modified()?) }'


def adapter(body, above=""):
    """Returns a module whose operation `C.op` is a closure of `input` and `ctx`."""
    return (
        f"{above}\nuse serde_json::json;\nuse vector_support::*;\n"
        "pub fn adapters() -> [(&'static str, Adapter); 1] {\n"
        f'    [("C.op", Adapter::sync(|input, ctx| {body}))]\n}}\n'
    )


def compiled_at(done):
    """Reads the time of the harness's own file from the reason of the vector `when`."""
    return re.search(r"tv_sec: \d+, tv_nsec: \d+", done.reason("C.op:when"))[0]


def backdated_edit(path, old, new):
    """Edits a file as restoring a backup does: its size and modification time stay."""
    before = path.stat()
    path.write_text(path.read_text().replace(old, new))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


@pytest.mark.parametrize("tables", [(), *((name,) for name in TABLES), tuple(TABLES)], ids=str)
def test_the_sample_works_with_and_without_each_table(tmp_path, tables):
    text = SAMPLE + "".join(f"pub fn {name}() -> {TABLES[name]}\n" for name in tables)
    main = write(tmp_path, {"vector_adapters.rs": text}) / "vector_adapters.rs"
    plain = {"name": "plain", "input": {"request": 1}, "expected": 1}
    vectors = vector_file(
        tmp_path,
        "C",
        render=[{"input": 0, "expected": {"clock": 0}}],
        process=[plain, {**plain, "name": "guarded", "requires": ["a:b"]}],
        **({"absent": [plain]} if "waivers" in tables else {}),
    )
    assert run("rust", main, vectors).verdicts() == {
        "C.render:#1": "pass" if "doubles" in tables else "fail",
        "C.process:plain": "pass",
        "C.process:guarded": "pass" if "capabilities" in tables else "fail",
        **({"C.absent:plain": "waived"} if "waivers" in tables else {}),
    }


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("pub fn other() {}", "cannot find function `adapters`"),
        (f"{SAMPLE}fn waivers() -> {TABLES['waivers']}", "Write `pub fn waivers()`"),
    ],
    ids=["no-registry", "private-table"],
)
def test_a_module_with_no_usable_registry_fails(tmp_path, text, cause):
    main = write(tmp_path, {"vector_adapters.rs": text}) / "vector_adapters.rs"
    done = run("rust", main, vector_file(tmp_path, "C", render=[{"input": 1, "expected": 1}]))
    assert done.status != 0
    assert cause in done.output


def test_losses_and_panics_are_never_the_expected_error(tmp_path):
    types = """
        use std::collections::BTreeMap;
        #[derive(serde::Serialize)]
        enum Shape { Dot, Circle(f32), Pair(f64, f64), Box { side: Option<f64> } }
        #[derive(serde::Serialize)]
        struct Flat { a: u8, #[serde(flatten)] rest: BTreeMap<&'static str, u8> }
    """
    faults = {
        "to_json(&[Shape::Dot, Shape::Circle(f32::NAN)])": "NaN at /1/Circle",
        "to_json(&Shape::Pair(0.0, f64::INFINITY))": "inf at /Pair/1",
        "to_json(&Shape::Box { side: Some(f64::NAN) })": "NaN at /Box/side",
        'to_json(&BTreeMap::from([("a/b", (1, u128::MAX))]))': "211455 at /a~1b/1",
        "to_json(&i128::MIN)": "at the top level",
        "to_json(&[BTreeMap::from([((1, 2), 3)])])": "the key [1,2] at /0",
        'to_json(&Flat { a: 1, rest: [("a", 2)].into() })': "a repeated key at /a",
        "todo!()": "not yet implemented",
        "json!(input.as_u64().unwrap() as u8 + u8::MAX)": "overflow",
        "std::panic::panic_any(1)": "panicked",
        'ctx.resolve_input(&json!({"$file": "absent"}))?': "is missing",
    }
    fine = {
        "to_json(&(0.1_f32, u64::MAX as i128, None::<f64>))": [0.1, 2**64 - 1, None],
        "to_json(&BTreeMap::from([(1, Shape::Dot)]))": {"1": "Dot"},
    }
    arms = "".join(f"{n} => {code},\n" for n, code in enumerate([*faults, *fine]))
    text = adapter(f'Ok(match input.as_u64().unwrap() {{ {arms} _ => json!("x".parse::<u8>()?) }})')
    main = write(tmp_path, {"vector_adapters.rs": types + text}) / "vector_adapters.rs"
    vectors = [{"expectedError": None, "match": {"": "any"}} for _ in faults]
    vectors += [{"expected": value} for value in fine.values()]
    vectors.append({"expectedError": {"message": "invalid digit found in string"}})
    numbered = [{"input": number, **vector} for number, vector in enumerate(vectors)]
    done = run("rust", main, vector_file(tmp_path, "C", op=numbered))
    assert list(done.verdicts().values()) == ["fail"] * len(faults) + ["pass"] * 3, done.output
    for result, cause in zip(done.results.values(), faults.values(), strict=False):
        assert cause in result["reason"]


def test_an_adapter_alone_is_compiled_once_and_no_edit_is_missed(tmp_path):
    body = f'{{ {TELL_WHEN} Ok(json!([inner::VALUE, option_env!("FLAVOUR")])) }}'
    files = {
        "vector_adapters.rs": adapter(body, "mod inner;"),
        "inner.rs": "pub const VALUE: u8 = 1;",
    }
    folder = write(tmp_path / 'a "quoted" folder', files)
    vectors = vector_file(tmp_path, "C", op=[{"input": 0, "expected": [1, None]}, WHEN])
    arguments = ["rust", folder / "vector_adapters.rs", vectors]
    first = run(*arguments)
    assert first.verdicts()["C.op:#1"] == "pass", first.output
    assert compiled_at(run(*arguments)) == compiled_at(first)
    backdated_edit(folder / "inner.rs", "1", "2")
    assert "/0" in run(*arguments).reason("C.op:#1")
    assert "/1" in run(*arguments, env={"FLAVOUR": "x"}).reason("C.op:#1")


def test_an_adapter_sees_its_cargo_project_and_no_edit_is_missed(tmp_path):
    def package(name, more=""):
        return f'[package]\nname = "{name}"\nversion = "1.0.0"\nedition.workspace = true\n{more}'

    values = 'my_sdk::VALUE, renamed::VALUE, cfg!(feature = "on"), env!("CARGO_MANIFEST_DIR")'
    files = {
        "Cargo.toml": '[workspace]\nmembers = ["sdk"]\nresolver = "2"\npackage.edition = "2024"\n'
        'dependencies.renamed = { package = "heck", version = "1" }\n'
        '[patch.crates-io]\nheck = { path = "helper" }\n',
        "sdk/Cargo.toml": package(
            "my-sdk",
            '[features]\ndefault = ["on"]\non = []\n'
            "[target.'cfg(unix)'.dev-dependencies]\nrenamed.workspace = true\n",
        ),
        "sdk/src/lib.rs": '#[cfg(feature = "on")] pub const VALUE: u8 = 1;',
        "sdk/tests/model/vector_adapters.rs": adapter(f"{{ {TELL_WHEN} Ok(json!([{values}])) }}"),
        "helper/Cargo.toml": package("heck"),
        "helper/src/lib.rs": "pub const VALUE: u8 = 2;",
    }
    project = write(tmp_path / "my project", files)
    vector = {"input": 0, "expected": [1, 2, True, str(project / "sdk")]}
    main = project / "sdk/tests/model/vector_adapters.rs"
    arguments = ["rust", main, vector_file(tmp_path, "C", op=[vector, WHEN])]
    first = run(*arguments)
    assert first.verdicts()["C.op:#1"] == "pass", first.output
    assert compiled_at(run(*arguments)) == compiled_at(first)
    assert {path for path in project.rglob("*") if path.is_file()} == {project / n for n in files}
    write(project, {"sdk/src/lib.rs": "pub const VALUE: u8 = 3;"})
    assert "/0" in run(*arguments).reason("C.op:#1")
    backdated_edit(project / "helper/src/lib.rs", "2", "4")
    assert "/1" in run(*arguments).reason("C.op:#1")


def test_bazel_builds_a_harness_that_holds_no_path_of_this_machine(workspace):
    build = 'vector_adapter(name = "adapter", language = "rust", main = "vector_adapters.rs")'
    workspace.package("rust_paths", build, {"vector_adapters.rs": adapter("todo!()")})
    workspace.bazel("build", "//rust_paths:adapter").ok()
    outputs = list((workspace.root / "bazel-bin/rust_paths/adapter.harness").iterdir())
    assert sorted(path.name for path in outputs) == ["main.rs", "vector_harness"]
    for path in outputs:
        assert os.fsencode(cache.root()) not in path.read_bytes()
        assert not re.search(rb"/tmp\w{8}/", path.read_bytes())
